"""Train on many drawn training sets at once, and test every run on all inputs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from model.evaluation import PRESENT_ABOVE, count_right, fit
from model.network import Network
from model.training import Progress, Recipe, activations, train
from patterns.arrays import Bits, Flags, Floats, Ints
from patterns.bits import among, contains
from patterns.draw import inputs_to_test, training_set
from patterns.task import Task


@dataclass(frozen=True)
class Batch:
    task: Task
    pattern_seeds: range
    with_target: int = 12
    without_target: int = 20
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

    @cached_property
    def labels(self) -> Flags:
        return contains(self.sets, self.task.target)

    @cached_property
    def inputs(self) -> Bits:
        return inputs_to_test(self.task)

    @cached_property
    def present(self) -> Flags:
        return contains(self.inputs, self.task.target)


class Runs(NamedTuple):
    """Every field starts with [set, seed]."""

    learned: Flags
    perfect: Flags  # right on all inputs
    accuracy: Floats  # on the inputs not trained on
    error: Floats  # on the training set
    weights: Floats
    curves: Floats


def train_on_sets(
    network: Network,
    batch: Batch,
    seeds: int,
    recipe: Recipe,
    *,
    tolerance: float = 0.3,
    log_every: int | None = None,
    threads: int = 1,
    progress: Progress = lambda _: None,
) -> Runs:
    sets = len(batch.sets)
    set_of, targets = np.repeat(np.arange(sets), seeds), batch.labels[..., None]
    trained = train(
        network,
        batch.sets,
        targets,
        batch.seeds(seeds),
        recipe,
        set_of=set_of,
        log_every=log_every,
        threads=threads,
        progress=progress,
    )
    fitted = fit(network, trained, batch.sets, targets, tolerance, set_of)
    everything = np.ones((1, len(batch.inputs)), bool)
    right = count_right(network, trained.weights, batch.inputs, batch.present, everything, threads)
    # What is right among the unseen is what is right overall, less what is right among the seen.
    outputs = activations(network, trained.weights, batch.sets, network.outputs, set_of=set_of)
    seen_right = (outputs > PRESENT_ABOVE)[..., 0] == batch.labels[set_of]
    tested = among(batch.sets, batch.inputs)[set_of]
    unseen = np.maximum(len(batch.inputs) - tested.sum(axis=1), 1)
    fields: tuple[np.ndarray, ...] = (
        fitted.learned,
        (right[:, 0] == len(batch.inputs)) & seen_right.all(axis=1),
        (right[:, 0] - (seen_right & tested).sum(axis=1)) / unseen,
        fitted.error,
        trained.weights,
        trained.errors,
    )
    return Runs(*(field.reshape(sets, seeds, *field.shape[1:]) for field in fields))
