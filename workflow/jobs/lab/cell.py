"""Train and test a block of seeds at one combination of the settings that are lists."""

import numpy as np

from model.engine.training import train
from model.evaluation import count_right, fit
from model.lab.marks import Cell
from model.lab.networks import lab_network
from model.lab.schedule import Learning
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns
from workflow.jobs.records import save


def run(
    job: Job, task: Json, block: list[int], shape: Json, learning: Json, tolerance: float, name: str
) -> None:
    job.announce(f"Experiment: {name}" + f", from seed {block[0]:,}" * (block[0] > 1))
    network, patterns = lab_network(**shape), load_patterns(job, task)
    data, seeds = (patterns.train, patterns.targets), np.arange(block[0], block[1] + 1)
    options = Learning(**learning).options(len(patterns.train))
    trained = train(network, *data, seeds, options, threads=job.threads, progress=job.progress)
    parts = np.vstack([np.ones_like(patterns.unseen), patterns.unseen])
    every, unseen = (count_right(network, trained.weights, patterns.exam, parts) / parts.sum(1)).T
    learned = fit(network, trained, *data, tolerance).learned
    save(job.outputs["cell"], Cell(learned, every == 1, unseen))
