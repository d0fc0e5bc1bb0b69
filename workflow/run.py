"""One invocation of Snakemake: the plan that its rules read, and what happens around the jobs."""

import atexit
import logging
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from snakemake.logging import logger

from patterns.errors import InputError
from workflow.announcing import announce
from workflow.config import load_settings
from workflow.console import failure_line, is_news, stop
from workflow.fingerprint import ROOT
from workflow.pango import require_pango
from workflow.plan import Job, Product
from workflow.plans.lab import plan_lab
from workflow.plans.projects import plan_project
from workflow.plans.studies import plan_studies
from workflow.publishing import publish
from workflow.store import MANIFEST, WORK, discard, intact, prune, write_json

CLUSTER_THREADS = 4


class Run:
    def __init__(self, workflow: Any) -> None:
        self.workflow = workflow
        self.products: list[Product] = []
        self.wanted: dict[str, Product] = {}
        self.problems: dict[str, InputError] = {}  # A broken project must not stop the lab.
        self.lock = FileLock(WORK / ".lock", thread_local=False)
        self.finished = False
        files = [path for path in [Path("config.yaml")] if path.exists()]
        with self._stopping_on_error():
            if workflow.is_main_process and "--no-hooks" in sys.argv:
                raise InputError("--no-hooks would skip the step that updates results/.")
            self.settings = load_settings(
                [*files, *workflow.overwrite_configfiles], workflow.config_settings.config or {}
            )
            self.products += [plan_lab(self.settings), plan_studies(self.settings)]
        for name in self.settings.projects:
            try:
                self.products.append(plan_project(self.settings, name))
            except InputError as error:
                self.problems.setdefault("projects", error)
        if not self.settings.projects:
            self.problems["projects"] = InputError("config.yaml lists nothing under 'projects:'.")
        self.jobs = {job.folder: job for product in self.products for job in product.jobs}
        self.stages = sorted({folder.parent.name for folder in self.jobs})
        self.training = {job.folder.parent.name for job in self.jobs.values() if job.sweeps}
        path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        self.launch = shlex.join(
            ["env", f"PYTHONPATH={path}", sys.executable, "-Pm", "workflow.job"]
        )
        if workflow.is_main_process:
            self._discard_damaged()
            logger.addFilter(self._worth_showing)
            atexit.register(self._last_line, Path.cwd())

    def job(self, stage: str, name: str) -> Job:
        with self._stopping_on_error():
            if WORK / stage / name not in self.jobs:
                raise InputError("The settings or files changed during the run. Run again.")
        return self.jobs[WORK / stage / name]

    def threads(self, job: Job) -> int:
        if not job.sweeps:
            return 1
        cores = self.workflow.resource_settings.cores
        return int(cores or 1) if self.workflow.local_exec else CLUSTER_THREADS

    def needs(self, target: str) -> list[str]:
        """Snakemake asks only about the targets that the user named."""
        with self._stopping_on_error():
            if target in self.problems:
                raise self.problems[target]
        products = [product for product in self.products if product.target == target]
        self.wanted |= {product.name: product for product in products}
        return [job.manifest for product in products for job in product.publishers]

    def start(self) -> None:
        with self._stopping_on_error():
            try:
                self.lock.acquire(blocking=False)
            except Timeout:
                stop("Another run is working in this folder. Try again when it has ended.")
            prune(self.jobs)
            for product in self.wanted.values() or self.products:
                for job in product.jobs:
                    job.folder.parent.mkdir(exist_ok=True)
                    write_json(job.order_file, job.order | {"message": job.message})
            if not all(Path(p.document.manifest).exists() for p in self.wanted.values()):
                require_pango()

    def finish(self) -> None:
        with self._stopping_on_error():
            # With --until, a target may have been named and not reached.
            built = [p for p in self.wanted.values() if Path(p.document.manifest).exists()]
            for note in publish(self.products, built):
                print(note)
            if self.settings.projects and "projects" in self.problems:
                print(f"Note: {self.problems['projects']}")
            self.finished = True
            for product in built:
                print("\n".join(announce(product, self.settings)))

    def _discard_damaged(self) -> None:
        for folder in self.jobs:
            if (folder / MANIFEST).exists() and not intact(folder):
                discard(folder)

    def _executing(self) -> bool:
        return self.workflow.executor_plugin is not None and not self.workflow.dryrun

    def _worth_showing(self, record: logging.LogRecord) -> bool:
        output = self.workflow.output_settings
        # What a cluster job says stays on its node, so there Snakemake's account is needed.
        brief = self._executing() and self.workflow.local_exec
        return not brief or output.verbose or output.printshellcmds or is_news(record)

    def _last_line(self, folder: Path) -> None:
        if self._executing() and not self.finished:
            os.chdir(folder)  # Snakemake has left --directory by now.
            print(failure_line(self.products), file=sys.stderr)

    @contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            stop(f"{error}\n{failure_line(self.products)}")
        except OSError as error:
            cause = f"{error.filename2 or error.filename or 'Cannot write'}: {error.strerror}."
            stop(f"{cause}\n{failure_line(self.products)}")
