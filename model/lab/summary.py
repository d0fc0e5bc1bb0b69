"""Every number and verdict that the lab report states."""

from typing import NamedTuple, TypedDict

import numpy as np

from model.book import BOOK
from model.experiments import Experiment
from model.lab.clustering import Clusters, Comparison, Grouping
from model.lab.fields import SharedWeights, book_weights, unpack
from model.lab.outcomes import Entrant, Outcome, outcome
from model.lab.overview import Origin, PatternFacts, describe_patterns
from model.lab.patterns import LabPatterns
from model.lab.second_attempt import SecondAttempt, describe_attempt
from model.lab.solution import Detector, Explanation, describe_detector, explain, same_kind
from model.lab.survey import SurveyFacts
from model.lab.verdicts import Verdict, verdicts
from model.lab.vote import Vote, compare_with_vote
from model.lab.wiring import Wiring, describe_wiring
from model.records import Runs


class SharedOutcome(Outcome):
    wiring: Wiring
    median_weights: SharedWeights | None  # of the runs that found the rule with the book's wiring
    second_attempt: SecondAttempt | None


class LabSummary(TypedDict):
    answers: dict[str, Verdict]
    patterns: PatternFacts
    shift: Outcome
    shift2: SharedOutcome
    vote: Vote
    clusters: Grouping
    solution: Explanation | None  # with the book's wiring
    book_solution: Detector
    survey: SurveyFacts | None
    experiments: dict[str, Experiment]  # by network


class Strategy(NamedTuple):
    """What the fully connected network goes by."""

    vote: Vote
    grouping: Grouping


def strategy_of(
    shift: Entrant, patterns: LabPatterns, comparison: Comparison, clusters: Clusters
) -> Strategy:
    grouping = comparison.grouping(clusters, shift.hidden(patterns.train))
    return Strategy(compare_with_vote(shift, patterns), grouping)


def summarise(
    patterns: LabPatterns,
    origin: Origin,
    shift: Entrant,
    shift2: Entrant,
    strategy: Strategy,
    second_runs: Runs | None,
    survey: SurveyFacts | None,
    experiments: dict[str, Experiment],
) -> LabSummary:
    first, second = outcome(shift, patterns), outcome(shift2, patterns)
    network, runs, task = shift2.setup.network, shift2.runs, patterns.task
    solution, median, alike = None, None, second["rates"]["all_inputs_perfect"]
    if shift2.setup.is_wired_as_in_book:
        solution = explain(network, shift2.weights, task, patterns.exam)
        alike, perfect = same_kind(network, runs, shift2.featured, task), runs.weights[runs.perfect]
        median = unpack(network, np.median(perfect, axis=0)).listed() if len(perfect) else None
    wiring = describe_wiring(shift2.setup, shift2.weights)
    attempt = describe_attempt(shift2.setup, second_runs, patterns) if second_runs else None
    findings = strategy.grouping["follows"], solution["kind"] if solution else None, alike
    return {
        "answers": verdicts(first["rates"], second["rates"], *findings),
        "patterns": describe_patterns(patterns, origin),
        "shift": first,
        "shift2": {**second, "wiring": wiring, "median_weights": median, "second_attempt": attempt},
        "vote": strategy.vote,
        "clusters": strategy.grouping,
        "solution": solution,
        "book_solution": describe_detector(book_weights(), BOOK.task)[1],
        "survey": survey,
        "experiments": experiments,
    }
