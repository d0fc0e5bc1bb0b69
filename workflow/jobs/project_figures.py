"""Draw a project's figures."""

from report.project_figures import project_figures
from workflow.figure_files import save_figures
from workflow.job import PUBLISH, Context
from workflow.store import read_json


def run(job: Context) -> None:
    save_figures(job, project_figures(read_json(job.need("summary") / PUBLISH / "summary.json")))
