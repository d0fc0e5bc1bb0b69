"""Read the names of a project's patterns, inputs and outputs, and its classes."""

from model.project.words import read_words
from patterns.arrays import Json
from workflow.job import Job
from workflow.store import write_json


def run(job: Job, sources: Json) -> None:
    write_json(job.outputs["words"], read_words(**sources))
