"""Gather what a project's report states."""

import numpy as np

from model.experiments import experiment
from model.project.findings import findings
from model.project.marks import ProjectMarks, ProjectRecording
from model.project.naming import Naming
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.project.files import load_cells, load_project
from workflow.jobs.records import load
from workflow.store import read_json, write_json


def run(job: Job, cells: list[Json], settings: Json, versions: Json) -> None:
    project, marks = load_project(job, cells[0]), load_cells(job, len(cells))
    naming = Naming(project, read_json(job.input("words")))
    recording = load(ProjectRecording, job.input("recording"))
    summary = findings(naming, marks[0], recording, **settings["clustering"]) | {
        "experiment": experiment(cells, list(map(_measures, marks))) if cells[1:] else None,
        "settings": settings | cells[0] | {"order": project.options.order},
        "versions": versions,
    }
    write_json(job.outputs["summary"], summary)


def _measures(marks: ProjectMarks) -> dict[str, np.ndarray]:
    """The test is the first exam after the training set that has targets."""
    exams = np.flatnonzero(marks.asked[0])[:2]
    shares = (marks.right[:, exam] / marks.asked[:, exam] for exam in exams)
    return {"learned": marks.learned} | dict(zip(("training", "test"), shares, strict=False))
