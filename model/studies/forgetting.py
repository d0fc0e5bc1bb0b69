"""Catastrophic interference (McCloskey & Cohen 1989): what is left of one list after another?"""

from typing import NamedTuple

import numpy as np

from model.architectures import layered
from model.curves import checkpoints
from model.engine.options import TrainingOptions
from model.engine.training import Learners, Lessons, activations
from model.estimates import difference, mean_interval, rounded
from model.network import Network
from model.studies.effort import Effort
from model.studies.left_then_right import left_then_right
from model.studies.sharpening import sharpened, sharpening_targets
from patterns.arrays import Floats, Ints, Json
from patterns.bits import every_pattern

PAIRS, BITS, HIDDEN, SPARSE_HIDDEN = 8, 10, 50, 200
LEARNING_RATE, MOMENTUM, WEIGHT_LIMIT = 0.05, 0.9, 0.3
NEW_PER_OLD = 4  # in rehearsal
STRENGTHS = (0.03, 0.1, 0.3, 1.0)  # of sharpening
ACTIVE = (100, 40, 10, 3)  # units on in a sparse code
NOISY_BITS = 2
RELEARNING = 40  # epochs, at most
LEARNED_FROM = 0.9  # A remedy is of no use unless both lists can be learned.
FIRST_SEED, FIRST_VALIDATION_SEED, CHECKS = 1001, 100_001, 25
# For each schedule, the lists that make up the second stage of training.
MIXES = {"in_turn": [1], "interleaved": [0, 1], "rehearsal": [0] + [1] * NEW_PER_OLD}


class Lists(NamedTuple):
    """Both are [seed, list, pair, bit]."""

    inputs: Floats  # a cue, which the lists have in common, and then the list's own context
    targets: Floats


class Method(NamedTuple):
    schedule: str = "in_turn"  # a key of MIXES
    sharpening: float = 0
    active: int = 0  # If set, a fixed layer with this many units on replaces the hidden one.


def draw_lists(seeds: Ints) -> Lists:
    inputs, targets, every = [], [], every_pattern(BITS)
    for seed in seeds.tolist():
        generator = np.random.default_rng(seed)
        cues, contexts, responses = (
            generator.choice(every, count, replace=False) for count in (PAIRS, 2, 2 * PAIRS)
        )
        inputs.append([np.hstack([cues, np.tile(own, (PAIRS, 1))]) for own in contexts])
        targets.append(responses.reshape(2, PAIRS, BITS))
    return Lists(np.array(inputs, float), np.array(targets, float))


def noisy(inputs: Floats) -> Floats:
    """[seed, pair, bit], with some bits of each cue changed."""
    lots = np.random.default_rng(0).random((*inputs.shape[:2], BITS)).argsort(axis=2) < NOISY_BITS
    return np.abs(inputs - np.pad(lots, ((0, 0), (0, 0), (0, BITS))))


def sparse_code(inputs: Floats, active: int) -> Floats:
    """Units with fixed random weights, of which only the most excited turn on."""
    weights = np.random.default_rng(0).normal(size=(2 * BITS, SPARSE_HIDDEN))
    ranks = (-(2 * inputs - 1) @ weights).argsort(axis=-1).argsort(axis=-1)
    return np.asarray(ranks < active, float)


def recalled(outputs: Floats, lists: Lists, which: int) -> Floats:
    """[seed]: the share of a list's pairs whose response is the nearest of all to the output."""
    responses = lists.targets.reshape(len(outputs), 1, -1, BITS)
    nearest = ((outputs[:, :, None] - responses) ** 2).sum(axis=3).argmin(axis=2)
    return np.asarray((nearest == which * PAIRS + np.arange(PAIRS)).mean(axis=1))


class Pupils:
    """Networks that learn two lists each, by one method."""

    def __init__(self, method: Method, seeds: Ints, epochs: int) -> None:
        self.method, self.own = method, np.arange(len(seeds))
        self.lists = draw_lists(seeds)
        self.plain = layered([2 * BITS, HIDDEN, BITS], WEIGHT_LIMIT)
        if method.active:
            self.plain = layered([SPARSE_HIDDEN, BITS], WEIGHT_LIMIT)
        network = sharpened(self.plain, method.sharpening) if method.sharpening else self.plain
        mix = MIXES[method.schedule]
        self.epoch = PAIRS * len(mix) / mix.count(1)  # the sweeps that show the second list once
        self.first = 0 if method.schedule == "interleaved" else epochs * PAIRS
        sweeps = self.first + round(epochs * self.epoch) + RELEARNING * PAIRS
        # A unit with many active inputs would otherwise learn that much faster.
        rate = LEARNING_RATE * (min(1, 10 / method.active) if method.active else 1)
        options = TrainingOptions(sweeps, rate, MOMENTUM, "shuffled", "cross_entropy")
        self.learners = Learners(network, seeds, options)
        self.learners.teach(self._lessons([0]), self.first)
        self.second = self._lessons(mix)

    @property
    def network(self) -> Network:
        return self.learners.network

    def teach(self, epochs: int) -> None:
        """Until the second list has had this many."""
        self.learners.teach(self.second, self.first + round(epochs * self.epoch))

    def relearn(self) -> Floats:
        """[seed]: the epochs of the first list that it takes to recall all of it again."""
        lessons, short = self._lessons([0]), []
        for _ in range(RELEARNING):
            short.append(self.recall(0) < 1)
            self.learners.teach(lessons, self.learners.sweeps_done + PAIRS)
        return np.asarray(np.logical_and.accumulate(short).sum(axis=0), float)

    def recall(self, which: int, cues: Floats | None = None) -> Floats:
        inputs = self._coded(self.lists.inputs[:, which] if cues is None else cues)
        weights, outputs = self.learners.weights, self.plain.outputs
        found = activations(self.network, weights, inputs, outputs, set_of=self.own)
        return recalled(found, self.lists, which)

    def overlap(self) -> Floats:
        """[seed]: what the two lists' hidden codes for one cue share, from 0 to 1."""
        codes = self._coded(self.lists.inputs).reshape(len(self.own), 2 * PAIRS, -1)
        if not self.method.active:
            weights, hidden = self.learners.weights, self.plain.selected
            codes = activations(self.network, weights, codes, hidden, set_of=self.own)
        first, second = codes[:, :PAIRS], codes[:, PAIRS:]
        shared, either = (pick(first, second).sum(axis=2) for pick in (np.minimum, np.maximum))
        return np.asarray((shared / either).mean(axis=1))

    def _coded(self, inputs: Floats) -> Floats:
        return sparse_code(inputs, self.method.active) if self.method.active else inputs

    def _lessons(self, lists: list[int]) -> Lessons:
        inputs, targets = (
            part[:, lists].reshape(len(part), -1, part.shape[-1]) for part in self.lists
        )
        if self.method.sharpening:
            targets = sharpening_targets(targets, HIDDEN, self.method.sharpening)
        return Lessons(self.network, self._coded(inputs), targets, self.own)


def trial(method: Method, seeds: Ints, epochs: int, checks: int = CHECKS) -> dict[str, Floats]:
    """Recall is [check, seed], and the rest [seed]."""
    pupils, recall = Pupils(method, seeds, epochs), []
    for done in checkpoints(epochs, checks).tolist():
        pupils.teach(done)
        recall.append([pupils.recall(0), pupils.recall(1)])
    first, second = np.transpose(recall, (1, 0, 2))
    return {
        "first": first,
        "second": second,
        "noisy": pupils.recall(1, noisy(pupils.lists.inputs[:, 1])),
        "overlap": pupils.overlap(),
        "relearning": pupils.relearn(),  # Last, since it changes the networks.
    }


def _chosen(candidates: list[Method], seeds: Ints, epochs: int) -> Method:
    """The one that relearns the first list soonest (French's measure), if it learns both."""

    def merit(method: Method) -> tuple[bool, float]:
        own = trial(method, seeds, epochs, checks=1)
        learns = min(own["first"][0].mean(), own["second"][-1].mean()) >= LEARNED_FROM
        return learns, -own["relearning"].mean()

    return max(candidates, key=merit)


def run(effort: Effort, seeds: int, epochs: int) -> Json:
    numbers = FIRST_SEED + np.arange(seeds)
    validation = FIRST_VALIDATION_SEED + np.arange(max(seeds // 2, 1))
    methods = {
        "in_turn": Method(),
        "interleaved": Method("interleaved"),
        "rehearsal": Method("rehearsal"),
        "sharpening": _chosen([Method(sharpening=s) for s in STRENGTHS], validation, epochs),
        **{f"sparse{active}": Method(active=active) for active in ACTIVE},
    }
    trials = {}
    for name, method in methods.items():
        trials[name] = trial(method, numbers, epochs)
        effort.progress(0.8 / len(methods))
    plain, lists = trials["in_turn"], draw_lists(numbers[:1])
    return {
        "seeds": seeds,
        "epochs": epochs,
        "validation_seeds": len(validation),
        "constants": {"learning_rate": LEARNING_RATE, "momentum": MOMENTUM, "pairs": PAIRS}
        | {"weight_limit": WEIGHT_LIMIT, "hidden": HIDDEN, "sparse_hidden": SPARSE_HIDDEN}
        | {"bits": BITS, "new_per_old": NEW_PER_OLD, "noisy_bits": NOISY_BITS}
        | {"relearning": RELEARNING},
        "example": {"inputs": lists.inputs[0], "targets": lists.targets[0]},
        "times": checkpoints(epochs, CHECKS),
        "methods": {
            name: methods[name]._asdict()
            | {
                "curves": {key: rounded(own[key].mean(axis=1)) for key in ("first", "second")},
                "kept": mean_interval(own["first"][-1]),
                "learned": mean_interval(own["second"][-1]),
                "noisy": mean_interval(own["noisy"]),
                "overlap": float(own["overlap"].mean()),
                "relearning": float(own["relearning"].mean()),
                "relearns": difference(own["relearning"], plain["relearning"])["sign"],
                "keeps": difference(own["first"][-1], plain["first"][-1])["sign"],
                "generalises": difference(own["noisy"], plain["noisy"])["sign"],
            }
            for name, own in trials.items()
        },
        "lab": left_then_right(numbers, epochs, effort.part(0.1)),
    }
