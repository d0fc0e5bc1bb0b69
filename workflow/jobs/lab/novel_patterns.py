"""Draw the novel patterns, or take those of the user's that were not trained on."""

import numpy as np

from patterns.arrays import Json
from patterns.bits import among, distinct, from_numbers, to_strings
from patterns.errors import InputError
from patterns.novel import novel_set
from patterns.task import Task
from workflow.job import Job
from workflow.jobs.lab.files import load_bits, save_patterns
from workflow.store import write_json


def run(job: Job, task: Json, source: Json) -> None:
    own, train = Task(**task), load_bits(job.input("train"))
    if "numbers" in source:
        patterns = distinct(from_numbers(np.array(source["numbers"]), own.length))
    else:
        patterns = novel_set(own, **source, seen=train)
    trained_on = among(patterns, train)
    if trained_on.all():
        raise InputError("patterns.novel_file: every pattern in it is also in the training set.")
    if repeats := to_strings(patterns[trained_on]):
        listed = ", ".join(repeats[:5]) + ", ..." * (len(repeats) > 5)
        job.say(f"Also in the training set, so not counted as novel: {listed}")
    save_patterns(job, patterns[~trained_on], own, "novshift")
    write_json(job.outputs["trained_on"], repeats)
