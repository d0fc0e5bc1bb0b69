"""The files that pass between a project's rules."""

import numpy as np

from model.project.files import Cases
from patterns.arrays import Floats
from workflow.job import Job

START = "start.npy"


def load_sets(job: Job) -> list[Cases]:
    """The training set, and then the test sets."""
    saved = [np.load(path) for path in sorted(job.input("sets").glob("set*.npz"))]
    return [Cases(str(file["name"]), file["inputs"], file["targets"]) for file in saved]


def load_start(job: Job) -> Floats | None:
    path = job.input("sets") / START
    return np.load(path) if path.exists() else None
