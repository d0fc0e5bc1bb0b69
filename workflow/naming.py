"""`stored` and `job`: how a rule's folder in work/ gets the digest in its name.

The digest covers the job's order, which is all that the job is told: its settings, the paths of
its inputs (which hold their own digests), its code, its libraries and the user's files.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from snakemake.io import ancient, local

from patterns.errors import InputError
from workflow.fingerprint import code_digests, libraries_used, paths_in
from workflow.job import Order
from workflow.parameters.shared import Wildcards
from workflow.process import command
from workflow.store import digest, file_digest, folder_of

Rule = Any  # Snakemake's `rules.NAME`, with its input, output and params
Guard = Callable[[], AbstractContextManager[None]]


class Naming:
    def __init__(self, guard: Guard, on_use: Callable[[Path], None]) -> None:
        self.guard = guard  # turns a user's mistake into a message
        self.on_use = on_use  # told of each folder that the settings call for
        self.user_digest = cache(file_digest)
        self.code: dict[str, str | None] = {}  # of all the jobs named so far
        self.requests: dict[Path, dict[str, Any]] = {}  # what each is told, by its folder
        self._digests: dict[tuple[int, str], str] = {}

    def stored(self, rule: Rule, output: str, **chosen: Any) -> Callable[[Wildcards], list[str]]:
        """An input function: the paths of one of `rule`'s outputs.

        `chosen` gives wildcards a value, several values, or a function that returns them. Other
        wildcards keep the value that they have in the job that asks.
        """

        def paths(wildcards: Wildcards) -> list[str]:
            pattern = str(getattr(rule.output, output))
            with self.guard():
                found = [
                    pattern.format(**values, digest=self._digest(rule, values))
                    for values in _combinations(_values(wildcards), chosen, pattern)
                ]
            # Time stamps say nothing here, and a module's prefix is already part of the path.
            return [local(ancient(path)) for path in found]

        return paths

    def job(
        self, module: str, *, assets: Iterable[str] = (), plugin: str = "", **settings: Any
    ) -> "JobCommand":
        """A param: the command that calls `run` in workflow/jobs/MODULE with these settings.

        A setting may be a function of the wildcards. `plugin` names a further module of ours,
        which `run` is handed.
        """
        return JobCommand(self, f"workflow.jobs.{module}", plugin, tuple(assets), settings)

    def _digest(self, rule: Rule, values: dict[str, str]) -> str:
        key = id(rule), repr(sorted(values.items()))
        if key not in self._digests:
            order = rule.params.job.order(values, inputs_of(rule, values))
            self._digests[key] = digest(order)
            outputs = {
                name: str(pattern).format(**values, digest=self._digests[key])
                for name, pattern in rule.output.items()
            }
            folder = folder_of(next(iter(outputs.values())))
            self.requests[folder] = {"order": order, "outputs": outputs}
            self.on_use(folder)
        return self._digests[key]


class JobCommand:
    def __init__(
        self,
        naming: Naming,
        module: str,
        plugin: str,
        assets: tuple[str, ...],
        settings: Mapping[str, Any],
    ) -> None:
        self.naming, self.module, self.plugin = naming, module, plugin
        self.assets, self.settings = assets, settings

    def order(self, values: dict[str, str], inputs: dict[str, list[str]]) -> Order:
        wildcards = SimpleNamespace(**values)
        settings = {k: v(wildcards) if callable(v) else v for k, v in self.settings.items()}
        modules = [self.module, *([self.plugin.format(**values)] if self.plugin else [])]
        code = code_digests(modules, [pattern.format(**values) for pattern in self.assets])
        self.naming.code |= code
        return Order(
            modules=modules,
            wildcards=values,
            settings=settings,
            inputs=inputs,
            files={str(path): self.naming.user_digest(path) for path in paths_in(settings)},
            code=code,
            libraries=libraries_used(modules),
        )

    def __call__(self, wildcards: Wildcards, input: Any, output: Any) -> str:
        """Snakemake does not track a param that takes `input`. The digest does that instead."""
        with self.naming.guard():
            order = self.order(_values(wildcards), {k: _listed(v) for k, v in input.items()})
            if digest(order) != wildcards.digest:  # On a cluster's node, all is read afresh.
                raise InputError("The settings, files or code changed during the run. Run again.")
        return command("workflow.job", {"order": order, "outputs": dict(output.items())})


def inputs_of(rule: Rule, values: dict[str, str]) -> dict[str, list[str]]:
    """A rule's named inputs, as Snakemake will find them."""
    wildcards = SimpleNamespace(**values)
    return {
        name: _listed(item(wildcards) if callable(item) else item.format(**values))
        for name, item in rule.input.items()
    }


def _values(wildcards: Wildcards) -> dict[str, str]:
    pairs = wildcards.items() if hasattr(wildcards, "items") else vars(wildcards).items()
    return {name: value for name, value in pairs if name != "digest"}


def _listed(value: str | Iterable[str]) -> list[str]:
    return [str(value)] if isinstance(value, str) else [str(item) for item in value]


def _combinations(
    given: dict[str, str], chosen: Mapping[str, Any], pattern: str
) -> list[dict[str, str]]:
    """Every choice of wildcards. A later choice may depend on an earlier one."""
    found = [{name: value for name, value in given.items() if f"{{{name}}}" in pattern}]
    for name, choice in chosen.items():
        found = [
            values | {name: value}
            for values in found
            for value in _listed(
                choice(SimpleNamespace(**given | values)) if callable(choice) else choice
            )
        ]
    return found
