"""The code for one step: its sums, and what each kind does with them."""

import math
from collections.abc import Callable, Iterable, Sequence

from model.engine.code import FLOAT, INT, Array, Index, Number, Value, Variable, fma, where
from model.engine.fetching import Fetcher, Piece, factors_of
from model.engine.layout import TILE
from model.engine.steps import EXTRA, OUT, PARTNER, START, Form, Kind

NET_LIMIT, EXPONENT_LIMIT = 10.0, 40.0
LOG2_E = math.log2(math.e)
ROUNDER = 1.5 * 2**23 + 127  # Adding it rounds to a whole number and adds the exponent's offset.
# 2^f for f within ±0.5, good to 2e-7: a polynomial with its constant term held at 1.
C1, C2, C3, C4, C5 = 0.69314698, 0.24022242, 0.05550733, 0.00967151, 0.00132647

Lines = Callable[[], Iterable[Sequence[Index]]]  # the lines of a table, written out or as a loop


def write_step(
    memory: Array, form: Form, firsts: Lines, offsets: Lines, width: int, size: int
) -> None:
    """With instructions on `size` floats. The tables are a `Step`'s, but count floats, not rows."""
    floats = form.rows * width
    if form.kind is Kind.ACROSS:  # Its shuffles are for this size.
        size = TILE
    pieces = [
        Piece(tile, start, min(size, floats - start))
        for tile in range(form.tiles)
        for start in range(0, floats, max(size, width))
    ]
    for line in firsts():
        _write_turn(Fetcher(memory, form, line, width), pieces, offsets)


def _write_turn(operands: Fetcher, pieces: list[Piece], offsets: Lines) -> None:
    kind, read = operands.form.kind, operands.read
    totals = {piece: Variable(read(START, piece)) for piece in pieces}
    factors = factors_of(operands, pieces)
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
