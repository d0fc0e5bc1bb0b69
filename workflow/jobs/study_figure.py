"""Draw one study's figures."""

from functools import partial
from types import ModuleType

from workflow.figure_files import save_figures
from workflow.job import Context
from workflow.store import read_json


def run(job: Context, drawings: ModuleType) -> None:
    (findings,) = read_json(job.need("study") / "findings.json").values()
    save_figures(job, {f"study_{f.__name__}": partial(f, findings) for f in drawings.FIGURES})
