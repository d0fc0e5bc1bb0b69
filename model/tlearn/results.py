"""tlearn's weight, error and probe files."""

import math
from pathlib import Path

import numpy as np

from model.network import Network
from patterns.arrays import Floats
from patterns.errors import InputError, brief
from patterns.text import read_lines

TIED_WITHIN = 1e-3  # tlearn keeps a copy of a tied weight per connection, and they drift a little.


def format_wts(network: Network, weights: Floats, sweeps: int) -> str:
    lines = ["NETWORK CONFIGURED BY TLEARN", f"# weights after {sweeps} sweeps", "# WEIGHTS"]
    for node, row in enumerate(network.matrix(weights.astype(np.float32)), 1):
        lines.append(f"# TO NODE {node}")
        # tlearn's six decimals, and more where the number needs them to read back equal.
        lines += [np.format_float_positional(w, min_digits=6) if w else "0.000000" for w in row]
    return "\n".join([*lines, ""])


def read_wts(path: Path, network: Network) -> Floats:
    """[parameter]"""
    lines = read_lines(path)
    if lines and lines[0].text.lower().startswith("network"):
        del lines[0]
    values = []
    for line in lines:
        try:
            values.append(float(line.text.replace(",", ".").replace("−", "-")))
        except ValueError:
            values.append(math.nan)
        if not abs(values[-1]) < 1e38:
            raise line.error(f"expected one weight, found {brief(line.text)}.")
    nodes = len(network.units)
    if len(values) != nodes * network.slots:
        raise InputError(
            f"{path} has {len(values)} weights, but a network with {network.inputs} inputs and "
            f"{nodes} nodes needs {nodes * network.slots}."
        )
    matrix = np.array(values, np.float32).reshape(nodes, network.slots)
    weights = np.empty(len(network.parameters), np.float32)
    weights[network.parameter_of] = matrix[network.cells]
    for row, slot in np.argwhere(np.abs(network.matrix(weights) - matrix) > TIED_WITHIN)[:1]:
        connected = network.matrix(np.ones_like(weights))[row, slot]
        cause = "differs from the rest of its group" if connected else "is not in the .cf file"
        link = f"{row + 1} from {network.name(slot)}"
        raise lines[row * network.slots + slot].error(f"the connection {link} {cause}.")
    return weights


def format_err(errors: Floats) -> str:
    return "".join(f"{error:.6g}\n" for error in errors)


def format_probe(activity: Floats) -> str:
    """A line per pattern, as tlearn prints outputs and selected nodes."""
    return "".join(" ".join(f"{value:.3f}" for value in row) + "\n" for row in activity.tolist())
