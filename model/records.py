"""What training gives. Apart from the engine, so that reading results does not import LLVM."""

from collections.abc import Callable
from typing import NamedTuple

from patterns.arrays import Flags, Floats, Ints

Progress = Callable[[float], None]  # Told each further share of the whole that is done.


class Trained(NamedTuple):
    seeds: Ints  # [network]
    weights: Floats  # [network, parameter]
    errors: Floats  # [network, interval], as tlearn logs them
    diverged: Flags  # [network]; weights and errors that overflowed are set to 0


class Runs(NamedTuple):
    """Of training on many sets. Every field but the first starts with [set, seed]."""

    pattern_seeds: Ints  # [set]
    learned: Flags
    perfect: Flags  # right on all inputs
    accuracy: Floats  # on the inputs not trained on
    error: Floats  # on the training set
    weights: Floats
    curves: Floats
