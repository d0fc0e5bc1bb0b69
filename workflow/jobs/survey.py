"""Train shift2 on one block of other drawn training sets."""

import numpy as np

from model.lab.schedule import lab_recipe, sweeps_per_point
from model.many_sets import Batch, train_on_sets
from patterns.arrays import Json
from patterns.task import Task
from workflow.job import Context
from workflow.lab_files import load_network


def run(
    job: Context,
    task: Json,
    counts: Json,
    first: int,
    count: int,
    seeds: int,
    learning: Json,
    tolerance: float,
) -> None:
    batch = Batch(Task(**task), range(first, first + count), **counts, same_seeds=True)
    size = sum(counts.values())
    runs = train_on_sets(
        load_network(job.need("network")),
        batch,
        seeds,
        lab_recipe(size, **learning),
        tolerance=tolerance,
        log_every=sweeps_per_point(size, learning["epochs"]),
        threads=job.threads,
        progress=job.progress,
    )
    columns = {"pattern_seeds": np.array(batch.pattern_seeds), **runs._asdict()}
    np.savez(job.out / "survey.npz", allow_pickle=False, **columns)
