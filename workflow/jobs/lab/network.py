"""Write a network's .cf file."""

from model.lab.networks import lab_network
from model.tlearn.cf_writing import format_cf
from patterns.arrays import Json
from workflow.job import Job


def run(job: Job, shape: Json) -> None:
    job.write("cf", format_cf(lab_network(**shape)))
