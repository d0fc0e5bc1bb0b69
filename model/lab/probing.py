"""Test one block of trained networks, and look closely at the one that would be featured."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from model.estimates import featured, rounded, value_range
from model.evaluation import PRESENT_ABOVE, count_right, fit, outputs_of
from model.lab.examples import moving_target
from model.lab.similarity import find_lure, nearest
from model.network import Network
from model.training import WIDE, Progress, Recipe, Trained, activations, train
from patterns.arrays import Bits, Flags, Floats, Ints, Json
from patterns.bits import among, contains, from_strings, matches, to_strings
from patterns.draw import inputs_to_test
from patterns.task import Task

RESCUE_EPOCHS = 200  # The book's advice for a network that has not learned.
MISTAKES_SHOWN = 2


@dataclass(frozen=True)
class Exam:
    task: Task
    train: Bits
    novel: Bits
    tolerance: float

    @cached_property
    def targets(self) -> Flags:
        return contains(self.train, self.task.target)[:, None]

    @cached_property
    def inputs(self) -> Bits:
        return inputs_to_test(self.task, self.train, self.novel)

    @cached_property
    def present(self) -> Flags:
        return contains(self.inputs, self.task.target)

    @cached_property
    def unseen(self) -> Flags:
        return ~among(self.inputs, self.train)

    @cached_property
    def lure(self) -> Json | None:
        return find_lure(self.train, self.novel, self.inputs[self.unseen], self.task.target)

    @cached_property
    def subsets(self) -> dict[str, Flags]:
        found = matches(self.inputs, self.task.target)
        once = self.unseen & (found.sum(axis=1) == 1)
        lure = from_strings([self.lure["bits"]]) if self.lure else self.train[:0]
        to_own, to_other = nearest(self.inputs, self.train, self.task.target)
        return {
            "all": np.ones(len(self.inputs), bool),
            "unseen": self.unseen,
            "unseen_present": self.unseen & self.present,
            "novel": among(self.inputs, self.novel),
            "lure": among(self.inputs, lure),
            "misleading": self.unseen & (to_own > to_other),
            "leading": self.unseen & (to_own < to_other),
        } | {f"position{k}": once & column for k, column in enumerate(found.T)}

    def facts(self) -> Json:
        return {
            "sizes": {name: mask.sum() for name, mask in self.subsets.items()},
            "lure": self.lure,
        }


def mark(
    network: Network,
    trained: Trained,
    seeds: Ints,
    recipe: Recipe,
    exam: Exam,
    threads: int,
    progress: Progress,
) -> dict[str, np.ndarray]:
    """Every value starts with [seed]."""
    fitted = fit(network, trained, exam.train, exam.targets, exam.tolerance)
    rescued = np.zeros(len(seeds), bool)
    if len(failed := np.flatnonzero(~fitted.learned)):
        # A seed's run is repeatable, so training longer from the start is the same as going on.
        longer = replace(recipe, sweeps=recipe.sweeps + RESCUE_EPOCHS * len(exam.train))
        data = exam.train, exam.targets
        again = train(
            network, *data, seeds[failed], longer, threads=threads, width=WIDE, progress=progress
        )
        rescued[failed] = fit(network, again, *data, exam.tolerance).learned
    subsets = np.array(list(exam.subsets.values()))
    right = count_right(network, trained.weights, exam.inputs, exam.present, subsets, threads)
    return {
        "seeds": seeds,
        "weights": trained.weights,
        "diverged": trained.diverged,
        "learned": fitted.learned,
        "error": fitted.error,
        "rescued": rescued,
        "novel_says_present": outputs_of(network, trained.weights, exam.novel) > PRESENT_ABOVE,
    } | {f"right_{name}": column for name, column in zip(exam.subsets, right.T, strict=True)}


def portrait(
    network: Network, marks: dict[str, np.ndarray], recipe: Recipe, exam: Exam
) -> tuple[Json, Floats]:
    """The block's candidate for the featured network, and its output for every input tested."""
    index = featured(marks["learned"], marks["error"])
    weights, seed = marks["weights"][[index]], marks["seeds"][[index]]
    outputs = outputs_of(network, weights, exam.inputs)[0]
    wrong = (outputs > PRESENT_ABOVE) != exam.present
    moving = from_strings(moving_target(exam.task))
    each_epoch = train(
        network, exam.train, exam.targets, seed, recipe, log_every=len(exam.train), width=WIDE
    )

    def hidden(patterns: Bits) -> Floats:
        return rounded(activations(network, weights, patterns, network.selected)[0])

    train_outputs = outputs_of(network, weights, exam.train)[0]
    train_misses = np.abs(train_outputs - exam.targets[:, 0])
    novel_outputs = outputs_of(network, weights, exam.novel)[0]
    moving_outputs = outputs_of(network, weights, moving)[0]
    lure = outputs[exam.subsets["lure"]]
    facts = {
        "seed": seed[0],
        "weights": weights[0].astype(float),
        "error_by_epoch": each_epoch.errors[0].astype(float),
        "train_outputs": rounded(train_outputs),
        "train_outside_tolerance": (train_misses > exam.tolerance).sum(),
        "train_worst_miss": rounded(train_misses.max()),
        "train_hidden": hidden(exam.train),
        "novel_outputs": rounded(novel_outputs),
        "novel_wrong": np.flatnonzero(
            (novel_outputs > PRESENT_ABOVE) != contains(exam.novel, exam.task.target)
        ),
        "unseen_wrong": (wrong & exam.unseen).sum(),
        "locality": _locality(network, weights[0], exam.task),
        "lure_output": rounded(lure[0]) if len(lure) else None,
        "lure_misjudged": wrong[exam.subsets["lure"]].any(),
        "misses": (wrong & exam.present).sum(),
        "false_alarms": (wrong & ~exam.present).sum(),
        "missed_examples": to_strings(exam.inputs[wrong & exam.present][:MISTAKES_SHOWN]),
        "false_alarm_examples": to_strings(exam.inputs[wrong & ~exam.present][:MISTAKES_SHOWN]),
        "moving": {
            "patterns": to_strings(moving),
            "hidden": hidden(moving),
            "outputs": rounded(moving_outputs),
            "found": (moving_outputs > PRESENT_ABOVE).sum(),
            "output_range": value_range(moving_outputs),
        },
    }
    return facts, outputs


def _locality(network: Network, weights: Floats, task: Task) -> Json | None:
    """Over hidden units: the share of input weight in the best stretch as wide as the target."""
    sizes = np.abs(network.matrix(weights)[: len(network.selected), 1 : task.length + 1])
    stretches = sliding_window_view(sizes, task.width, axis=1).sum(axis=2).max(axis=1)
    used = sizes.any(axis=1)
    return value_range((stretches[used] / sizes[used].sum(axis=1)).clip(max=1))
