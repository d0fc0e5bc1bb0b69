"""T versus C (Rumelhart, Hinton & Williams 1986): one shared 3×3 field, four rotations."""

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from model.architectures import with_fields
from model.engine.options import TrainingOptions
from model.engine.training import train
from model.estimates import rate, rounded
from model.evaluation import count_right, fit
from model.exam import Exam
from model.lab.fields import unpack
from model.network import Network
from model.studies.effort import Effort
from patterns.arrays import Bits, Flags, Floats, Json
from patterns.bits import from_strings

SHAPES = {"T": from_strings(["111", "010", "010"]), "C": from_strings(["11", "10", "11"])}
RETINA, FIELD = 5, 3
LEARNING_RATE, MOMENTUM, WEIGHT_LIMIT, TOLERANCE = 0.1, 0.9, 3.0, 0.3
# Schematic: the signs follow the published descriptions, and the sizes are ours.
KINDS = {
    "centre_surround": np.array([[-1, -1, -1], [-1, 2, -1], [-1, -1, -1]]),
    "vertical_bar": np.array([[-1, 2, -1], [-1, 2, -1], [-1, 2, -1]]),
    "diagonal_bar": np.array([[2, -1, -1], [-1, 2, -1], [-1, -1, 2]]),
    "compactness": -np.ones((3, 3)),
}
ALIKE_ABOVE = 0.8


def placements(retina: int) -> tuple[Bits, Flags, Flags]:
    """Every shape, rotation and position: the images, which are Ts, and which are trained on."""
    images, is_t, trained = [], [], []
    for (name, upright), turns in product(SHAPES.items(), range(4)):
        shape = np.rot90(upright, turns)
        image = np.pad(shape, [(0, retina - side) for side in shape.shape])
        for shift in np.ndindex(retina, retina):
            images.append(np.roll(image, shift, axis=(0, 1)).ravel())
            is_t.append(name == "T")
            trained.append(shift == (1, 1))
    return np.array(images), np.array(is_t), np.array(trained)


def letters_network(retina: int) -> Network:
    """A hidden unit at every pixel. The retina wraps around, so no position is special."""
    slots = np.pad(np.arange(1, retina**2 + 1).reshape(retina, retina), (0, FIELD - 1), "wrap")
    fields = sliding_window_view(slots, (FIELD, FIELD)).reshape(-1, FIELD**2).tolist()
    return with_fields(retina**2, fields, WEIGHT_LIMIT)


def fields_touched(shape: Bits) -> int:
    return int(sliding_window_view(np.pad(shape, FIELD - 1), (FIELD, FIELD)).any(axis=(2, 3)).sum())


def kind_of(field: Floats) -> str:
    """The published kind that a field resembles, in any rotation and with either sign."""
    if (field > 0).all() or (field < 0).all():
        return "compactness"
    likeness = {
        name: max(abs(np.corrcoef(np.rot90(kind, k).ravel(), field.ravel())[0, 1]) for k in (0, 1))
        for name, kind in KINDS.items()
        if name != "compactness"
    }
    best = max(likeness, key=likeness.__getitem__)
    return best if likeness[best] >= ALIKE_ABOVE else "other"


def attempt(retina: int, seeds: int, epochs: int, options: Json) -> tuple[Json, Floats]:
    """The results, and the fields of the networks that learned."""
    network, (images, is_t, seen) = letters_network(retina), placements(retina)
    data = images[seen], is_t[seen, None]
    training = TrainingOptions(epochs * len(data[0]), LEARNING_RATE, MOMENTUM, sum_tied=True)
    trained = train(network, *data, np.arange(1, seeds + 1), training, **options)
    learned = fit(network, trained, *data, TOLERANCE).learned
    right = count_right(network, trained.weights, Exam(images, is_t), ~seen[None])[:, 0]
    results = {
        "retina": retina,
        "hidden_units": len(network.selected),
        "free_parameters": network.free_parameters,
        "untrained_images": (~seen).sum(),
        "learned": rate(learned),
        "perfect_if_learned": rate(right[learned] == (~seen).sum()),
    }
    return results, unpack(network, trained.weights[learned]).field.reshape(-1, FIELD, FIELD)


def run(effort: Effort, seeds: int, epochs: int) -> Json:
    results, found = attempt(RETINA, seeds, epochs, effort.part(0.4))
    names = np.array([kind_of(field) for field in found], str)
    kinds = {
        name: {
            "rate": rate(names == name),
            "published": KINDS.get(name),
            "examples": rounded(found[names == name][:2]),
        }
        for name in (*KINDS, "other")
    }
    return results | {
        "seeds": seeds,
        "epochs": epochs,
        "constants": {"learning_rate": LEARNING_RATE, "momentum": MOMENTUM}
        | {"weight_limit": WEIGHT_LIMIT, "alike_above": ALIKE_ABOVE, "tolerance": TOLERANCE},
        "images": placements(RETINA)[0][placements(RETINA)[2]].reshape(2, 4, RETINA, RETINA),
        "fields_touched": {name: fields_touched(shape) for name, shape in SHAPES.items()},
        "larger": attempt(RETINA + 1, seeds, epochs, effort.part(0.6))[0],
        "kinds": kinds,
        "commonest": max(kinds, key=lambda name: (names == name).sum()),
    }
