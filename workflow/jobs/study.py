"""Run one study."""

from types import ModuleType

from model.studies.effort import Effort
from workflow.job import Context
from workflow.store import write_json


def run(job: Context, study: ModuleType, **settings: int) -> None:
    findings = study.run(Effort(job.threads, job.progress), **settings)
    write_json(job.out / "findings.json", {study.__name__.rpartition(".")[2]: findings})
