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
from workflow.jobs.project.files import START
from workflow.jobs.records import save


def run(job: Job, files: Json) -> None:
    network = read_cf(Path(files["cf"]))
    sets = [read_cases(network, Path(data), teach and Path(teach)) for data, teach in files["sets"]]
    if not sets[0].marked.any():
        raise InputError(f"{files['sets'][0][1]}: every target is *, so there is nothing to learn.")
    job.write("cf", format_cf(network))
    job.outputs["sets"].mkdir()
    for number, cases in enumerate(sets):
        save(job.outputs["sets"] / f"set{number:02}.npz", cases)
    if files["start"]:
        np.save(job.outputs["sets"] / START, read_wts(Path(files["start"]), network))
