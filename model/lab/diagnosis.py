"""Why runs fail, and what would cure them, found by training some of them further."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from model.architectures import layered
from model.book import BOOK, Training
from model.engine.training import train
from model.engine.widths import WIDE
from model.estimates import NEARLY_ALL, most, rate
from model.evaluation import all_right, fit
from model.lab.marks import Marks
from model.lab.patterns import LabPatterns
from model.lab.schedule import Learning
from model.network import Network
from model.records import Progress
from patterns.arrays import Flags, Floats, Ints, Json

SAMPLE = WIDE // 2  # runs of each kind of failure
HUGE_WEIGHT = 1000  # A unit's net input counts only up to 10.
MAX_EPOCHS = 100_000  # the most that the settings allow
MAX_WORK = 4e8  # sweeps × connections: a few seconds
STILL_FALLING = 0.8  # The error is below this share of what it was at the step before.
GENTLER = {"learning_rate": 0.1, "weight_limit": 3.0}


class Trial(NamedTuple):
    """Every field is [seed]."""

    learned: Flags
    perfect: Flags
    error: Floats


@dataclass(frozen=True)
class Doctor:
    name: str  # shift or shift2
    network: Network
    patterns: LabPatterns
    learning: Learning
    tolerance: float
    progress: Progress = lambda _: None

    def diagnose(self, marks: Marks) -> Json:
        """`unlearned` runs did not learn the set. `mistaken` ones did, but err on other inputs."""
        largest = np.abs(marks.weights).max(axis=1) - self.network.weight_limit
        blew_up = ~marks.learned & (marks.diverged | (largest > HUGE_WEIGHT))
        failures: dict[str, Ints] = {
            "unlearned": np.flatnonzero(~marks.learned & ~blew_up)[:SAMPLE],
            "mistaken": np.flatnonzero(marks.learned & ~marks.perfect)[:SAMPLE],
        }
        frozen = not self.learning.learning_rate
        found = {} if frozen else self._train_further(marks, failures)
        return {key: found.get(key) for key in (*failures, "more_epochs")} | {
            "frozen": frozen,
            "blew_up": rate(blew_up),
            "remedies": [] if most(self._goal(marks)) else list(self._remedies()),
        }

    def _goal(self, runs: Marks | Trial) -> Flags:
        """What the book expects of this network."""
        return runs.learned if self.name == "shift" else runs.perfect

    def _train_further(self, marks: Marks, failures: dict[str, Ints]) -> Json:
        """Longer and longer, until nearly all find the rule or patience runs out."""
        rows = np.concatenate(list(failures.values()))
        kinds = {kind: np.isin(rows, own) for kind, own in failures.items() if len(own)}
        found: Json = {}
        short_of_goal = ~self._goal(marks)[rows]
        error_before, best, steps = marks.error[rows], 0.0, list(self._longer_epochs())
        for epochs in steps if kinds else ():
            learning = self.learning._replace(epochs=epochs)
            trial = self._try(self.network, learning, marks.seeds[rows], epochs / sum(steps))
            for kind, own in kinds.items():
                cured = trial.learned if kind == "unlearned" else trial.perfect
                states = Counter(self._states(trial, cured, error_before, epochs)[own].tolist())
                found[kind] = {
                    "runs": own.sum(),
                    "epochs": epochs,
                    "states": dict(states.most_common()),
                }
            worked = self._goal(trial)[short_of_goal]
            if most(worked) and best < min(worked.mean(), NEARLY_ALL) and epochs <= MAX_EPOCHS:
                found["more_epochs"], best = (
                    {"epochs": epochs, "worked": rate(worked)},
                    worked.mean(),
                )
            if trial.perfect.mean() >= NEARLY_ALL:
                break
            error_before = trial.error
        return found

    def _states(self, trial: Trial, cured: Flags, before: Floats, epochs: int) -> np.ndarray:
        too_early = np.full(len(cured), epochs < self._enough_epochs)
        falling = trial.error < STILL_FALLING * before
        return np.select(
            [cured, too_early, trial.learned, falling],
            ["still_learning", "undecided", "wrong_rule", "undecided"],
            "stuck",
        )

    def _longer_epochs(self) -> Iterator[int]:
        work = len(self.patterns.train) * len(self.network.connections)
        last = int(min(self._enough_epochs, MAX_EPOCHS, MAX_WORK / work))
        epochs = 2 * self.learning.epochs
        yield epochs
        while epochs < last:
            yield (epochs := min(5 * epochs, last))

    def _remedies(self) -> Iterator[Json]:
        """Other settings, each tried on the same patterns from a block of seeds."""
        book, limit = self._book, self._book.weight_limit or 1.0
        usual = Learning(book.epochs, book.learning_rate, book.momentum, book.order)
        settings: Json = usual._asdict() | {"weight_limit": limit}
        own: Json = self.learning._asdict() | {"weight_limit": self.network.weight_limit}
        network = self.network
        if self.name == "shift":
            settings["hidden"], own["hidden"] = book.hidden, len(network.selected)
            network = layered([network.inputs, book.hidden, 1])
        for other in settings, settings | GENTLER:
            if changes := {key: value for key, value in other.items() if value != own[key]}:
                started = replace(network, weight_limit=other["weight_limit"])
                learning = Learning._make(other[key] for key in Learning._fields)
                trial = self._try(started, learning, np.arange(1, WIDE + 1), 0)
                if most(worked := self._goal(trial)):
                    yield {"changes": changes, "worked": rate(worked)}
                    return

    def _try(self, network: Network, learning: Learning, seeds: Ints, share: float) -> Trial:
        data, exam = (self.patterns.train, self.patterns.targets), self.patterns.exam
        options = learning.options(len(self.patterns.train))
        trained = train(network, *data, seeds, options, progress=lambda p: self.progress(p * share))
        fitted = fit(network, trained, *data, self.tolerance)
        return Trial(fitted.learned, all_right(network, trained.weights, exam), fitted.error)

    @property
    def _book(self) -> Training:
        return BOOK.shift if self.name == "shift" else BOOK.shift2

    @property
    def _enough_epochs(self) -> float:
        return self.learning.epochs_to_be_sure(self._book, len(self.patterns.train))
