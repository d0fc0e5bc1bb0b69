"""Handwritten digits: do shared fields, and pooling, make a real recogniser tolerate shifts?"""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np

from model.engine.options import TrainingOptions
from model.engine.training import Learners, Lessons, activations, scaled
from model.estimates import mean_interval, rounded
from model.images import (
    LECUN_1989,
    Full,
    ImageNetwork,
    Layer,
    Maps,
    Pool,
    balanced_start,
    fields_of,
    image_network,
)
from model.records import Progress
from model.studies.effort import Effort
from patterns.arrays import Floats, Json
from patterns.digits import SIDE, Digits, bundled, read_idx, shifted


def _pooled(largest: bool) -> tuple[Layer, ...]:
    """The second pool spans its whole map, so that nothing of position is left."""
    return Maps(8, 5, 1, 2), Pool(2, 2, largest), Maps(32, 4, 1, 1), Pool(7, 1, largest), Full(10)


# Layers, learning rate and the gain of the start weights. They were chosen by training on three
# quarters of the training digits and scoring on the rest.
DESIGNS = {
    "full": ((Full(36), Full(10)), 0.1, 2.0),
    "lecun": (LECUN_1989, 0.05, 2.0),
    "mean_pool": (_pooled(largest=False), 0.1, 3.0),
    "max_pool": (_pooled(largest=True), 0.05, 2.0),
}
SHIFTS, COPIED_UP_TO, HEADLINE_SHIFT = range(5), 2, 2  # pixels
DIRECTIONS = (1, 0), (-1, 0), (0, 1), (0, -1)
STAGES = 10  # in which the learning rate falls toward 0
MOST_SHIFTED, MOST_COPIES = 2000, 100_000  # test digits; training images
PUBLISHED = {"paper": 0.05, "reproduction": 0.041, "training_digits": 7291}


def split(digits: Digits) -> tuple[Digits, Digits]:
    """Two in every ten of each digit are for the test."""
    place = np.zeros(len(digits.labels), int)
    for digit in range(10):
        own = digits.labels == digit
        place[own] = np.arange(own.sum())
    return digits.among(place % 10 < 8), digits.among(place % 10 >= 8)


def with_copies(digits: Digits) -> Digits:
    """Every digit at every small shift, or at as many as there is room for."""
    moves = list(product(range(-COPIED_UP_TO, COPIED_UP_TO + 1), repeat=2))
    count = len(digits.labels)
    each = min(max(MOST_COPIES // count, 1), len(moves))
    parts = [digits.among((np.arange(count) + k) % len(moves) < each) for k in range(len(moves))]
    images = [shifted(part.images, *move) for part, move in zip(parts, moves, strict=True)]
    return Digits(np.concatenate(images), np.concatenate([part.labels for part in parts]))


def trained_weights(
    built: ImageNetwork, name: str, digits: Digits, seeds: int, sweeps: int, progress: Progress
) -> Floats:
    (_, rate, gain), network, numbers = DESIGNS[name], built.network, np.arange(1, seeds + 1)
    options = TrainingOptions(sweeps, rate, 0.0, "shuffled", "cross_entropy", sum_tied=True)
    start = balanced_start(network, numbers, gain)
    learners = Learners(network, numbers, options, start=start, progress=progress)
    lessons = Lessons(network, _flat(digits.images), np.eye(10)[digits.labels])
    for stage in range(STAGES):
        learners.change_rate(rate * (1 - stage / STAGES))
        learners.teach(lessons, sweeps * (stage + 1) // STAGES)
    return learners.trained().weights


def errors_by_shift(built: ImageNetwork, weights: Floats, test: Digits) -> Floats:
    """[shift, seed]. Each digit is moved in one of the four directions, taken in turn."""
    network, errors = built.network, []
    for shift in SHIFTS:
        own = test.among(np.arange(len(test.labels))[:: -(-len(test.labels) // MOST_SHIFTED)])
        own = own if shift else test
        images = own.images.copy()
        for k, (down, right) in enumerate(DIRECTIONS):
            images[k::4] = shifted(images[k::4], shift * down, shift * right)
        answers = activations(network, weights, _flat(images), network.outputs).argmax(axis=2)
        errors.append((answers != own.labels).mean(axis=1))
    return np.array(errors)


def run(effort: Effort, seeds: int, epochs: int, **files: str | None) -> Json:
    """`files` may name MNIST's own images and labels, for training, the test or both."""
    train, test = _digits(files)
    sets, sweeps = {"plain": train, "copies": with_copies(train)}, epochs * len(train.labels)
    built = {name: image_network(SIDE, layers, 0) for name, (layers, _, _) in DESIGNS.items()}
    total = len(sets) * sum(len(own.network.connections) for own in built.values())

    def attempt(condition: tuple[str, str]) -> tuple[Floats, Floats]:
        name, kind = condition
        progress = scaled(effort.progress, len(built[name].network.connections) / total)
        weights = trained_weights(built[name], name, sets[kind], seeds, sweeps, progress)
        return weights[0], errors_by_shift(built[name], weights, test)

    conditions = list(product(reversed(DESIGNS), sets))  # The long ones first.
    with ThreadPoolExecutor(effort.threads) as pool:
        results = dict(zip(conditions, pool.map(attempt, conditions), strict=True))
    errors = {condition: own for condition, (_, own) in results.items()}
    networks = {
        name: {
            "free_parameters": built[name].network.free_parameters,
            "connections": len(built[name].network.connections),
            "learning_rate": DESIGNS[name][1],
            **{kind: list(map(mean_interval, errors[name, kind])) for kind in sets},
        }
        for name in DESIGNS
    }
    return {
        "seeds": seeds,
        "epochs": epochs,
        "training_digits": len(train.labels),
        "test_digits": len(test.labels),
        "own_files": {role: bool(files[f"{role}_images"]) for role in ("train", "test")},
        "shifts": list(SHIFTS),
        "headline_shift": HEADLINE_SHIFT,
        "copied_up_to": COPIED_UP_TO,
        "networks": networks,
        "published": PUBLISHED,
        "examples": rounded(test.images[np.unique(test.labels, return_index=True)[1]]),
        "inside": _inside(built["max_pool"], results["max_pool", "plain"][0], test),
    }


def _digits(files: dict[str, str | None]) -> tuple[Digits, Digits]:
    """The bundled digits are among MNIST's training digits, so they cannot test after those."""
    own = {
        role: read_idx(Path(images), Path(files[f"{role}_labels"] or ""))
        for role in ("train", "test")
        if (images := files[f"{role}_images"])
    }
    return (own.get("train") or bundled(), own["test"]) if own else split(bundled())


def _flat(images: Floats) -> Floats:
    return images.reshape(len(images), -1)


def _inside(built: ImageNetwork, weights: Floats, test: Digits) -> Json:
    """Seed 1's fields, and each layer's response to digits where they are and moved right."""
    network, (image, maps, pools, _, features, _) = built
    sample = test.images[:: -(-len(test.images) // 200)]
    both = np.concatenate([sample, shifted(sample, 0, HEADLINE_SHIFT)])
    layers = {"image": image, "maps": maps, "pools": pools, "features": features}
    activity = {
        name: activations(
            network, weights[None], _flat(both), tuple(slots.ravel().tolist())
        ).reshape(2, len(sample), *slots.shape)
        for name, slots in layers.items()
    }
    middle, matrix = SIDE // 2, network.matrix(weights)
    field = fields_of(image, 5, 1, 2)[0, middle, middle]
    fields = matrix[maps[:, middle, middle] - network.nodes.start][:, field]
    shown = int(np.argsort(sample.sum(axis=(1, 2)))[len(sample) // 2])  # of middling ink
    # The field whose weights most nearly cancel looks for an edge, and not just for ink.
    clearest = int((np.abs(fields.sum(axis=(1, 2))) / np.abs(fields).sum(axis=(1, 2))).argmin())
    return {
        "fields": rounded(fields),
        "map_shown": clearest + 1,
        "image": rounded(activity["image"][:, shown, 0]),
        "maps": rounded(activity["maps"][:, shown, clearest]),
        "pools": rounded(activity["pools"][:, shown, clearest]),
        "features": rounded(activity["features"][:, shown, :, 0, 0]),
        "change": {name: _change(own) for name, own in activity.items()},
    }


def _change(activity: Floats) -> float:
    """How far a shift moves the activations, as a share of how far apart two images lie."""
    still, moved = activity.reshape(2, activity.shape[1], -1)
    apart = np.sqrt(2 * still.var(axis=0).sum())
    return float(np.sqrt(((still - moved) ** 2).sum(axis=1).mean()) / max(apart, 1e-9))
