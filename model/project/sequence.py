"""A recurrent network's error along its sequence, and what its memory is worth."""

from typing import TypedDict

import numpy as np

from model.engine.training import activations
from model.estimates import rounded
from model.project.judging import mean_targets, row_ids, squared_errors
from model.project.scores import PartScore, Score, Scorer
from patterns.arrays import Floats

STEPS_DRAWN, MOST_ITEMS = 40, 12
MEMORY_MATTERS = 0.25  # the share of its gain over a constant answer that forgetting must cost


class Sequence(TypedDict):
    heard: list[str]  # for each of the first steps
    wanted: list[str]
    classes: list[str]
    errors: list[float | None]
    best_errors: list[float] | None
    items: list[PartScore]  # by target, from the highest error down; empty if they are many
    with_memory: Score
    without_memory: Score
    memory_matters: bool


def describe_sequence(scorer: Scorer, weights: Floats) -> Sequence:
    """`scorer` is the training set's."""
    project, naming, cases, asked = scorer.project, scorer.naming, scorer.cases, scorer.asked
    network, first = project.network, slice(STEPS_DRAWN)
    always = np.ones(len(asked), bool)
    forgetful = activations(network, weights[None], cases.inputs, network.outputs, resets=always)

    def score(outputs: Floats) -> Score:
        return Score(
            share=float(project.judge.right(outputs, cases.targets)[asked].mean()),
            error=float(np.sqrt(squared_errors(outputs, cases.targets)[asked].mean())),
        )

    def errors(outputs: Floats) -> list[float]:
        return list(rounded(np.sqrt(squared_errors(outputs[first], cases.targets[first]))))

    items = []
    _, firsts, kinds = np.unique(row_ids(cases.targets), return_index=True, return_inverse=True)
    if 1 < len(firsts) <= MOST_ITEMS:
        names = np.array([naming.target(cases.targets[k]) for k in firsts])
        items = sorted(scorer.by_class(names[kinds]), key=lambda item: -item["own"]["error"])
    intact, cut = score(scorer.outputs), score(forgetful[0])
    constant = score(np.broadcast_to(mean_targets(cases.targets), cases.targets.shape))
    gained, lost = (other["error"] ** 2 - intact["error"] ** 2 for other in (constant, cut))
    return Sequence(
        heard=naming.labels(0)[first],
        wanted=[naming.target(row) for row in cases.targets[first]],
        classes=naming.classes(0)[first],
        errors=[
            e if own else None for e, own in zip(errors(scorer.outputs), cases.marked, strict=False)
        ],
        best_errors=errors(project.ceiling.guesses[0].average) if project.ceiling else None,
        items=items,
        with_memory=intact,
        without_memory=cut,
        memory_matters=lost > MEMORY_MATTERS * gained > 0,
    )
