"""A network as plain data, for the report."""

import numpy as np

from model.cf_writing import format_cf
from model.estimates import rounded
from model.network import Network
from patterns.arrays import Floats, Json


def describe_network(network: Network, weights: Floats) -> Json:
    """Enough to draw the network and its weights. Connections are (source, target, group)."""
    return {
        "cf": format_cf(network),
        "inputs": network.inputs,
        "weight_limit": network.weight_limit,
        "layers": np.bincount(network.depths[1:]),
        "names": [network.name(slot) for slot in range(network.slots)],
        "depths": network.depths,
        "outputs": network.outputs,
        "connections": [connection[:3] for connection in network.connections],
        "largest_weight": rounded(np.abs(weights).max()),
        "weights": rounded(weights[network.parameter_of]),
    }
