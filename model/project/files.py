"""A project's files, read and checked against each other."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from model.network import Network
from patterns.arrays import Flags, Floats
from patterns.errors import InputError
from patterns.text import read_lines
from patterns.tlearn_data import read_rows

MAX_BITS_AS_LABEL = 16


class Cases(NamedTuple):
    name: str
    inputs: Floats  # [pattern, input]
    targets: Floats  # [pattern, output]; NaN where there is none

    @property
    def marked(self) -> Flags:
        """[pattern]: those that have a target."""
        return np.asarray(~np.isnan(self.targets).all(axis=1))


def read_cases(network: Network, data: Path, teach: Path | None) -> Cases:
    inputs = read_rows(data, network.inputs).values
    if not teach:
        return Cases(data.name, inputs, np.full((len(inputs), len(network.outputs)), np.nan))
    targets = read_rows(teach, len(network.outputs), teach=True).values
    if len(targets) != len(inputs):
        raise InputError(f"{teach} has {len(targets)} rows, but {data} has {len(inputs)} patterns.")
    return Cases(data.name, inputs, targets)


def read_labels(path: Path | None, cases: Cases) -> list[str]:
    """Without a .lab file, a pattern goes by its bits or else by its number."""
    count, width = cases.inputs.shape
    if path:
        lines = read_lines(path, comments=False)
        for line in lines:
            if "\N{REPLACEMENT CHARACTER}" in line.text:
                raise line.error("this label is not UTF-8. Save the file again as UTF-8.")
        labels = [" ".join(line.text.split()) for line in lines]
        if len(labels) != count:
            raise InputError(
                f"{path} has {len(labels)} labels, but {cases.name} has {count} patterns."
            )
        return labels
    if width <= MAX_BITS_AS_LABEL and np.isin(cases.inputs, (0, 1)).all():
        return ["".join(map(str, row)) for row in cases.inputs.astype(int).tolist()]
    return [f"pattern {number}" for number in range(1, count + 1)]
