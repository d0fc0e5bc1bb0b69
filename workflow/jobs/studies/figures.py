"""Draw one study's figures."""

from functools import partial
from types import ModuleType

from workflow.job import Job
from workflow.jobs.figure_files import save_figures
from workflow.store import read_json


def run(job: Job, drawings: ModuleType) -> None:
    (findings,) = read_json(job.input("findings")).values()
    save_figures(job, {f"study_{f.__name__}": partial(f, findings) for f in drawings.FIGURES})
