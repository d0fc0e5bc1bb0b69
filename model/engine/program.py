"""tlearn's learning rule, written out row by row as the steps of one sweep."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from model.engine import kernel, steps
from model.engine.lanes import TILE
from model.engine.steps import Step, Sum, Term, merged, sum_steps
from model.network import BIAS, Network, Unit
from patterns.arrays import Floats, Ints

ZERO, MOMENTUM, ONE, TWO, MINUS_ONE, KEEP = 0, kernel.MOMENTUM, 2, 3, 4, 5  # rows


def padded(columns: int) -> int:
    return -(-columns // TILE) * TILE


class Program:
    """Where a network's numbers lie in the kernel's memory, and the steps that work on them."""

    def __init__(self, network: Network, sum_tied: bool = False) -> None:
        self.network = network
        self.shares = [
            0.0 if parameter.fixed else 1.0 if sum_tied else 1 / members
            for parameter, members in zip(network.parameters, network.members, strict=True)
        ]
        self.rows = padded(KEEP + 1)
        self.gains = {share: self._reserve(1) for share in sorted(set(self.shares))}
        bounds = sorted(set(network.limits.ravel().tolist()))
        self.bounds = {bound: self._reserve(1) for bound in bounds}
        inputs, nodes = self._reserve(network.inputs + TILE), self._reserve(len(network.units))
        self.activity = [ONE, *range(inputs, inputs + network.inputs)]
        self.activity += range(nodes, nodes + len(network.units))
        self.targets = self._reserve(len(network.outputs) + TILE)
        self.delta = self._reserve(len(network.units)) - network.nodes.start  # + slot
        self.unsigned = self._reserve(len(network.units)) - network.nodes.start  # + slot
        self.weights = self._reserve(len(network.parameters))
        self.velocities = self._reserve(len(network.parameters))

        self.incoming: dict[int, list[Term]] = defaultdict(list)  # slot: (source, parameter)
        self.outgoing: dict[int, list[Term]] = defaultdict(list)  # slot: (target, parameter)
        for c, parameter in zip(network.connections, network.parameter_of.tolist(), strict=True):
            self.incoming[c.target].append((c.source, parameter))
            self.outgoing[c.source].append((c.target, parameter))
        self.pools = set(self._of_kind(network.nodes, Unit.MAX))
        self.target_rows = {slot: self.targets + k for k, slot in enumerate(network.outputs)}
        by_depth = sorted(network.nodes, key=network.depths.__getitem__)
        self.layers = [list(slots) for _, slots in groupby(by_depth, network.depths.__getitem__)]

    def _reserve(self, rows: int) -> int:
        first, self.rows = self.rows, self.rows + padded(rows)
        return first

    def memory(self, weights: Floats, rate: Floats, momentum: Floats, decay: Floats) -> Floats:
        """[row, lane], ready to run, from [lane, parameter] and [lane]."""
        spare = np.zeros(self.rows * len(weights) + 16, np.float32)
        skip = -spare.ctypes.data % 64 // 4  # Rows that straddle cache lines are slow.
        memory = spare[skip : skip - 16].reshape(-1, len(weights))
        constants = {1.0: ONE, 2.0: TWO, -1.0: MINUS_ONE}
        for value, row in [*constants.items(), *self.bounds.items()]:
            memory[row] = value
        for share, row in self.gains.items():
            memory[row] = share * rate
        memory[MOMENTUM], memory[KEEP] = momentum, 1 - decay
        self.weights_in(memory)[:] = weights
        return memory

    def weights_in(self, memory: Floats) -> Floats:
        """[lane, parameter]"""
        return memory[self.weights : self.weights + len(self.shares)].T

    def learning(self, cross_entropy: bool, decay: bool, every_sweep: bool) -> tuple[Ints, int]:
        """The steps of a training sweep, and where those that wait for an update begin."""
        sweep = [
            *self._load(self.targets, padded(self.network.inputs), len(self.network.outputs)),
            *self._forward(),
            *(step for layer in self.layers[::-1] for step in self._deltas(layer, cross_entropy)),
        ]
        gradients = self._gradients()
        if not every_sweep:
            sweep += sum_steps(Sum(own.out, own.start, own.terms) for own in gradients)
            gradients = [own._replace(terms=()) for own in gradients]
        update = [
            *sum_steps(self._decay() if decay else ()),
            *sum_steps(gradients),
            *self._limits(),
        ]
        first = merged(sweep)
        return np.array([step.packed() for step in first + merged(update)]), len(first)

    def recording(self, slots: Iterable[int]) -> tuple[Ints, int]:
        records = [steps.record(self.activity[slot]) for slot in slots]
        sweep = merged(self._forward()) + records
        return np.array([step.packed() for step in sweep]), len(sweep)

    def _load(self, row: int, column: int, count: int) -> Iterator[Step]:
        tiled = count - 1 if count % TILE == 1 else count
        if tiled:
            yield steps.load(kernel.LOAD_TILE, row, column, tiled)
        if tiled < count:
            yield steps.load(kernel.LOAD, row + tiled, column + tiled)

    def _of_kind(self, slots: Iterable[int], *kinds: Unit) -> list[int]:
        return [slot for slot in slots if self.network.unit(slot) in kinds]

    def _logistic_row(self, slot: int) -> int:
        """A bipolar unit keeps its logistic value y apart from its activity, 2y − 1."""
        bipolar = self.network.unit(slot) == Unit.BIPOLAR
        return self.unsigned + slot if bipolar else self.activity[slot]

    def _activation(self, slot: int) -> Sum:
        terms = [(self.weights + p, self.activity[source]) for source, p in self.incoming[slot]]
        bias = terms.pop(0)[0] if terms and terms[0][1] == ONE else ZERO
        kind = kernel.SUM if self.network.unit(slot) == Unit.LINEAR else kernel.LOGISTIC
        return Sum(self._logistic_row(slot), bias, terms, kind)

    def _forward(self) -> Iterator[Step]:
        yield from self._load(self.activity[1], 0, self.network.inputs)
        for layer in self.layers:
            weighted = self._of_kind(layer, Unit.LOGISTIC, Unit.BIPOLAR, Unit.LINEAR)
            yield from sum_steps(map(self._activation, weighted))
            yield from sum_steps(
                Sum(self.activity[slot], MINUS_ONE, [(self.unsigned + slot, TWO)])
                for slot in self._of_kind(layer, Unit.BIPOLAR)
            )
            for pool in self._of_kind(layer, Unit.MAX):
                out = self.activity[pool]
                for turn, (source, _) in enumerate(self.incoming[pool]):
                    yield steps.maximum(out, self.activity[source], out if turn else ZERO)

    def _deltas(self, layer: list[int], cross_entropy: bool) -> Iterator[Step]:
        """A unit's delta is the blame that it gets, times the slope of its activation."""
        taught = [slot for slot in layer if slot in self.target_rows]
        slopeless = self._of_kind(taught, Unit.LOGISTIC) if cross_entropy else []
        curved = self._of_kind(layer, Unit.LOGISTIC, Unit.BIPOLAR)
        # Most units are blamed only through weights, and take their slope in that same step.
        late = [slot for slot in curved if slot in self.target_rows or self._pools_of(slot)]

        yield from self._blame_through_weights(layer, with_slope=set(curved) - set(late))
        yield from self._blame_from_pools(layer)
        yield from self._blame_from_targets(slot for slot in taught if slot not in slopeless)
        yield from self._times_slope(late)
        yield from self._doubled(self._of_kind(layer, Unit.BIPOLAR))
        yield from self._blame_from_targets(slopeless)

    def _pools_of(self, slot: int) -> list[int]:
        return [target for target, _ in self.outgoing[slot] if target in self.pools]

    def _blame_through_weights(self, layer: list[int], with_slope: set[int]) -> Iterator[Step]:
        sums = []
        for slot in layer:
            if self.outgoing[slot]:
                terms = [
                    (self.weights + parameter, self.delta + target)
                    for target, parameter in self.outgoing[slot]
                    if target not in self.pools
                ]
                blame = Sum(self.delta + slot, ZERO, terms)
                sums.append(self._sloped(slot, blame) if slot in with_slope else blame)
        return sum_steps(sums)

    def _blame_from_pools(self, layer: list[int]) -> Iterator[Step]:
        for slot in layer:
            for pool in self._pools_of(slot):
                yield steps.unpool(
                    self.delta + slot, self.activity[slot], self.activity[pool], self.delta + pool
                )

    def _blame_from_targets(self, outputs: Iterable[int]) -> Iterator[Step]:
        for slot in outputs:
            so_far = self.delta + slot if self.outgoing[slot] else ZERO
            yield steps.miss(self.delta + slot, self.target_rows[slot], self.activity[slot], so_far)

    def _sloped(self, slot: int, blame: Sum) -> Sum:
        return blame._replace(kind=kernel.SLOPE, partner=self._logistic_row(slot))

    def _times_slope(self, slots: list[int]) -> Iterator[Step]:
        return sum_steps(self._sloped(s, Sum(self.delta + s, self.delta + s)) for s in slots)

    def _doubled(self, bipolar: list[int]) -> Iterator[Step]:
        """A bipolar unit, 2y − 1, is twice as steep as y."""
        return sum_steps(Sum(self.delta + s, ZERO, [(self.delta + s, TWO)]) for s in bipolar)

    def _gradients(self) -> list[Sum]:
        """They add straight into the velocity, and tied ones into the same row."""
        terms: dict[int, list[Term]] = defaultdict(list)
        for c, p in zip(self.network.connections, self.network.parameter_of.tolist(), strict=True):
            terms[p].append((self.delta + c.target, self.activity[c.source]))
        return [
            Sum(row, row, terms[p], kernel.UPDATE, self.weights + p, self.gains[share])
            for p, share in enumerate(self.shares)
            for row in [self.velocities + p]
            if share
        ]

    def _decay(self) -> Iterator[Sum]:
        for p, first in enumerate(self.network.parameters):
            if first.source != BIAS and not first.fixed:
                yield Sum(self.weights + p, ZERO, [(self.weights + p, KEEP)])

    def _limits(self) -> Iterator[Step]:
        for p, first in enumerate(self.network.parameters):
            if not first.fixed and math.isfinite(first.low):
                limits = self.bounds[first.low], self.bounds[first.high]
                yield steps.clip(self.weights + p, *limits)
