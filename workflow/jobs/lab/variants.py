"""Train the shared network on a block of the survey's sets, with one thing changed at a time."""

from model.lab.schedule import Learning
from model.lab.variants import train_variants
from model.many_sets import DrawnSets
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from patterns.task import Task
from workflow.job import Job
from workflow.jobs.records import save


def run(
    job: Job,
    task: Json,
    block: list[int],
    counts: Json,
    seeds: int,
    learning: Json,
    tolerance: float,
) -> None:
    first, last = block
    job.announce("Testing why shift2 fails" + f", from set {first:,}" * (first > 1))
    variants = train_variants(
        read_cf(job.input("cf")),
        DrawnSets(Task(**task), range(first, last + 1), **counts, same_seeds=True),
        seeds,
        Learning(**learning),
        job.progress,
        tolerance=tolerance,
        threads=job.threads,
    )
    save(job.outputs["variants"], variants)
