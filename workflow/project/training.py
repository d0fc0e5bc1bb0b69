"""The jobs that read a project's files and train its seeds."""

import numpy as np

from model.network import Network
from model.project.files import Cases, read_cases
from model.project.marks import ProjectMarks
from model.project.project import Project
from model.project.runs import run_block
from model.project.situations import situations
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import read_wts
from patterns.arrays import Floats
from patterns.errors import InputError
from workflow.build.job import Job
from workflow.project.plan import ProjectPaths, Schedule

SHOWN = ("sweeps", "learning_rate", "momentum", "weight_decay")

Contents = tuple[Network, list[Cases], Floats | None]  # of the files: the last is the start weights


def read(job: Job, paths: ProjectPaths, held_out: int) -> Contents:
    network, key = read_cf(paths.cf), f"projects.{job.wildcards['project']}"
    sets = [read_cases(network, *files) for files in paths.sets]
    different = len(set(situations(sets[:1], network.recurrent)[sets[0].marked].tolist()))
    if not different:
        raise InputError(f"{paths.sets[0].teach}: every target is *, so there is nothing to learn.")
    if held_out >= different:
        cause = "the number of different patterns with a target"
        raise InputError(f"{key}.held_out must be below {different}, {cause}.")
    return network, sets, read_wts(paths.start, network) if paths.start else None


def train(
    job: Job, contents: Contents, schedule: Schedule, featured: bool, by_class: bool
) -> ProjectMarks:
    how = ", ".join(f"{key} {value:g}" for key in SHOWN if (value := getattr(schedule, key)))
    job.announce(f"Training {job.wildcards['project']} ({how}), {job.block_in_words('seed')}")
    project = Project(*contents, **schedule._asdict())
    return run_block(project, np.array(job.block), featured, by_class, job.threads, job.progress)
