"""Draw distinct patterns uniformly from each class, however rare that class is."""

import random
from itertools import compress

import numpy as np

from patterns.arrays import Bits
from patterns.bits import distinct, every_pattern, from_strings, matches
from patterns.task import Task

EXHAUSTIVE_BITS = 16


def training_set(
    task: Task, seed: int, with_target: int, without_target: int, never_at: int | None = None
) -> Bits:
    """The patterns with the target come first, as in the book. Positions count from 1."""
    generator = random.Random(f"train {seed}")
    classes = []
    for kind, wanted in (True, with_target), (False, without_target):
        total = task.count(kind)
        allowed = total - task.count_at_a_position if kind and never_at else total
        if wanted > allowed:
            raise ValueError(f"{wanted} patterns of a class that has only {allowed}")
        ranks: dict[int, None] = {}  # a set that keeps its order
        while len(ranks) < wanted:
            batch = [generator.randrange(total) for _ in range(wanted - len(ranks))]
            if never_at:
                is_there = matches(_nth(task, kind, batch), task.target)[:, never_at - 1]
                batch = list(compress(batch, ~is_there))
            ranks |= dict.fromkeys(batch)
        classes.append(_nth(task, kind, list(ranks)))
    return np.vstack(classes)


def lone_targets(task: Task) -> list[str]:
    """The target at each position in turn, on a blank background."""
    starts = range(task.positions)
    return [(task.blank * k + task.target).ljust(task.length, task.blank) for k in starts]


def inputs_to_test(task: Task, *known: Bits) -> Bits:
    """Every input or, if too many, the known ones, the lone targets and a sample of each class."""
    if task.length <= EXHAUSTIVE_BITS:
        return every_pattern(task.length)
    generator, half = np.random.default_rng(0), 2 ** (EXHAUSTIVE_BITS - 1)
    samples = []
    for kind in True, False:
        total = task.count(kind)
        ranks = generator.choice(total, min(half, total), replace=False)
        samples.append(_nth(task, kind, ranks.tolist()))
    return distinct(np.vstack([*known, from_strings(lone_targets(task)), *samples]))


def _nth(task: Task, with_target: bool, ranks: list[int]) -> Bits:
    """The patterns at these ranks within their class, in binary order."""
    ways, moves = np.array(task.completions(with_target)), np.array(task.transitions)
    left, state = np.array(ranks, np.int64), np.zeros(len(ranks), np.int64)
    patterns = np.empty((len(ranks), task.length), np.uint8)
    for place in range(task.length):
        after_zero = ways[task.length - place - 1, moves[state, 0]]
        patterns[:, place] = left >= after_zero
        left -= after_zero * patterns[:, place]
        state = moves[state, patterns[:, place]]
    return patterns
