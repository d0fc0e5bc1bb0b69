"""What Snakemake was asked to do. No other module knows its internals."""

from pathlib import Path
from traceback import walk_stack
from typing import Any

from workflow.build.home import Home


def inputs_as_written(rule: Any) -> dict[str, Any]:
    """Of `rules.NAME`, whose `input` holds the functions only in wrappers."""
    inputs = rule.rule.ruleinfo.input
    return dict(inputs.kwpaths) if inputs else {}


class Invocation:
    def __init__(self, workflow: Any, config: dict[str, Any]) -> None:
        self._workflow = workflow
        self.is_module: bool = not workflow.modifier.is_main_snakefile()
        work = workflow.modifier.path_modifier.modify("work", property="output")
        self.home = Home(Path(work).parent)  # A module's `prefix:` moves it.
        self.config_files: list[Path] = []
        self.overrides = dict(config)
        if not self.is_module:  # Snakemake's `config` has lost what was typed: 011 is 9 there.
            self.config_files = [Path("config.yaml"), *workflow.overwrite_configfiles]
            self.overrides = dict(workflow.config_settings.config or {})

    # The rest is known only once the Snakefile has been read.

    @property
    def only_looks(self) -> bool:
        """As with --dag, --summary, --report and --delete-all-output."""
        return self._workflow.executor_plugin is None

    @property
    def runs_jobs(self) -> bool:
        """And is not itself a job on a cluster's node."""
        return self._workflow.is_main_process and not self.only_looks and not self._workflow.dryrun

    @property
    def deletes_outputs(self) -> bool:
        call = self._call_of("delete_output")
        return call is not None and not call["dryrun"] and not call["only_temp"]

    @property
    def packs_a_report(self) -> bool:
        return self._call_of("create_report") is not None

    @property
    def wants_brief_log(self) -> bool:
        """What a cluster's job says stays on its node, so there Snakemake's account is needed."""
        output = self._workflow.output_settings
        asked_for_more = output.verbose or output.printshellcmds or self.is_module
        return self.runs_jobs and self._workflow.local_exec and not asked_for_more

    @property
    def is_local(self) -> bool:
        return self.only_looks or bool(self._workflow.local_exec)

    @property
    def local_cores(self) -> int:
        resources = self._workflow.resource_settings
        return int((resources.cores if self.is_local else resources.local_cores) or 1)

    def rule_named(self, name: str) -> Any:
        return self._workflow.get_rule(name)

    def rules_making(self, path: str | Path) -> list[Any]:
        return [rule for rule in self._workflow.rules if rule.is_producer(str(path))]

    def lift_rate_limit(self) -> None:
        """The limit spares a cluster. Here its timer would only hold the run open at its end."""
        if self.is_local and not self.is_module:
            self._workflow.scheduling_settings.max_jobs_per_timespan = None

    def force(self, path: Path) -> None:
        """As --forcerun does. Snakemake would go by time stamps, which say nothing here."""
        self._workflow.dag.forcefiles.add(str(path))

    def forget_listings(self) -> None:
        """Snakemake lists a folder once, and would not notice that we have changed it."""
        self._workflow.iocache.deactivate()

    def _call_of(self, method: str) -> dict[str, Any] | None:
        """Snakemake keeps no record of some options, so only the call under way shows them."""
        for frame, _ in walk_stack(None) if self.only_looks else ():
            if frame.f_code.co_name == method and frame.f_locals.get("self") is self._workflow:
                return frame.f_locals
        return None
