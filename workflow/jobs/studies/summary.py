"""Gather the studies' findings for one document."""

from model.book import BOOK
from patterns.arrays import Json
from workflow.job import Job
from workflow.store import read_json, write_json


def run(job: Job, versions: Json) -> None:
    findings: Json = {}
    for path in job.inputs["findings"]:
        findings |= read_json(path)
    write_json(
        job.outputs["summary"],
        findings | {"studies": list(findings), "book": BOOK.as_json(), "versions": versions},
    )
