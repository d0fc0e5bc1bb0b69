"""Draw a share of the lab report's figures."""

from report.lab_figures.catalogue import lab_figures
from workflow.figure_files import save_figures
from workflow.job import PUBLISH, Context
from workflow.store import read_json


def run(job: Context, part: int, parts: int) -> None:
    summary = read_json(job.need("summary") / PUBLISH / "summary.json")
    save_figures(job, dict(list(lab_figures(summary).items())[part::parts]))
