"""The time and memory that a training job declares to a cluster."""

import math
from typing import NamedTuple

# Cautious figures for one core, from the slowest shapes in benchmarks/training.py.
UPDATES_PER_MINUTE = 4e10
SWEEP_OVERHEAD = 200  # What a sweep costs besides its connections, counted in connections.
START_MINUTES, START_MB = 10, 1000
NETWORKS_AT_ONCE = 4 * 64  # threads × lanes
BYTES_PER_CONNECTION = 1000  # of the program, while it is written out
BYTES_PER_LANE_CONNECTION = 48  # weights, steps and the random numbers that start them
BYTES_PER_NUMBER = 32  # of data or results, with NumPy's temporary copies


class Cost(NamedTuple):
    networks: int
    sweeps: float
    connections: int
    numbers: float = 0  # patterns and results held in memory

    @property
    def minutes(self) -> int:
        updates = self.networks * self.sweeps * (self.connections + SWEEP_OVERHEAD)
        return START_MINUTES + math.ceil(updates / UPDATES_PER_MINUTE)

    @property
    def memory_mb(self) -> int:
        lanes = min(self.networks, NETWORKS_AT_ONCE)
        per_connection = BYTES_PER_CONNECTION + lanes * BYTES_PER_LANE_CONNECTION
        needed = self.connections * per_connection + self.numbers * BYTES_PER_NUMBER
        return START_MB + math.ceil(needed / 1e6)
