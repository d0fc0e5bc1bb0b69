"""The code for one step: its sums, and what each kind does with them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from model.engine.code import (
    FLOAT,
    INT,
    Array,
    Index,
    Number,
    Value,
    Variable,
    fma,
    shuffled,
    transposed,
    where,
)
from model.engine.layout import MOMENTUM, TILE
from model.engine.steps import EXTRA, FOUR, LEFT, OUT, PARTNER, RIGHT, START, Form, Kind, Owed

NET_LIMIT, EXPONENT_LIMIT = 10.0, 40.0
LOG2_E = math.log2(math.e)
ROUNDER = 1.5 * 2**23 + 127  # Adding it rounds to a whole number and adds the exponent's offset.
# 2^f for f within ±0.5, good to 2e-7: a polynomial with its constant term held at 1.
C1, C2, C3, C4, C5 = 0.69314698, 0.24022242, 0.05550733, 0.00967151, 0.00132647
TINY = 1e-30  # Keeps idle velocities from decaying into subnormal numbers, which are slow.
OPERANDS = 6

Lines = Callable[[], Iterable[Sequence[Index]]]  # the lines of a table, written out or as a loop
# From a weight, and its velocity plus its gradient, to the new weight and velocity.
Updater = Callable[[Value, Value], tuple[Value, Value]]


class Piece(NamedTuple):
    """What one instruction works on: lanes of one row, or a register of a lone network's rows."""

    tile: int
    start: int  # in floats, from the tile's first
    size: int


def write_step(
    memory: Array, form: Form, firsts: Lines, offsets: Lines, width: int, size: int
) -> None:
    """With instructions on `size` floats. The tables are a `Step`'s, but count floats, not rows."""
    floats, size = form.rows * width, TILE if form.kind is Kind.ACROSS else size
    pieces = [
        Piece(tile, start, min(size, floats - start))
        for tile in range(form.tiles)
        for start in range(0, floats, max(size, width))
    ]
    for line in firsts():
        _write_turn(_Operands(memory, form, line, width), pieces, offsets)


class _Operands:
    """Where the operands of the tiles in hand lie."""

    def __init__(self, memory: Array, form: Form, line: Sequence[Index], width: int) -> None:
        self.memory, self.form, self.width = memory, form, width
        self.first: Callable[[int, int], Array] = cache(
            lambda tile, operand: memory + line[tile * OPERANDS + operand]
        )
        self.read = self.reader()

    def reader(
        self, offsets: Sequence[Index] = (0, 0), rows_on: int = 0
    ) -> Callable[[int, Piece], Value]:
        """For one term, whose factors lie at these offsets. Nothing is fetched twice."""

        @cache
        def fetch(operand: int, tile: int, start: int, size: int) -> Value:
            place: Array = self.first(tile, operand) + (
                offsets[operand - LEFT] if operand >= LEFT else 0
            )
            place += rows_on * self.width
            if self.width == 1 and not self.form.moves[operand]:
                return place.load().spread(size)
            return (place + start).load(size)

        def read(operand: int, piece: Piece) -> Value:
            tile = 0 if operand in self.form.common else piece.tile
            return fetch(operand, tile, piece.start * self.form.moves[operand], piece.size)

        return read

    def write(self, operand: int, piece: Piece, value: Value) -> None:
        (self.first(piece.tile, operand) + piece.start).store(value)

    def updater(self, piece: Piece) -> Updater:
        gain, place = self.read(EXTRA, piece), self.memory + MOMENTUM * self.width
        momentum = place.load(min(self.width, piece.size)).spread(piece.size)
        return lambda weight, total: (fma(gain, total, weight), fma(momentum, total, TINY))


Terms = Iterator[tuple[Piece, Value, Value]]  # each piece's left and right factors


def _factors(operands: _Operands, pieces: list[Piece]) -> Callable[[Sequence[Index]], Terms]:
    """A function of one line of a step's offsets."""
    form = operands.form
    if form.owed:
        updaters = {piece: operands.updater(piece) for piece in pieces}
        return partial(_updated_factors, operands, updaters, form.owed)
    return partial(
        _factors_across if form.kind is Kind.ACROSS else _plain_factors, operands, pieces
    )


def _plain_factors(operands: _Operands, pieces: list[Piece], term: Sequence[Index]) -> Terms:
    factor = operands.reader(term)
    return ((piece, factor(LEFT, piece), factor(RIGHT, piece)) for piece in pieces)


def _updated_factors(
    operands: _Operands, updaters: dict[Piece, Updater], owed: Owed, term: Sequence[Index]
) -> Terms:
    read, last_sweep = operands.reader(term), operands.reader(term, owed.heard)
    for piece, update in updaters.items():
        weights = operands.first(piece.tile, LEFT) + term[0] + piece.start
        velocities = weights + owed.velocity * operands.width
        total = fma(read(PARTNER, piece), last_sweep(RIGHT, piece), velocities.load(piece.size))
        weight, velocity = update(read(LEFT, piece), total)
        weights.store(weight)
        velocities.store(velocity)
        yield piece, weight, read(RIGHT, piece)


def _factors_across(operands: _Operands, pieces: list[Piece], term: Sequence[Index]) -> Terms:
    """A lone network blames many units at once, but the weights from each lie in a row."""
    rights, apart = [operands.reader(term, k) for k in range(FOUR)], operands.form.moves[LEFT]
    for piece in pieces:
        first = operands.first(piece.tile, LEFT) + term[0] + piece.start * apart
        units = [(first + min(k, piece.size - 1) * apart).load(FOUR) for k in range(TILE)]
        rows = [shuffled(units[k], units[k + FOUR], range(TILE)) for k in range(FOUR)]
        for column, right in zip(transposed(rows), rights, strict=True):
            yield piece, column.first(piece.size), right(RIGHT, piece)


def _write_turn(operands: _Operands, pieces: list[Piece], offsets: Lines) -> None:
    kind, read = operands.form.kind, operands.read
    totals = {piece: Variable(read(START, piece)) for piece in pieces}
    factors = _factors(operands, pieces)
    for term in offsets() if operands.form.has_terms else ():
        for piece, left, right in factors(term):
            so_far = totals[piece].get()
            if kind is Kind.MAXIMUM:
                totals[piece].set(where(so_far < right, right, so_far))
            else:
                totals[piece].set(fma(left, right, so_far))

    for piece in pieces:
        result = totals[piece].get()
        match kind:
            case Kind.LOGISTIC:
                result = _logistic(result)
            case Kind.BIPOLAR:
                result = fma(_logistic(result), 2.0, -1.0)
            case Kind.EXPONENTIAL:
                power, scale = _exponential(_clip(result, -EXPONENT_LIMIT, EXPONENT_LIMIT), LOG2_E)
                result = power * scale
            case Kind.DIVIDE:
                result /= read(PARTNER, piece)
            case Kind.SLOPE:
                activation = read(PARTNER, piece)
                result *= activation * (1.0 - activation)
            case Kind.BIPOLAR_SLOPE:
                activation = read(PARTNER, piece)
                result *= fma(activation * -0.5, activation, 0.5)
            case Kind.UPDATE:
                weight, result = operands.updater(piece)(read(PARTNER, piece), result)
                operands.write(PARTNER, piece, weight)
            case Kind.MISS:  # No target is NaN, which is not below anything.
                result = where(result < math.inf, result - read(PARTNER, piece), 0.0)
            case Kind.CLIP:
                result = _clip(result, read(PARTNER, piece), read(EXTRA, piece))
            case Kind.UNPOOL:
                share = where(read(PARTNER, piece) < read(EXTRA, piece), 0.0, result)
                operands.write(START, piece, result - share)
                result = read(OUT, piece) + share
        operands.write(OUT, piece, result)


def _clip(x: Value, low: Number, high: Number) -> Value:
    """NaN stays NaN."""
    x = where(x < low, low, x)
    return where(x > high, high, x)


def _logistic(net: Value) -> Value:
    return 1.0 / fma(*_exponential(_clip(net, -NET_LIMIT, NET_LIMIT), -LOG2_E), 1.0)


def _exponential(x: Value, factor: float) -> tuple[Value, Value]:
    """2^(x × factor) as 2^f and 2^whole, the second of which is a float's exponent alone."""
    whole = fma(x, factor, ROUNDER)
    f = fma(x, factor, ROUNDER - whole)
    power = fma(fma(fma(fma(fma(f, C5, C4), f, C3), f, C2), f, C1), f, 1.0)
    return power, (whole.bits_as(INT) << 23).bits_as(FLOAT)
