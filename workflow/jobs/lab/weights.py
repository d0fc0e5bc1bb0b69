"""Analyse the shared weights."""

from model.lab.marks import Marks, Recording
from model.lab.solution import solution
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from patterns.task import Task
from workflow.job import Job
from workflow.jobs.lab.files import load_bits
from workflow.jobs.records import joined, load
from workflow.store import write_json


def run(job: Job, task: Json) -> None:
    network, marks = read_cf(job.input("cf")), joined(Marks, job.inputs["marks"])
    recording = load(Recording, job.input("recording"))
    train = load_bits(job.input("train"))
    write_json(job.outputs["solution"], solution(network, marks, recording, Task(**task), train))
