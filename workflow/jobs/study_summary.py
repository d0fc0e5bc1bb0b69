"""Gather the studies' findings in studies.json."""

from patterns.arrays import Json
from workflow.job import Context
from workflow.store import read_json, write_json


def run(job: Context, versions: Json) -> None:
    findings: Json = {}
    for study in job.needs["studies"]:
        findings |= read_json(study / "findings.json")
    write_json(job.published("studies.json"), findings | {"versions": versions})
