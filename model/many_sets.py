"""Train on many drawn training sets at once, and test every run on all inputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.book import BOOK
from model.engine.options import TrainingOptions
from model.engine.training import activations, train
from model.evaluation import count_right, fit
from model.exam import PRESENT_ABOVE, Exam, exam_for
from model.network import Network
from model.records import Progress, Runs, Trained
from patterns.arrays import Bits, Flags, Ints
from patterns.bits import among, contains
from patterns.draw import training_set
from patterns.task import Task

TOLERANCE = round(1 - BOOK.lowest_output, 6)


@dataclass(frozen=True)
class DrawnSets:
    task: Task
    pattern_seeds: Sequence[int]
    with_target: int = BOOK.train.with_target
    without_target: int = BOOK.train.without_target
    same_seeds: bool = False  # Seeds 1, 2, ... on every set, as the lab would use on each.

    def seeds(self, each: int) -> Ints:
        """[set × each]"""
        numbers = np.arange(len(self.pattern_seeds) * each)
        return 1 + (numbers % each if self.same_seeds else numbers + self.pattern_seeds[0] * each)

    @cached_property
    def sets(self) -> Bits:
        """[set, pattern, bit]"""
        counts = self.with_target, self.without_target
        return np.stack([training_set(self.task, seed, *counts) for seed in self.pattern_seeds])

    def examples(self, each: int) -> dict[str, Bits]:
        """From the first set, for a figure."""
        first, target = self.sets[0], self.task.target
        return {f"with {target}": first[:each], f"without {target}": first[-each:]}

    @cached_property
    def labels(self) -> Flags:
        return contains(self.sets, self.task.target)

    @cached_property
    def exam(self) -> Exam:
        return exam_for(self.task)


def train_on_sets(
    network: Network,
    drawn: DrawnSets,
    seeds: int,
    options: TrainingOptions,
    *,
    tolerance: float = TOLERANCE,
    trainer: Callable[..., Trained] = train,
    log_every: int | None = None,
    threads: int = 1,
    progress: Progress = lambda _: None,
) -> Runs:
    sets = len(drawn.sets)
    set_of, targets = np.repeat(np.arange(sets), seeds), drawn.labels[..., None]
    trained = trainer(
        network,
        drawn.sets,
        targets,
        drawn.seeds(seeds),
        options,
        set_of=set_of,
        log_every=log_every,
        threads=threads,
        progress=progress,
    )
    fitted = fit(network, trained, drawn.sets, targets, tolerance, set_of)
    everything = np.ones((1, len(drawn.exam.inputs)), bool)
    right = count_right(network, trained.weights, drawn.exam, everything, threads)
    # What is right among the unseen is what is right overall, less what is right among the seen.
    outputs = activations(network, trained.weights, drawn.sets, network.outputs, set_of=set_of)
    seen_right = (outputs > PRESENT_ABOVE)[..., 0] == drawn.labels[set_of]
    tested = among(drawn.sets, drawn.exam.inputs)[set_of]
    unseen = np.maximum(len(drawn.exam.inputs) - tested.sum(axis=1), 1)
    fields: tuple[np.ndarray, ...] = (
        fitted.learned,
        (right[:, 0] == len(drawn.exam.inputs)) & seen_right.all(axis=1),
        (right[:, 0] - (seen_right & tested).sum(axis=1)) / unseen,
        fitted.error,
        trained.weights,
        trained.errors,
    )
    by_set = (field.reshape(sets, seeds, *field.shape[1:]) for field in fields)
    return Runs(np.array(drawn.pattern_seeds), *by_set)
