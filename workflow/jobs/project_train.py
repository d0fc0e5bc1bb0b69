"""Train and test one block of a project's seeds."""

from typing import Any

import numpy as np

from model.project.runs import run_block
from model.training import Recipe
from workflow.job import Context
from workflow.project_files import load_project


def run(
    job: Context,
    first: int,
    count: int,
    learning_rate: list[float],
    momentum: list[float],
    tolerance: float,
    **rule: Any,
) -> None:
    network, sets, start = load_project(job.need("files"))
    recipe = Recipe(learning_rate=learning_rate[0], momentum=momentum[0], **rule)
    seeds, grid = np.arange(first, first + count), (learning_rate, momentum)
    runs = run_block(
        network, sets, seeds, recipe, grid, start, tolerance, job.threads, job.progress
    )
    np.save(job.out / "candidate.npy", runs.pop("candidate"))
    np.savez(job.out / "marks.npz", allow_pickle=False, **runs)
