"""Analyse the shared weights: the featured solution, and the kinds over all seeds."""

import numpy as np

from model.estimates import featured
from model.lab.fields import kinds, unpack
from model.lab.outcomes import per_seed
from model.lab.solution import explain, near_book
from patterns.arrays import Json
from patterns.task import Task
from workflow.blocks import featured_block, joined
from workflow.job import Context
from workflow.lab_files import load_network
from workflow.store import read_json, write_json


def run(job: Context, task: Json) -> None:
    own, network, blocks = Task(**task), load_network(job.need("network")), job.needs["probe"]
    marks = joined(blocks, "marks.npz")
    sizes = read_json(blocks[0] / "exam.json")["sizes"]
    weights, perfect = marks["weights"], per_seed(marks, sizes)["all_inputs_perfect"]
    index = featured(marks["learned"], marks["error"])
    tested = np.load(blocks[featured_block(blocks)] / "candidate.npz")
    shared = unpack(network, weights[index])
    solution = explain(shared, own, tested["inputs"], tested["outputs"], bool(perfect[index]))
    median = unpack(network, np.median(weights[perfect], axis=0)) if perfect.any() else None
    solution |= {
        "kinds": kinds(network, weights, perfect, marks["learned"], own),
        "median_weights": median and median.as_json(),
        "median_near_book": median and near_book(median, own),
    }
    write_json(job.out / "solution.json", solution)
