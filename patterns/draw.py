"""Draw distinct patterns uniformly from each class, however rare that class is."""

import random
from collections.abc import Container

import numpy as np

from patterns.arrays import Bits
from patterns.bits import contains, distinct, every_pattern, to_numbers
from patterns.errors import InputError
from patterns.task import Task

EXHAUSTIVE_BITS = 16


def training_set(task: Task, seed: int, with_target: int, without_target: int) -> Bits:
    """The patterns with the target come first, as in the book."""
    return _draw(task, random.Random(f"train {seed}"), (with_target, without_target), set())


def novel_set(task: Task, seed: int, with_target: int, without_target: int, seen: Bits) -> Bits:
    taken = contains(distinct(seen), task.target)
    for wanted, kind, name in (with_target, True, "with"), (without_target, False, "without"):
        left = task.count(kind) - int((taken == kind).sum())
        if wanted > left:
            raise InputError(
                f"patterns.novel.{name}_target is {wanted}, but only {left} patterns {name} "
                "the target are outside the training set."
            )
    excluded = set(to_numbers(seen).tolist())
    return _draw(task, random.Random(f"novel {seed}"), (with_target, without_target), excluded)


def inputs_to_test(task: Task, *known: Bits) -> Bits:
    """Every input or, when those are too many, the known ones and a sample of each class."""
    if task.length <= EXHAUSTIVE_BITS:
        return every_pattern(task.length)
    generator, half = np.random.default_rng(0), 2 ** (EXHAUSTIVE_BITS - 1)
    samples = [
        _nth(task, kind, generator.choice(total, min(half, total), replace=False).tolist())
        for kind in (True, False)
        for total in [task.count(kind)]
    ]
    return distinct(np.vstack([*known, *samples]))


def _draw(
    task: Task, generator: random.Random, counts: tuple[int, int], excluded: Container[int]
) -> Bits:
    drawn: dict[int, Bits] = {}
    for kind, wanted in zip((True, False), counts, strict=True):
        goal, total = len(drawn) + wanted, task.count(kind)
        while len(drawn) < goal:
            batch = _nth(task, kind, [generator.randrange(total) for _ in range(goal - len(drawn))])
            pairs = zip(to_numbers(batch).tolist(), batch, strict=True)
            drawn |= {number: bits for number, bits in pairs if number not in excluded}
    return np.array(list(drawn.values()), np.uint8).reshape(-1, task.length)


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
