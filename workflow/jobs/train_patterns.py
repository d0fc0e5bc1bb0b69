"""Draw the training patterns, or take the user's, and write them as tlearn files."""

from typing import Any

import numpy as np

from patterns.arrays import Json
from patterns.bits import from_numbers, to_strings
from patterns.draw import training_set
from patterns.task import Task
from workflow.job import Context
from workflow.lab_files import save_patterns


def run(job: Context, task: Json, numbers: list[int] | None = None, **draw: Any) -> None:
    own = Task(**task)
    patterns = from_numbers(np.array(numbers), own.length) if numbers else training_set(own, **draw)
    save_patterns(job, patterns, own, "shift", "shift2")
    job.publish("tlearn/shift.lab", "".join(f"{bits}\n" for bits in to_strings(patterns)))
