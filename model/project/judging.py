"""When an answer is right, and how well a network that ignores its inputs could do."""

from typing import NamedTuple, Self

import numpy as np

from model.estimates import differences
from patterns.arrays import Flags, Floats, Ints

CONSTANTS_TRIED = 32  # of the commonest targets


class Judge(NamedTuple):
    """A pattern with one of several outputs on is right if that output is the most active.
    Otherwise every output must be within the tolerance or, `by_side`, on the right side of halfway.
    """

    levels: tuple[float, float] | None  # off and on, unless the targets are graded
    tolerance: float
    by_side: bool = False

    @classmethod
    def of(cls, targets: Floats, tolerance: float, uncertain: bool = False) -> Self:
        """A lone output makes a choice by its side. So do outputs that rightly hedge."""
        values = np.unique(targets[~np.isnan(targets)])[:3].tolist()
        levels = (values[0], values[1]) if len(values) == 2 else None
        levels = (0, 1) if set(values) <= {0, 1} else levels
        return cls(levels, tolerance, bool(levels) and (uncertain or targets.shape[1] == 1))

    def for_test(self, targets: Floats) -> "Judge":
        """The same, unless the test's targets take other values."""
        if not self.levels or np.isin(targets[~np.isnan(targets)], self.levels).all():
            return self
        return Judge.of(targets, self.tolerance)

    @property
    def halfway(self) -> float:
        return sum(self.levels or (0, 1)) / 2

    def has_winner(self, targets: Floats) -> Flags:
        """[pattern]"""
        one_on = (targets > self.halfway).sum(axis=1) == 1
        return np.asarray(one_on & (targets < self.halfway).any(axis=1) & bool(self.levels))

    def right(self, outputs: Floats, targets: Floats) -> Flags:
        """[..., pattern], from [..., pattern, output]. One without a target is never right."""
        lowest_on = np.where(targets > self.halfway, outputs, np.inf).min(axis=-1)
        highest_off = np.where(targets < self.halfway, outputs, -np.inf).max(axis=-1)
        if self.by_side:
            every = (lowest_on > self.halfway) & (highest_off <= self.halfway)
        else:
            every = differences(outputs, targets).max(axis=-1) <= self.tolerance
        right = np.where(self.has_winner(targets), lowest_on > highest_off, every)
        return np.asarray(right & ~np.isnan(targets).all(axis=1))

    def best_constant(self, targets: Floats) -> int:
        """The most patterns that one answer, given to them all, gets right."""
        _, firsts, counts = np.unique(row_ids(targets), return_index=True, return_counts=True)
        kinds, usual = targets[firsts], mean_targets(targets)
        commonest = kinds[np.argsort(-counts, kind="stable")[:CONSTANTS_TRIED]]
        answers = [usual, *np.where(np.isnan(commonest), usual, commonest)]
        if self.levels:  # A nudge picks the winner, and leaves each output near its level.
            off, on = self.levels
            wins = counts @ ((kinds > self.halfway) & self.has_winner(kinds)[:, None])
            nudge = min(0.1 * (on - off), self.tolerance) * np.argsort(np.argsort(wins)) / len(wins)
            answers = [np.where(answer > self.halfway, on, off) + nudge for answer in answers]
        else:
            answers += [answer + 0.999 * self.tolerance for answer in answers]
        return max(int(counts @ self.right(answer, kinds)) for answer in answers)


def squared_errors(outputs: Floats, targets: Floats) -> Floats:
    """[..., pattern], summed over the outputs as in tlearn."""
    return np.asarray((differences(outputs, targets) ** 2).sum(axis=-1))


def mean_targets(targets: Floats) -> Floats:
    """[output]: the constant answer with the least error."""
    return np.asarray(np.nansum(targets, axis=0) / np.maximum((~np.isnan(targets)).sum(axis=0), 1))


def row_ids(rows: Floats | Ints) -> Ints:
    """Equal rows get the same number, from 0."""
    whole = np.ascontiguousarray(rows + 0)  # which turns −0 into 0
    as_items = whole.view(np.dtype((np.void, whole.strides[0] if len(whole) > 1 else whole.nbytes)))
    return np.unique(as_items.ravel(), return_inverse=True)[1]
