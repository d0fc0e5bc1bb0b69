"""A project's patterns, read and checked against its network."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from model.network import Network
from patterns.arrays import Flags, Floats
from patterns.errors import InputError
from patterns.tlearn_data import read_resets, read_rows


class Cases(NamedTuple):
    inputs: Floats  # [pattern, input]
    targets: Floats  # [pattern, output]; NaN where there is none
    resets: Flags  # [pattern]: those before which a recurrent network forgets

    @property
    def marked(self) -> Flags:
        """[pattern]: those that have a target."""
        return np.asarray(~np.isnan(self.targets).all(axis=1))


def read_cases(
    network: Network, data: Path, teach: Path | None, reset: Path | None = None
) -> Cases:
    inputs = read_rows(data, network.inputs).values
    count, outputs = len(inputs), len(network.outputs)
    targets = np.full((count, outputs), np.nan)
    if teach and len(targets := read_rows(teach, outputs, teaching=count).values) != count:
        raise InputError(f"{teach} has {len(targets)} rows, but {data} has {count} patterns.")
    resets = read_resets(reset, count) if reset and reset.is_file() else np.zeros(count, bool)
    return Cases(inputs, targets, resets)
