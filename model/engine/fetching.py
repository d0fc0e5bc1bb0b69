"""The code that fetches a step's operands, and the factors of its terms."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from model.engine.code import Array, Index, Value, fma, shuffled, transposed
from model.engine.layout import MOMENTUM, TILE
from model.engine.steps import EXTRA, LEFT, PARTNER, RIGHT, TERMS_ACROSS, Form, Kind, Owed

TINY = 1e-30  # Keeps idle velocities from decaying into subnormal numbers, which are slow.
OPERANDS = 6

# From a weight, and its velocity plus its gradient, to the new weight and velocity.
Updater = Callable[[Value, Value], tuple[Value, Value]]


class Piece(NamedTuple):
    """What one instruction works on: lanes of one row, or as many narrow rows as fit."""

    tile: int
    start: int  # in floats, from the tile's first
    size: int


class Fetcher:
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
            if size > self.width and not self.form.moves[operand]:
                return place.load(self.width).spread(size)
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


def factors_of(operands: Fetcher, pieces: list[Piece]) -> Callable[[Sequence[Index]], Terms]:
    """A function of one line of a step's offsets."""
    form = operands.form
    if form.owed:
        updaters = {piece: operands.updater(piece) for piece in pieces}
        return partial(_updated_factors, operands, updaters, form.owed)
    return partial(
        _factors_across if form.kind is Kind.ACROSS else _plain_factors, operands, pieces
    )


def _plain_factors(operands: Fetcher, pieces: list[Piece], term: Sequence[Index]) -> Terms:
    factor = operands.reader(term)
    return ((piece, factor(LEFT, piece), factor(RIGHT, piece)) for piece in pieces)


def _updated_factors(
    operands: Fetcher, updaters: dict[Piece, Updater], owed: Owed, term: Sequence[Index]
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


def _factors_across(operands: Fetcher, pieces: list[Piece], term: Sequence[Index]) -> Terms:
    """A lone network blames many units at once, but the weights from each lie in a row."""
    rights, apart = (
        [operands.reader(term, k) for k in range(TERMS_ACROSS)],
        operands.form.moves[LEFT],
    )
    for piece in pieces:
        first = operands.first(piece.tile, LEFT) + term[0] + piece.start * apart
        units = [(first + min(k, piece.size - 1) * apart).load(TERMS_ACROSS) for k in range(TILE)]
        rows = [
            shuffled(units[k], units[k + TERMS_ACROSS], range(TILE)) for k in range(TERMS_ACROSS)
        ]
        for column, right in zip(transposed(rows), rights, strict=True):
            yield piece, column.first(piece.size), right(RIGHT, piece)
