"""Read and check a tlearn project's files before anything is trained."""

from pathlib import Path

import numpy as np

from model.project.files import read_cases
from model.tlearn.cf_reading import read_cf
from model.tlearn.cf_writing import format_cf
from model.tlearn.results import read_wts
from patterns.arrays import Json
from patterns.errors import InputError
from workflow.job import Job
from workflow.jobs.records import save

START = "start.npy"
MAX_SAVED_WEIGHTS = 50_000_000  # lines, in all the .wts files


def run(job: Job, files: Json, limits: Json) -> None:
    network, key = read_cf(Path(files["cf"])), limits["key"]
    sets = [read_cases(network, *(path and Path(path) for path in own)) for own in files["sets"]]
    marked = int(sets[0].marked.sum())
    if not marked:
        raise InputError(f"{files['sets'][0][1]}: every target is *, so there is nothing to learn.")
    if limits["held_out"] >= marked:
        raise InputError(f"{key}.held_out must be below {marked}, the patterns with a target.")
    if limits["saves"] * len(network.units) * network.slots > MAX_SAVED_WEIGHTS:
        raise InputError(f"{key}.save_every would write over {MAX_SAVED_WEIGHTS:,} weights.")
    job.write("cf", format_cf(network))
    job.outputs["sets"].mkdir()
    for number, cases in enumerate(sets):
        save(job.outputs["sets"] / f"set{number:02}.npz", cases)
    if files["start"]:
        np.save(job.outputs["sets"] / START, read_wts(Path(files["start"]), network))
