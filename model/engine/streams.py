"""Random numbers that depend on the seed alone, not on which other seeds run beside it."""

import numpy as np

from model.network import BIAS, Network
from patterns.arrays import Floats, Ints

OUTPUT_BIAS_LIMIT = 0.1
XORSHIFT = 13, 7, 17  # the shifts with which the kernel advances a stream
GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def _mix(x: Ints) -> Ints:
    """The SplitMix64 finaliser (Steele, Lea & Flood 2014)."""
    x = (x ^ x >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> 27) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> 31


def order_streams(seeds: Ints) -> Ints:
    """[seed]: the state from which the kernel draws the order. Seeds count from 1."""
    return _mix(seeds.astype(np.uint64) * GOLDEN)


def _uniform(keys: Ints, count: int) -> Floats:
    """[key, count], from 0 to 1."""
    counters = np.arange(1, count + 1, dtype=np.uint64) * GOLDEN
    return np.asarray((_mix(keys[:, None] + counters) >> 11) * 2.0**-53)


def lots(seeds: Ints, count: int) -> Floats:
    """[seed, count]: numbers for other choices, unrelated to the order and the start weights."""
    return _uniform(_mix(order_streams(seeds)), count)


def start_weights(network: Network, seeds: Ints) -> Floats:
    """[seed, parameter], as tlearn draws them: a group starts at its members' mean."""
    uniform = 2 * _uniform(order_streams(seeds), len(network.connections)) - 1
    rows, sources = network.cells
    output_bias = (sources == BIAS) & np.isin(rows + network.nodes.start, network.outputs)
    draws = uniform * np.where(output_bias, OUTPUT_BIAS_LIMIT, network.weight_limit)
    by_parameter = np.argsort(network.parameter_of, kind="stable")
    firsts = np.cumsum(network.members) - network.members
    means = np.add.reduceat(draws[:, by_parameter], firsts, axis=1) / network.members
    weights: Floats = np.clip(means, *network.limits).astype(np.float32)
    return weights
