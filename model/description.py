"""A network as plain data, for the report."""

from typing import TypedDict

import numpy as np

from model.estimates import rounded
from model.network import Network
from model.tlearn.cf_writing import format_cf
from patterns.arrays import Floats, Ints


class NetworkDescription(TypedDict):
    """Enough to draw the network and its weights."""

    cf: str
    inputs: int
    weight_limit: float
    layers: Ints  # how many units each has, from the inputs up
    names: list[str]  # by slot
    depths: list[int]  # by slot: the row that it is drawn in
    outputs: tuple[int, ...]  # slots
    context: tuple[int, ...]
    recurrent: bool
    connections: list[tuple[int, int, int]]  # source, target, group
    largest_weight: float
    weights: Floats  # by connection


def describe_network(network: Network, weights: Floats) -> NetworkDescription:
    depths = _rows(network)
    return {
        "cf": format_cf(network),
        "inputs": network.inputs,
        "weight_limit": network.weight_limit,
        "layers": np.bincount(depths[1:]),
        "names": [network.name(slot) for slot in range(network.slots)],
        "depths": depths,
        "outputs": network.outputs,
        "context": network.context,
        "recurrent": network.recurrent,
        "connections": [connection[:3] for connection in network.connections],
        "largest_weight": float(rounded(np.abs(weights).max())),
        "weights": rounded(weights[network.parameter_of]),
    }


def _rows(network: Network) -> list[int]:
    """Nodes that listen to each other share a row. A context unit lies below those it feeds."""
    if not network.recurrent:
        return network.depths
    links, context = {c[:2] for c in network.connections}, set(network.context)
    rows = [0] * (1 + network.inputs) + [1] * len(network.units)
    for source, target, *_ in network.connections:
        if source < target and target not in context:
            rows[target] = max(rows[target], rows[source] + ((target, source) not in links))
    fed: dict[int, list[int]] = {slot: [] for slot in context}
    for source, target in links:
        if source in context and target not in context:
            fed[source].append(rows[target])
    return [min(fed[slot], default=1) - 1 if slot in fed else row for slot, row in enumerate(rows)]
