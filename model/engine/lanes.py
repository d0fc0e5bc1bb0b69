"""A number type for Numba that holds one float32 per network, in SIMD registers.

The kernel is written as if for one network. Compiled with `Lanes(64)`, each operation serves 64
networks; with `Lanes(1)` it is a plain float and LLVM vectorises over units instead. No operation
is approximated or reordered, so the width never changes a result.
"""

import json
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

# The kernel's loops run a few times each, so unrolling for long runs only adds branches.
binding.set_option("shiftlab", "-unroll-runtime=false")

FLOAT, INT, LONG = ir.FloatType(), ir.IntType(32), ir.IntType(64)
LOW_HALF = 2**32 - 1
XORSHIFT = 13, 7, 17
TILE = 8  # `gather` reads this many columns at a time, so tables are padded to a multiple.


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes{width}")

    def of(self, element: Any) -> Any:
        return ir.VectorType(element, self.width) if self.width > 1 else element


class Rows(types.Type):  # type: ignore[misc]
    """A view of a float32 array whose item i is the `width` floats from i × `stride` on."""

    def __init__(self, width: int, stride: int) -> None:
        self.lanes, self.stride = Lanes(width), stride
        super().__init__(f"Rows{width}by{stride}")

    def address(self, builder: Any, data: Any, index: Any) -> Any:
        first = builder.gep(data, [builder.mul(index, index.type(self.stride))], inbounds=True)
        return builder.bitcast(first, self.lanes.of(FLOAT).as_pointer())


register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.of(FLOAT)))
register_model(Rows)(lambda manager, kind: models.PrimitiveModel(manager, kind, FLOAT.as_pointer()))


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def rows(_: Any, array: Any, width: Any, stride: Any) -> Any:
    """View a contiguous float32 array as rows. The caller keeps the array alive."""
    view = Rows(width.literal_value, stride.literal_value)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _data(context, builder, array, values[0])

    return view(array, width, stride), generate


def _spread(context: Any, builder: Any, value: Any, kind: Any, lanes: Lanes) -> Any:
    """Copy a plain number to every lane."""
    if not isinstance(kind, Lanes):
        value = context.cast(builder, value, kind, types.float32)
    if value.type == lanes.of(FLOAT):
        return value
    return _broadcast(builder, value, lanes.of(FLOAT))


def _broadcast(builder: Any, value: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(ir.Undefined), value, INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INT, kind.count)(None))


@type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_get(_: Any) -> Any:
    return lambda view, index: view.lanes if isinstance(view, Rows) else None


@type_callable(operator.setitem)  # type: ignore[untyped-decorator]
def _type_set(_: Any) -> Any:
    return lambda view, index, value: types.none if isinstance(view, Rows) else None


@lower_builtin(operator.getitem, Rows, types.Integer)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(signature.args[0].address(builder, *values[:2]), align=4)


@lower_builtin(operator.setitem, Rows, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    value = _spread(context, builder, values[2], signature.args[2], signature.args[0].lanes)
    builder.store(value, signature.args[0].address(builder, *values[:2]), align=4)
    return context.get_dummy_value()


def _lanewise(emit: Callable[..., Any], *kinds: Any) -> Any:
    """The signature and code of `emit(builder, *operands)`; plain numbers go to every lane."""
    lanes = max((kind for kind in kinds if isinstance(kind, Lanes)), key=lambda kind: kind.width)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pairs = zip(values, kinds, strict=True)
        return emit(builder, *(_spread(context, builder, *pair, lanes) for pair in pairs))

    return lanes(*kinds), generate


def _define(symbol: Callable[..., Any], emit: Callable[..., Any]) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _lanewise(emit, *signature.args)[1](context, builder, signature, values)

    type_callable(symbol)(
        lambda _: lambda a, b: next((kind for kind in (a, b) if isinstance(kind, Lanes)), None)
    )
    for operands in (Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes):
        lower_builtin(symbol, *operands)(lower)


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)


def _fma(builder: Any, *operands: Any) -> Any:
    kind = operands[0].type
    name = "llvm.fmuladd." + ("f32" if kind == FLOAT else f"v{kind.count}f32")
    function = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(kind, [kind] * 3), name
    )
    return builder.call(function, operands)


def _if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


def _clip(builder: Any, x: Any, low: Any, high: Any) -> Any:
    x = _if_less(builder, x, low, low, x)
    return _if_less(builder, high, x, high, x)


def _as_exponent(builder: Any, x: Any) -> Any:
    whole = INT if x.type == FLOAT else ir.VectorType(INT, x.type.count)
    return builder.bitcast(builder.shl(builder.bitcast(x, whole), whole(23)), x.type)


# a × b + c
fma = intrinsic(lambda _, a, b, c: _lanewise(_fma, a, b, c))
# `then` where a < b, and `otherwise` elsewhere, NaN included
if_less = intrinsic(lambda _, a, b, then, otherwise: _lanewise(_if_less, a, b, then, otherwise))
# x within its limits; NaN stays NaN
clip = intrinsic(lambda _, x, low, high: _lanewise(_clip, x, low, high))
# The float whose exponent field is the lowest bits of x
as_exponent = intrinsic(lambda _, x: _lanewise(_as_exponent, x))


def _transpose(builder: Any, tile: list[Any]) -> list[Any]:
    """Eight vectors of eight, by the three rounds of shuffles that processors do fastest."""
    rounds = (
        (1, [0, 8, 2, 10, 4, 12, 6, 14]),
        (2, [0, 1, 8, 9, 4, 5, 12, 13]),
        (4, [0, 1, 2, 3, 8, 9, 10, 11]),
    )
    mask = ir.VectorType(INT, TILE)
    for gap, picks in rounds:
        for first in (index for index in range(TILE) if not index & gap):
            a, b = tile[first], tile[first + gap]
            tile[first] = builder.shuffle_vector(a, b, mask(picks))
            tile[first + gap] = builder.shuffle_vector(a, b, mask([p + gap for p in picks]))
    return tile


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def gather(_: Any, into: Any, row: Any, table: Any, offsets: Any, column: Any, count: Any) -> Any:
    """into[row + k, lane] = table.flat[offsets[lane] + column + k], for k below count ≤ TILE."""
    width, columns = into.lanes.width, count.literal_value
    piece = ir.VectorType(FLOAT, TILE).as_pointer()

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        destination = builder.bitcast(into.address(builder, *values[:2]), FLOAT.as_pointer())
        cells = builder.gep(_data(context, builder, table, values[2]), [values[4]])
        starts = _data(context, builder, offsets, values[3])

        def at(pointer: Any, index: Any) -> Any:
            return builder.bitcast(builder.gep(pointer, [index]), piece)

        for first in range(0, width, TILE):
            lanes = range(first, min(first + TILE, width))
            indices = [builder.load(builder.gep(starts, [INT(lane)])) for lane in lanes]
            tile = [builder.load(at(cells, index), align=4) for index in indices]
            if width > 1:
                for k, vector in enumerate(_transpose(builder, tile)[:columns]):
                    builder.store(vector, at(destination, INT(k * width + first)), align=4)
            else:  # Spills into the padding that follows every loaded region.
                builder.store(tile[0], at(destination, INT(0)), align=4)
        return context.get_dummy_value()

    return types.none(into, row, table, offsets, column, count), generate


def _on_integers(emit: Callable[..., Any], source: Any, target: Any, width: Any) -> Any:
    """`emit(builder, source pointer, number, target pointer)`, for [lane] arrays of 64-bit
    integers and a number below 2^32. Knowing that, the processor multiplies lanes at once.
    """
    kind = ir.VectorType(LONG, width.literal_value)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first, second = (
            builder.bitcast(_data(context, builder, array, value), kind.as_pointer())
            for array, value in ((source, values[0]), (target, values[2]))
        )
        number = builder.and_(_broadcast(builder, values[1], kind), kind(LOW_HALF))
        builder.store(emit(builder, first, number, second), second, align=8)
        return context.get_dummy_value()

    return types.none(source, types.int64, target, width), generate


def _draw(builder: Any, streams: Any, choices: Any, _: Any) -> Any:
    state, kind = builder.load(streams, align=8), choices.type
    for shift, bits in zip((builder.shl, builder.lshr, builder.shl), XORSHIFT, strict=True):
        state = builder.xor(state, shift(state, kind(bits)))
    builder.store(state, streams, align=8)
    return builder.lshr(builder.mul(builder.lshr(state, kind(32)), choices), kind(32))


def _locate(builder: Any, origins: Any, columns: Any, picks: Any) -> Any:
    patterns = builder.and_(builder.load(picks, align=8), columns.type(LOW_HALF))
    return builder.add(builder.load(origins, align=8), builder.mul(patterns, columns))


# Advance each lane's xorshift generator (Marsaglia 2003), and pick a number below `choices`.
draw = intrinsic(prefer_literal=True)(
    lambda _, streams, choices, picks, width: _on_integers(_draw, streams, picks, width)
)
# picks = origins + picks × columns
locate = intrinsic(prefer_literal=True)(
    lambda _, origins, columns, picks, width: _on_integers(_locate, origins, picks, width)
)


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def call_for_each(typing: Any, constants: Any, function: Any, state: Any, carried: Any) -> Any:
    """carried = function(state, carried, row), written out for each row of a JSON table."""
    table = json.loads(constants.literal_value or "[]")

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        result = context.cast(builder, values[3], carried, types.int64)
        for row in table:
            kind = types.UniTuple(types.int64, len(row))
            signature = function.get_call_type(typing, (state, types.int64, kind), {})
            step = context.make_tuple(builder, kind, [LONG(value) for value in row])
            result = context.get_function(function, signature)(builder, (values[2], result, step))
        return result

    return types.int64(constants, function, state, carried), generate
