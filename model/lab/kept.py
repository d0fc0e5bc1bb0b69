"""The second attempt, tested: the network kept, the other runs, and simpler things to try."""

from dataclasses import replace

import numpy as np

from model.book import BOOK
from model.engine.widths import WIDE
from model.estimates import Rate, rate, rounded
from model.evaluation import all_right, outputs_of
from model.lab.coding import PLAIN, SIGNED, SWAPPED, Coding
from model.lab.diagnosis import GENTLER
from model.lab.fields import unpack
from model.lab.marks import NUDGE
from model.lab.patterns import LabPatterns
from model.lab.portrait import portrait
from model.lab.second_attempt import FIELD_LIMIT, OPTIONS, Attempt, what_changed
from model.lab.solution import explain
from model.lab.variants import nudged
from model.network import Network
from patterns.arrays import Json


def describe_attempt(
    network: Network, attempt: Attempt, patterns: LabPatterns, tolerance: float
) -> Json:
    kept, exam = portrait(network, attempt.weights, patterns, tolerance), patterns.exam
    shared = unpack(network, attempt.weights)
    as_trained = shared.field / (SIGNED.one - SIGNED.zero)
    (outputs,) = outputs_of(network, attempt.weights[None], exam.inputs)
    return {
        "weights": shared.as_json(),
        "field_as_trained": rounded(as_trained),
        "all_at_limit": np.allclose(np.abs(as_trained), FIELD_LIMIT, atol=0.05),
        "seed": attempt.kept + 1,
        "changes": what_changed(patterns.task.width),
        "runs_learned": rate(attempt.learned),
        "runs_perfect": rate(all_right(network, attempt.runs, exam)),
        "all_inputs_perfect": kept["all_inputs_perfect"],
        "kept": kept,
        "solution": explain(
            shared, patterns.task, exam.inputs, outputs, kept["all_inputs_perfect"]
        ),
        "simpler": _simpler_changes(network, patterns),
    }


def _simpler_changes(network: Network, patterns: LabPatterns) -> Json:
    """One change at a time from the book's settings. They are reported, and none is kept."""
    seeds, data = np.arange(1, WIDE + 1), (patterns.train, patterns.targets)

    def found_the_rule(
        coding: Coding = PLAIN,
        sign: int = 0,
        learning_rate: float = BOOK.shift2.learning_rate,
        weight_limit: float = BOOK.shift2.weight_limit or 0,
    ) -> Rate:
        start = nudged(replace(network, weight_limit=weight_limit), seeds, sign)
        options = replace(OPTIONS, learning_rate=learning_rate)
        trained = coding.train(network, *data, seeds, options, start=start)
        return rate(all_right(network, trained.weights, patterns.exam))

    return GENTLER | {
        "nudge": NUDGE,
        "as_in_book": found_the_rule(),
        "gentler": found_the_rule(PLAIN, 0, GENTLER["learning_rate"], GENTLER["weight_limit"]),
        "swapped": found_the_rule(SWAPPED),
        "positive": found_the_rule(sign=1),
    }
