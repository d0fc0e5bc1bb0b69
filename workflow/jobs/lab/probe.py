"""Test one block of seeds on the training, novel and other inputs, and probe the hidden units."""

import numpy as np

from model.engine.streams import start_weights
from model.engine.training import activations
from model.lab.probing import mark
from model.lab.schedule import Learning
from model.records import Trained
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns, seeds_in_words
from workflow.jobs.records import load, save

UNTRAINED_PROBED = 100  # Seeds up to this are a control for the clustering.


def run(job: Job, task: Json, learning: Json, tolerance: float) -> None:
    job.name = f"Testing {job.wildcards['network']}, {seeds_in_words(job)}"
    network, patterns = read_cf(job.input("cf")), load_patterns(job, task)
    trained = load(Trained, job.input("trained"))
    options = Learning(**learning).options(len(patterns.train))
    marks = mark(network, trained, patterns, options, tolerance, job.threads, job.progress)
    save(job.outputs["marks"], marks)
    start = start_weights(network, trained.seeds[trained.seeds <= UNTRAINED_PROBED])
    np.savez(
        job.outputs["hidden"],
        trained=activations(network, trained.weights, patterns.train, network.selected),
        untrained=activations(network, start, patterns.train, network.selected),
    )
