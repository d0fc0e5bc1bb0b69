"""What buys invariance? Every method gets the same training sets and the same test."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import solve

from model.architectures import layered
from model.book import BOOK
from model.engine.training import train
from model.estimates import difference, mean_interval, rate
from model.evaluation import outputs_of
from model.exam import PRESENT_ABOVE
from model.lab.similarity import position_distances
from model.many_sets import DrawnSets
from model.network import Network
from model.studies.effort import Effort, book_options, field_network
from model.studies.remedies import pruned
from model.studies.rules import windows_present
from patterns.arrays import Bits, Flags, Floats, Json
from patterns.bits import among, contains, distinct, from_strings, matches, windows

FIRST_SET = 1001
EXAMPLE = "00101110"
DECAY, PRUNED = 1e-4, 0.25
RBF_WIDTH, RBF_RIDGE = 1.5, 1e-3
NEIGHBOUR_SHARE = 0.5


class Answers(NamedTuple):
    present: Flags  # [set, seed, input]
    free_parameters: int


@dataclass(frozen=True)
class Trial:
    drawn: DrawnSets
    seeds: int
    epochs: int
    options: Json

    def backprop(
        self,
        network: Network,
        encode: Callable[[Bits], Any] = np.asarray,
        sets: Bits | None = None,
        targets: Flags | None = None,
        questions: Bits | None = None,
        cut: float = 0,
        **changes: Any,
    ) -> Answers:
        """By default, train on the batch's sets and ask about every input."""
        sets = self.drawn.sets if sets is None else sets
        targets = contains(sets, BOOK.task.target) if targets is None else targets
        weights = train(
            network,
            encode(sets),
            targets[..., None],
            self.drawn.seeds(self.seeds),
            book_options(self.epochs, **changes),
            set_of=np.repeat(np.arange(len(sets)), self.seeds),
            **self.options,
        ).weights
        weights = pruned(network, weights, cut) if cut else weights
        asked = encode(self.drawn.exam.inputs if questions is None else questions)
        outputs = outputs_of(network, weights, asked).reshape(len(sets), self.seeds, -1)
        return Answers(
            outputs > PRESENT_ABOVE,
            int(np.count_nonzero(weights[0])) if cut else network.free_parameters,
        )


def radial_basis(trial: Trial) -> Answers:
    """A Gaussian on each training pattern, with least-squares output weights."""

    def basis(points: Bits, centres: Bits) -> Floats:
        bumps = np.exp(-position_distances(points, centres) / (2 * RBF_WIDTH**2))
        return np.column_stack([bumps, np.ones(len(points))])

    outputs = []
    for patterns, labels in zip(trial.drawn.sets, trial.drawn.labels, strict=True):
        design = basis(patterns, patterns)
        gram = design.T @ design + RBF_RIDGE * np.eye(design.shape[1])
        outputs.append(basis(trial.drawn.exam.inputs, patterns) @ solve(gram, design.T @ labels))
    return Answers(np.array(outputs)[:, None] > PRESENT_ABOVE, design.shape[1])


def shifted_copies(patterns: Bits) -> Bits:
    """Each pattern at every shift that loses none of its 1s."""
    length = patterns.shape[1]
    moved = windows(np.pad(patterns, ((0, 0), (length - 1, length - 1))), length)
    return distinct(moved[moved.sum(axis=2) == patterns.sum(axis=1)[:, None]])


def with_copies(trial: Trial) -> Answers:
    enlarged = [shifted_copies(patterns) for patterns in trial.drawn.sets]
    rows = 8 * max(map(len, enlarged))  # Repeated to one size, nearly evenly.
    sets = np.stack([np.resize(patterns, (rows, BOOK.task.length)) for patterns in enlarged])
    return trial.backprop(_dense(6), sets=sets)


def left_aligned(patterns: Bits) -> Bits:
    moves = np.arange(patterns.shape[-1]) + patterns.argmax(axis=-1)[..., None]
    return np.take_along_axis(patterns, moves % patterns.shape[-1], axis=-1)


def scanning(trial: Trial) -> Answers:
    """A detector for one window, told where the targets are, then tried at every position."""
    sets, count = trial.drawn.sets, len(trial.drawn.sets)
    detector = trial.backprop(
        layered([BOOK.task.width, 1]),
        sets=windows(sets, BOOK.task.width).reshape(count, -1, BOOK.task.width),
        targets=matches(sets, BOOK.task.target).reshape(count, -1),
        questions=windows(trial.drawn.exam.inputs, BOOK.task.width).reshape(-1, BOOK.task.width),
    )
    anywhere = detector.present.reshape(count, trial.seeds, -1, BOOK.task.positions).any(axis=-1)
    return Answers(np.asarray(anywhere), detector.free_parameters)


def swapped(patterns: Bits) -> Bits:
    return 1 - patterns


def blurred(patterns: Bits) -> Floats:
    spread = np.eye(BOOK.task.length, k=1) + np.eye(BOOK.task.length, k=-1)
    return patterns @ (np.eye(BOOK.task.length) + NEIGHBOUR_SHARE * spread)


def _dense(*hidden: int) -> Network:
    return layered([BOOK.task.length, *hidden, 1])


def _on(network: Network, **options: Any) -> Callable[[Trial], Answers]:
    return partial(Trial.backprop, network=network, **options)


def catalogue() -> dict[str, dict[str, Callable[[Trial], Answers]]]:
    return {
        "none": {
            "perceptron": _on(_dense()),
            **{f"dense{hidden}": _on(_dense(hidden)) for hidden in (2, 6, 12, 24)},
            "decay": _on(_dense(6), decay=DECAY),
            "pruned": _on(_dense(6), decay=DECAY, cut=PRUNED),
            "rbf": radial_basis,
        },
        "network": {
            "local": _on(field_network(shared=False)),
            "shared": _on(field_network()),
            "swapped": _on(field_network(), encode=swapped),
            "summed": _on(field_network(), sum_tied=True),
            "max_pool": _on(field_network(max_pool=True)),
            "shared_wide_start": _on(field_network(1.0)),
            "maps": _on(field_network(1.0, maps=4)),
        },
        "input": {
            "copies": with_copies,
            "normalised": _on(_dense(6), encode=left_aligned),
            "broad": _on(_dense(6), encode=blurred),
            "features": _on(layered([2**BOOK.task.width, 1]), encode=windows_present),
            "scanning": scanning,
        },
    }


def _example() -> Json:
    """One pattern, as each way of changing the input presents it."""
    pattern = from_strings([EXAMPLE])
    codings = {"swapped": swapped, "normalised": left_aligned, "broad": blurred}
    shown = {"plain": pattern, "copies": shifted_copies(pattern)}
    return shown | {name: encode(pattern) for name, encode in codings.items()}


def run(effort: Effort, sets: int, seeds: int, epochs: int) -> Json:
    drawn, families = DrawnSets(BOOK.task, range(FIRST_SET, FIRST_SET + sets)), catalogue()
    trial = Trial(drawn, seeds, epochs, effort.part(1 / sum(map(len, families.values()))))
    seen = np.array([among(drawn.exam.inputs, patterns) for patterns in drawn.sets])[:, None]
    results: Json = {}
    accuracies = {}
    for family, members in families.items():
        for name, method in members.items():
            answers = method(trial)
            right = answers.present == drawn.exam.present
            accuracies[name] = (right & ~seen).sum(axis=2) / (~seen).sum(axis=2)
            results[name] = {
                "family": family,
                "free_parameters": answers.free_parameters,
                "accuracy": mean_interval(accuracies[name]),
                "fits": rate(np.asarray((right | ~seen).all(axis=2))),
                "perfect": rate(np.asarray(right.all(axis=2))),
            }

    def best(names: Any) -> str:
        return str(max(names, key=lambda n: (results[n]["perfect"]["share"], accuracies[n].mean())))

    contrasts = {
        "dense24": "dense2",
        "shared": "local",
        "maps": "shared_wide_start",
        "pruned": "decay",
    }
    contrasts |= dict.fromkeys(("swapped", "summed", "max_pool"), "shared")
    contrasts |= dict.fromkeys(("decay", "rbf", "local", *families["input"]), "dense6")
    return {
        "sets": sets,
        "seeds": seeds,
        "sweeps": book_options(epochs).sweeps,
        "constants": {"decay": DECAY, "rbf_width": RBF_WIDTH, "neighbour_share": NEIGHBOUR_SHARE}
        | {"pruned": PRUNED},
        "example": _example(),
        "baseline": (~drawn.exam.present & ~seen).sum() / (~seen).sum(),
        "methods": results,
        "best": {family: best(members) for family, members in families.items()},
        "best_overall": best(results),
        "gains": {a: difference(accuracies[a], accuracies[b]) for a, b in contrasts.items()},
    }
