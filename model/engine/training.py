"""Train and run many networks of one shape, a block of lanes at a time."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.engine import program
from model.engine.code import floats_per_register
from model.engine.kernel import compile_kernel
from model.engine.layout import SQUARES, Layout, padded
from model.engine.options import TrainingOptions
from model.engine.streams import order_streams, start_weights
from model.engine.widths import width_for
from model.network import Network
from model.records import Progress, Trained
from patterns.arrays import Bits, Flags, Floats, Ints

DIVERGED_ABOVE = 1e6
WORK_PER_CALL = 4e9  # connections × sweeps × lanes between progress reports: about half a second
LOGGED_PER_CALL, ROWS_PER_CALL = 1_000_000, 250_000  # over all the lanes


def scaled(progress: Progress, share: float) -> Progress:
    """For work that is only this share of the whole."""
    return lambda done: progress(done * share)


def _require(condition: bool | np.bool_, problem: str) -> None:
    """The kernel checks nothing. Given wrong arguments, it crashes or computes something else."""
    if not condition:
        raise ValueError(problem)


class Lessons:
    """Patterns, as the kernel reads them."""

    def __init__(
        self,
        network: Network,
        inputs: Floats | Bits,  # [pattern, input] or [set, pattern, input]
        targets: Floats | Flags | Bits | None = None,  # the same with outputs; NaN is "don't care"
        set_of: Ints | None = None,  # [network]: which set each is shown
        resets: Flags | None = None,  # [pattern]: those before which all activations return to 0
    ) -> None:
        self.patterns, self.set_of = inputs.shape[-2], set_of
        sets, given = len(inputs) if inputs.ndim == 3 else 1, inputs.shape[-1]
        _require(self.patterns > 0, "there are no patterns")
        _require(given == network.inputs, f"{given} inputs do not fit the network")
        if targets is not None:
            given = targets.shape[-1]
            _require(given == len(network.outputs), f"{given} targets do not fit the network")
        if set_of is None:
            _require(sets == 1, "several sets need a set_of")
        else:
            _require(((set_of >= 0) & (set_of < sets)).all(), "set_of names a set that is missing")
        parts: list[Any] = [inputs]
        if network.recurrent:
            carry_over = True if resets is None else ~resets[:, None]
            parts.append(np.broadcast_to(carry_over, (*inputs.shape[:-1], 1)))
        parts += [] if targets is None else [targets]
        self.columns = columns = sum(part.shape[-1] for part in parts)
        parts.append(np.zeros((*inputs.shape[:-1], padded(columns) - columns), np.float32))
        self.table = np.ascontiguousarray(np.concatenate(parts, axis=-1, dtype=np.float32))

    def origins(self, networks: Ints) -> Ints:
        """The cell of the table at which each one's patterns start."""
        sets = np.zeros_like(networks) if self.set_of is None else self.set_of[networks]
        return np.asarray(sets * self.patterns * self.table.shape[-1], np.int64)


class Learners:
    """Networks in the course of training. From one call of `teach` to the next they keep their
    momentum, their activations and their place in the order of the patterns.
    """

    def __init__(
        self,
        network: Network,
        seeds: Ints,  # [network]
        options: TrainingOptions,
        *,
        start: Floats | None = None,  # [parameter] or [network, parameter]
        log_every: int | None = None,
        threads: int = 1,
        progress: Progress = lambda _: None,
    ) -> None:
        self.network, self.seeds, self.options = network, seeds, options
        self.threads, self.progress = threads, progress
        self.log_every = log_every or max(options.sweeps, 1)
        _require(self.log_every > 0, "log_every must be at least 1")
        _require(len(seeds) > 0 and seeds.min() > 0, "seeds count from 1")
        if start is not None:
            _require(start.shape[-1] == len(network.parameters), "the start weights do not fit")
        self.sweeps_done = self.lessons_began = 0
        self.lessons: Lessons | None = None
        self.width = _width(network, len(seeds), threads)
        self.layout = _layout(network, options.sum_tied)
        rule = options.error == "cross_entropy", bool(np.any(options.decay))
        self.kernel = _learning(
            self.layout, *rule, options.update_every == 1, self.width, options.order
        )
        batches = _batches(len(seeds), self.width, ROWS_PER_CALL // self.layout.rows, threads)
        self.batches = [_Batch(self, lanes, start) for lanes in batches]

    def teach(self, lessons: Lessons, until: int | None = None) -> None:
        """Go on to this sweep, or to the last. Other lessons than before start a new epoch."""
        columns = self.layout.asked + len(self.network.outputs)
        _require(lessons.columns == columns, "these lessons are for another network")
        if lessons is not self.lessons:
            self.lessons, self.lessons_began = lessons, self.sweeps_done
        stop = self.options.sweeps if until is None else min(until, self.options.sweeps)
        pool = ThreadPoolExecutor(self.threads)
        try:
            list(pool.map(lambda batch: batch.teach(self, lessons, stop), self.batches))
        finally:
            pool.shutdown(cancel_futures=True)
        self.sweeps_done = max(stop, self.sweeps_done)

    @property
    def weights(self) -> Floats:
        """[network, parameter]"""
        return self._joined(lambda batch: batch.memory[:, self.layout.weight_rows])

    @weights.setter
    def weights(self, weights: Floats) -> None:
        for batch in self.batches:
            batch.memory[:, self.layout.weight_rows] = weights[batch.lanes].swapaxes(1, 2)

    def change_rate(self, learning_rate: float) -> None:
        for batch in self.batches:
            for share, row in self.layout.gains.items():
                batch.memory[:, row] = share * learning_rate

    def trained(self) -> Trained:
        weights, done = self.weights, self.sweeps_done
        lengths = np.diff(np.r_[0 : done : self.log_every, done])
        squares = self._joined(lambda batch: batch.squares(done // self.log_every))
        errors = np.sqrt(squares[:, : len(lengths)] / lengths).astype(np.float32)
        sound = (np.abs(weights) < DIVERGED_ABOVE).all(axis=1) & np.isfinite(errors).all(axis=1)
        weights[~np.isfinite(weights).all(axis=1)] = 0
        return Trained(self.seeds, weights, np.nan_to_num(errors, copy=False, posinf=0), ~sound)

    def _joined(self, of_batch: Callable[["_Batch"], Floats]) -> NDArray[Any]:
        """[network, item], from [block, item, lane]."""
        parts = [_by_network(of_batch(batch)) for batch in self.batches]
        return np.concatenate(parts)[: len(self.seeds)]


class _Batch:
    """The blocks that one call of the kernel trains. `lanes` has their networks' numbers."""

    def __init__(self, owner: Learners, lanes: Ints, start: Floats | None) -> None:
        options, count, (blocks, width) = owner.options, len(owner.seeds), lanes.shape
        if start is None:
            weights = start_weights(owner.network, owner.seeds[lanes.ravel()])
            weights = weights.reshape(blocks, width, -1)
        else:
            weights = np.broadcast_to(start, (count, start.shape[-1]))[lanes]
        constants = options.learning_rate, options.momentum, options.decay
        by_lane = (np.broadcast_to(value, count)[lanes] for value in constants)
        self.lanes, self.memory = lanes, owner.layout.memory(weights, *by_lane)
        self.streams, self.decks = order_streams(owner.seeds[lanes]), np.empty(0, np.int64)
        self.log = np.zeros((blocks, options.sweeps // owner.log_every, width), np.float32)

    def teach(self, owner: Learners, lessons: Lessons, stop: int) -> None:
        options, done, lanes = owner.options, owner.sweeps_done, self.lanes
        if options.order == "shuffled" and done == owner.lessons_began:
            self.decks = np.tile(np.arange(lessons.patterns), (*lanes.shape, 1))
        state = lessons.origins(lanes), self.streams, self.decks
        periods = lessons.patterns, options.update_every, owner.log_every
        stride = max(1, int(WORK_PER_CALL / (len(owner.network.connections) * lanes.size)))
        share = (lanes.max() + 1 - lanes.min()) / len(owner.seeds)
        while done < stop:
            begin, done = done, min(done + stride, stop)
            arrays = self.memory, lessons.table, self.log[:, begin // owner.log_every :], *state
            turn = (begin - owner.lessons_began) % lessons.patterns
            owner.kernel(arrays, begin, done, *periods, turn)
            owner.progress((done - begin) / options.sweeps * share)

    def squares(self, lines: int) -> Floats:
        """[block, line, lane], ending with what has not been logged yet."""
        return np.hstack([self.log[:, :lines], self.memory[:, [SQUARES]]])


def train(
    network: Network,
    inputs: Floats | Bits,
    targets: Floats | Flags | Bits,
    seeds: Ints,
    options: TrainingOptions,
    *,
    set_of: Ints | None = None,
    resets: Flags | None = None,
    **how: Any,
) -> Trained:
    """All in one go. The arguments are those of `Lessons` and `Learners`."""
    learners = Learners(network, seeds, options, **how)
    learners.teach(Lessons(network, inputs, targets, set_of, resets))
    return learners.trained()


def activations(
    network: Network,
    weights: Floats,  # [network, parameter]
    inputs: Floats | Bits,  # [pattern, input] or [set, pattern, input]
    slots: tuple[int, ...],
    *,
    set_of: Ints | None = None,
    resets: Flags | None = None,
) -> Floats:
    """[network, pattern, slot], from one pass in order that starts with all activations at 0."""
    shape = len(weights), len(network.parameters)
    _require(weights.shape == shape, "the weights must be [network, parameter]")
    count, lessons = len(weights), Lessons(network, inputs, None, set_of, resets)
    width = _width(network, count)
    layout, patterns = _layout(network, False), lessons.patterns
    kernel, unused = _recording(layout, slots, width), np.empty(0, np.int64)
    stride = min(patterns, max(1, LOGGED_PER_CALL // (len(slots) * width)))
    result = np.empty((count, patterns, len(slots)), np.float32)
    most = min(ROWS_PER_CALL // layout.rows, LOGGED_PER_CALL // (stride * len(slots)))
    for lanes in _batches(count, width, most):
        memory = layout.memory(weights[lanes], *np.zeros((3, *lanes.shape)))
        log = np.empty((len(lanes), stride, len(slots), width), np.float32)
        arrays = memory, lessons.table, log, lessons.origins(lanes), unused, unused
        for begin in range(0, patterns, stride):
            end = min(begin + stride, patterns)
            kernel(arrays, begin, end, patterns, 1, 1, begin)
            part = result[lanes.min() : lanes.max() + 1, begin:end]
            part[:] = _by_network(log[:, : end - begin])[: len(part)]
    return result


def _width(network: Network, count: int, threads: int = 1) -> int:
    sizes = len(network.parameters), len(network.connections)
    return width_for(*sizes, count, threads, floats_per_register())


def _batches(count: int, width: int, most: int, threads: int = 1) -> list[Ints]:
    """Each one's networks as [block, lane]: about `most` of them at most, and as many batches for
    one thread as for another. The last block is filled up with copies of the last network.
    """
    blocks = math.ceil(count / width)
    lanes = np.minimum(np.arange(blocks * width), count - 1).reshape(blocks, width)
    for_each_thread = math.ceil(blocks / max(most // width, 1) / threads)
    return np.array_split(lanes, min(for_each_thread * threads, blocks))


def _by_network(values: Floats) -> Floats:
    """[network, ...], from [block, ..., lane]."""
    blocks, *items, lanes = values.shape
    return np.moveaxis(values, -1, 1).reshape(blocks * lanes, *items)


# Compiling takes longer than a short run.
_layout = lru_cache(32)(Layout)


@lru_cache(32)
def _learning(
    layout: Layout, cross_entropy: bool, decay: bool, every_sweep: bool, width: int, order: str
) -> Callable[..., None]:
    written = program.learning(layout, cross_entropy, decay, every_sweep, lone=width == 1)
    return compile_kernel(written, width, order)


@lru_cache(32)
def _recording(layout: Layout, slots: tuple[int, ...], width: int) -> Callable[..., None]:
    return compile_kernel(program.recording(layout, slots), width, "sequential")
