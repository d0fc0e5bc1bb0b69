"""Train one of the networks on a block of other drawn training sets."""

from model.lab.schedule import Learning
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
    name, (first, last) = job.wildcards["network"], block
    job.announce(f"Surveying {name} on other sets" + f", from set {first:,}" * (first > 1))
    drawn = DrawnSets(Task(**task), range(first, last + 1), **counts, same_seeds=True)
    how, size = Learning(**learning), sum(counts.values())
    runs = train_on_sets(
        read_cf(job.input("cf")),
        drawn,
        seeds,
        how.options(size),
        tolerance=tolerance,
        log_every=how.sweeps_per_point(size),
        threads=job.threads,
        progress=job.progress,
    )
    save(job.outputs["runs"], runs)
