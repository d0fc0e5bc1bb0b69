"""What the studies' jobs are told."""

from pathlib import Path
from typing import Any

from patterns.errors import InputError
from workflow.config import rebuild_command
from workflow.fingerprint import COMPUTING, LIBRARIES, paths_in, versions
from workflow.parameters.cost import Cost
from workflow.parameters.shared import Wildcards, check_sweeps, user_file
from workflow.settings import Settings

ALL = "studies"  # the title of the document that holds them all
DATA = ("patterns/mnist/*.gz",)
# About how many of shift2's sweeps one epoch costs, per set and per seed or restart.
SWEEPS_PER_EPOCH = {
    "methods": 1400,
    "stuck": 2600,
    "recipe": 300,
    "letters": 150,
    "shapes": 25_000,
    "digits": 60_000_000,
    "forgetting": 10_000,
    "words": 1_000_000,
}
MNIST_IN_BUNDLES = 15  # MNIST's own training set is this many times ours.
SHIFT2_CONNECTIONS = 31
NUMBERS_PER_NETWORK, NUMBERS_FOR_DIGITS = 2000, 80_000_000


class StudyParameters:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.values: dict[str, dict[str, Any]] = settings.studies.model_dump()
        self.names = list(self.values)
        self.versions = versions(COMPUTING)

    def sections(self, title: str) -> dict[str, Any]:
        """The settings that a document depends on."""
        return {"studies": set(self._in(title)), "report": {"author", "course", "paper"}}

    def own_files(self, title: str) -> list[Path]:
        return paths_in([self._with_files(name) for name in self._in(title)])

    def in_document(self, wildcards: Wildcards) -> list[str]:
        return self._in(wildcards.title)

    def front_matter(self, wildcards: Wildcards) -> dict[str, Any]:
        target = ALL if wildcards.title == ALL else f"results/studies/{wildcards.title}.pdf"
        return {
            "report": self.settings.report.model_dump(exclude={"title", "notes"}),
            "command": rebuild_command(self.settings, target, self.sections(wildcards.title)),
            "versions": versions(LIBRARIES),
        }

    def section(self, wildcards: Wildcards) -> dict[str, Any]:
        cost = self._cost(wildcards.study)
        check_sweeps(f"studies.{wildcards.study}", cost.networks * cost.sweeps)
        return self._with_files(wildcards.study)

    def minutes(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards.study).minutes

    def memory_mb(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards.study).memory_mb

    def _in(self, title: str) -> list[str]:
        if title != ALL and title not in self.names:
            raise InputError(f"There is no study named {title}. They are {', '.join(self.names)}.")
        return self.names if title == ALL else [title]

    def _with_files(self, name: str) -> dict[str, Any]:
        """A study's only settings that are text are paths."""
        return {
            key: user_file(f"studies.{name}.{key}", value) if isinstance(value, str) else value
            for key, value in self.values[name].items()
        }

    def _cost(self, name: str) -> Cost:
        own = self.values[name]
        networks = own.get("sets", 1) * (own.get("seeds") or own["restarts"])
        sweeps = own["epochs"] * SWEEPS_PER_EPOCH.get(name, 1000)
        sweeps *= MNIST_IN_BUNDLES if own.get("train_images") else 1
        numbers = networks * NUMBERS_PER_NETWORK + NUMBERS_FOR_DIGITS * (name == "digits")
        return Cost(networks, sweeps, SHIFT2_CONNECTIONS, numbers)
