"""The network that the second attempt kept, tested like the featured one."""

import numpy as np

from model.estimates import rate
from model.evaluation import outputs_of
from model.lab.fields import unpack
from model.lab.patterns import LabPatterns
from model.lab.portrait import portrait
from model.lab.second_attempt import Attempt, what_changed
from model.lab.solution import explain
from model.network import Network
from patterns.arrays import Json


def describe_kept(
    network: Network, attempt: Attempt, patterns: LabPatterns, tolerance: float
) -> Json:
    kept, inputs = portrait(network, attempt.weights, patterns, tolerance), patterns.exam.inputs
    shared, outputs = (
        unpack(network, attempt.weights),
        outputs_of(network, attempt.weights[None], inputs),
    )
    return {
        "weights": shared.as_json(),
        "seed": attempt.seed,
        "changes": what_changed(patterns.task.width),
        "runs_learned": rate(np.asarray(attempt.learned)),
        "all_inputs_perfect": kept["all_inputs_perfect"],
        "kept": kept | {"learned": not kept["train_outside_tolerance"]},
        "solution": explain(shared, patterns.task, inputs, outputs[0], kept["all_inputs_perfect"]),
    }
