"""Test one block of seeds on the training, novel and other inputs, and probe the hidden units."""

import numpy as np

from model.lab.probing import Exam, mark, portrait
from model.lab.schedule import lab_recipe
from model.streams import start_weights
from model.training import Trained, activations
from patterns.arrays import Json
from patterns.task import Task
from workflow.job import Context
from workflow.lab_files import load_network, load_patterns
from workflow.store import write_json

UNTRAINED_PROBED = 100  # Seeds up to this are a control for the clustering.


def run(job: Context, task: Json, learning: Json, tolerance: float, keep_hidden: bool) -> None:
    network, train = load_network(job.need("network")), load_patterns(job.need("patterns"))
    exam = Exam(Task(**task), train, load_patterns(job.need("novel")), tolerance)
    saved = np.load(job.need("train") / "trained.npz")
    trained, recipe = Trained(*map(saved.get, Trained._fields)), lab_recipe(len(train), **learning)
    marks = mark(network, trained, saved["seeds"], recipe, exam, job.threads, job.progress)
    candidate, outputs = portrait(network, marks, recipe, exam)
    np.savez(job.out / "marks.npz", allow_pickle=False, **marks)
    np.savez(job.out / "candidate.npz", inputs=exam.inputs, outputs=outputs)
    write_json(job.out / "candidate.json", candidate)
    write_json(job.out / "exam.json", exam.facts())
    if keep_hidden:
        hidden = activations(network, trained.weights, train, network.selected)
        start = start_weights(network, marks["seeds"][marks["seeds"] <= UNTRAINED_PROBED])
        untrained = activations(network, start, train, network.selected)
        np.savez(job.out / "hidden.npz", hidden=hidden, untrained=untrained)
