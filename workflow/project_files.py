"""The files that pass between a project's stages."""

from pathlib import Path

import numpy as np

from model.cf_reading import read_cf
from model.network import Network
from model.project.files import Cases
from patterns.arrays import Floats


def load_project(folder: Path) -> tuple[Network, list[Cases], Floats | None]:
    """The network, the training set followed by the tests, and any start weights."""
    saved = [np.load(path) for path in sorted(folder.glob("set*.npz"))]
    sets = [Cases(str(file["name"]), file["inputs"], file["targets"]) for file in saved]
    start = folder / "start.npy"
    return read_cf(folder / "network.cf"), sets, np.load(start) if start.exists() else None
