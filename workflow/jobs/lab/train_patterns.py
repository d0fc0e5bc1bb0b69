"""Draw the training patterns, or take the user's, and write them as tlearn files."""

import numpy as np

from patterns.arrays import Json
from patterns.bits import from_numbers, to_strings
from patterns.draw import training_set
from patterns.task import Task
from workflow.job import Job
from workflow.jobs.lab.files import save_patterns


def run(job: Job, task: Json, source: Json) -> None:
    own = Task(**task)
    if "numbers" in source:
        patterns = from_numbers(np.array(source["numbers"]), own.length)
    else:
        patterns = training_set(own, **source)
    save_patterns(job, patterns, own, "shift", "shift2")
    job.write("tlearn", "".join(f"{bits}\n" for bits in to_strings(patterns)), "shift.lab")
