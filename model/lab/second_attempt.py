"""A second attempt, for when the shared network fails.

The connections, groups and training set stay the same. Three things change, none of which depends
on the target's bits:

1. Inputs are −1 and +1, so that the 0s of a target are learned like its 1s.
2. The weight to the output starts positive, the sign from which runs get stuck less.
3. The field's weights are bounded and the hidden bias is fixed, so that a unit can turn on for one
   window only. Training sets often fit a looser rule too, such as 111* for 1110, and this is what
   lets the training error tell the two apart.

The numbers were chosen on pattern seeds 1 to 16. benchmarks/second_attempt.py tests on others.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from model.engine.options import TrainingOptions
from model.engine.streams import start_weights
from model.evaluation import fit
from model.lab.coding import SIGNED
from model.lab.fields import FIRST_FIELD_GROUP, HIDDEN_BIAS_GROUP, pack, unpack
from model.lab.patterns import LabPatterns
from model.network import Connection, Network
from model.records import Progress
from patterns.arrays import Flags, Floats, Json

RUNS = 128
OPTIONS = TrainingOptions(sweeps=64_000, learning_rate=0.3, momentum=0.9)
FIELD_LIMIT = 3.0
BEST_NET_INPUT = 2.0  # of a hidden unit, for the one window that it can turn on for
WEIGHT_LIMIT = 6.0  # A group starts at the mean of its members' draws, which is much smaller.
TO_OUTPUT_AT_START = 8.0


class Attempt(NamedTuple):
    runs: Floats  # [run, parameter], for plain 0s and 1s
    learned: Flags  # [run]
    kept: int

    @property
    def weights(self) -> Floats:
        weights: Floats = self.runs[self.kept]
        return weights


def try_again(
    network: Network, patterns: LabPatterns, tolerance: float, threads: int, progress: Progress
) -> Attempt:
    """Keeps the run with the lowest training error. No other input is consulted."""
    bounded = replace(
        network, connections=tuple(map(_bounded, network.connections)), weight_limit=WEIGHT_LIMIT
    )
    seeds, data = np.arange(1, RUNS + 1), (patterns.train, patterns.targets)
    drawn = unpack(network, start_weights(bounded, seeds))
    start = drawn._replace(
        hidden_bias=np.full(RUNS, _hidden_bias(patterns.task.width)),
        hidden_to_output=np.full(RUNS, TO_OUTPUT_AT_START),
        output_bias=drawn.output_bias - TO_OUTPUT_AT_START / 2,
    )
    trained = SIGNED.train(
        bounded,
        *data,
        seeds,
        OPTIONS,
        start=pack(network, start),
        threads=threads,
        progress=progress,
    )
    fitted = fit(network, trained, *data, tolerance)
    return Attempt(trained.weights, fitted.learned, int(fitted.error.argmin()))


def what_changed(width: int) -> Json:
    return {
        "runs": RUNS,
        "sweeps": OPTIONS.sweeps,
        "learning_rate": OPTIONS.learning_rate,
        "momentum": OPTIONS.momentum,
        "field_limit": FIELD_LIMIT,
        "hidden_bias": _hidden_bias(width),
        "best_net": BEST_NET_INPUT,
        "weight_limit": WEIGHT_LIMIT,
        "to_output": TO_OUTPUT_AT_START,
    }


def _hidden_bias(width: int) -> float:
    return BEST_NET_INPUT - FIELD_LIMIT * width


def _bounded(connection: Connection) -> Connection:
    if connection.group >= FIRST_FIELD_GROUP:
        return connection._replace(low=-FIELD_LIMIT, high=FIELD_LIMIT)
    return connection._replace(fixed=connection.group == HIDDEN_BIAS_GROUP)
