"""When an answer is right, and how large its error is. All that a report compares uses these."""

from typing import NamedTuple, Self

import numpy as np

from model.estimates import differences
from patterns.arrays import Flags, Floats, Ints

ANSWERS_TRIED = 32  # of the commonest targets
WIDEST_TOLERANCE = 0.3  # of the targets' range, where that is under 1
COMPARED_AT_ONCE = 1000  # rows
NEGLIGIBLE = 1e-12  # as a squared error


class Judge(NamedTuple):
    """A pattern with one of several outputs on is right if that output is the most active.
    Otherwise every output must be within the tolerance or, `by_side`, on the right side of halfway.
    """

    levels: tuple[float, float] | None  # off and on, unless the targets are graded
    tolerance: float
    by_side: bool = False

    @classmethod
    def of(cls, targets: Floats, tolerance: float, hedging: bool = False) -> Self:
        """A lone output makes a choice by its side. So do outputs that rightly hedge."""
        values = np.unique(targets[~np.isnan(targets)]).tolist()
        if set(values) <= {0, 1}:
            values = [0, 1]
        if 0 < (spread := values[-1] - values[0]) < 1:  # Or one answer could be near every target.
            tolerance = min(tolerance, WIDEST_TOLERANCE * spread)
        levels = (values[0], values[1]) if len(values) == 2 else None
        return cls(levels, tolerance, bool(levels) and (hedging or targets.shape[1] == 1))

    @property
    def halfway(self) -> float:
        return sum(self.levels or (0, 1)) / 2

    def has_winner(self, targets: Floats) -> Flags:
        """[pattern]"""
        one_on = (targets > self.halfway).sum(axis=1) == 1
        return np.asarray(one_on & (targets < self.halfway).any(axis=1) & bool(self.levels))

    def near(self, outputs: Floats, targets: Floats) -> Flags:
        """[..., pattern], from [..., pattern, output]."""
        return np.asarray(differences(outputs, targets).max(axis=-1) <= self.tolerance)

    def right(self, outputs: Floats, targets: Floats) -> Flags:
        """[..., pattern]. One without a target is never right."""
        lowest_on = np.where(targets > self.halfway, outputs, np.inf).min(axis=-1)
        highest_off = np.where(targets < self.halfway, outputs, -np.inf).max(axis=-1)
        if self.by_side:
            every = (lowest_on > self.halfway) & (highest_off <= self.halfway)
        else:
            every = self.near(outputs, targets)
        right = np.where(self.has_winner(targets), lowest_on > highest_off, every)
        return np.asarray(right & ~np.isnan(targets).all(axis=1))

    def best_answer(self, targets: Floats) -> Floats:
        """[output]: the one answer that is right for the most of these patterns."""
        _, firsts, counts = np.unique(row_ids(targets), return_index=True, return_counts=True)
        kinds, usual = targets[firsts], mean_targets(targets)
        commonest = kinds[np.argsort(-counts, kind="stable")[:ANSWERS_TRIED]]
        answers: list[Floats] = [usual, *np.where(np.isnan(commonest), usual, commonest)]
        if self.levels:  # A nudge picks the winner, and leaves each output near its level.
            off, on = self.levels
            wins = counts @ ((kinds > self.halfway) & self.has_winner(kinds)[:, None])
            nudge = min(0.1 * (on - off), self.tolerance) * np.argsort(np.argsort(wins)) / len(wins)
            answers = [np.where(answer > self.halfway, on, off) + nudge for answer in answers]
        else:
            answers += [answer + 0.999 * self.tolerance for answer in answers]
        return max(answers, key=lambda answer: int(counts @ self.right(answer, kinds)))


def squared_errors(outputs: Floats, targets: Floats) -> Floats:
    """[..., pattern], summed over the outputs as in tlearn. An overflow is an infinite error."""
    misses = outputs - targets.astype(outputs.dtype)
    misses[..., np.isnan(targets)] = 0
    squares = np.einsum("...o,...o->...", misses, misses)
    return np.where(np.isnan(squares), np.inf, squares)


def rms_error(outputs: Floats, targets: Floats, weights: Flags | Floats) -> Floats:
    """[...], over the patterns that `weights`, which is [..., pattern], counts."""
    squares = np.where(weights, squared_errors(outputs, targets), 0) * weights
    total = np.maximum(weights.sum(axis=-1), NEGLIGIBLE)
    return np.asarray(np.sqrt(squares.sum(axis=-1, dtype=float) / total))


def mean_targets(targets: Floats) -> Floats:
    """[output]: the constant answer with the least error."""
    return np.asarray(np.nansum(targets, axis=0) / np.maximum((~np.isnan(targets)).sum(axis=0), 1))


def row_ids(rows: Floats | Ints) -> Ints:
    """Equal rows get the same number, from 0."""
    whole = np.ascontiguousarray(rows + 0)  # which turns −0 into 0
    as_items = whole.view(np.dtype((np.void, whole.itemsize * whole.shape[1])))
    items, ids = as_items.ravel(), np.zeros(len(rows), int)
    order = items.argsort()  # np.unique would make two more copies of them.
    for at in range(1, len(order), COMPARED_AT_ONCE):
        ranked = items[order[at - 1 : at + COMPARED_AT_ONCE]]
        is_new = ranked[1:] != ranked[:-1]
        ids[order[at : at + COMPARED_AT_ONCE]] = ids[order[at - 1]] + np.cumsum(is_new)
    return ids
