"""What the lab's jobs are told."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from patterns.task import Task
from patterns.text import with_teacher
from report.nesting import flattened
from workflow.config import rebuild_command
from workflow.fingerprint import COMPUTING, LIBRARIES, versions
from workflow.parameters.cost import Cost
from workflow.parameters.shared import (
    NETWORKS_PER_JOB,
    Wildcards,
    block_size,
    blocks,
    check_sweeps,
    notes_files,
    texts_in,
    user_file,
)
from workflow.settings import Settings
from workflow.store import digest
from workflow.typesetter import UserText

COMPUTED_FROM = {"seeds", "patterns", "shift", "shift2", "tolerance", "clustering", "survey"}
SECTIONS = COMPUTED_FROM | {"report"}
LEARNING = {"epochs", "learning_rate", "momentum", "order"}
SURVEYS_IN_VARIANTS = 10  # at most, which is with one seed per set
SURVEYS_IN_USUAL_VARIANTS = 3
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
        self.versions, self.all_versions = versions(COMPUTING), versions(LIBRARIES)

    def front_matter(self, _: Wildcards) -> dict[str, Any]:
        return {
            "report": self.settings.report.model_dump(exclude={"notes"}),
            "notes": self._notes,
            "command": rebuild_command(self.settings, "", SECTIONS),
            "versions": self.all_versions,
        }

    def own_files(self) -> list[Path]:
        paths = (self._file(role) for role in ("train", "novel"))
        return [file for path in paths if path for file in with_teacher(path)] + self._notes

    def texts(self) -> Iterator[UserText]:
        for key, value in flattened(self.settings.model_dump(include=SECTIONS)):
            yield UserText(key, str(value))
        yield from texts_in(self._notes[:1])

    def train_source(self, _: Wildcards) -> dict[str, Any]:
        return self._train_source

    def novel_source(self, _: Wildcards) -> dict[str, Any]:
        return self._source("novel")

    def cells(self, network: str) -> list[dict[str, Any]]:
        return list(getattr(self.settings, network).cells)

    def shape(self, wildcards: Wildcards) -> dict[str, Any]:
        own = self._cell(wildcards)
        size = {"hidden": own["hidden"]} if "hidden" in own else {"width": len(self.task["target"])}
        return {"length": self.task["length"], "weight_limit": own["weight_limit"], **size}

    def learning(self, wildcards: Wildcards) -> dict[str, Any]:
        return {key: value for key, value in self._cell(wildcards).items() if key in LEARNING}

    def featured_seed(self, wildcards: Wildcards) -> int | None:
        return (
            self.settings.shift if wildcards.network == "shift" else self.settings.shift2
        ).featured_seed

    def experimented_on(self, _: Wildcards) -> list[str]:
        return [name for name in self.networks if self.cells(name)[1:]]

    def all_cells(self, wildcards: Wildcards) -> list[dict[str, Any]]:
        return self.cells(wildcards.network)

    def further_cells(self, wildcards: Wildcards) -> list[str]:
        """Values of {cell}. Each is named after its settings, so a longer list keeps the names."""
        return [digest(own) for own in self.cells(wildcards.network)[1:]]

    def cell_in_words(self, wildcards: Wildcards) -> str:
        values = (
            f"{key} {value}" for key, value in self._cell(wildcards).items() if key != "order"
        )
        return f"{wildcards.network} with {', '.join(values)}"

    def if_inputs_to_try(self, _: Wildcards) -> list[str]:
        return ["lab"] if self.settings.patterns.inputs_to_try else []

    def blocks(self, wildcards: Wildcards) -> list[str]:
        name, seeds = wildcards.network, self.settings.seeds
        epochs = sum(own["epochs"] for own in self.cells(name))
        check_sweeps(f"seeds × {name}.epochs × patterns", seeds * epochs * self._patterns)
        size = NUMBERS_PER_JOB // self._numbers_per_seed(wildcards)
        return blocks(seeds, min(NETWORKS_PER_JOB, size))

    def survey_blocks(self, wildcards: Wildcards) -> list[str]:
        """One set more than asked: the lab's own is dropped later, so a new seed retrains none."""
        survey, name = self.settings.survey, wildcards.network
        total = survey.sets * survey.seeds * self._survey_sweeps(wildcards)
        check_sweeps(f"survey.sets × survey.seeds × {name}.epochs × patterns", total)
        networks = min(NETWORKS_PER_JOB, NUMBERS_PER_JOB // self._connections(wildcards))
        return blocks(survey.sets + 1, max(networks // survey.seeds, 1)) if survey.sets else []

    def cores(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).cores

    def survey_cores(self, wildcards: Wildcards) -> int:
        return self._survey_cost(wildcards).cores

    def variants_cores(self, wildcards: Wildcards) -> int:
        cost = self._survey_cost(wildcards)
        return cost._replace(sweeps=cost.sweeps * SURVEYS_IN_USUAL_VARIANTS).cores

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
        seeds, sweeps = block_size(wildcards), self._cell(wildcards)["epochs"] * self._patterns
        size = self._connections(wildcards), seeds * self._numbers_per_seed(wildcards)
        return Cost(seeds, sweeps + self._inputs, *size)

    def _survey_cost(self, wildcards: Wildcards) -> Cost:
        runs = block_size(wildcards) * self.settings.survey.seeds
        numbers = runs * sum(self.survey["counts"].values())
        sweeps = self._survey_sweeps(wildcards) + self._inputs
        return Cost(runs, sweeps, self._connections(wildcards), numbers)

    @property
    def _inputs(self) -> int:
        """How many a network is tested on, each of which costs less than a sweep."""
        return int(2 ** min(self.settings.patterns.length, 16))

    def _cell(self, wildcards: Wildcards) -> dict[str, Any]:
        """The network's settings: those that {cell} names, or else the featured ones."""
        cells, name = self.cells(wildcards.network), getattr(wildcards, "cell", None)
        return next(own for own in cells if not name or digest(own) == name)

    def _hidden(self, wildcards: Wildcards) -> int:
        return int(self._cell(wildcards).get("hidden", Task(**self.task).positions))

    def _connections(self, wildcards: Wildcards) -> int:
        shape = self.shape(wildcards)
        return self._hidden(wildcards) * (int(shape.get("width", shape["length"])) + 2)

    def _numbers_per_seed(self, wildcards: Wildcards) -> int:
        return max(self._patterns, self.settings.patterns.length) * self._hidden(wildcards)

    def _survey_sweeps(self, wildcards: Wildcards) -> int:
        return int(self._cell(wildcards)["epochs"] * sum(self.survey["counts"].values()))

    @cached_property
    def _notes(self) -> list[Path]:
        return notes_files("report.notes", self.settings.report.notes)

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
    """The featured values. A file goes by its name alone, so the report is the same anywhere."""
    values = settings.model_dump(include=COMPUTED_FROM)
    for key in "train_file", "novel_file":
        values["patterns"][key] = values["patterns"][key] and Path(values["patterns"][key]).name
    for name in LabParameters.networks:
        values[name] |= getattr(settings, name).cells[0]
    values["patterns"]["screened"] = (
        values["patterns"].pop("screened_as") == settings.patterns.description
    )
    return values
