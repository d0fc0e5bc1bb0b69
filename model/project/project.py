"""A network with its patterns and settings, and what follows from those before any training."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from model.curves import checkpoints, curve_interval
from model.engine.options import TrainingOptions
from model.engine.streams import lots
from model.estimates import differences
from model.network import Network
from model.project.ceiling import Ceiling, by_input, ceiling
from model.project.files import Cases
from model.project.judging import Judge, mean_targets, squared_errors
from patterns.arrays import Flags, Floats, Ints

MAX_ERR_LINES = 100_000
CHECKPOINTS = 20
GAP_CLOSED = 0.9  # of that between a constant answer's squared error and the best prediction's


class Exam(NamedTuple):
    role: str  # training, held_out or test
    set: int  # which of the project's sets its patterns come from


@dataclass(frozen=True)
class Project:
    network: Network
    sets: list[Cases]  # the training set, then the tests
    start: Floats | None
    sweeps: int
    learning_rate: float
    momentum: float
    weight_decay: float
    order: str | None
    error: str
    update_every: int
    stop_below: float
    held_out: int
    tolerance: float

    @property
    def options(self) -> TrainingOptions:
        order = self.order or ("sequential" if self.network.recurrent else "random")
        return TrainingOptions(
            self.sweeps,
            self.learning_rate,
            self.momentum,
            order,
            self.error,
            self.update_every,
            self.weight_decay,
            stop_below=self.stop_below,
        )

    @cached_property
    def judge(self) -> Judge:
        uncertain = bool(self.ceiling and self.ceiling.memory)
        return Judge.of(self.sets[0].targets, self.tolerance, uncertain)

    def judge_of(self, number: int) -> Judge:
        return self.judge.for_test(self.sets[number].targets) if number else self.judge

    @cached_property
    def ceiling(self) -> Ceiling | None:
        return ceiling(self.sets, self.network.recurrent)

    @property
    def exams(self) -> list[Exam]:
        held_out = [Exam("held_out", 0)] if self.held_out else []
        return [
            Exam("training", 0),
            *held_out,
            *(Exam("test", k) for k in range(1, len(self.sets))),
        ]

    @property
    def hidden(self) -> tuple[int, ...]:
        """The nodes that are neither outputs nor context units."""
        others = {*self.network.outputs, *self.network.context}
        return tuple(slot for slot in self.network.nodes if slot not in others)

    @property
    def probed(self) -> tuple[int, ...]:
        return self.network.selected or self.hidden or self.network.outputs

    @property
    def err_interval(self) -> int:
        """The sweeps to a line of the .err file. The error criterion is checked as often."""
        patterns = len(self.sets[0].inputs)
        return patterns * max(1, math.ceil(self.sweeps / patterns / MAX_ERR_LINES))

    @property
    def curve_interval(self) -> int:
        """Whole epochs where there are many, so that the curve does not follow the patterns."""
        epochs = self.sweeps // self.err_interval
        if self.stop_below or epochs >= CHECKPOINTS:
            return curve_interval(epochs) * self.err_interval
        return max(1, math.ceil(self.sweeps / 2 / CHECKPOINTS))

    @property
    def checkpoints(self) -> Ints:
        """The sweeps at which classes of patterns are scored."""
        return checkpoints(self.sweeps, CHECKPOINTS)

    def asked(self, exam: Exam, seeds: Ints) -> Flags:
        """[seed, pattern]. Each seed holds out patterns of its own."""
        marked = self.sets[exam.set].marked
        if exam.set or not self.held_out:
            return np.broadcast_to(marked, (len(seeds), len(marked)))
        drawn = np.where(marked, lots(seeds, len(marked)), np.inf)
        held = drawn.argsort(axis=1).argsort(axis=1) < self.held_out
        return np.asarray(held if exam.role == "held_out" else marked & ~held)

    def learned(self, outputs: Floats, asked: Flags) -> Flags:
        """[seed], from the outputs for the training set."""
        targets = self.sets[0].targets
        best = self.ceiling.guesses[0].average if self.ceiling else targets
        if self.ceiling and self.ceiling.memory:
            own, least, constant = (
                (squared_errors(answers, targets) * asked).sum(axis=1)
                for answers in (outputs, best, mean_targets(targets))
            )
            return np.asarray(constant - own >= GAP_CLOSED * (constant - least))
        if self.ceiling and self.held_out:  # Each network can average only what it was taught.
            taught = (np.where(own[:, None], targets, np.nan) for own in asked)
            best = np.array(
                [by_input(self.sets[0]._replace(targets=own)).average for own in taught]
            )
        misses = differences(outputs, np.where(np.isnan(targets), np.nan, best)).max(axis=2)
        return np.asarray(((misses <= self.tolerance) | ~asked).all(axis=1))
