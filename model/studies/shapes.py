"""Hinton's (1987) shapes: does weight decay alone carry a shape to positions not trained on?"""

from collections.abc import Sequence

import numpy as np

from model.engine.options import TrainingOptions
from model.engine.training import activations, train
from model.estimates import difference, mean_interval
from model.network import BIAS, Connection, Network, Unit
from model.studies.effort import Effort
from model.studies.remedies import pruned
from patterns.arrays import Bits, Floats, Ints, Json
from patterns.bits import every_pattern

RETINA, FIELD, SHAPES, MAPS, BOTTLENECK = 12, 6, 16, 5, 6
EXAMPLE = 5  # the shape that is drawn
TESTED = 2  # positions per shape
LEARNING_RATE, MOMENTUM, WEIGHT_LIMIT = 0.01, 0.9, 0.5
DECAYS = (0.0, 5e-6, 1e-5, 2e-5, 4e-5, 6e-5, 8e-5, 1.2e-4)
CUTS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)  # shares of the weights to prune
HARMLESS = 0.05  # a rise in the error rate
PUBLISHED = {"without": 0.45, "with": 0.06}


def shapes_network() -> Network:
    first = range(RETINA + 1, RETINA + 1 + RETINA * MAPS)
    second = range(first.stop, first.stop + BOTTLENECK)
    outputs = range(second.stop, second.stop + SHAPES)
    links = [(BIAS, node) for node in range(first.start, outputs.stop)]
    links += [
        ((index // MAPS + k) % RETINA + 1, unit)
        for index, unit in enumerate(first)
        for k in range(FIELD)
    ]
    links += [
        (a, b)
        for below, above in ((first, second), (second, outputs))
        for a in below
        for b in above
    ]
    units = (Unit.LOGISTIC,) * (outputs.stop - first.start)
    connections = tuple(Connection(*link) for link in links)
    return Network(RETINA, units, tuple(outputs), tuple(second), connections, WEIGHT_LIMIT)


def images() -> Bits:
    """[shape, position, bit]"""
    shapes = np.pad(every_pattern(FIELD - 2), ((0, 0), (1, 1)), constant_values=1)
    placed = np.pad(shapes, ((0, 0), (0, RETINA - FIELD)))
    return np.stack([np.roll(placed, position, axis=1) for position in range(RETINA)], axis=1)


def cases(seeds: Ints) -> Bits:
    """[seed, shape, turn, bit]. The first TESTED turns are the test cases, the same for every
    seed; the rest are the training positions, in an order of the seed's own.
    """
    every = np.tile(np.arange(RETINA), (SHAPES, 1))
    tested, taught = np.split(np.random.default_rng(0).permuted(every, axis=1), [TESTED], axis=1)
    turns = [np.hstack([tested, np.random.default_rng(s).permuted(taught, axis=1)]) for s in seeds]
    return np.asarray(images()[np.arange(SHAPES)[:, None], np.array(turns)])


def error_rates(
    decays: Sequence[float], seeds: int, epochs: int, asked: slice, options: Json
) -> list[Json]:
    """Train on the turns after `asked`. An error is a most active output that is wrong."""
    network, numbers = shapes_network(), np.tile(np.arange(1, seeds + 1), len(decays))
    pictures, own = cases(np.arange(1, seeds + 1)), numbers - 1
    taught, held_out = pictures[:, :, asked.stop :], pictures[:, :, asked]
    targets = np.repeat(np.eye(SHAPES), taught.shape[2], axis=0)
    training = TrainingOptions(
        epochs * len(targets),
        LEARNING_RATE,
        MOMENTUM,
        "shuffled",
        "cross_entropy",
        decay=np.repeat(decays, seeds),
    )
    data = taught.reshape(seeds, -1, RETINA), np.broadcast_to(targets, (seeds, *targets.shape))
    weights = train(network, *data, numbers, training, set_of=own, **options).weights

    def wrong(shown: Bits, cut: float = 0) -> Floats:
        inputs = shown.reshape(seeds, -1, RETINA)
        kept = pruned(network, weights, cut)
        choices = activations(network, kept, inputs, network.outputs, set_of=own).argmax(axis=2)
        mistaken = choices != np.repeat(np.arange(SHAPES), shown.shape[2])
        return np.asarray(mistaken.mean(axis=1)).reshape(len(decays), seeds)

    held_out_errors = wrong(held_out)
    after_pruning = np.array([wrong(taught, cut) for cut in CUTS])  # [cut, decay, seed]
    return [
        {
            "decay": decay,
            "training": mean_interval(on_taught),
            "held_out": mean_interval(on_held_out),
            "change": difference(on_held_out, held_out_errors[0]),
            "pruned": list(map(mean_interval, pruning)),
        }
        for decay, on_taught, on_held_out, pruning in zip(
            decays, wrong(taught), held_out_errors, after_pruning.swapaxes(0, 1), strict=True
        )
    ]


def _prunable(result: Json) -> float:
    """The largest cut that does no harm, and nor does any smaller one."""
    errors = np.array([own["mean"] for own in result["pruned"]])
    return CUTS[int(np.logical_and.accumulate(errors < errors[0] + HARMLESS).sum()) - 1]


def run(effort: Effort, seeds: int, epochs: int) -> Json:
    validating = max(2 * seeds // len(DECAYS), 1)
    validation = error_rates(
        DECAYS, validating, epochs, slice(TESTED, TESTED + 1), effort.part(0.5)
    )
    chosen = min(validation[1:], key=lambda result: result["held_out"]["mean"])["decay"]
    without, with_decay = error_rates((0.0, chosen), seeds, epochs, slice(TESTED), effort.part(0.5))
    return {
        "seeds": seeds,
        "validating_seeds": validating,
        "epochs": epochs,
        "constants": {"learning_rate": LEARNING_RATE, "momentum": MOMENTUM}
        | {"weight_limit": WEIGHT_LIMIT},
        "free_parameters": shapes_network().free_parameters,
        "cuts": CUTS,
        "harmless": HARMLESS,
        "prunable": {"without": _prunable(without), "with": _prunable(with_decay)},
        "example": {
            "images": images()[EXAMPLE],
            "tested": cases(np.array([1]))[0, EXAMPLE, :TESTED],
        },
        "shapes": images()[:, 0, :FIELD],
        "validation": validation,
        "without": without,
        "with": with_decay,
        "published": PUBLISHED,
        "matches_published": with_decay["held_out"]["low"] <= PUBLISHED["with"],
    }
