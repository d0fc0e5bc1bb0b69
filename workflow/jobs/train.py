"""Train one block of seeds."""

import numpy as np

from model.lab.schedule import lab_recipe, sweeps_per_point
from model.training import WIDE, train
from patterns.arrays import Json
from workflow.job import Context
from workflow.lab_files import load_network, load_patterns, load_targets


def run(job: Context, first: int, count: int, learning: Json) -> None:
    patterns, seeds = load_patterns(job.need("patterns")), np.arange(first, first + count)
    trained = train(
        load_network(job.need("network")),
        patterns,
        load_targets(job.need("patterns")),
        seeds,
        lab_recipe(len(patterns), **learning),
        log_every=sweeps_per_point(len(patterns), learning["epochs"]),
        threads=job.threads,
        width=WIDE,  # Even for one seed: a second kernel takes longer to compile than it saves.
        progress=job.progress,
    )
    np.savez(job.out / "trained.npz", seeds=seeds, **trained._asdict())
