"""Cluster the hidden activations of one block of seeds."""

import numpy as np

from model.lab.clustering import Comparison
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns, seeds_in_words
from workflow.jobs.records import save


def run(job: Job, task: Json, clustering: Json) -> None:
    job.name = f"Clustering {seeds_in_words(job)}"
    comparison = Comparison(load_patterns(job, task), **clustering)
    hidden = np.load(job.input("hidden"))
    save(job.outputs["trained"], comparison.over_seeds(hidden["trained"], job.progress))
    save(job.outputs["untrained"], comparison.over_seeds(hidden["untrained"]))
