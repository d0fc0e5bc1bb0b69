"""Cluster the featured network's hidden activations."""

from model.lab.clustering import Comparison
from model.lab.marks import Recording
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns
from workflow.jobs.records import load
from workflow.store import write_json


def run(job: Job, task: Json, clustering: Json) -> None:
    comparison = Comparison(load_patterns(job, task), **clustering)
    recording = load(Recording, job.input("recording"))
    write_json(job.outputs["tree"], comparison.of_one(recording.train_hidden))
