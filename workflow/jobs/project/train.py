"""Train and test one block of a project's seeds."""

import numpy as np

from model.project.runs import Project, run_block
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.project.files import load_sets, load_start
from workflow.jobs.records import save


def run(job: Job, block: list[int], training: Json) -> None:
    first, last = block
    job.announce(f"Training {job.wildcards['project']}, seeds {first:,} to {last:,}")
    project = Project(read_cf(job.input("cf")), load_sets(job), load_start(job), **training)
    marks = run_block(project, np.arange(first, last + 1), job.threads, job.progress)
    save(job.outputs["marks"], marks)
