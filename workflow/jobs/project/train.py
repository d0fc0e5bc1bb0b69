"""Train and test one block of a project's seeds, at one combination of its settings."""

import numpy as np

from model.project.runs import run_block
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.project.files import load_project
from workflow.jobs.records import save

SHOWN = ("sweeps", "learning_rate", "momentum", "weight_decay")


def run(job: Job, block: list[int], training: Json, by_class: bool) -> None:
    first, last = block
    how = ", ".join(f"{key} {training[key]:g}" for key in SHOWN if training[key])
    job.announce(f"Training {job.wildcards['project']} ({how}), seeds {first:,} to {last:,}")
    project, seeds = load_project(job, training), np.arange(first, last + 1)
    save(job.outputs["marks"], run_block(project, seeds, by_class, job.threads, job.progress))
