"""The compiled loop that trains a block of networks side by side.

Memory is [row, lane], with one network per lane. The kernel knows nothing of layers: at every
sweep it picks a pattern for each lane and runs the steps that `model.program` wrote.
"""

import hashlib
import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from model.lanes import TILE, as_exponent, clip, fma, gather, if_less, rows

# A step works on `count` consecutive rows from `out`. Operands a, b and c advance by their strides.
MULTIPLY = 0  # out = c + Σ a × b, over `terms` terms
SCATTER = 1  # the same when a is consecutive and b the same for all rows, a term at a time
LOGISTIC = 2  # out = logistic(out)
SLOPE = 3  # out = out × a × (1 − a)
MISS = 4  # out = c + (target a − output b), and log its square
UPDATE = 5  # weight out += gain b × velocity a; velocity × momentum c
LOAD_TILE = 6  # out = the patterns' columns from a, TILE at a time
LOAD = 7  # the same, a column at a time
CLIP = 8  # out within a and b
MAXIMUM = 9  # out = the larger of c and a
UNPOOL = 10  # if source a was the largest in pool b, move the pool's delta c to out
RECORD = 11  # copy a to the log

RANDOM, SHUFFLED, SEQUENTIAL = range(3)

NET_LIMIT = 10.0
LOG2_E = math.log2(math.e)
ROUNDER = 1.5 * 2**23 + 127  # Adding it rounds to a whole number and adds the exponent's offset.
# 2^f for f within ±0.5, good to 2e-7: a polynomial with its constant term held at 1.
C1, C2, C3, C4, C5 = 0.69314698, 0.24022242, 0.05550733, 0.00967151, 0.00132647
TINY = 1e-30  # Keeps idle velocities from decaying into subnormal numbers, which are slow.
LEFT, RIGHT, LEFT_AGAIN, HALF = (np.uint64(bits) for bits in (13, 7, 17, 32))


@cache
def compiled(width: int) -> Callable[..., None]:
    """The kernel for blocks of `width` networks."""

    def run(
        steps: Any,  # [step, field], fields as in model.program.Step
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
        streams: Any,  # [lane]: xorshift states (Marsaglia 2003)
        decks: Any,  # [lane, pattern], for the shuffled order
        offsets: Any,  # [lane], scratch
        log: Any,  # [interval, lane]: summed squared error; or [recorded value, lane]
    ) -> None:
        m, logged = rows(memory, width, width), rows(log, width, width)
        choices, columns = np.uint64(np.uint32(patterns)), np.uint64(np.uint32(table.shape[1]))
        turn, line, since_log = start % patterns, start // log_every, start % log_every
        since_update = start % update_every

        for _ in range(start, stop):
            for lane in range(width):
                state = streams[lane] ^ streams[lane] << LEFT
                state ^= state >> RIGHT
                state ^= state << LEFT_AGAIN
                streams[lane] = state
                offsets[lane] = origins[lane] + ((state >> HALF) * choices >> HALF) * columns
            if order != RANDOM:
                for lane in range(width):
                    pattern = turn
                    if order == SHUFFLED:  # One step of a Fisher-Yates shuffle.
                        left = np.uint64(patterns - turn)
                        other = turn + np.int64((streams[lane] >> HALF) * left >> HALF)
                        pattern = decks[lane, other]
                        decks[lane, other] = decks[lane, turn]
                        decks[lane, turn] = pattern
                    offsets[lane] = origins[lane] + np.uint64(pattern) * columns
                turn = turn + 1 if turn + 1 < patterns else 0

            since_update = since_update + 1 if since_update + 1 < update_every else 0
            for step in range(np.uint64(first_update if since_update else len(steps))):
                kind, count, out = steps[step, 0], steps[step, 1], steps[step, 2]
                a, b, c = steps[step, 3], steps[step, 4], steps[step, 5]
                if kind == MULTIPLY:
                    a_stride, b_stride, c_stride = steps[step, 6], steps[step, 7], steps[step, 8]
                    terms, a_term, b_term = steps[step, 9], steps[step, 10], steps[step, 11]
                    for i in range(count):
                        total = m[c + i * c_stride]
                        for k in range(terms):
                            left_row = m[a + i * a_stride + k * a_term]
                            total = fma(left_row, m[b + i * b_stride + k * b_term], total)
                        m[out + i] = total
                elif kind == SCATTER:
                    tiled = count - count % TILE if width == 1 else 0
                    for _ in range(steps[step, 9]):
                        factor = m[b]
                        if width == 1:  # With no networks to run side by side, take units.
                            tiles = rows(memory, TILE, 1)
                            for i in range(0, tiled, TILE):
                                tiles[out + i] = fma(tiles[a + i], factor, tiles[c + i])
                        for i in range(tiled, count):
                            m[out + i] = fma(m[a + i], factor, m[c + i])
                        a, b, c = a + steps[step, 10], b + steps[step, 11], out
                elif kind == LOGISTIC:
                    for i in range(count):
                        net = clip(m[out + i], -NET_LIMIT, NET_LIMIT)
                        whole = fma(net, -LOG2_E, ROUNDER)
                        f = fma(net, -LOG2_E, ROUNDER - whole)
                        power = fma(fma(fma(fma(fma(f, C5, C4), f, C3), f, C2), f, C1), f, 1.0)
                        m[out + i] = 1.0 / fma(power, as_exponent(whole), 1.0)
                elif kind == SLOPE:
                    for i in range(count):
                        m[out + i] = m[out + i] * (m[a + i] * (1.0 - m[a + i]))
                elif kind == MISS:
                    squares = logged[line]
                    for i in range(count):
                        miss = if_less(m[a + i], np.inf, m[a + i] - m[b + i], 0.0)  # NaN is *
                        squares = fma(miss, miss, squares)
                        m[out + i] = m[c + i * steps[step, 8]] + miss
                    logged[line] = squares
                elif kind == UPDATE:
                    gain, momentum = m[b], m[c]
                    for i in range(count):
                        velocity = m[a + i]
                        m[out + i] = fma(gain, velocity, m[out + i])
                        m[a + i] = fma(momentum, velocity, TINY)
                elif kind == LOAD_TILE:
                    for i in range(0, count, TILE):
                        gather(m, out + i, table, offsets, a + i, TILE)
                elif kind == LOAD:
                    gather(m, out, table, offsets, a, 1)
                elif kind == CLIP:
                    for i in range(count):
                        m[out + i] = clip(m[out + i], m[a], m[b])
                elif kind == MAXIMUM:
                    m[out] = if_less(m[c], m[a], m[a], m[c])
                elif kind == UNPOOL:
                    share = if_less(m[a], m[b], 0.0, m[c])
                    m[out], m[c] = m[out] + share, m[c] - share
                else:
                    logged[line] = m[a]
                    line += 1

            since_log += 1
            if since_log == log_every:
                line, since_log = line + 1, 0

    # Numba's cache watches this file alone, so the name carries the rest of what is compiled.
    here = Path(__file__)
    source = here.read_bytes() + here.with_name("lanes.py").read_bytes()
    run.__qualname__ = f"run{width}_{hashlib.sha256(source).hexdigest()[:12]}"
    kernel: Callable[..., None] = njit(cache=True, nogil=True, error_model="numpy")(run)
    return kernel
