"""Run a project's featured network again."""

from model.project.runs import record
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.project.files import load_cells, load_project
from workflow.jobs.records import save


def run(job: Job, training: Json, featured: Json) -> None:
    job.name = f"Running the featured {job.wildcards['project']} again"
    project, (marks,) = load_project(job, training), load_cells(job, 1)
    seed = featured["featured_seed"] or int(marks.seeds[marks.featured])
    save(job.outputs["recording"], record(project, seed, featured["save_every"], job.progress))
