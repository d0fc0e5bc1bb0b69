"""A network as plain data, for the report."""

from typing import TypedDict

import numpy as np

from model.estimates import rounded
from model.network import Network
from model.tlearn.cf_writing import format_cf
from patterns.arrays import Floats, Ints

WEIGHTS_DRAWN = {"layers": 6, "nodes": 50, "sources": 101}  # the most that a figure can show


class NetworkDescription(TypedDict):
    """Enough to draw the network and its weights."""

    cf: str
    inputs: int
    weight_limit: float
    layers: Ints  # how many units each has, from the inputs up
    names: list[str]  # by slot
    depths: list[int]  # by slot
    outputs: tuple[int, ...]  # slots
    connections: list[tuple[int, int, int]]  # source, target, group
    largest_weight: float
    weights: Floats  # by connection


def describe_network(network: Network, weights: Floats) -> NetworkDescription:
    return {
        "cf": format_cf(network),
        "inputs": network.inputs,
        "weight_limit": network.weight_limit,
        "layers": np.bincount(network.depths[1:]),
        "names": [network.name(slot) for slot in range(network.slots)],
        "depths": network.depths,
        "outputs": network.outputs,
        "connections": [connection[:3] for connection in network.connections],
        "largest_weight": float(rounded(np.abs(weights).max())),
        "weights": rounded(weights[network.parameter_of]),
    }


def drawing_limits(network: Network) -> dict[str, int] | None:
    """WEIGHTS_DRAWN, if the network may go past it."""
    layers = np.bincount(network.depths[1:])[1:]
    sizes = {"layers": len(layers), "nodes": layers.max(), "sources": network.slots}
    return WEIGHTS_DRAWN if any(sizes[key] > most for key, most in WEIGHTS_DRAWN.items()) else None
