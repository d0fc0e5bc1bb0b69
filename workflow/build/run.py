"""One run of Snakemake: all that the rules need, and what happens before and after the jobs.

Snakemake's `onstart` and `onsuccess` are skipped in a module and when no job is due. So a run
starts when a rule first asks for a file, and ends when the process does.
"""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from patterns.errors import InputError
from workflow.build import checks, custody
from workflow.build.cost import CLUSTER_THREADS, Cost
from workflow.build.interpreter import require_tested_python
from workflow.build.invocation import Invocation
from workflow.build.job import Order
from workflow.build.orders import Orders, resolved, values_of
from workflow.build.process import explain
from workflow.build.results import Results
from workflow.build.store import intact
from workflow.build.terminal import BriefLog, last_lines
from workflow.settings.reading import check_module_config, load_settings


class Run:
    def __init__(self, workflow: Any, config: dict[str, Any]) -> None:
        require_tested_python()
        gc.freeze()  # Or Python would keep searching Snakemake's modules for garbage.
        self.invocation = invocation = Invocation(workflow, config)
        self.home = invocation.home
        self._started = self._ended = False
        self.orders = Orders(invocation, self._stopping_on_error, self._use)
        self.results = Results(self.orders)
        with self._stopping_on_error():
            if invocation.is_module:
                check_module_config(invocation.overrides)
            self.settings = load_settings(invocation.config_files, invocation.overrides)
        self.log = BriefLog(lambda: invocation.wants_brief_log)
        logger.addFilter(self.log)

    def threads(self, wildcards: Any, rulename: str) -> int:
        """Here short jobs take one core each and run side by side."""
        cost = self._cost(wildcards, rulename)
        return CLUSTER_THREADS if cost.networks and not self.invocation.is_local else cost.cores

    def memory_mb(self, wildcards: Any, rulename: str) -> int:
        return self._cost(wildcards, rulename).memory_mb

    def minutes(self, wildcards: Any, rulename: str) -> int:
        return self._cost(wildcards, rulename).minutes

    def all_cores(self, _: Any) -> int:
        return self.invocation.local_cores if self.invocation.is_local else CLUSTER_THREADS

    def all_local_cores(self, _: Any) -> int:
        return self.invocation.local_cores

    def _cost(self, wildcards: Any, rulename: str) -> Cost:
        cost = self.invocation.rule_named(rulename).params.job.cost
        with self._stopping_on_error():
            return resolved(cost, values_of(wildcards)) or Cost(0, 0, 0)

    def _use(self, folder: Path, order: Order) -> None:
        deleting = self.invocation.deletes_outputs
        if self._ended or not (deleting or self.invocation.runs_jobs):
            return
        if not self._started:
            self._started = True
            checks.require_folders([self.home.work])
            checks.lock(self.home.work)
            if not deleting:
                self.invocation.lift_rate_limit()
                atexit.register(self._end, Path.cwd())
        if deleting or not intact(folder):
            custody.discard(self.home, folder)
            if not deleting and not order.with_report:
                checks.require_executable_memory()

    def _end(self, folder: Path) -> None:
        self._ended = True
        with chdir(folder):  # Snakemake has left --directory by now.
            lines = list(last_lines(self.results, self.log.failed))
            with suppress(OSError):
                custody.prune(self.home, self.orders.by_folder)
        terminal = sys.stderr if self.log.failed else sys.stdout
        if isinstance(terminal, TextIOWrapper):
            terminal.reconfigure(errors="replace")  # Its encoding may lack some characters.
        terminal.writelines(f"{line}\n" for line in lines)

    @contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        """Snakemake would wrap an exception in a traceback. No job is running yet."""
        try:
            yield
        except (InputError, OSError) as error:
            if self._ended:
                raise
            self._ended = True
            lines = [explain(error) or str(error), *last_lines(self.results, failed=True)]
            sys.stdout.flush()
            print(*lines, sep="\n", file=sys.stderr, flush=True)
            os._exit(1)
