"""Find out why runs failed, and try other settings."""

from model.lab.diagnosis import Doctor
from model.lab.marks import Marks
from model.lab.schedule import Learning
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns
from workflow.jobs.records import joined
from workflow.store import write_json


def run(job: Job, task: Json, learning: Json, tolerance: float) -> None:
    name = job.wildcards["network"]
    job.name = f"Training {name} further where it failed"
    network, patterns = read_cf(job.input("cf")), load_patterns(job, task)
    doctor = Doctor(name, network, patterns, Learning(**learning), tolerance, job.progress)
    write_json(job.outputs["diagnosis"], doctor.diagnose(joined(Marks, job.inputs["marks"])))
