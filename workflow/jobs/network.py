"""Write a network's .cf file. Training reads that file and nothing else about its shape."""

from model.architectures import layered, sliding_fields, with_fields
from model.cf_writing import format_cf
from workflow.job import Context


def run(
    job: Context, name: str, length: int, weight_limit: float, hidden: int = 0, width: int = 0
) -> None:
    if name == "shift":
        network = layered([length, hidden, 1], weight_limit)
    else:
        network = with_fields(length, sliding_fields(length, width), weight_limit)
    job.publish(f"tlearn/{name}.cf", format_cf(network))
