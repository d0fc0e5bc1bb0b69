"""Read and check a tlearn project's files before anything is trained."""

from pathlib import Path

import numpy as np

from model.cf_reading import read_cf
from model.cf_writing import format_cf
from model.project.files import read_cases
from model.project.runs import marked
from model.tlearn_results import read_wts
from patterns.errors import InputError
from patterns.text import teacher_of
from workflow.job import Context


def run(job: Context, core: list[str], tests: list[str], start: list[str]) -> None:
    cf, data, teach = map(Path, core)
    network = read_cf(cf)
    sets = [read_cases(network, data, teach)]
    if not marked(sets[0]).any():
        raise InputError(f"{teach}: every target is *, so there is nothing to learn.")
    sets += [read_cases(network, test, teacher_of(test)) for test in map(Path, tests)]
    (job.out / "network.cf").write_text(format_cf(network))
    for number, cases in enumerate(sets):
        np.savez(job.out / f"set{number:02}.npz", allow_pickle=False, **cases._asdict())
    for path in start:
        np.save(job.out / "start.npy", read_wts(Path(path), network))
