"""The files that pass between a project's rules."""

import numpy as np

from model.project.files import Cases
from model.project.marks import ProjectMarks
from model.project.project import Project
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.project.read import START
from workflow.jobs.records import joined, load


def load_project(job: Job, training: Json) -> Project:
    folder = job.input("sets")
    sets = [load(Cases, path) for path in sorted(folder.glob("set*.npz"))]
    start = np.load(folder / START) if (folder / START).exists() else None
    return Project(read_cf(job.input("cf")), sets, start, **training)


def load_cells(job: Job, cells: int) -> list[ProjectMarks]:
    """The marks come a combination of settings at a time, each in the same blocks of seeds."""
    paths = job.inputs["marks"]
    size = len(paths) // cells
    return [joined(ProjectMarks, paths[at : at + size]) for at in range(0, len(paths), size)]
