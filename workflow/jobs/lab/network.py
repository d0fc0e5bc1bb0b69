"""Write a network's .cf file."""

from model.architectures import layered, sliding_fields, with_fields
from model.tlearn.cf_writing import format_cf
from patterns.arrays import Json
from workflow.job import Job


def run(job: Job, shape: Json) -> None:
    length, weight_limit = shape["length"], shape["weight_limit"]
    if job.wildcards["network"] == "shift":
        network = layered([length, shape["hidden"], 1], weight_limit)
    else:
        network = with_fields(length, sliding_fields(length, shape["width"]), weight_limit)
    job.write("cf", format_cf(network))
