"""The time and memory that a training job declares to a cluster."""

import math
from typing import NamedTuple

from model.engine.widths import width_for

CLUSTER_THREADS = 4
# Connections trained per minute and core: under half of the slowest in docs/performance.md.
UPDATES_PER_MINUTE = 4e10
UPDATES_WORTH_A_CORE = 1e10  # about two seconds
SWEEP_OVERHEAD = 50  # What a sweep costs besides its connections, counted in connections.
START_MINUTES, START_MB, MB_PER_CORE = 10, 1000, 300
BYTES_PER_CONNECTION = 1000  # of the program, while it is written out
BYTES_PER_LANE_CONNECTION = 48  # weights, steps and the random numbers that start them
BYTES_PER_KEPT_WEIGHT = 16  # of a network that has finished
BYTES_PER_NUMBER = 32  # of data or results, with NumPy's temporary copies


class Cost(NamedTuple):
    networks: int
    sweeps: float
    connections: int
    numbers: float = 0  # patterns and results held in memory

    @property
    def _width(self) -> int:
        return width_for(self.connections, self.connections, self.networks, CLUSTER_THREADS)

    @property
    def cores(self) -> int:
        """How many are worth taking from other jobs, since each job starts on one alone.
        A large job also takes them so that no other large one runs beside it.
        """
        updates = self.networks * self.sweeps * self.connections
        busy = min(self.networks, updates / UPDATES_WORTH_A_CORE)
        return math.ceil(max(1, busy, self._needed_mb / MB_PER_CORE))

    @property
    def minutes(self) -> int:
        width = self._width
        per_thread = width * math.ceil(self.networks / width / CLUSTER_THREADS)
        updates = per_thread * self.sweeps * (self.connections + SWEEP_OVERHEAD)
        return START_MINUTES + math.ceil(updates / UPDATES_PER_MINUTE)

    @property
    def memory_mb(self) -> int:
        return START_MB + math.ceil(self._needed_mb)

    @property
    def _needed_mb(self) -> float:
        lanes = CLUSTER_THREADS * self._width
        per_connection = BYTES_PER_CONNECTION + lanes * BYTES_PER_LANE_CONNECTION
        per_connection += self.networks * BYTES_PER_KEPT_WEIGHT
        return (self.connections * per_connection + self.numbers * BYTES_PER_NUMBER) / 1e6
