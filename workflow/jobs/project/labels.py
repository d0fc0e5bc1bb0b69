"""Read the names of a project's patterns."""

from pathlib import Path

from model.project.files import read_labels
from workflow.job import Job
from workflow.jobs.project.files import load_sets
from workflow.store import write_json


def run(job: Job, files: list[str | None]) -> None:
    labels = [
        read_labels(Path(file) if file else None, cases)
        for file, cases in zip(files, load_sets(job), strict=True)
    ]
    write_json(job.outputs["labels"], labels)
