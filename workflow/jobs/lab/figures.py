"""Draw a share of the lab report's figures."""

from report.lab.figures import lab_figures
from workflow.job import Job
from workflow.jobs.figure_files import save_figures
from workflow.store import read_json


def run(job: Job, part: str) -> None:
    number, parts = map(int, part.split("of"))
    if number == 1:
        job.announce("Drawing the figures")
    figures = lab_figures(read_json(job.input("summary")))
    save_figures(job, dict(list(figures.items())[number - 1 :: parts]))
