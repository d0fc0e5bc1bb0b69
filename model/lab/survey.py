"""How much the shared network's result depends on the training set."""

import numpy as np

from model.curves import band, failing_curves
from model.estimates import NEARLY_ALL, rate
from model.lab.fields import kinds
from model.network import Network
from model.records import Runs
from patterns.arrays import Json
from patterns.task import Task


def other_sets(runs: Runs, own_seed: int | None) -> Runs:
    """One set too many was trained. Drop the lab's own if it is among them, or else the last."""
    seeds = runs.pattern_seeds
    spare = own_seed if own_seed in seeds.tolist() else seeds[-1]
    return Runs._make(values[seeds != spare] for values in runs)


def summarise_survey(network: Network, runs: Runs, task: Task) -> Json:
    perfect, learned = runs.perfect, runs.learned
    sets, seeds = perfect.shape
    reproducing = perfect.mean(axis=1) >= NEARLY_ALL
    failed = ~perfect
    return {
        "sets": sets,
        "seeds": seeds,
        "reproducing_pattern_seeds": runs.pattern_seeds[reproducing],
        "reproducing": rate(reproducing),
        "hopeless": rate(failed.all(axis=1)),
        "learned": rate(learned),
        "all_inputs_perfect": rate(perfect),
        "held_out_accuracy": runs.accuracy.mean(),
        "sets_by_perfect_seeds": np.bincount(perfect.sum(axis=1), minlength=seeds + 1),
        "failures": {
            "count": failed.sum(),
            "learned": (failed & learned).sum(),
            **kinds(network, runs.weights[failed], perfect[failed], learned[failed], task),
        },
        "failing": failing_curves(runs.curves[~learned], runs.error[~learned]),
        "curves": {"learned": band(runs.curves[learned]), "not": band(runs.curves[~learned])},
    }
