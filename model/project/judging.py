"""When an answer is right, and how well a network that ignores its inputs could do."""

from typing import NamedTuple, Self

import numpy as np

from model.estimates import differences
from patterns.arrays import Flags, Floats, Ints

CONSTANTS_TRIED = 32  # of the commonest targets


class Judge(NamedTuple):
    """A pattern with one output on is right if that output is the most active. Otherwise every
    output must be on the right side of halfway or, for graded targets, within the tolerance.
    """

    levels: tuple[float, float] | None  # off and on, unless the targets are graded
    tolerance: float

    @classmethod
    def of(cls, targets: list[Floats], tolerance: float) -> Self:
        values = sorted({x for own in targets for x in np.unique(own[~np.isnan(own)])[:3].tolist()})
        if set(values) <= {0, 1}:
            return cls((0, 1), tolerance)
        return cls((values[0], values[1]) if len(values) == 2 else None, tolerance)

    @property
    def halfway(self) -> float:
        return sum(self.levels or (0, 1)) / 2

    def has_winner(self, targets: Floats) -> Flags:
        """[pattern]"""
        one_on = (targets > self.halfway).sum(axis=1) == 1
        return np.asarray(one_on & (targets < self.halfway).any(axis=1) & bool(self.levels))

    def right(self, outputs: Floats, targets: Floats) -> Flags:
        """[..., pattern], from [..., pattern, output]. One without a target is never right."""
        marked = ~np.isnan(targets).all(axis=1)
        if not self.levels:
            return np.asarray(
                marked & (differences(outputs, targets).max(axis=-1) <= self.tolerance)
            )
        lowest_on = np.where(targets > self.halfway, outputs, np.inf).min(axis=-1)
        highest_off = np.where(targets < self.halfway, outputs, -np.inf).max(axis=-1)
        on_their_sides = (lowest_on > self.halfway) & (highest_off <= self.halfway)
        right = np.where(self.has_winner(targets), lowest_on > highest_off, on_their_sides)
        return np.asarray(marked & right)

    def best_constant(self, targets: Floats) -> int:
        """The most patterns that one answer, given to them all, gets right."""
        _, firsts, counts = np.unique(row_ids(targets), return_index=True, return_counts=True)
        kinds, usual = targets[firsts], mean_targets(targets)
        commonest = kinds[np.argsort(-counts, kind="stable")[:CONSTANTS_TRIED]]
        answers = [usual, *np.where(np.isnan(commonest), usual, commonest)]
        if self.levels:  # A nudge picks the winner, and leaves each output on its side of halfway.
            off, on = self.levels
            wins = counts @ ((kinds > self.halfway) & self.has_winner(kinds)[:, None])
            nudge = 0.1 * (on - off) * np.argsort(np.argsort(wins)) / len(wins)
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
