"""How one architecture did over all its seeds."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

import numpy as np

from model.book import BOOK
from model.curves import summarise_curves
from model.description import NetworkDescription, describe_network
from model.engine.training import activations
from model.estimates import Range, Rate, featured, rate, value_range
from model.evaluation import number_right, outputs_of
from model.exam import PRESENT_ABOVE
from model.lab.left_out import LeftOut, at_left_out
from model.lab.patterns import LabPatterns
from model.lab.portrait import Portrait, portrait
from model.lab.remedies import Remedy
from model.lab.setup import Setup
from model.records import Runs
from patterns.arrays import Bits, Floats

NOVEL_SHOWN = 8  # of each class
NOTICEABLY_LESS = 0.01  # in a share of inputs


class Entrant(NamedTuple):
    """One architecture, trained from all the lab's seeds."""

    setup: Setup
    runs: Runs
    chosen_seed: int | None  # by the user
    remedy: Remedy | None = None

    @property
    def featured(self) -> int:
        """Its place among the runs."""
        if self.chosen_seed:
            return self.chosen_seed - 1
        return featured(self.runs.learned, self.runs.error)

    @property
    def weights(self) -> Floats:
        """The featured network's."""
        return np.asarray(self.runs.weights[self.featured])

    def hidden(self, inputs: Bits) -> Floats:
        """[input, unit], for the featured network."""
        network = self.setup.network
        return np.asarray(activations(network, self.weights[None], inputs, network.selected)[0])


class NovelTally(TypedDict):
    """One novel pattern, over all seeds."""

    number: int  # its place in the list, from 0
    right: Rate
    outputs: Range | None


class Outcome(TypedDict):
    seeds: int
    learned: int
    novel_perfect: int
    all_inputs_perfect: int
    diverged: int
    rates: dict[str, Rate]  # of the first three of those counts
    held_out_accuracy: float
    below_baseline: bool
    left_out: LeftOut | None
    novel: list[NovelTally]  # the patterns that the report has room for
    hesitant: NovelTally | None  # the featured network is right there, but short of the book's mark
    featured_seed: int
    featured: Portrait
    remedy: Remedy | None
    hidden_units: int
    free_parameters: int
    sweeps: int
    curves: Mapping[str, Any]
    network: NetworkDescription


def outcome(entrant: Entrant, patterns: LabPatterns) -> Outcome:
    runs, index = entrant.runs, entrant.featured
    network, epochs = entrant.setup.network, entrant.setup.epochs
    novel_right = number_right(network, runs.weights, patterns.novel_exam)
    rates = {
        "learned": rate(runs.learned),
        "novel_perfect": rate(novel_right == len(patterns.novel)),
        "all_inputs_perfect": rate(runs.perfect),
    }
    shown, novel = portrait(network, runs, index, patterns), _by_novel_pattern(entrant, patterns)
    accuracy = float(runs.accuracy.mean())
    position = patterns.never_at
    return {
        "seeds": len(runs.seeds),
        "learned": rates["learned"]["count"],
        "novel_perfect": rates["novel_perfect"]["count"],
        "all_inputs_perfect": rates["all_inputs_perfect"]["count"],
        "diverged": int(runs.diverged.sum()),
        "rates": rates,
        "held_out_accuracy": accuracy,
        "below_baseline": accuracy < patterns.baseline - NOTICEABLY_LESS,
        "left_out": at_left_out(network, runs.weights, patterns, position) if position else None,
        "novel": novel,
        "hesitant": _hesitant(shown, novel),
        "featured_seed": shown["seed"],
        "featured": shown,
        "remedy": entrant.remedy,
        "hidden_units": entrant.setup.hidden_units,
        "free_parameters": network.free_parameters,
        "sweeps": epochs * len(patterns.train),
        "curves": summarise_curves(
            runs.curves, index, epochs, entrant.setup.curve_interval(len(runs.seeds))
        ),
        "network": describe_network(network, entrant.weights.astype(float)),
    }


def _by_novel_pattern(entrant: Entrant, patterns: LabPatterns) -> list[NovelTally]:
    inputs, present = patterns.novel_exam
    of_each_class = [np.flatnonzero(members)[:NOVEL_SHOWN] for members in (present, ~present)]
    numbers = np.sort(np.concatenate(of_each_class))
    outputs = outputs_of(entrant.setup.network, entrant.runs.weights, inputs[numbers])
    return [
        {
            "number": number,
            "right": rate((column > PRESENT_ABOVE) == present[number]),
            "outputs": value_range(column),
        }
        for number, column in zip(numbers.tolist(), outputs.T, strict=True)
    ]


def _hesitant(shown: Portrait, tallies: list[NovelTally]) -> NovelTally | None:
    outputs = {
        response["output"]: tally
        for tally in tallies
        if (response := shown["novel"][tally["number"]])["present"] and response["right"]
    }
    return outputs[min(outputs)] if min(outputs, default=1) < BOOK.lowest_output else None
