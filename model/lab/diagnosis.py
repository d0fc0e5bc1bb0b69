"""Why runs fail, and what would cure them. Each finding comes from training some of them on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from model.architectures import layered
from model.book import BOOK, Training
from model.engine.training import train
from model.engine.widths import WIDE
from model.estimates import most, rate
from model.evaluation import count_right, fit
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
        found = {} if frozen else self._train_on(marks, failures)
        goal = marks.learned if self.name == "shift" else marks.perfect
        return {kind: found.get(kind) for kind in failures} | {
            "frozen": frozen,
            "blew_up": rate(blew_up),
            "remedies": [] if most(goal) else list(self._remedies()),
        }

    def _train_on(self, marks: Marks, failures: dict[str, Ints]) -> Json:
        """Longer and longer, until most of a kind succeed or patience runs out."""
        rows = np.concatenate(list(failures.values()))
        kinds = {kind: np.isin(rows, own) for kind, own in failures.items() if len(own)}
        found, error_before, steps = {}, marks.error[rows], list(self._longer_epochs())
        for epochs in steps:
            if not kinds:
                break
            learning = self.learning._replace(epochs=epochs)
            trial = self._try(self.network, learning, marks.seeds[rows], epochs / sum(steps))
            for kind, own in list(kinds.items()):
                cured = trial.learned if kind == "unlearned" else trial.perfect
                states = self._states(trial, cured, error_before, epochs)[own]
                found[kind] = {
                    "runs": own.sum(),
                    "epochs": epochs,
                    "states": dict(Counter(states.tolist()).most_common()),
                    "cured": rate(cured[own]),
                    "advisable": most(cured[own]) and epochs <= MAX_EPOCHS,
                }
                if most(cured[own]):
                    del kinds[kind]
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
                worked = trial.learned if self.name == "shift" else trial.perfect
                if most(worked):
                    yield {"changes": changes, "worked": rate(worked)}
                    return

    def _try(self, network: Network, learning: Learning, seeds: Ints, share: float) -> Trial:
        data, exam = (self.patterns.train, self.patterns.targets), self.patterns.exam
        options = learning.options(len(self.patterns.train))
        trained = train(
            network, *data, seeds, options, width=WIDE, progress=lambda p: self.progress(p * share)
        )
        fitted = fit(network, trained, *data, self.tolerance)
        right = count_right(network, trained.weights, exam, np.ones((1, len(exam.inputs)), bool))
        return Trial(fitted.learned, right[:, 0] == len(exam.inputs), fitted.error)

    @property
    def _book(self) -> Training:
        return BOOK.shift if self.name == "shift" else BOOK.shift2

    @property
    def _enough_epochs(self) -> float:
        return self.learning.epochs_to_be_sure(self._book, len(self.patterns.train))
