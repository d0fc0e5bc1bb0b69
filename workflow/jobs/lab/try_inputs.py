"""Put the user's own inputs through the featured networks."""

import numpy as np

from model.evaluation import outputs_of
from model.exam import PRESENT_ABOVE
from model.lab.fields import Shared, pack
from model.lab.marks import Recording
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from patterns.bits import from_strings, to_strings
from workflow.job import Job
from workflow.jobs.lab.files import load_bits, of_network
from workflow.jobs.records import load
from workflow.store import read_json, write_json


def run(job: Job, target: str, inputs: list[str]) -> None:
    networks = {
        name: (
            read_cf(of_network(job, "cf", name)[0]),
            load(Recording, of_network(job, "recording", name)[0]).weights,
        )
        for name in ("shift", "shift2")
    }
    if attempt := read_json(job.input("attempt")):
        kept = Shared(**{key: np.array(value) for key, value in attempt["weights"].items()})
        networks["kept"] = networks["shift2"][0], pack(networks["shift2"][0], kept)
    train = to_strings(load_bits(job.input("train")))
    rows: list[Json] = [
        {"bits": bits, "present": target in bits, "trained_on": bits in train} for bits in inputs
    ]
    for name, (network, weights) in networks.items():
        (outputs,) = outputs_of(network, weights[None], from_strings(inputs)).tolist()
        for row, output in zip(rows, outputs, strict=True):
            right = (output > PRESENT_ABOVE) == row["present"]
            row[name] = {"output": round(output, 6), "right": right}
    write_json(job.outputs["tried"], rows)
