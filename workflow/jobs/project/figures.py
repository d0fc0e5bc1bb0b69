"""Draw a project's figures."""

from report.project.figures import project_figures
from workflow.job import Job
from workflow.jobs.figure_files import save_figures
from workflow.store import read_json


def run(job: Job) -> None:
    save_figures(job, project_figures(read_json(job.input("summary"))))
