"""Run the featured network again, and describe it."""

from model.lab.marks import Marks
from model.lab.portrait import portrait, record
from model.lab.schedule import Learning
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns
from workflow.jobs.records import joined, save
from workflow.store import write_json


def run(job: Job, task: Json, learning: Json, tolerance: float, seed: int | None) -> None:
    job.name = f"Running the featured {job.wildcards['network']} again"
    network, patterns = read_cf(job.input("cf")), load_patterns(job, task)
    marks = joined(Marks, job.inputs["marks"])
    options = Learning(**learning).options(len(patterns.train))
    recording = record(
        network, seed or int(marks.seeds[marks.featured]), patterns, options, job.progress
    )
    save(job.outputs["recording"], recording)
    write_json(job.outputs["portrait"], portrait(network, recording.weights, patterns, tolerance))
