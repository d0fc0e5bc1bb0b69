"""Train one block of seeds."""

import numpy as np

from model.engine.training import train
from model.engine.widths import WIDE
from model.lab.schedule import lab_options, sweeps_per_point
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns, seeds_in_words
from workflow.jobs.records import save


def run(job: Job, task: Json, block: list[int], learning: Json) -> None:
    job.announce(f"Training {job.wildcards['network']}, {seeds_in_words(job)}")
    patterns = load_patterns(job, task)
    trained = train(
        read_cf(job.input("cf")),
        patterns.train,
        patterns.targets,
        np.arange(block[0], block[1] + 1),
        lab_options(len(patterns.train), **learning),
        log_every=sweeps_per_point(len(patterns.train), learning["epochs"]),
        threads=job.threads,
        width=WIDE,  # Even for one seed: a second kernel takes longer to compile than it saves.
        progress=job.progress,
    )
    save(job.outputs["trained"], trained)
