"""Train one block of seeds."""

import numpy as np

from model.engine.training import train
from model.lab.schedule import Learning
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns, seeds_in_words
from workflow.jobs.records import save


def run(job: Job, task: Json, block: list[int], learning: Json) -> None:
    job.announce(f"Training {job.wildcards['network']}, {seeds_in_words(job)}")
    patterns, how = load_patterns(job, task), Learning(**learning)
    trained = train(
        read_cf(job.input("cf")),
        patterns.train,
        patterns.targets,
        np.arange(block[0], block[1] + 1),
        how.options(len(patterns.train)),
        log_every=how.sweeps_per_point(len(patterns.train)),
        threads=job.threads,
        progress=job.progress,
    )
    save(job.outputs["trained"], trained)
