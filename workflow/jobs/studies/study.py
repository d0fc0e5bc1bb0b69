"""Run one study."""

from types import ModuleType
from typing import Any

from model.studies.effort import Effort
from workflow.job import Job
from workflow.store import write_json


def run(job: Job, study: ModuleType, settings: dict[str, Any]) -> None:
    name = job.wildcards["study"]
    job.announce(f"Study: {name}")
    findings = study.run(Effort(job.threads, job.progress), **settings)
    write_json(job.outputs["findings"], {name: findings})
