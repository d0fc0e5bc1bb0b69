"""The kernel's steps: how to write each kind, and how neighbouring ones merge.

A step is first written for one row of memory. Steps for consecutive rows merge if their operands
advance evenly, so a dense layer or a one-dimensional feature map takes one step forward.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from model.engine import kernel

Term = tuple[int, int]  # two rows to multiply


@dataclass
class Step:
    """For `count` rows from `out`: start + Σ left × right, and then whatever `kind` does.

    Operands are row numbers. Kinds that are not sums use the same three operands in their own way;
    the functions below say how.
    """

    kind: int
    count: int
    out: int
    left: int = 0
    right: int = 0
    start: int = 0
    # How far each operand moves from one row of `out` to the next.
    left_per_row: int = 0
    right_per_row: int = 0
    start_per_row: int = 0
    # How many products a sum has, and how far the two factors move from one to the next.
    terms: int = 0
    left_per_term: int = 0
    right_per_term: int = 0
    partner: int = 0  # Moves with `out`: the activation for a SLOPE, the weight for an UPDATE.
    gain: int = 0  # An UPDATE's learning rate, divided among the connections that are tied.

    @property
    def per_row(self) -> tuple[int, int, int]:
        return self.left_per_row, self.right_per_row, self.start_per_row

    def absorb(self, other: "Step") -> bool:
        """Take in a one-row step if it continues this one."""
        next_partner = self.partner + self.count if self.partner else 0
        if (other.out, other.partner) != (self.out + self.count, next_partner):
            return False
        if any(getattr(other, name) != getattr(self, name) for name in SAME_FOR_ALL_ROWS):
            return False
        gaps = other.left - self.left, other.right - self.right, other.start - self.start
        per_row = gaps if self.count == 1 else self.per_row
        if gaps != tuple(stride * self.count for stride in per_row):
            return False
        if self.kind > kernel.UPDATE and per_row not in MERGEABLE.get(self.kind, ()):
            return False
        self.left_per_row, self.right_per_row, self.start_per_row = per_row
        self.count += 1
        return True

    def packed(self) -> list[int]:
        """As the kernel reads it: the fields in order, and then IN_LINE."""
        in_line = self.per_row == (1, 0, 1) if self.terms else self.start_per_row == 1
        return [*vars(self).values(), int(in_line)]


SAME_FOR_ALL_ROWS = ("kind", "terms", "left_per_term", "right_per_term", "gain")
# The moves per row that the kernel's simpler loops assume.
MERGEABLE = {kernel.MISS: [(1, 1, 0), (1, 1, 1)], kernel.CLIP: [(0, 0, 0)]}


def load(kind: int, out: int, first_column: int, columns: int = 1) -> Step:
    """Copy columns of the current pattern into memory."""
    return Step(kind, columns, out, left=first_column)


def miss(delta: int, target: int, output: int, start: int) -> Step:
    """delta = start + (target − output). The square of the difference goes to the error log."""
    return Step(kernel.MISS, 1, delta, left=target, right=output, start=start)


def clip(weight: int, low: int, high: int) -> Step:
    return Step(kernel.CLIP, 1, weight, left=low, right=high)


def maximum(out: int, candidate: int, largest_so_far: int) -> Step:
    return Step(kernel.MAXIMUM, 1, out, left=candidate, start=largest_so_far)


def unpool(delta: int, activity: int, pool_activity: int, pool_delta: int) -> Step:
    """If this unit was the most active in its pool, move the pool's delta to it."""
    return Step(kernel.UNPOOL, 1, delta, left=activity, right=pool_activity, start=pool_delta)


def record(activity: int) -> Step:
    return Step(kernel.RECORD, 1, 0, left=activity)


class Sum(NamedTuple):
    """A one-row step whose terms may lie anywhere. They are added in order."""

    out: int
    start: int
    terms: Sequence[Term] = ()
    kind: int = kernel.SUM
    partner: int = 0
    gain: int = 0


def merged(steps: Iterable[Step]) -> list[Step]:
    result: list[Step] = []
    for step in steps:
        if not (result and result[-1].absorb(step)):
            result.append(step)
    return result


def sum_steps(sums: Iterable[Sum]) -> Iterator[Step]:
    """All the first pieces, then all the second ones, so that neighbours can merge."""
    rounds: dict[int, list[Step]] = defaultdict(list)
    for whole in sums:
        for turn, piece in enumerate(_even_pieces(whole)):
            rounds[turn].append(piece)
    for steps in rounds.values():
        yield from steps


def _even_pieces(whole: Sum) -> list[Step]:
    """A step takes terms at even intervals, so an irregular sum needs several."""
    pieces = [last := Step(kernel.SUM, 1, whole.out, start=whole.start)]
    for left, right in whole.terms:
        if not last.terms:
            last.left, last.right = left, right
        elif last.terms == 1:
            last.left_per_term, last.right_per_term = left - last.left, right - last.right
        elif (
            left != last.left + last.terms * last.left_per_term
            or right != last.right + last.terms * last.right_per_term
        ):
            pieces.append(last := Step(kernel.SUM, 1, whole.out, left, right, start=whole.out))
        last.terms += 1
    last.kind, last.partner, last.gain = whole.kind, whole.partner, whole.gain
    return pieces
