"""The lab on one student's patterns, and how far another correct run may differ from it."""

from typing import NamedTuple, TypedDict

from model.engine.training import activations
from model.estimates import Rate, most, rate, rounded
from model.evaluation import number_right, outputs_of
from model.lab.clustering import Comparison
from model.lab.fields import unpack
from model.lab.outcomes import Entrant
from model.lab.overview import Origin
from model.lab.patterns import LabPatterns
from model.lab.second_attempt import try_again
from model.lab.setup import Setup
from model.lab.summary import LabSummary, strategy_of, summarise
from model.lab.training import run
from model.lab.verdicts import finds_the_rule
from model.records import Runs
from patterns.arrays import Floats

SEEDS_CLUSTERED = 128  # Clustering takes longer than training, and the key gives only a share.


class Span(TypedDict):
    low: float
    high: float


class Spread(TypedDict):
    """The lowest and highest values, over the runs that a student would report."""

    runs: int
    learned: bool  # These are the runs that learned. If most do not, they are all the runs.
    error: Span
    train_present: Span
    train_absent: Span
    novel: list[Span]  # of the patterns that the report has room for
    novel_right: Span


class WeightSpread(TypedDict):
    alike: Rate  # the runs whose connections have the featured network's signs
    field: list[Span]
    hidden_bias: Span
    hidden_to_output: Span
    output_bias: Span


class Key(NamedTuple):
    lab: LabSummary
    spread: dict[str, Spread]  # by network
    weights: WeightSpread


def work_through(
    patterns: LabPatterns,
    is_screened: bool,
    setups: tuple[Setup, Setup],
    seeds: int,
    comparison: Comparison,
) -> Key:
    shift, shift2 = (Entrant(setup, run(setup, patterns, seeds).at(0), None) for setup in setups)
    network, weights = shift.setup.network, shift.runs.weights[:SEEDS_CLUSTERED]
    clusters = comparison.over_seeds(
        activations(network, weights, patterns.train, network.selected)
    )
    attempt = None
    if not finds_the_rule(shift2.runs.perfect.mean()):
        attempt = try_again(shift2.setup.network, patterns, shift2.setup.tolerance)
    origin: Origin = "screened" if is_screened else "drawn"
    strategy = strategy_of(shift, patterns, comparison, clusters)
    lab = summarise(patterns, origin, shift, shift2, strategy, attempt, None, {})
    shown = [tally["number"] for tally in lab["shift"]["novel"]]
    spread = {entrant.setup.name: _spread(entrant, patterns, shown) for entrant in (shift, shift2)}
    return Key(lab, spread, _weight_spread(shift2))


def _reported(runs: Runs) -> Runs:
    """The book says to try another seed if a network does not learn."""
    return runs.at(runs.learned) if most(runs.learned) else runs


def _spread(entrant: Entrant, patterns: LabPatterns, shown: list[int]) -> Spread:
    reported = _reported(entrant.runs)
    network, weights = entrant.setup.network, reported.weights
    trained = outputs_of(network, weights, patterns.train)  # [run, pattern]
    return {
        "runs": len(weights),
        "learned": most(entrant.runs.learned),
        "error": _span(reported.error),
        "train_present": _span(trained[:, patterns.taught]),
        "train_absent": _span(trained[:, ~patterns.taught]),
        "novel": [_span(one) for one in outputs_of(network, weights, patterns.novel[shown]).T],
        "novel_right": _span(number_right(network, weights, patterns.novel_exam) * 1.0),
    }


def _weight_spread(shift2: Entrant) -> WeightSpread:
    network, weights = shift2.setup.network, _reported(shift2.runs).weights
    featured = unpack(network, shift2.weights[None])
    alike = (unpack(network, weights).signs == featured.signs).all(axis=1)
    shared = unpack(network, weights[alike])
    return {
        "alike": rate(alike),
        "field": [_span(values) for values in shared.field.T],
        "hidden_bias": _span(shared.hidden_bias),
        "hidden_to_output": _span(shared.hidden_to_output),
        "output_bias": _span(shared.output_bias),
    }


def _span(values: Floats) -> Span:
    return {"low": float(rounded(values.min())), "high": float(rounded(values.max()))}
