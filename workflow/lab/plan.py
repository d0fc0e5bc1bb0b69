"""From the settings to what the lab's jobs are told."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from model.lab.setup import NUDGED_SEEDS, PATIENCE, Cell, PatternDraw, Setup
from patterns.task import Task
from patterns.text import with_teacher
from report.lab.names import FIGURE_NAMES
from workflow.build import plan
from workflow.build.cost import Cost
from workflow.build.fingerprint import COMPUTING, LIBRARIES, versions
from workflow.build.plan import (
    MAX_RUNS,
    MAX_SWEEPS,
    NETWORKS_PER_JOB,
    Document,
    block_numbers,
    blocks,
    check_limit,
)
from workflow.build.store import digest
from workflow.documents import FrontMatter

if TYPE_CHECKING:  # Both Snakemake and the jobs read this module. Each imports only what it uses.
    from workflow.settings import Settings

NETWORKS = ("shift", "shift2")
COMPUTED_FROM = {"seeds", "patterns", "shift", "shift2", "tolerance", "clustering", "survey"}
SECTIONS = COMPUTED_FROM | {"report"}
EXPERIMENT_SETS, EXPERIMENT_SEEDS = 128, 2  # of the survey's, at most, for each combination
REPORT_FIGURES = "report.lab.figures:lab_figures"
BOOK_FIGURES = "report.labbook.figures:book_figures"
NUMBERS_PER_JOB = 20_000_000  # hidden activations or weights, held in memory at once
MAX_WEIGHTS = 40_000_000  # of all the seeds of one network, which the summary holds


class OtherSets(NamedTuple):
    """The part of the survey that an experiment repeats for each combination."""

    pattern_seeds: list[int]
    seeds: int


Source = PatternDraw | list[str]  # of a set of patterns: how to draw it, or the user's bits


class LabPlan:
    def __init__(self, settings: "Settings") -> None:
        self.settings, patterns = settings, settings.patterns
        self.task = Task(patterns.length, patterns.target)
        self.draw = patterns.draws[0]
        unseeded = self.draw._replace(seed=0)  # so that a new seed redoes no survey
        self.cells = {network: self._cells(network) for network in NETWORKS}
        self.pair = self.setup("shift"), self.setup("shift2")
        self.is_wired_as_in_book = self.setup("shift2").is_wired_as_in_book
        self.surveyed = {"like": unseeded, "seeds": settings.survey.seeds}
        self.shown = _shown(settings, self.draw, self.pair)
        self.featured = {network: self.cell(network) for network in NETWORKS}
        self.versions = versions(COMPUTING)
        self.figures = REPORT_FIGURES if settings.report.answers else BOOK_FIGURES
        self.document = Document(
            pattern="report.pdf",
            target="lab",
            settings=settings.dotted(SECTIONS),
            user_files=self._user_files,
            check=lambda: plan.texts_in(self._notes[:1] + self._questions[:1]),
            companions=self._companions,
            summary="summary.json",
        )

    def front_matter(self) -> FrontMatter:
        report = self.settings.report.model_dump(exclude={"notes"})
        command = self.settings.rebuild_command(SECTIONS)
        front = FrontMatter("report.pdf", "lab", report, versions(LIBRARIES), command, self._notes)
        if self.settings.report.answers:
            return front
        return front._replace(templates="labbook", questions=self._questions)

    @cached_property
    def sources(self) -> dict[str, Source]:
        return {role: self._source(role) for role in ("train", "novel")}

    def train_source(self, network: str, cell: str = "") -> Source:
        source = self.sources["train"]
        return source if isinstance(source, list) else self.cell(network, cell).draw

    def cell(self, network: str, cell: str = "") -> Cell:
        """Without a cell, the one that the report features."""
        cells = self.cells[network]
        return cells[cell] if cell else next(iter(cells.values()))

    def setup(self, network: str) -> Setup:
        return self.cell(network).setup

    def unmarked(self, network: str) -> Setup:
        """So that a new tolerance retrains nothing."""
        return replace(self.setup(network), tolerance=0)

    def curve_interval(self, network: str) -> int:
        return self.setup(network).curve_interval(self.settings.seeds)

    def further_cells(self, network: str) -> list[str]:
        return list(self.cells[network])[1:]

    def choices(self, network: str) -> tuple[int | None, bool]:
        """The seed to feature, and whether there may be a second attempt."""
        shown = self.shown[network]
        may_try_again = bool(shown.get("second_attempt")) and self.is_wired_as_in_book
        return shown["featured_seed"], may_try_again

    def other_sets(self) -> OtherSets:
        survey, is_drawn = self.settings.survey, not self.settings.patterns.train_file
        lab_seed, count = self.draw.seed if is_drawn else None, min(survey.sets, EXPERIMENT_SETS)
        pattern_seeds = [seed for seed in range(1, count + 2) if seed != lab_seed]
        return OtherSets(pattern_seeds[:count], min(survey.seeds, EXPERIMENT_SEEDS))

    def blocks(self, network: str) -> list[str]:
        seeds, cells = self.settings.seeds, self.cells[network].values()
        sweeps = sum(cell.setup.epochs * self._patterns(cell) for cell in cells)
        check_limit(f"seeds × {network}.epochs × patterns", seeds * sweeps, MAX_SWEEPS)
        check_limit(f"seeds × the combinations for {network}", seeds * len(cells), MAX_RUNS)
        most = max(cell.setup.connections for cell in cells)
        check_limit(f"seeds × the connections of {network}", seeds * most, MAX_WEIGHTS)
        size = NUMBERS_PER_JOB // self._numbers_per_seed(self.cell(network))
        return blocks(seeds, min(NETWORKS_PER_JOB, size))

    def survey_blocks(self, network: str) -> list[str]:
        """One set more than asked: the lab's own is dropped later, so a new seed retrains none."""
        survey, setup = self.settings.survey, self.setup(network)
        total = survey.sets * survey.seeds * setup.epochs * self.draw.total
        check_limit(f"survey.sets × survey.seeds × {network}.epochs × patterns", total, MAX_SWEEPS)
        check_limit("survey.sets × survey.seeds", survey.sets * survey.seeds, MAX_RUNS)
        networks = min(NETWORKS_PER_JOB, NUMBERS_PER_JOB // setup.connections)
        return blocks(survey.sets + 1, max(networks // survey.seeds, 1)) if survey.sets else []

    def variant_blocks(self) -> list[str]:
        return self.survey_blocks("shift2") if self.is_wired_as_in_book else []

    def larger_sets(self, block: str) -> int:
        """The first block has them all. Large sets could not keep the target from a position."""
        is_first = block_numbers(block)[0] == 1
        return self.settings.survey.sets if is_first and not self.draw.never_at else 0

    def cost(self, network: str, block: str, cell: str = "") -> Cost:
        chosen, runs = self.cell(network, cell), len(block_numbers(block))
        runs += EXPERIMENT_SETS * EXPERIMENT_SEEDS if cell else 0
        sweeps = chosen.setup.epochs * self._patterns(chosen) + self._inputs
        return Cost(runs, sweeps, chosen.setup.connections, runs * self._numbers_per_seed(chosen))

    def survey_cost(self, network: str, block: str) -> Cost:
        setup, runs = self.setup(network), len(block_numbers(block)) * self.settings.survey.seeds
        sweeps = setup.epochs * self.draw.total + self._inputs
        return Cost(runs, sweeps, setup.connections, runs * self.draw.total)

    def variants_cost(self, block: str) -> Cost:
        """A longer run counts as several."""
        nudged = min(self.settings.survey.seeds, NUDGED_SEEDS)
        runs = len(block_numbers(block)) * (2 * nudged + PATIENCE)
        return self.survey_cost("shift2", block)._replace(networks=runs)

    def _cells(self, network: str) -> dict[str, Cell]:
        """By {cell}, a digest of the settings, so that a longer list keeps the names."""
        cells = [
            Cell(Setup(network, self.task, self.settings.tolerance, **values), draw)
            for values in getattr(self.settings, network).cells
            for draw in self.settings.patterns.draws
        ]
        return {digest(cell.values): cell for cell in cells}

    def _user_files(self) -> list[Path]:
        paths = filter(None, map(self._file, ("train", "novel")))
        return (
            [file for path in paths for file in with_teacher(path)] + self._notes + self._questions
        )

    def _companions(self) -> list[str]:
        files = [
            "report.html",
            "explore.html",
            "tables/lesions.csv",
            "tlearn/shift.lab",
            "tlearn/shift2.kept.wts",
        ]
        for name in NETWORKS:
            sweeps = self.setup(name).epochs * self._patterns(self.cell(name))
            files += [f"tlearn/{name}.{end}" for end in ("cf", "err", "hidden", f"{sweeps}.wts")]
            files += [f"tables/{name}_seeds.csv", f"tables/{name}_weights.csv"]
            files += ["tables/experiments.csv"] if self.further_cells(name) else []
            for root in name, f"nov{name}":
                files += [f"tlearn/unix/{root}.{end}" for end in ("cf", "data", "teach")]
        files += [f"tlearn/{r}.{end}" for r in (*NETWORKS, "novshift") for end in ("data", "teach")]
        files += ["tables/survey_sets.csv"] if self.settings.survey.sets else []
        return files + plan.figure_files(FIGURE_NAMES)

    @property
    def _inputs(self) -> int:
        """How many a network is tested on, each of which costs less than a sweep."""
        return int(2 ** min(self.task.length, 16))

    def _patterns(self, cell: Cell) -> int:
        source = self.sources["train"]
        return len(source) if isinstance(source, list) else cell.draw.total

    def _numbers_per_seed(self, cell: Cell) -> int:
        return max(self._patterns(cell) * cell.setup.hidden_units, cell.setup.connections)

    @cached_property
    def _notes(self) -> list[Path]:
        return plan.notes_files("report.notes", self.settings.report.notes)

    @cached_property
    def _questions(self) -> list[Path]:
        return plan.notes_files("report.questions", self.settings.report.questions)

    def _file(self, role: str) -> Path | None:
        name = getattr(self.settings.patterns, f"{role}_file")
        return plan.user_file(f"patterns.{role}_file", name) if name else None

    def _source(self, role: str) -> Source:
        """Own patterns are read now, so a bad file stops the run and a comment reruns nothing."""
        if not (path := self._file(role)):
            novel = PatternDraw(self.draw.seed, **self.settings.patterns.novel.model_dump())
            return self.draw if role == "train" else novel
        from patterns.bits import to_strings  # NumPy is slow to import.
        from patterns.reading import read_patterns, read_training_set

        read = read_training_set if role == "train" else read_patterns
        return to_strings(read(path, self.task))


def _shown(settings: "Settings", draw: PatternDraw, setups: Iterable[Setup]) -> dict[str, Any]:
    """The featured values. A file goes by its name alone, so the report is the same anywhere."""
    values = settings.model_dump(include=COMPUTED_FROM)
    patterns = values["patterns"]
    patterns |= {"seed": draw.seed, "never_at": draw.never_at}
    patterns["train"] = settings.patterns.train[0].model_dump()
    for key in "train_file", "novel_file":
        patterns[key] = patterns[key] and Path(patterns[key]).name
    picked = {
        patterns.pop("screened_as"): "screened",
        type(settings)().patterns.description: "default",
    }
    origin = picked.get(settings.patterns.description, "drawn")
    patterns["origin"] = "own" if patterns["train_file"] else origin
    for setup in setups:
        values[setup.name] |= setup.values | setup.wiring
    return values
