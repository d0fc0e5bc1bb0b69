"""The kernel's steps. Those that differ only by constant strides merge, which turns a dense
layer or a feature map into a single step.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from model import kernel

Term = tuple[int, int]  # two rows to multiply


@dataclass
class Step:
    kind: int
    count: int
    out: int
    a: int = 0
    b: int = 0
    c: int = 0
    a_stride: int = 0
    b_stride: int = 0
    c_stride: int = 0
    terms: int = 0
    a_term: int = 0
    b_term: int = 0
    d: int = 0  # advances with `out`
    e: int = 0

    def absorb(self, other: "Step") -> bool:
        """Take in a one-row step if it continues this one."""
        if other.out != self.out + self.count or other.d != self.d + self.count * bool(self.d):
            return False
        if any(getattr(other, name) != getattr(self, name) for name in ALIKE):
            return False
        gaps = other.a - self.a, other.b - self.b, other.c - self.c
        strides = gaps if self.count == 1 else (self.a_stride, self.b_stride, self.c_stride)
        if gaps != tuple(stride * self.count for stride in strides):
            return False
        if self.kind > kernel.UPDATE and strides not in MERGEABLE.get(self.kind, ()):
            return False
        self.a_stride, self.b_stride, self.c_stride = strides
        self.count += 1
        return True

    def packed(self) -> list[int]:
        in_line = self.c_stride == 1 and (
            not self.terms or (self.a_stride, self.b_stride) == (1, 0)
        )
        return [*vars(self).values(), int(in_line)]


ALIKE = ("kind", "terms", "a_term", "b_term", "e")
# The strides that the kernel's simpler loops assume.
MERGEABLE = {kernel.MISS: [(1, 1, 0), (1, 1, 1)], kernel.CLIP: [(0, 0, 0)]}


class Sum(NamedTuple):
    """out = start + the terms' products, added in order, and then whatever `kind` does."""

    out: int
    start: int
    terms: Sequence[Term] = ()
    kind: int = kernel.SUM
    d: int = 0
    e: int = 0


def merged(steps: Iterable[Step]) -> list[Step]:
    result: list[Step] = []
    for step in steps:
        if not (result and result[-1].absorb(step)):
            result.append(step)
    return result


def sum_steps(sums: Iterable[Sum]) -> Iterator[Step]:
    """A step takes terms at even intervals, so an irregular sum takes several rounds."""
    rounds: dict[int, list[Step]] = defaultdict(list)
    for out, start, terms, *finish in sums:
        pieces = [last := Step(kernel.SUM, 1, out, c=start)]
        for a, b in terms:
            if last.terms == 1:
                last.a_term, last.b_term = a - last.a, b - last.b
            elif not last.terms:
                last.a, last.b = a, b
            elif (a, b) != (last.a + last.terms * last.a_term, last.b + last.terms * last.b_term):
                pieces.append(last := Step(kernel.SUM, 1, out, a, b, out))
            last.terms += 1
        last.kind, last.d, last.e = finish
        for turn, piece in enumerate(pieces):
            rounds[turn].append(piece)
    for steps in rounds.values():
        yield from steps
