"""Gather the cells of one network's experiment."""

from itertools import groupby

from model.experiments import experiment
from model.lab.marks import Cell, Marks
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.records import joined
from workflow.store import folder_of, write_json


def run(job: Job, cells: list[Json]) -> None:
    """The first cell is the lab's own run. The others come in order, each in one or more blocks."""
    marks = joined(Marks, job.inputs["marks"])
    by_cell = groupby(job.inputs["cells"], lambda path: folder_of(path).name.split("-")[1])
    others = [joined(Cell, blocks) for _, blocks in by_cell]
    first = Cell(marks.learned, marks.perfect, marks.accuracy)
    found = experiment(cells, [cell._asdict() for cell in (first, *others)])
    write_json(job.outputs["experiment"], {job.wildcards["network"]: found})
