"""Train and run many networks of one shape, a block of lanes at a time."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

import numpy as np

from model.engine import kernel
from model.engine.lanes import TILE
from model.engine.options import TrainingOptions
from model.engine.program import Program
from model.engine.streams import order_streams, start_weights
from model.engine.widths import WIDE, width_for
from model.network import Network
from model.records import Progress, Trained
from patterns.arrays import Bits, Flags, Floats, Ints

# A small lone network spends half its time on dispatch. Building its steps into the kernel ends
# that, but takes two seconds, so it is done only for runs that are long enough to repay them.
FEW_STEPS, REPAYS_COMPILING = 24, 30_000_000
DIVERGED_ABOVE = 1e6
ORDERS = {"random": kernel.RANDOM, "shuffled": kernel.SHUFFLED, "sequential": kernel.SEQUENTIAL}
WORK_PER_CALL = 2e9  # connections × sweeps × lanes between progress reports: about half a second


def scaled(progress: Progress, share: float) -> Progress:
    """For work that is only this share of the whole."""
    return lambda done: progress(done * share)


def train(
    network: Network,
    inputs: Floats | Bits,  # [pattern, input] or [set, pattern, input]
    targets: Floats | Flags | Bits,  # the same with outputs; NaN is "don't care"
    seeds: Ints,  # [network]
    options: TrainingOptions,
    *,
    set_of: Ints | None = None,  # [network]: which set each trains on
    start: Floats | None = None,  # [parameter] or [network, parameter]
    log_every: int | None = None,
    threads: int = 1,
    width: int | None = None,
    progress: Progress = lambda _: None,
) -> Trained:
    count, patterns = len(seeds), inputs.shape[-2]
    width = width or width_for(len(network.parameters), count)
    log_every = log_every or max(options.sweeps, 1)
    program = _program(network, options.sum_tied)
    rule = options.error == "cross_entropy", bool(np.any(options.decay)), options.update_every == 1
    steps = _learning(program, *rule)
    table = _table(inputs, targets)
    origins = _origins(set_of, count, patterns, table)
    constants = [
        np.broadcast_to(value, count)
        for value in (options.learning_rate, options.momentum, options.decay)
    ]
    lengths = np.diff(np.r_[0 : options.sweeps : log_every, options.sweeps])
    weights = np.empty((count, len(network.parameters)), np.float32)
    errors = np.empty((count, len(lengths)), np.float32)
    stride = max(1, int(WORK_PER_CALL / (len(network.connections) * width)))

    built_in = (
        width == 1 and len(steps[0]) <= FEW_STEPS and count * options.sweeps >= REPAYS_COMPILING
    )
    run = kernel.compiled(width, json.dumps(steps[0].tolist()) if built_in else "")

    def train_block(lanes: Ints) -> None:
        if start is None:
            first = start_weights(network, seeds[lanes])
        else:
            first = np.broadcast_to(start, weights.shape)[lanes]
        memory = program.memory(first, *(constant[lanes] for constant in constants))
        log = np.zeros((len(lengths), width), np.float32)
        data = memory, table, origins[lanes], patterns
        schedule = ORDERS[options.order], options.update_every, log_every
        state = _state(seeds[lanes], patterns * (options.order == "shuffled"))
        for begin in range(0, options.sweeps, stride):
            end = min(begin + stride, options.sweeps)
            run(*steps, *data, *schedule, begin, end, *state, log)
            progress((end - begin) / options.sweeps * (lanes[-1] + 1 - lanes[0]) / count)
        weights[lanes], errors[lanes] = program.weights_in(memory), np.sqrt(log.T / lengths)

    _each_block(train_block, count, width, threads)
    diverged: Any = ~(
        (np.abs(weights) < DIVERGED_ABOVE).all(axis=1) & np.isfinite(errors).all(axis=1)
    )
    weights[~np.isfinite(weights).all(axis=1)] = 0
    return Trained(seeds, weights, np.nan_to_num(errors, copy=False, posinf=0), diverged)


def activations(
    network: Network,
    weights: Floats,  # [network, parameter]
    inputs: Floats | Bits,  # [pattern, input] or [set, pattern, input]
    slots: tuple[int, ...],
    *,
    set_of: Ints | None = None,
) -> Floats:
    """[network, pattern, slot]"""
    count, patterns = len(weights), inputs.shape[-2]
    width = width_for(len(network.parameters), WIDE)
    program, table = _program(network, False), _table(inputs)
    steps, origins = program.recording(slots), _origins(set_of, count, patterns, table)
    result = np.empty((count, patterns, len(slots)), np.float32)
    log = np.empty((patterns * len(slots), width), np.float32)
    run = kernel.compiled(width, "")

    def run_block(lanes: Ints) -> None:
        data = program.memory(weights[lanes], *np.zeros((3, width))), table, origins[lanes]
        schedule = patterns, kernel.SEQUENTIAL, 1, patterns + 1, 0, patterns
        run(*steps, *data, *schedule, *_state(lanes, 0), log)
        used = lanes[-1] + 1 - lanes[0]
        result[lanes[0] : lanes[0] + used] = log.T[:used].reshape(used, patterns, len(slots))

    _each_block(run_block, count, width, threads=1)
    return result


# Writing out a large network's steps takes longer than a short run of them.
_program = lru_cache(16)(Program)
_learning = lru_cache(16)(Program.learning)


def _each_block(work: Callable[[Ints], None], count: int, width: int, threads: int) -> None:
    """The last block is filled up with copies of the last network."""
    blocks = [np.minimum(np.arange(at, at + width), count - 1) for at in range(0, count, width)]
    pool = ThreadPoolExecutor(threads)
    try:
        list(pool.map(work, blocks))
    finally:
        pool.shutdown(cancel_futures=True)


def _table(*parts: Floats | Bits | Flags) -> Floats:
    """[pattern of any set, column]: the parts side by side, each padded to whole tiles."""
    flat = [part.reshape(-1, part.shape[-1]) for part in parts]
    whole = [np.pad(part, ((0, 0), (0, -part.shape[1] % TILE))) for part in flat]
    return np.ascontiguousarray(np.hstack(whole, dtype=np.float32))


def _origins(set_of: Ints | None, count: int, patterns: int, table: Floats) -> Ints:
    sets = np.zeros(count) if set_of is None else set_of
    return np.asarray(sets * patterns * table.shape[1], np.int64)


def _state(seeds: Ints, deck: int) -> tuple[Ints, Ints, Ints]:
    """Each lane's random stream, deck of patterns and scratch cell."""
    decks = np.tile(np.arange(deck), (len(seeds), 1))
    return order_streams(seeds), decks, np.zeros(len(seeds), np.int64)
