"""Run a project's featured network again."""

from model.project.marks import ProjectMarks
from model.project.runs import Project, record
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.project.files import load_sets, load_start
from workflow.jobs.records import joined, save


def run(job: Job, training: Json, seed: int | None) -> None:
    job.name = f"Running the featured {job.wildcards['project']} again"
    project = Project(read_cf(job.input("cf")), load_sets(job), load_start(job), **training)
    marks = joined(ProjectMarks, job.inputs["marks"])
    seed = seed or int(marks.seeds[marks.featured])
    save(job.outputs["recording"], record(project, seed, job.progress))
