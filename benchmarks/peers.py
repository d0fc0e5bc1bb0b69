"""The same learning rule in JAX and NumPy, seeds on the last axis, to time the kernel against.

A peer gets the kernel's start weights and its order of patterns, drawn beforehand and not timed,
so both must end at the same weights.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from model import kernel
from model.network import BIAS, Network
from model.streams import order_streams
from patterns.arrays import Floats, Ints

Arrays = list[Any]


def pattern_order(seeds: Ints, patterns: int, sweeps: int) -> Ints:
    """[sweep, seed]"""
    streams, order = order_streams(seeds), np.empty((sweeps, len(seeds)), np.int32)
    for sweep in range(sweeps):
        streams ^= streams << kernel.LEFT
        streams ^= streams >> kernel.RIGHT
        streams ^= streams << kernel.LEFT_AGAIN
        order[sweep] = (streams >> 32) * np.uint64(patterns) >> 32
    return order


def _logistic(xp: Any, net: Any) -> Any:
    return 1 / (1 + xp.exp(-xp.clip(net, -10, 10)))


@dataclass(frozen=True)
class Dense:
    """Layers given as (source slots, target slots), in order."""

    network: Network
    layers: list[tuple[range, range]]

    def indices(self) -> list[Ints]:
        number = self.network.matrix(np.arange(len(self.network.parameters), dtype=float))
        number = np.vstack([np.zeros((self.network.nodes.start, self.network.slots)), number])
        parts = [
            part
            for sources, targets in self.layers
            for part in (number[np.ix_(targets, sources)].T, number[targets, BIAS])
        ]
        return [part.astype(int) for part in parts]

    def gradients(self, xp: Any, weights: Arrays, x: Any, target: Any) -> Arrays:
        def pick(parts: dict[range, Any], slots: range) -> Any:
            pieces = [
                value[max(slots.start - own.start, 0) : slots.stop - own.start]
                for own, value in parts.items()
                if own.start < slots.stop and slots.start < own.stop
            ]
            return pieces[0] if len(pieces) == 1 else xp.concatenate(pieces)

        def apply(matrix: Any, vector: Any) -> Any:
            return vector @ matrix if vector.ndim == 1 else (matrix * vector[:, None]).sum(0)

        activity = {range(1, self.network.inputs + 1): x}
        for index, (sources, targets) in enumerate(self.layers):
            net = apply(weights[2 * index], pick(activity, sources)) + weights[2 * index + 1]
            activity[targets] = _logistic(xp, net)
        blame = {self.layers[-1][1]: target - activity[self.layers[-1][1]]}
        gradients: Arrays = []
        for index, (sources, targets) in reversed(list(enumerate(self.layers))):
            delta = pick(blame, targets) * activity[targets] * (1 - activity[targets])
            gradients[:0] = [pick(activity, sources)[:, None] * delta, delta]
            if sources.start > self.network.inputs:
                blame[sources] = apply(weights[2 * index].swapaxes(0, 1), delta)
        return gradients


@dataclass(frozen=True)
class Shared:
    """Feature maps of sliding fields, as `with_fields` builds them."""

    network: Network
    width: int
    maps: int

    def indices(self) -> list[Ints]:
        groups = {p.group: number for number, p in enumerate(self.network.parameters)}
        table = np.array([groups[g] for g in range(1, len(groups))]).reshape(self.maps, -1)
        return [table[:, 0], table[:, 1], table[:, 2:].T, np.array(groups[0])]

    def gradients(self, xp: Any, weights: Arrays, x: Any, target: Any) -> Arrays:
        bias, onward, field, output_bias = weights
        positions = len(x) - self.width + 1
        windows = [x[k : k + positions] for k in range(self.width)]
        net = bias[:, None] + sum(field[k][:, None] * windows[k] for k in range(self.width))
        hidden = _logistic(xp, net)  # [map, position, seed]
        total = hidden.sum(1)
        y = _logistic(xp, output_bias + (onward * total).sum(0))
        delta = (target[0] - y) * y * (1 - y)
        deltas = hidden * (1 - hidden) * (onward * delta / positions)[:, None]
        by_field = xp.stack([(deltas * window).sum(1) for window in windows])
        return [deltas.sum(1), delta * total / positions, by_field, delta]


def trainer(
    library: str,
    peer: Dense | Shared,
    data: tuple[Floats, Floats],
    start: Floats,
    order: Ints,
    rate: float,
    momentum: float,
    unroll: int = 1,
) -> Callable[[], Floats]:
    """A function that trains and returns [seed, parameter]."""
    xp: Any = np
    if library == "jax":
        import jax

        xp = jax.numpy
    # One seed needs no seed axis, and without it XLA can use its matrix routines.
    lanes: Any = 0 if len(start) == 1 else slice(None)
    inputs, targets = (xp.asarray(part.T, np.float32) for part in data)
    indices = peer.indices()
    first = [xp.asarray(start.T[:, lanes][index]) for index in indices]
    order = xp.asarray(order[:, lanes])

    def step(state: tuple[Arrays, Arrays], pattern: Any) -> tuple[tuple[Arrays, Arrays], None]:
        weights, steps = state
        gradients = peer.gradients(xp, weights, inputs[:, pattern], targets[:, pattern])
        steps = [rate * g + momentum * s for g, s in zip(gradients, steps, strict=True)]
        return ([w + s for w, s in zip(weights, steps, strict=True)], steps), None

    def loop(weights: Arrays, order: Ints) -> Any:
        state = weights, [xp.zeros_like(part) for part in weights]
        if library == "jax":
            return jax.lax.scan(step, state, order, unroll=unroll)[0][0]
        for pattern in order:
            state, _ = step(state, pattern)
        return state[0]

    run = jax.jit(loop) if library == "jax" else loop

    def train() -> Floats:
        result = np.empty_like(start.T)
        for index, part in zip(indices, run(first, order), strict=True):
            result[index, lanes] = np.asarray(part)
        return result.T

    return train
