"""tlearn's weight, error and probe files."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, starmap
from pathlib import Path

import numpy as np

from model.network import Network
from patterns.arrays import Floats
from patterns.errors import InputError, brief
from patterns.text import Line, each_line, read_text

TIED_WITHIN = 1e-3  # tlearn keeps a copy of a tied weight per connection, and they drift a little.
UNTRAINED = re.compile(r"after\s+0\s+sweeps", re.IGNORECASE)


def format_wts(network: Network, weights: Floats, sweeps: int) -> str:
    lines = ["NETWORK CONFIGURED BY TLEARN", f"# weights after {sweeps} sweeps", "# WEIGHTS"]
    for node, row in enumerate(network.matrix(weights.astype(np.float32)), 1):
        lines.append(f"# TO NODE {node}")
        # tlearn's six decimals, and more where the number needs them to read back equal.
        lines += [np.format_float_positional(w, min_digits=6) if w else "0.000000" for w in row]
    return "\n".join([*lines, ""])


def read_wts(path: Path, network: Network) -> Floats:
    """[parameter]. tlearn saves start weights before it has averaged groups or applied limits."""
    values = np.fromiter(starmap(_weight, _words(path)), float)
    nodes = len(network.units)
    if len(values) != nodes * network.slots:
        raise InputError(
            f"{path} has {len(values)} weights, but a network with {network.inputs} inputs and "
            f"{nodes} nodes needs {nodes * network.slots}."
        )
    matrix = values.reshape(nodes, network.slots)
    weights = np.bincount(network.parameter_of, matrix[network.cells]) / network.members
    connected = network.matrix(np.ones_like(weights)) == 1
    astray = np.abs(network.matrix(weights) - matrix)
    if UNTRAINED.search(read_text(path)):
        astray[connected] = 0
    if astray.max() > TIED_WITHIN:  # One odd member moves its group's mean, but lies furthest off.
        row, slot = divmod(int(astray.argmax()), network.slots)
        cause = "differs from its group" if connected[row, slot] else "is not in the .cf file"
        link = f"{row + 1} from {network.name(slot)}"
        line, _ = next(islice(_words(path), row * network.slots + slot, None))
        raise line.error(f"the connection {link} {cause}.")
    fixed = [parameter.fixed for parameter in network.parameters]  # No update will limit these.
    return np.where(fixed, np.clip(weights, *network.limits), weights).astype(np.float32)


def _words(path: Path) -> Iterator[tuple[Line, str]]:
    for place, line in enumerate(each_line(path)):
        if place or not line.text.lower().startswith("network"):
            yield from ((line, word) for word in line.text.split())


def _weight(line: Line, word: str) -> float:
    with suppress(ValueError):
        if abs(value := float(word.replace(",", ".").replace("−", "-"))) < 1e38:
            return value
    raise line.error(f"expected a weight, found {brief(word)}.")


def format_err(errors: Floats) -> str:
    return "".join(f"{error:.6g}\n" for error in errors)


def write_probe(path: Path, activity: Floats) -> None:
    """A line per pattern, as tlearn prints outputs and selected nodes."""
    with path.open("w", encoding="ascii", newline="") as file:
        np.savetxt(file, activity, "%.3f")
