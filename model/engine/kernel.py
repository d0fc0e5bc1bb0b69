"""The compiled loop that trains a block of networks side by side.

Memory is [row, lane], with one network per lane. The kernel knows nothing of layers: at every
sweep it picks a pattern for each lane and runs the steps that `model.engine.program` wrote.
"""

import hashlib
import math
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import numpy as np
from numba import njit

from model.engine.lanes import (
    TILE,
    as_exponent,
    call_for_each,
    clip,
    draw,
    fma,
    gather,
    if_less,
    locate,
    rows,
)

# The kinds of step. `model.engine.steps` explains their operands.
SUM = 0  # out = start + Σ left × right. The next three go on from that sum:
LOGISTIC = 1  # out = logistic(sum)
SLOPE = 2  # out = sum × the logistic's slope at the partner's activation
UPDATE = 3  # the partner weight += gain × sum, and its velocity out = momentum × sum
MISS = 4  # out = start + (target − output), and log the square of the difference
LOAD_TILE = 5  # out = columns of the pattern, TILE at a time
LOAD = 6  # the same, for one column
CLIP = 7  # keep a weight within its limits
MAXIMUM = 8  # out = the larger of two rows
UNPOOL = 9  # pass a pool's delta to its most active unit
RECORD = 10  # copy a row to the log

# Where a step's fields lie, in the order of model.engine.steps.Step.
KIND, COUNT, OUT, LEFT, RIGHT, START = range(6)
LEFT_PER_ROW, RIGHT_PER_ROW, START_PER_ROW = range(6, 9)
TERMS, LEFT_PER_TERM, RIGHT_PER_TERM, PARTNER, GAIN = range(9, 14)
IN_LINE = 14  # Neighbouring rows have neighbouring operands, and `right` in common.
MOMENTUM = 1  # its row
RANDOM, SHUFFLED, SEQUENTIAL = range(3)

NET_LIMIT = 10.0
LOG2_E = math.log2(math.e)
ROUNDER = 1.5 * 2**23 + 127  # Adding it rounds to a whole number and adds the exponent's offset.
# 2^f for f within ±0.5, good to 2e-7: a polynomial with its constant term held at 1.
C1, C2, C3, C4, C5 = 0.69314698, 0.24022242, 0.05550733, 0.00967151, 0.00132647
TINY = 1e-30  # Keeps idle velocities from decaying into subnormal numbers, which are slow.
# The types of the arguments of `run`, below.
SIGNATURE = (
    "void(i8[:,::1], i8, f4[:,::1], f4[:,::1], i8[::1], i8, i8, i8, i8, i8, i8,"
    " u8[::1], i8[:,::1], i8[::1], f4[:,::1])"
)

inlined = njit(forceinline=True, error_model="numpy", _nrt=False)


@inlined  # type: ignore[untyped-decorator]
def update(view: Any, velocity: int, weight: int, total: Any, gain: Any, momentum: Any) -> None:
    view[weight] = fma(gain, total, view[weight])
    view[velocity] = fma(momentum, total, TINY)


@inlined  # type: ignore[untyped-decorator]
def add_up(view: Any, m: Any, step: Any, first: int, stop: int, stride: int) -> None:
    """Part of a sum. Memory is the bottleneck, so whatever follows is done in the same go.

    `m` is the memory by rows. `view` is the same, or for a lone network a tile of rows at a time.
    """
    kind, out, partner, gain = step[KIND], step[OUT], step[PARTNER], step[GAIN]
    first_left, first_right, start, all_terms = step[LEFT], step[RIGHT], step[START], step[TERMS]
    i = first
    while i < stop:
        total = view[start + i * step[START_PER_ROW]]
        left = first_left + i * step[LEFT_PER_ROW]
        right = first_right + i * step[RIGHT_PER_ROW]
        left_move, right_move, terms = step[LEFT_PER_TERM], step[RIGHT_PER_TERM], all_terms
        if left_move == 0:  # A tied weight or a common delta need be loaded only once.
            shared = view[left]
            while terms:
                total = fma(shared, m[right], total)
                right, terms = right + right_move, terms - 1
        while terms:
            total = fma(view[left], m[right], total)
            left, right, terms = left + left_move, right + right_move, terms - 1
        if kind == UPDATE:
            update(view, out + i, partner + i, total, m[gain], m[MOMENTUM])
        elif kind == LOGISTIC:
            net = clip(total, -NET_LIMIT, NET_LIMIT)
            whole = fma(net, -LOG2_E, ROUNDER)
            f = fma(net, -LOG2_E, ROUNDER - whole)
            power = fma(fma(fma(fma(fma(f, C5, C4), f, C3), f, C2), f, C1), f, 1.0)
            view[out + i] = 1.0 / fma(power, as_exponent(whole), 1.0)
        elif kind == SLOPE:
            view[out + i] = total * (view[partner + i] * (1.0 - view[partner + i]))
        else:
            view[out + i] = total
        i += stride


@inlined  # type: ignore[untyped-decorator]
def fan_out(view: Any, m: Any, step: Any, first: int, stop: int, stride: int, parts: int) -> None:
    """The commonest update, from one source to many units, with what they share in registers.

    `view` and `m` cut each row into `parts` items, and this does one part of each row.
    """
    velocity, delta, weight = step[OUT] * parts, step[LEFT] * parts, step[PARTNER] * parts
    part = first % parts
    source, gain = m[step[RIGHT] * parts + part], m[step[GAIN] * parts + part]
    momentum, i = m[MOMENTUM * parts + part], first
    while i < stop:
        total = fma(view[delta + i], source, view[velocity + i])
        update(view, velocity + i, weight + i, total, gain, momentum)
        i += stride


@inlined  # type: ignore[untyped-decorator]
def perform(state: Any, line: int, step: Any) -> int:
    """Carry out one step, and return the line that the log has reached."""
    m, tiles, halves, logged, table, offsets, width = state
    kind, count, out = step[KIND], step[COUNT], step[OUT]
    left, right, start = step[LEFT], step[RIGHT], step[START]
    # With no networks to run side by side, a lone one takes a tile of units at a time.
    tiled = count - count % TILE if width == 1 and step[IN_LINE] else 0
    if kind == UPDATE and step[IN_LINE] and step[TERMS] == 1:
        if width == 1:
            fan_out(tiles, m, step, 0, tiled, TILE, 1)
            fan_out(m, m, step, tiled, count, 1, 1)
        else:
            for half in range(2):  # Three whole rows would not fit in the registers.
                fan_out(halves, halves, step, half, 2 * count, 2, 2)
    elif kind <= UPDATE:
        if width == 1:
            add_up(tiles, m, step, 0, tiled, TILE)
        add_up(m, m, step, tiled, count, 1)
    elif kind == MISS:
        squares = logged[line]
        for i in range(count):
            miss = if_less(m[left + i], np.inf, m[left + i] - m[right + i], 0.0)  # NaN is *
            squares = fma(miss, miss, squares)
            m[out + i] = m[start + i * step[START_PER_ROW]] + miss
        logged[line] = squares
    elif kind == LOAD_TILE:
        for i in range(0, count, TILE):
            gather(m, out + i, table, offsets, left + i, TILE)
    elif kind == LOAD:
        gather(m, out, table, offsets, left, 1)
    elif kind == CLIP:
        for i in range(count):
            m[out + i] = clip(m[out + i], m[left], m[right])
    elif kind == MAXIMUM:
        m[out] = if_less(m[start], m[left], m[left], m[start])
    elif kind == UNPOOL:
        share = if_less(m[left], m[right], 0.0, m[start])
        m[out], m[start] = m[out] + share, m[start] - share
    else:
        logged[line] = m[left]
        line += 1
    return line


@cache
def compiled(width: int, built_in: str) -> Callable[..., None]:
    """The kernel for blocks of `width` networks.

    `built_in` is one network's steps, as JSON. With them as constants, LLVM keeps rows in registers
    and drops the dispatch. The results are the same, but each such network compiles anew.
    """

    tile, half = TILE if width == 1 else width, max(width // 2, 1)

    def run(
        steps: Any,  # [step, field]
        first_update: int,  # Steps from here on run only every `update_every` sweeps.
        memory: Any,  # [row, lane]
        table: Any,  # [pattern, column]
        origins: Any,  # [lane]: the cell of the table at which each lane's patterns start
        patterns: int,
        order: int,
        update_every: int,
        log_every: int,
        start: int,
        stop: int,
        streams: Any,  # [lane]: the state of each random generator
        decks: Any,  # [lane, pattern], for the shuffled order
        offsets: Any,  # [lane], scratch
        log: Any,  # [interval, lane]: summed squared error; or [recorded value, lane]
    ) -> None:
        m, logged = rows(memory, width, width), rows(log, width, width)
        tiles, halves = rows(memory, tile, width), rows(memory, half, half)
        columns = table.shape[1]
        turn, line, since_log = start % patterns, start // log_every, start % log_every
        since_update = start % update_every

        for _ in range(start, stop):
            draw(streams, patterns if order == RANDOM else patterns - turn, offsets, width)
            if order != RANDOM:
                for lane in range(width):
                    pattern = turn
                    if order == SHUFFLED:  # One step of a Fisher-Yates shuffle.
                        other = turn + offsets[lane]
                        pattern = decks[lane, other]
                        decks[lane, other] = decks[lane, turn]
                        decks[lane, turn] = pattern
                    offsets[lane] = pattern
                turn = turn + 1 if turn + 1 < patterns else 0
            locate(origins, columns, offsets, width)

            since_update = since_update + 1 if since_update + 1 < update_every else 0
            state = m, tiles, halves, logged, table, offsets, width
            if built_in:
                line = call_for_each(built_in, perform, state, line)
            else:
                for k in range(np.uint64(first_update if since_update else len(steps))):
                    line = perform(state, line, steps[k])

            since_log += 1
            if since_log == log_every:
                line, since_log = line + 1, 0

    # Numba's cache watches this file alone, so the name carries the rest of what is compiled.
    here = Path(__file__)
    source = here.read_bytes() + here.with_name("lanes.py").read_bytes() + built_in.encode()
    run.__qualname__ = f"run{width}_{hashlib.sha256(source).hexdigest()[:12]}"
    return _compiled_or_cached(run)


def _compiled_or_cached(function: Callable[..., None]) -> Callable[..., None]:
    """A cache that is damaged is written again, and one that cannot be written is done without."""
    jit = partial(njit, nogil=True, _nrt=False, error_model="numpy")
    kernel: Any
    with suppress(Exception):  # A damaged pickle can raise anything. Other errors recur below.
        kernel = jit(cache=True)(function)
        try:
            kernel.compile(SIGNATURE)
        except Exception:
            kernel.recompile()  # Empties the cache.
            kernel.compile(SIGNATURE)
        return cast(Callable[..., None], kernel)
    return cast(Callable[..., None], jit(SIGNATURE)(function))
