"""Operations on single rows of memory, and how those that are alike are gathered into steps.

Operations on neighbouring rows make a *tile*, which fits in the processor's registers. Tiles whose
terms lie in the same arrangement make a *step*. So a dense layer or a feature map of any number of
dimensions takes a few steps, and nothing has to know that it is one.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

import numpy as np

from patterns.arrays import Ints

Term = tuple[int, int]  # the rows of two factors, left and right
OUT, START, PARTNER, EXTRA, LEFT, RIGHT = range(6)  # an operation's operands
REGISTERS = 8  # This many sums at once keep the processor busy, and leave room for their factors.
REGISTERS_ACROSS = 4  # An ACROSS needs the other registers to turn its factors round.
TERMS_ACROSS = 4  # half a register
LONG_SUM = 4


class Kind(Enum):
    """What becomes of total = start + Σ left × right. `arithmetic.py` has the details."""

    SUM = auto()  # out = total
    LOGISTIC = auto()  # out = logistic(total)
    BIPOLAR = auto()  # out = 2 × logistic(total) − 1
    EXPONENTIAL = auto()  # out = e to the total
    DIVIDE = auto()  # out = total / partner
    SLOPE = auto()  # out = total × the logistic's slope at the partner's activation
    BIPOLAR_SLOPE = auto()
    UPDATE = auto()  # the partner weight += extra × total, and its velocity out = momentum × total
    MISS = auto()  # out = total − partner, or 0 if there is no target
    CLIP = auto()  # out = total, kept between partner and extra
    MAXIMUM = auto()  # out = the largest of start and the right factors
    ACROSS = auto()  # a SUM in which each term stands for TERMS_ACROSS terms, on successive rows
    UNPOOL = auto()  # if partner has reached extra, the pool's delta moves from start to out


class Owed(NamedTuple):
    """The left factors are weights whose last UPDATE is still to do, and is done as they are read.
    Its delta is the partner, its gain the extra, and the rest lies this many rows further on.
    """

    velocity: int  # from a weight
    heard: int  # from a right factor, to what that was at the last sweep


class Operation(NamedTuple):
    """Operands are row numbers. The terms are always added in order."""

    out: int
    start: int
    terms: Sequence[Term] = ()
    kind: Kind = Kind.SUM
    partner: int = 0
    extra: int = 0
    owed: Owed | None = None


class Form(NamedTuple):
    """All that the code for a step depends on."""

    kind: Kind
    has_terms: bool
    rows: int  # in a tile
    moves: tuple[int, ...]  # by operand: how many rows it goes on when `out` goes on by one
    owed: Owed | None
    tiles: int = 1  # done at once, if one would not fill the registers
    common: tuple[int, ...] = ()  # the factors that those tiles share


class Step(NamedTuple):
    form: Form
    firsts: Ints  # [turn, tile × operand]: the rows at which each tile's operands begin
    offsets: Ints  # [term, (left, right)]: how far each term's factors lie from the first's


Operands = tuple[int, ...]
Arrangement = tuple[Kind, Owed | None, tuple[Term, ...]]


def gathered(operations: Iterable[Operation], width: int, register: int) -> list[Step]:
    """For operations of which none reads what another writes."""
    alike: dict[Arrangement, list[Operands]] = defaultdict(list)
    for out, start, terms, kind, partner, extra, owed in operations:
        left, right = terms[0] if terms else (0, 0)
        offsets = tuple([(a - left, b - right) for a, b in terms])
        alike[kind, owed, offsets].append((out, start, partner, extra, left, right))

    steps = []
    for (kind, owed, offsets), members in alike.items():
        sums = REGISTERS_ACROSS if kind is Kind.ACROSS else REGISTERS
        longest = max(sums * register // width, 1)
        turns: dict[Form, list[Operands]] = defaultdict(list)
        for (rows, moves), tiles in _tiles(kind, sorted(members), longest).items():
            form = Form(kind, bool(offsets), rows, moves, owed)
            registers = math.ceil(rows * width / register)
            at_once = max(sums // registers, 1) if len(offsets) >= LONG_SUM else 1
            for together in _batches(tiles, at_once):
                common = (k for k in (LEFT, RIGHT) if len({tile[k] for tile in together}) == 1)
                batched = form._replace(tiles=len(together), common=tuple(common))
                turns[batched].append(sum(together, ()))
        table = np.array(offsets, int).reshape(-1, 2)
        steps += [Step(form, np.array(firsts), table) for form, firsts in turns.items()]
    return steps


def _tiles(
    kind: Kind, members: list[Operands], longest: int
) -> dict[tuple[int, Operands], list[Operands]]:
    """The first operation of each tile, by the tile's length and by which operands move."""
    gaps = np.diff(members, axis=0)
    fits = (gaps == 0) | (gaps == 1)
    if kind is Kind.ACROSS:  # Its weights are fetched a row at a time, and so may lie anywhere.
        fits[:, LEFT], fits[:, RIGHT] = True, gaps[:, RIGHT] == 0
    joins = (fits.all(axis=1) & (gaps[:, OUT] == 1)).tolist()
    moves = list(map(tuple, gaps.tolist()))
    tiles, first = defaultdict(list), 0
    while first < len(members):
        last, limit = first, min(first + longest, len(members)) - 1
        while last < limit and joins[last] and moves[last] == moves[first]:
            last += 1
        moving = moves[first] if last > first else (1,) * len(members[0])
        tiles[last + 1 - first, moving].append(members[first])
        first = last + 1
    return tiles


def _batches(tiles: list[Operands], size: int) -> list[list[Operands]]:
    """Tiles that share a factor go together, so that it is fetched only once."""
    if size == 1:
        return [[tile] for tile in tiles]
    factor = min((LEFT, RIGHT), key=lambda k: len({tile[k] for tile in tiles}))
    tiles = sorted(tiles, key=lambda tile: tile[factor])
    families = [list(family) for _, family in groupby(tiles, lambda tile: tile[factor])]
    if 2 * len(tiles) < size * len(families):  # Too few share it to fill the registers.
        families = [tiles]
    return [family[at : at + size] for family in families for at in range(0, len(family), size)]
