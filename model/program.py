"""tlearn's learning rule, written out as the steps that the kernel runs at every sweep.

The rule is stated one row at a time. Neighbouring steps that differ only by constant strides are
then merged, which turns a dense layer or a feature map into a single step.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from itertools import groupby

import numpy as np

from model import kernel
from model.lanes import TILE
from model.network import BIAS, Network, Unit
from patterns.arrays import Floats, Ints

ZERO, ONE, TWO, MINUS_ONE, MOMENTUM, KEEP = range(6)  # rows
Term = tuple[int, int]  # two rows to multiply


@dataclass
class Step:
    kind: int
    count: int
    out: int
    a: int = 0
    b: int = 0
    c: int = 0
    a_stride: int = 0
    b_stride: int = 0
    c_stride: int = 0
    terms: int = 1
    a_term: int = 0
    b_term: int = 0

    def absorb(self, other: "Step") -> bool:
        """Take in a one-row step if it continues this one."""
        if (other.kind, other.out) != (self.kind, self.out + self.count):
            return False
        if (other.terms, other.a_term, other.b_term) != (self.terms, self.a_term, self.b_term):
            return False
        gaps = other.a - self.a, other.b - self.b, other.c - self.c
        strides = gaps if self.count == 1 else (self.a_stride, self.b_stride, self.c_stride)
        if gaps != tuple(stride * self.count for stride in strides):
            return False
        if self.kind != kernel.MULTIPLY and strides not in MERGEABLE.get(self.kind, ()):
            return False
        self.a_stride, self.b_stride, self.c_stride = strides
        self.count += 1
        return True


# The strides that each of the kernel's simpler loops assumes.
MERGEABLE = {
    kernel.LOGISTIC: [(0, 0, 0)],
    kernel.SLOPE: [(1, 0, 0)],
    kernel.MISS: [(1, 1, 0), (1, 1, 1)],
    kernel.UPDATE: [(1, 0, 0)],
    kernel.CLIP: [(0, 0, 0)],
}


def padded(columns: int) -> int:
    return -(-columns // TILE) * TILE


def _merged(steps: Iterable[Step]) -> list[Step]:
    merged: list[Step] = []
    for step in steps:
        if not (merged and merged[-1].absorb(step)):
            merged.append(step)
    return merged


def _sums(sums: Iterable[tuple[int, int, list[Term]]]) -> Iterator[Step]:
    """For each (out, start, terms): out = start + the terms' products, added in order."""
    rounds: dict[int, list[Step]] = defaultdict(list)
    for out, start, terms in sums:
        pieces: list[Step] = []
        for a, b in terms or [(ZERO, ZERO)]:
            if pieces and pieces[-1].terms == 1:
                pieces[-1].a_term, pieces[-1].b_term = a - pieces[-1].a, b - pieces[-1].b
            if pieces and (a, b) == _next_term(pieces[-1]):
                pieces[-1].terms += 1
            else:
                pieces.append(Step(kernel.MULTIPLY, 1, out, a, b, out if pieces else start))
        for turn, piece in enumerate(pieces):
            rounds[turn].append(piece)
    for steps in rounds.values():
        yield from steps


def _next_term(step: Step) -> Term:
    return step.a + step.terms * step.a_term, step.b + step.terms * step.b_term


class Program:
    """Where a network's numbers lie in the kernel's memory, and the steps that work on them."""

    def __init__(self, network: Network, sum_tied: bool = False) -> None:
        self.network = network
        self.shares = [
            0.0 if parameter.fixed else 1.0 if sum_tied else 1 / members
            for parameter, members in zip(network.parameters, network.members, strict=True)
        ]
        self.rows = KEEP + 1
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
        by_depth = sorted(network.nodes, key=network.depths.__getitem__)
        self.layers = [list(slots) for _, slots in groupby(by_depth, network.depths.__getitem__)]

    def _reserve(self, rows: int) -> int:
        self.rows += padded(rows)
        return padded(self.rows) - padded(rows)

    def memory(self, weights: Floats, rate: Floats, momentum: Floats, decay: Floats) -> Floats:
        """[row, lane], ready to run, from [lane, parameter] and [lane]."""
        spare = np.zeros(padded(self.rows) * len(weights) + 16, np.float32)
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

    def learning(self, width: int, cross_entropy: bool, decay: bool) -> tuple[Ints, int]:
        """The steps of a training sweep, and where its update begins."""
        load = self._load(self.targets, padded(self.network.inputs), len(self.network.outputs))
        sweep = _merged([*load, *self._forward(), *self._backward(cross_entropy)])
        return _packed(sweep + _merged(self._update(decay)), width), len(sweep)

    def recording(self, width: int, slots: Iterable[int]) -> tuple[Ints, int]:
        record = [Step(kernel.RECORD, 1, 0, self.activity[slot]) for slot in slots]
        steps = _merged(self._forward()) + record
        return _packed(steps, width), len(steps)

    def _load(self, row: int, column: int, count: int) -> Iterator[Step]:
        tiled = count - 1 if count % TILE == 1 else count
        if tiled:
            yield Step(kernel.LOAD_TILE, tiled, row, column)
        if tiled < count:
            yield Step(kernel.LOAD, 1, row + tiled, column + tiled)

    def _of_kind(self, slots: Iterable[int], *kinds: Unit) -> list[int]:
        return [slot for slot in slots if self.network.unit(slot) in kinds]

    def _logistic_row(self, slot: int) -> int:
        """A bipolar unit keeps its logistic value y apart from its activity, 2y − 1."""
        bipolar = self.network.unit(slot) == Unit.BIPOLAR
        return self.unsigned + slot if bipolar else self.activity[slot]

    def _net_input(self, slot: int) -> tuple[int, int, list[Term]]:
        terms = [(self.weights + p, self.activity[source]) for source, p in self.incoming[slot]]
        start = terms.pop(0)[0] if terms and terms[0][1] == ONE else ZERO
        return self._logistic_row(slot), start, terms

    def _forward(self) -> Iterator[Step]:
        yield from self._load(self.activity[1], 0, self.network.inputs)
        for layer in self.layers:
            weighted = self._of_kind(layer, Unit.LOGISTIC, Unit.BIPOLAR, Unit.LINEAR)
            yield from _sums(map(self._net_input, weighted))
            for slot in self._of_kind(layer, Unit.LOGISTIC, Unit.BIPOLAR):
                yield Step(kernel.LOGISTIC, 1, self._logistic_row(slot))
            yield from _sums(
                (self.activity[slot], MINUS_ONE, [(self.unsigned + slot, TWO)])
                for slot in self._of_kind(layer, Unit.BIPOLAR)
            )
            for pool in self._of_kind(layer, Unit.MAX):
                out = self.activity[pool]
                for turn, (source, _) in enumerate(self.incoming[pool]):
                    yield Step(kernel.MAXIMUM, 1, out, self.activity[source], c=out * (turn > 0))

    def _backward(self, cross_entropy: bool) -> Iterator[Step]:
        for layer in reversed(self.layers):
            yield from self._deltas(layer, cross_entropy)
        gradients: dict[int, list[Term]] = defaultdict(list)
        for source, links in self.outgoing.items():
            for target, parameter in links:
                if self.shares[parameter]:
                    gradients[parameter].append((self.delta + target, self.activity[source]))
        # Gradients add straight into the velocity, and tied ones into the same row.
        yield from _sums(
            (self.velocities + parameter, self.velocities + parameter, terms)
            for parameter, terms in gradients.items()
        )

    def _deltas(self, layer: list[int], cross_entropy: bool) -> Iterator[Step]:
        outputs = {slot: self.targets + k for k, slot in enumerate(self.network.outputs)}
        senders = [slot for slot in layer if self.outgoing[slot]]
        pools = set(self._of_kind(self.network.nodes, Unit.MAX))

        def blame(slot: int) -> list[Term]:
            links = self.outgoing[slot]
            return [(self.weights + p, self.delta + to) for to, p in links if to not in pools]

        def misses(slots: Iterable[int]) -> Iterator[Step]:
            for slot in slots:
                out, so_far = self.delta + slot, self.delta + slot if self.outgoing[slot] else ZERO
                yield Step(kernel.MISS, 1, out, outputs[slot], self.activity[slot], so_far)

        yield from _sums((self.delta + slot, ZERO, blame(slot)) for slot in senders)
        for slot in senders:
            for pool in pools.intersection(target for target, _ in self.outgoing[slot]):
                rows = self.activity[slot], self.activity[pool], self.delta + pool
                yield Step(kernel.UNPOOL, 1, self.delta + slot, *rows)
        taught = [slot for slot in layer if slot in outputs]
        slopeless = self._of_kind(taught, Unit.LOGISTIC) if cross_entropy else []
        yield from misses(slot for slot in taught if slot not in slopeless)
        for slot in self._of_kind(layer, Unit.LOGISTIC, Unit.BIPOLAR):
            yield Step(kernel.SLOPE, 1, self.delta + slot, self._logistic_row(slot))
        yield from _sums(
            (self.delta + slot, ZERO, [(self.delta + slot, TWO)])
            for slot in self._of_kind(layer, Unit.BIPOLAR)
        )
        yield from misses(slopeless)

    def _update(self, decay: bool) -> Iterator[Step]:
        parameters = list(enumerate(self.network.parameters))
        if decay:
            yield from _sums(
                (self.weights + p, ZERO, [(self.weights + p, KEEP)])
                for p, first in parameters
                if first.source != BIAS and not first.fixed
            )
        for p, share in enumerate(self.shares):
            if share:
                rows = self.velocities + p, self.gains[share], MOMENTUM
                yield Step(kernel.UPDATE, 1, self.weights + p, *rows)
        for p, first in parameters:
            if self.shares[p] and np.isfinite([first.low, first.high]).any():
                limits = self.bounds[first.low], self.bounds[first.high]
                yield Step(kernel.CLIP, 1, self.weights + p, *limits)


def _packed(steps: list[Step], width: int) -> Ints:
    """[step, field]. Both kinds of multiplication add in the same order; take the faster."""

    def scatters(step: Step) -> bool:
        strides = step.a_stride, step.b_stride, step.c_stride
        suits = step.terms == 1 or (width == 1 and step.count >= TILE)
        return step.kind == kernel.MULTIPLY and strides == (1, 0, 1) and suits

    return np.array([astuple(replace(s, kind=kernel.SCATTER) if scatters(s) else s) for s in steps])
