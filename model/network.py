"""The one network type: a list of connections, each pointing at a parameter.

Everything that can send activation has a *slot*: 0 is the bias, 1..inputs are the inputs, and
tlearn's node n has slot inputs + n.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from patterns.arrays import Floats, Ints

BIAS = 0


class Unit(IntEnum):
    LOGISTIC = 0
    BIPOLAR = 1
    LINEAR = 2
    MAX = 3  # The largest of its sources; its weights are ignored. Not in tlearn.
    SOFTMAX = 4  # Outputs of one layer that add up to 1, taught by cross-entropy. Not in tlearn.


class Connection(NamedTuple):
    source: int
    target: int
    group: int = 0  # Connections in one group share a weight; 0 is no group.
    low: float = -math.inf
    high: float = math.inf
    fixed: bool = False


@dataclass(frozen=True)
class Network:
    inputs: int
    units: tuple[Unit, ...]  # one per node
    outputs: tuple[int, ...]  # slots
    selected: tuple[int, ...]  # slots to probe
    connections: tuple[Connection, ...]
    weight_limit: float = 1.0

    def __post_init__(self) -> None:
        # One order, so that the order of lines in a .cf file cannot change a result.
        object.__setattr__(self, "connections", tuple(sorted(self.connections)))

    def __hash__(self) -> int:
        """Kernels are looked up by network, and hashing every connection would take too long."""
        return hash((self.inputs, self.units, len(self.connections)))

    @property
    def slots(self) -> int:
        return 1 + self.inputs + len(self.units)

    @property
    def nodes(self) -> range:
        return range(1 + self.inputs, self.slots)

    def unit(self, slot: int) -> Unit:
        return self.units[slot - self.inputs - 1]

    def name(self, slot: int) -> str:
        """What tlearn calls the slot: 0, i3 or 7."""
        if slot > self.inputs:
            return str(slot - self.inputs)
        return f"i{slot}" if slot else "0"

    @cached_property
    def parameter_of(self) -> Ints:
        """The parameter that each connection points at."""
        numbers: dict[int | Connection, int] = {}
        return np.array([numbers.setdefault(c.group or c, len(numbers)) for c in self.connections])

    @cached_property
    def parameters(self) -> tuple[Connection, ...]:
        """The first connection of each parameter, which carries its limits."""
        _, firsts = np.unique(self.parameter_of, return_index=True)
        return tuple(self.connections[first] for first in firsts)

    @cached_property
    def members(self) -> Ints:
        """How many connections share each parameter."""
        return np.bincount(self.parameter_of)

    @cached_property
    def limits(self) -> Floats:
        """[(low, high), parameter]"""
        return np.array([(p.low, p.high) for p in self.parameters]).T

    @property
    def free_parameters(self) -> int:
        return sum(not parameter.fixed for parameter in self.parameters)

    @cached_property
    def depths(self) -> list[int]:
        """Each slot's longest path from the inputs within one sweep."""
        depths = [0] * (1 + self.inputs) + [1] * len(self.units)
        for c in self.connections:
            if c.source < c.target:
                depths[c.target] = max(depths[c.target], depths[c.source] + 1)
        return depths

    @cached_property
    def recurrent(self) -> bool:
        """Whether a node listens to itself or to a higher-numbered one."""
        return any(c.source >= c.target for c in self.connections)

    @cached_property
    def context(self) -> tuple[int, ...]:
        """The nodes, outputs apart, that are heard only at the next sweep."""
        now, later = set(self.outputs), set[int]()
        for c in self.connections:
            (now if c.source < c.target else later).add(c.source)
        return tuple(sorted(later - now))

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """Each connection's row and column in a [node, slot] matrix."""
        sources, targets = np.array([c[:2] for c in self.connections]).T
        return targets - self.inputs - 1, sources

    def matrix(self, weights: Floats) -> Floats:
        """[parameter] as [node, slot], with 0 where there is no connection."""
        matrix = np.zeros((len(self.units), self.slots), weights.dtype)
        matrix[self.cells] = weights[self.parameter_of]
        return matrix
