"""Compile a document's templates, which takes far longer than filling them in."""

from report.rendering import compile_templates
from workflow.job import Job


def run(job: Job) -> None:
    job.outputs["compiled"].mkdir()
    compile_templates(job.wildcards["document"], job.outputs["compiled"])
