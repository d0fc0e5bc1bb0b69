"""What the lab's jobs are told."""

from functools import cached_property
from pathlib import Path
from typing import Any

from patterns.task import Task
from patterns.text import with_teacher
from workflow.config import rebuild_command
from workflow.fingerprint import COMPUTING, LIBRARIES, versions
from workflow.parameters.cost import Cost
from workflow.parameters.shared import (
    NETWORKS_PER_JOB,
    Wildcards,
    block_size,
    blocks,
    check_sweeps,
    user_file,
)
from workflow.settings import Settings

COMPUTED_FROM = {"seeds", "patterns", "shift", "shift2", "tolerance", "clustering", "survey"}
SECTIONS = COMPUTED_FROM | {"report"}
LEARNING = {"epochs", "learning_rate", "momentum", "order"}
SURVEYS_IN_VARIANTS = 10  # at most, which is with one seed per set
NUMBERS_PER_JOB = 40_000_000  # hidden activations or weights, held in memory at once


class LabParameters:
    networks = ("shift", "shift2")
    figure_parts = ("1of2", "2of2")

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.task = settings.patterns.model_dump(include={"length", "target"})
        self.clustering = settings.clustering.model_dump()
        self.survey: dict[str, Any] = {
            "task": self.task,
            "counts": settings.patterns.train.model_dump(),
            "seeds": settings.survey.seeds,
            "tolerance": settings.tolerance,
        }
        self.pattern_seed = None if settings.patterns.train_file else settings.patterns.seed
        self.shown, self.defaults = _shown(settings), _shown(Settings())
        self.versions = versions(COMPUTING)
        self.front_matter = {
            "report": settings.report.model_dump(),
            "command": rebuild_command(settings, "", SECTIONS),
            "versions": versions(LIBRARIES),
        }

    def own_files(self) -> list[Path]:
        paths = (self._file(role) for role in ("train", "novel"))
        return [file for path in paths if path for file in with_teacher(path)]

    def train_source(self, _: Wildcards) -> dict[str, Any]:
        return self._train_source

    def novel_source(self, _: Wildcards) -> dict[str, Any]:
        return self._source("novel")

    def shape(self, wildcards: Wildcards) -> dict[str, Any]:
        own = getattr(self.settings, wildcards.network)
        shape = own.model_dump(include={"hidden", "weight_limit"})
        width = {"width": len(self.task["target"])} if wildcards.network == "shift2" else {}
        return {"length": self.task["length"], **shape, **width}

    def learning(self, wildcards: Wildcards) -> dict[str, Any]:
        return dict(getattr(self.settings, wildcards.network).model_dump(include=LEARNING))

    def blocks(self, wildcards: Wildcards) -> list[str]:
        name, seeds = wildcards.network, self.settings.seeds
        check_sweeps(f"seeds × {name}.epochs × patterns", seeds * self._sweeps(name))
        return blocks(seeds, min(NETWORKS_PER_JOB, NUMBERS_PER_JOB // self._numbers_per_seed(name)))

    def survey_blocks(self, wildcards: Wildcards) -> list[str]:
        """One set more than asked: the lab's own is dropped later, so a new seed retrains none."""
        survey, name = self.settings.survey, wildcards.network
        total = survey.sets * survey.seeds * self._survey_sweeps(name)
        check_sweeps(f"survey.sets × survey.seeds × {name}.epochs × patterns", total)
        networks = min(NETWORKS_PER_JOB, NUMBERS_PER_JOB // self._connections(name))
        return blocks(survey.sets + 1, max(networks // survey.seeds, 1)) if survey.sets else []

    def minutes(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).minutes

    def memory_mb(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).memory_mb

    def survey_minutes(self, wildcards: Wildcards) -> int:
        return self._survey_cost(wildcards).minutes

    def variants_minutes(self, wildcards: Wildcards) -> int:
        cost = self._survey_cost(wildcards)
        return cost._replace(sweeps=cost.sweeps * SURVEYS_IN_VARIANTS).minutes

    def survey_memory_mb(self, wildcards: Wildcards) -> int:
        return self._survey_cost(wildcards).memory_mb

    def _cost(self, wildcards: Wildcards) -> Cost:
        name, seeds = wildcards.network, block_size(wildcards)
        numbers = seeds * self._numbers_per_seed(name)
        sweeps = self._sweeps(name) + self._inputs
        return Cost(seeds, sweeps, self._connections(name), numbers, always_wide=True)

    def _survey_cost(self, wildcards: Wildcards) -> Cost:
        name, runs = wildcards.network, block_size(wildcards) * self.settings.survey.seeds
        numbers = runs * sum(self.survey["counts"].values())
        sweeps = self._survey_sweeps(name) + self._inputs
        return Cost(runs, sweeps, self._connections(name), numbers)

    @property
    def _inputs(self) -> int:
        """How many a network is tested on, each of which costs less than a sweep."""
        return int(2 ** min(self.settings.patterns.length, 16))

    def _hidden(self, network: str) -> int:
        return self.settings.shift.hidden if network == "shift" else Task(**self.task).positions

    def _connections(self, network: str) -> int:
        task = Task(**self.task)
        return self._hidden(network) * ((task.length if network == "shift" else task.width) + 2)

    def _numbers_per_seed(self, network: str) -> int:
        return max(self._patterns, self.settings.patterns.length) * self._hidden(network)

    def _sweeps(self, network: str) -> int:
        return int(getattr(self.settings, network).epochs) * self._patterns

    def _survey_sweeps(self, network: str) -> int:
        return int(getattr(self.settings, network).epochs * sum(self.survey["counts"].values()))

    @property
    def _patterns(self) -> int:
        source = self._train_source
        return len(source.get("numbers", ())) or source["with_target"] + source["without_target"]

    @cached_property
    def _train_source(self) -> dict[str, Any]:
        return self._source("train")

    def _file(self, role: str) -> Path | None:
        name = getattr(self.settings.patterns, f"{role}_file")
        return user_file(f"patterns.{role}_file", name) if name else None

    def _source(self, role: str) -> dict[str, Any]:
        """Own patterns are read now, so a bad file stops the run and a comment reruns nothing."""
        patterns = self.settings.patterns
        if not (path := self._file(role)):
            return {"seed": patterns.seed, **getattr(patterns, role).model_dump()}
        from patterns.bits import to_numbers  # NumPy is slow to import.
        from patterns.reading import read_patterns, read_training_set

        read = read_training_set if role == "train" else read_patterns
        return {"numbers": to_numbers(read(path, Task(**self.task))).tolist()}


def _shown(settings: Settings) -> dict[str, Any]:
    """A file goes by its name alone, so that the report is the same in any folder."""
    values = settings.model_dump(include=COMPUTED_FROM)
    for key in "train_file", "novel_file":
        values["patterns"][key] = values["patterns"][key] and Path(values["patterns"][key]).name
    return values
