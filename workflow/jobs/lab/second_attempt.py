"""If most seeds of the shared network miss the rule, try again."""

from model.lab.marks import Marks
from model.lab.verdicts import finds_the_rule
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import format_wts
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns
from workflow.jobs.records import joined
from workflow.store import write_json


def run(job: Job, task: Json, tolerance: float, allowed: bool) -> None:
    job.outputs["tlearn"].mkdir()
    if not allowed or finds_the_rule(joined(Marks, job.inputs["marks"]).perfect.mean()):
        write_json(job.outputs["attempt"], None)
        return
    from model.lab.kept import describe_attempt  # LLVM is slow to import.
    from model.lab.second_attempt import OPTIONS, try_again

    job.announce("Giving shift2 a second attempt")
    network, patterns = read_cf(job.input("cf")), load_patterns(job, task)
    attempt = try_again(network, patterns, tolerance, job.threads, job.progress)
    write_json(job.outputs["attempt"], describe_attempt(network, attempt, patterns, tolerance))
    job.write("tlearn", format_wts(network, attempt.weights, OPTIONS.sweeps), "shift2.kept.wts")
