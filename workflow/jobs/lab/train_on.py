"""Give the networks that did not learn more epochs."""

import numpy as np

from model.lab.marks import Marks
from model.lab.probing import rescued
from model.lab.schedule import lab_options
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns
from workflow.jobs.records import load


def run(job: Job, task: Json, learning: Json, tolerance: float) -> None:
    job.name = f"Giving {job.wildcards['network']} more epochs where it did not learn"
    network, patterns = read_cf(job.input("cf")), load_patterns(job, task)
    marks, options = load(Marks, job.input("marks")), lab_options(len(patterns.train), **learning)
    found = rescued(network, marks, patterns, options, tolerance, job.threads, job.progress)
    np.save(job.outputs["rescued"], found)
