"""tlearn's learning rule, written out row by row as the operations of one sweep.

They come in *phases*. Within a phase no operation needs another's result, so their order is free.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from model.engine.layout import KEEP, ONE, SQUARES, TOTAL, ZERO, Layout, Link
from model.engine.steps import LONG_SUM, TERMS_ACROSS, Kind, Operation, Owed, Term
from model.engine.widths import SMALL
from model.network import BIAS, Unit

Phase = list[Operation]
ACTIVATIONS = {
    Unit.LINEAR: Kind.SUM,
    Unit.LOGISTIC: Kind.LOGISTIC,
    Unit.BIPOLAR: Kind.BIPOLAR,
    Unit.SOFTMAX: Kind.EXPONENTIAL,
}
SLOPES = {Unit.LOGISTIC: Kind.SLOPE, Unit.BIPOLAR: Kind.BIPOLAR_SLOPE}


class Program(NamedTuple):
    first_column: int  # the row that a pattern's first column is copied to
    columns: int
    sweep: list[Phase]
    update: list[Phase]  # done only every `update_every` sweeps
    logged: list[int]  # rows
    owed: Sequence[Operation] = ()  # done once at the end: the updates left to a next sweep


def recording(at: Layout, slots: Iterable[int]) -> Program:
    logged = [at.activity[slot] for slot in slots]
    return Program(at.pattern, at.asked, list(_forward(at)), [], logged)


def learning(
    at: Layout, cross_entropy: bool, decay: bool, every_sweep: bool, lone: bool
) -> Program:
    backward = _Backward(at, cross_entropy, lone)
    may_owe = every_sweep and not decay and len(at.network.parameters) > SMALL
    owing = _plainly_wired(at, backward.blamed) if may_owe else set()
    forward = list(_forward(at, owing))
    sweep = [*forward, *backward.phases(), _copies_of_heard(at, owing)]
    gradients = _gradients(at, backward.blamed, owing)
    if not every_sweep:
        sweep.append([Operation(sums.out, sums.start, sums.terms) for sums in gradients])
        gradients = [sums._replace(terms=()) for sums in gradients]
    update = [_decay(at) if decay else [], gradients, _limits(at)]
    if every_sweep:
        sweep, update = sweep + update, []
    # The same sums pay the last sweep's debt, but must leave the activations as they are.
    owed = [
        op._replace(out=op.partner + at.to_copy) for phase in forward for op in phase if op.owed
    ]
    return Program(at.pattern, at.asked + len(at.target), sweep, update, [SQUARES], owed)


def _plainly_wired(at: Layout, slots: set[int]) -> set[int]:
    """Those with several weights, of which none is tied, fixed or limited. Nothing needs these
    before the next sweep reads them, so their update can be owed until then, which saves a pass.
    """
    network = at.network
    is_plain = (network.members == 1) & np.isinf(network.limits[0]) & (np.array(at.shares) == 1)
    return {
        slot
        for slot in slots.difference(_of_kind(at, slots, Unit.MAX))
        if len(links := at.incoming[slot]) > LONG_SUM and is_plain[[p for _, p in links]].all()
    }


def _copies_of_heard(at: Layout, slots: set[int]) -> Phase:
    rows = {at.heard(source, slot) for slot in slots for source, _ in at.incoming[slot]}
    return [Operation(row + at.to_copy, row) for row in rows - {ONE}]


def _of_kind(at: Layout, slots: Iterable[int], *kinds: Unit) -> list[int]:
    return [slot for slot in slots if at.network.unit(slot) in kinds]


def _forward(at: Layout, owing: Collection[int] = ()) -> Iterator[Phase]:
    looping = {c.source for c in at.network.connections if c.source >= c.target}
    yield [Operation(at.previous[s], ZERO, [(at.activity[s], at.carry_over)]) for s in looping]
    for layer in at.layers:
        yield [_activation(at, slot, slot in owing) for slot in layer]
        if rivals := [at.activity[slot] for slot in _of_kind(at, layer, Unit.SOFTMAX)]:
            yield [Operation(TOTAL, ZERO, [(ONE, row) for row in rivals])]
            yield [Operation(row, row, (), Kind.DIVIDE, TOTAL) for row in rivals]


def _activation(at: Layout, slot: int, owes: bool) -> Operation:
    links, unit = at.incoming[slot], at.network.unit(slot)
    terms = [(at.weight[p], at.heard(source, slot)) for source, p in links]
    if unit == Unit.MAX:
        return Operation(at.activity[slot], terms[0][1], [(0, s) for _, s in terms], Kind.MAXIMUM)
    bias = terms.pop(0)[0] if links and links[0][0] == BIAS else ZERO
    update = (at.delta[slot], at.gains[1.0], Owed(at.to_velocity, at.to_copy)) if owes else ()
    return Operation(at.activity[slot], bias, terms, ACTIVATIONS[unit], *update)


class _Backward:
    """A unit's delta is the blame that it gets, times the slope of its activation.

    An output is blamed for its own miss alone. Any other node is blamed by the higher-numbered
    nodes that it feeds: no error goes back in time.
    """

    def __init__(self, at: Layout, cross_entropy: bool, lone: bool) -> None:
        self.at, self.cross_entropy, self.lone = at, cross_entropy, lone
        self.pools = set(_of_kind(at, at.network.nodes, Unit.MAX))
        self.blamed = set(at.target)  # Other deltas are always 0, as a context unit's is.
        for slot in reversed(at.network.nodes):
            if any(target in self.blamed for target, _ in at.outgoing[slot] if target > slot):
                self.blamed.add(slot)

    def phases(self) -> Iterator[Phase]:
        at = self.at
        yield [
            Operation(at.delta[slot], row, (), Kind.MISS, at.activity[slot])
            for slot, row in at.target.items()
        ]
        yield [Operation(SQUARES, SQUARES, [(at.delta[slot],) * 2 for slot in at.target])]
        for layer in reversed(at.layers):
            yield from self._deltas([slot for slot in layer if slot in self.blamed])

    def _deltas(self, layer: list[int]) -> Iterator[Phase]:
        at = self.at
        hidden = [slot for slot in layer if slot not in at.target]
        curved = set(_of_kind(at, layer, *SLOPES))
        if self.cross_entropy:
            curved -= set(_of_kind(at, at.target, Unit.LOGISTIC))
        # Most units are blamed only through weights, and take their slope in that same operation.
        late = {slot for slot in curved if slot in at.target or self._fed(slot, pools=True)}

        yield from self._blame_through_weights(hidden, with_slope=curved - late)
        yield from self._blame_from_pools(hidden)
        yield [self._sloped(slot, Operation(at.delta[slot], at.delta[slot])) for slot in late]

    def _fed(self, slot: int, pools: bool) -> list[Link]:
        return [
            (target, parameter)
            for target, parameter in self.at.outgoing[slot]
            if target > slot and target in self.blamed and (target in self.pools) == pools
        ]

    def _blame_through_weights(self, hidden: list[int], with_slope: set[int]) -> Iterator[Phase]:
        at, weight = self.at, self.at.weight
        fed = {slot: self._fed(slot, pools=False) for slot in hidden}
        begun = {slot: self._side_by_side(links) for slot, links in fed.items()}
        yield [
            Operation(
                at.delta[slot], ZERO, self._terms(links[:count:TERMS_ACROSS], weight), Kind.ACROSS
            )
            for slot, links in fed.items()
            if (count := begun[slot])
        ]
        rest = {slot: links[begun[slot] :] for slot, links in fed.items()}
        if self.lone and any(len(links) > 1 for links in fed.values()):
            # A lone network blames many units at once, and needs their weights side by side.
            weight, used = at.transposed, {p for links in rest.values() for _, p in links}
            yield [Operation(weight[p], at.weight[p]) for p in used]
        blames = {
            slot: Operation(
                at.delta[slot], at.delta[slot] if begun[slot] else ZERO, self._terms(links, weight)
            )
            for slot, links in rest.items()
        }
        yield [self._sloped(s, blame) if s in with_slope else blame for s, blame in blames.items()]

    def _terms(self, links: list[Link], weight: Sequence[int]) -> list[Term]:
        return [(weight[p], self.at.delta[target]) for target, p in links]

    def _side_by_side(self, links: list[Link]) -> int:
        """How many of the first links can be summed by an ACROSS, as only a lone network's are."""
        at, count = self.at, 0
        while self.lone and len(tile := links[count : count + TERMS_ACROSS]) == TERMS_ACROSS:
            (left, right), *_ = terms = self._terms(tile, at.weight)
            is_tied = at.network.members[tile[0][1]] > 1  # Such weights are quicker to copy.
            if is_tied or terms != [(left + k, right + k) for k in range(TERMS_ACROSS)]:
                break
            count += TERMS_ACROSS
        return count

    def _blame_from_pools(self, hidden: list[int]) -> Iterator[Phase]:
        """A pool's delta goes to the first of its sources that is as active as it is."""
        at, phases = self.at, defaultdict(list)
        free_from: dict[int, int] = defaultdict(int)  # the first phase that leaves a slot alone
        for slot in sorted(hidden):
            for pool, _ in self._fed(slot, pools=True):
                turn = max(free_from[slot], free_from[pool])
                free_from[slot] = free_from[pool] = turn + 1
                activities = at.activity[slot], at.activity[pool]
                move = Operation(at.delta[slot], at.delta[pool], (), Kind.UNPOOL, *activities)
                phases[turn].append(move)
        return (phases[turn] for turn in sorted(phases))

    def _sloped(self, slot: int, blame: Operation) -> Operation:
        kind = SLOPES[self.at.network.unit(slot)]
        return blame._replace(kind=kind, partner=self.at.activity[slot])


def _gradients(at: Layout, blamed: set[int], owing: set[int]) -> Phase:
    """They add straight into the velocity, and tied ones into the same row."""
    terms: dict[int, list[Term]] = defaultdict(list)
    for c, p in zip(at.network.connections, at.network.parameter_of.tolist(), strict=True):
        if c.target in blamed and at.shares[p] and (c.target not in owing or c.source == BIAS):
            terms[p].append((at.delta[c.target], at.heard(c.source, c.target)))
    updates = []
    for p, products in terms.items():
        row, gain = at.velocity[p], at.gains[at.shares[p]]
        updates.append(Operation(row, row, products, Kind.UPDATE, at.weight[p], gain))
    return updates


def _decay(at: Layout) -> Phase:
    return [
        Operation(at.weight[p], ZERO, [(at.weight[p], KEEP)])
        for p, first in enumerate(at.network.parameters)
        if first.source != BIAS and not first.fixed
    ]


def _limits(at: Layout) -> Phase:
    clips = []
    for p, first in enumerate(at.network.parameters):
        if not first.fixed and math.isfinite(first.low):
            row, low, high = at.weight[p], at.bounds[first.low], at.bounds[first.high]
            clips.append(Operation(row, row, (), Kind.CLIP, low, high))
    return clips
