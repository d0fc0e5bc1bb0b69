"""Where a network's numbers lie in the kernel's memory.

Units that listen to the same sources lie side by side, and so do their weights from any one
source. That is what lets `steps.py` gather their operations into tiles.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

import numpy as np

from model.network import BIAS, Network
from patterns.arrays import Floats

TILE = 8  # Patterns are read this many columns at a time, so tables are padded to a multiple.
PANEL = 64  # The weights into this many units lie together, so that a sum reads straight through.
# The first rows. KEEP is the share of a weight that decay leaves. SQUARES sums the squared error
# since it was last logged. TOTAL is what a softmax divides by.
ZERO, ONE, MOMENTUM, KEEP, SQUARES, TOTAL = range(6)

Item = TypeVar("Item")
Link = tuple[int, int]  # the slot at a connection's other end, and its parameter
Run = tuple[list[int], int]  # parameters on successive rows, and how many rows they are given
Key = tuple[int, ...]


def padded(count: int) -> int:
    return -(-count // TILE) * TILE


def _sorted_runs(keys: Sequence[Key]) -> Iterator[tuple[Key, list[int]]]:
    """The numbers of the keys in their order, grouped by all but a key's last item."""
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return ((key, list(run)) for key, run in groupby(order, lambda number: keys[number][:-1]))


@lru_cache(32)  # These are most of a layout's size, and a network can have two layouts.
def _links(network: Network) -> tuple[dict[int, list[Link]], dict[int, list[Link]]]:
    """Each slot's incoming links, and its outgoing ones."""
    incoming, outgoing = defaultdict(list), defaultdict(list)
    for c, parameter in zip(network.connections, network.parameter_of.tolist(), strict=True):
        incoming[c.target].append((c.source, parameter))
        outgoing[c.source].append((c.target, parameter))
    return incoming, outgoing


class Layout:
    def __init__(self, network: Network, sum_tied: bool) -> None:
        self.network, self.rows = network, padded(TOTAL + 1)
        self.incoming, self.outgoing = _links(network)

        # Tied weights move by the mean of their gradients, so each takes a share of the rate.
        self.shares = [
            0.0 if parameter.fixed else 1.0 if sum_tied else 1 / members
            for parameter, members in zip(network.parameters, network.members.tolist(), strict=True)
        ]
        self.gains = self._row_each(sorted(set(self.shares)))
        self.bounds = self._row_each(sorted(set(network.limits.ravel().tolist())))

        # A pattern: its inputs, then 0 if it resets the network and otherwise 1, then its targets.
        self.asked = network.inputs + network.recurrent
        self.pattern = self._reserve(self.asked + len(network.outputs))
        self.carry_over = self.pattern + network.inputs
        self.target = {
            slot: self.pattern + self.asked + k for k, slot in enumerate(network.outputs)
        }
        self.activity = {BIAS: ONE} | {k + 1: self.pattern + k for k in range(network.inputs)}

        self.layers: list[list[int]] = []
        by_depth = sorted(network.nodes, key=network.depths.__getitem__)
        for _, slots in groupby(by_depth, network.depths.__getitem__):
            self.layers.append(sorted(slots, key=self._listens_to))
            self.activity |= self._row_each(self.layers[-1])
        self.delta, self.previous = (
            {slot: row for layer in self.layers for slot, row in self._row_each(layer).items()}
            for _ in range(2)
        )
        self.to_copy = self._reserve(self.rows)  # Add it to a row above, for a place to keep that.

        runs = self._runs_by_source()
        self.weight, self.velocity = self._rows_for(runs), self._rows_for(runs)
        self.to_velocity = self.velocity[0] - self.weight[0]
        self.transposed = self._rows_for(self._runs_by_target())
        self.weight_rows = np.asarray(self.weight)

    def heard(self, source: int, target: int) -> int:
        """A node hears itself and higher-numbered ones as they were at the last sweep."""
        return self.activity[source] if source < target else self.previous[source]

    def memory(self, weights: Floats, rate: Floats, momentum: Floats, decay: Floats) -> Floats:
        """[block, row, lane], ready to run, from [block, lane, parameter] and [block, lane]."""
        blocks, lanes, _ = weights.shape
        spare = np.zeros(blocks * self.rows * lanes + 16, np.float32)
        skip = -spare.ctypes.data % 64 // 4  # to the start of a cache line
        memory = spare[skip : skip - 16].reshape(blocks, self.rows, lanes)
        for value, row in [(1.0, ONE), *self.bounds.items()]:
            memory[:, row] = value
        for share, row in self.gains.items():
            memory[:, row] = share * rate
        memory[:, MOMENTUM], memory[:, KEEP] = momentum, 1 - decay
        memory[:, self.weight_rows] = weights.swapaxes(1, 2)
        return memory

    def _runs_by_source(self) -> list[Run]:
        """The parameters from each source into a panel. A layer's last panel takes as much room
        as its first, so that every source's weights lie in the same arrangement.
        """
        row = self.activity
        panel: dict[int, tuple[int, int]] = {}
        for depth, layer in enumerate(self.layers):
            panel |= {slot: (depth, place // PANEL) for place, slot in enumerate(layer)}
        keys = [(*panel[c.target], row[c.source], row[c.target]) for c in self.network.parameters]
        runs: list[Run] = []
        first_sizes: dict[tuple[int, int], int] = {}
        for (depth, _, source), run in _sorted_runs(keys):
            runs.append((run, max(len(run), first_sizes.setdefault((depth, source), len(run)))))
        return runs

    def _runs_by_target(self) -> list[Run]:
        keys = [(self.activity[c.target], self.activity[c.source]) for c in self.network.parameters]
        return [(run, len(run)) for _, run in _sorted_runs(keys)]

    def _rows_for(self, runs: list[Run]) -> Sequence[int]:
        """By parameter. A long run starts a register's worth of rows, since straddling cache lines
        is slow.
        """
        rows = np.empty(len(self.shares), np.int64)
        for run, room in runs:
            if room >= TILE:
                self.rows = padded(self.rows)
            rows[run] = range(self.rows, self.rows + len(run))
            self.rows += room
        self.rows = padded(self.rows)
        return rows.data  # It gives Python's integers as a list would, in a fifth of the memory.

    def _listens_to(self, slot: int) -> tuple[int, list[int]]:
        sources = (source for source, _ in self.incoming[slot] if source < slot)
        return self.network.unit(slot), [self.activity[source] for source in sources]

    def _reserve(self, rows: int) -> int:
        first, self.rows = self.rows, self.rows + padded(rows)
        return first

    def _row_each(self, keys: list[Item]) -> dict[Item, int]:
        first = self._reserve(len(keys))
        return {key: first + k for k, key in enumerate(keys)}
