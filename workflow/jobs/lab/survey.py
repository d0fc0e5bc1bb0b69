"""Train shift2 on one block of other drawn training sets."""

from model.lab.schedule import lab_options, sweeps_per_point
from model.many_sets import DrawnSets, train_on_sets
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
    job.announce("Training shift2 on other sets" + f", from set {block[0]:,}" * (block[0] > 1))
    drawn = DrawnSets(Task(**task), range(block[0], block[1] + 1), **counts, same_seeds=True)
    size = sum(counts.values())
    runs = train_on_sets(
        read_cf(job.input("cf")),
        drawn,
        seeds,
        lab_options(size, **learning),
        tolerance=tolerance,
        log_every=sweeps_per_point(size, learning["epochs"]),
        threads=job.threads,
        progress=job.progress,
    )
    save(job.outputs["runs"], runs)
