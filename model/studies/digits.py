"""Handwritten digits: do shared fields, and pooling, make a real recogniser tolerate shifts?"""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict, TypeVar

import numpy as np
from scipy.spatial.distance import cdist

from model.engine.options import TrainingOptions
from model.engine.training import Learners, Lessons, activations
from model.estimates import Mean, mean_interval, rate, rounded
from model.images import (
    LECUN_1989,
    Full,
    ImageNetwork,
    Layer,
    Maps,
    Pool,
    balanced_start,
    image_network,
)
from model.network import Network
from model.studies.effort import Effort, Grid, weights_into
from patterns.arrays import Flags, Floats
from patterns.digits import MAX_TEST_DIGITS, SIDE, Digits, Scans, bundled, read_idx, shifted


class Reader(NamedTuple):
    layers: tuple[Layer, ...]
    learning_rate: float
    copies: bool = False  # whether it is also trained on moved digits


FEATURES = Maps(8, 5, 1, 2), Pool(2, 2, largest=True), Maps(32, 4, 1, 1)
WHOLE_MAP = Pool(7, 1, largest=True)
# Sizes and rates were chosen by training on three quarters of the training digits and scoring on
# the rest. The slowest to train come first.
READERS = {
    "pooled": Reader((*FEATURES, WHOLE_MAP, Full(10)), 0.05),
    "unpooled": Reader((*FEATURES, Full(10)), 0.05),
    "lecun": Reader(LECUN_1989, 0.05),
    "full": Reader((Full(36), Full(10)), 0.1),
    "copies": Reader((Full(36), Full(10)), 0.1, copies=True),
}
SHIFTS, COPIED_UP_TO, HEADLINE_SHIFT = range(5), 2, 2  # pixels
DIRECTIONS = (1, 0), (-1, 0), (0, 1), (0, -1)
GAIN = 2.0  # of the start weights
STAGES = 10  # in which the learning rate falls toward 0
MOST_SHIFTED, MOST_COPIES = 2000, 100_000  # test digits; training images
PUBLISHED = {"error": 0.05, "training_digits": 7291}  # as karpathy/lecun1989-repro quotes them
UNLIKE_BELOW = 0.75  # of the share of training digits that lie nearest to their class's average
HELPS_BELOW = 0.5  # of the rival's errors

Either = TypeVar("Either", Scans, Digits)
Tolerance = Literal["unlike", "sharing", "pooling", "neither"]


class ReaderResult(TypedDict):
    free_parameters: int
    learning_rate: float
    errors: list[Mean]  # by shift


class DigitsUsed(TypedDict):
    training_digits: int
    test_digits: int
    also_trained_on: int  # of the test digits
    moved_digits: int
    train_file: str | None
    test_file: str | None


class DigitsFindings(DigitsUsed):
    tolerance_from: Tolerance  # "unlike" if the test digits cannot tell
    pooling_reaches_further: bool  # than training on copies does
    seeds: int
    epochs: int
    headline_shift: int
    copied_up_to: int
    networks: dict[str, ReaderResult]
    published: dict[str, float]
    inside: dict[str, list[Grid]]  # by layer: for one digit in place, and moved


def split(digits: Either) -> tuple[Either, Either]:
    """Two in every ten of each digit are for the test."""
    place = np.zeros(len(digits.labels), int)
    for digit in range(10):
        members = digits.labels == digit
        place[members] = np.arange(members.sum())
    return digits.among(place % 10 < 8), digits.among(place % 10 >= 8)


def taught_and_test(
    train_images: Path | None,
    train_labels: Path | None,
    test_images: Path | None,
    test_labels: Path | None,
) -> tuple[Scans, Scans]:
    taught = read_idx(train_images, train_labels) if train_images and train_labels else bundled()
    if test_images and test_labels:
        return taught, read_idx(test_images, test_labels, MAX_TEST_DIGITS)
    return split(taught)


def digits_used(
    taught: Scans, test: Scans, train_images: Path | None, test_images: Path | None
) -> DigitsUsed:
    seen = {image.tobytes() for image in taught.pixels}
    return DigitsUsed(
        training_digits=len(taught.labels),
        test_digits=len(test.labels),
        also_trained_on=sum(image.tobytes() in seen for image in test.pixels),
        moved_digits=len(sample_to_move(test).labels),
        train_file=train_images.name if train_images else None,
        test_file=test_images.name if test_images else None,
    )


def unlike(taught: Digits, test: Digits) -> bool:
    """Whether the test digits look turned, inverted or mislabelled, beside the training ones."""
    known, others = split(taught)
    classes = np.unique(known.labels)
    averages = np.array([known.images[known.labels == digit].mean(axis=0) for digit in classes])

    def recognised(digits: Digits) -> Flags:
        nearest = cdist(_flat(digits.images), _flat(averages)).argmin(axis=1)
        return np.asarray(classes[nearest] == digits.labels)

    return rate(recognised(test))["high"] < UNLIKE_BELOW * rate(recognised(others))["share"]


def with_copies(digits: Digits) -> Digits:
    """Every digit at every small shift, or at as many as there is room for."""
    moves = list(product(range(-COPIED_UP_TO, COPIED_UP_TO + 1), repeat=2))
    count = len(digits.labels)
    each = min(max(MOST_COPIES // count, 1), len(moves))
    turns = np.add.outer(np.arange(len(moves)), np.arange(count)) % len(moves)  # [move, digit]
    move_of, original = np.nonzero(turns < each)
    copies = digits.among(original)
    for k, move in enumerate(moves):
        copies.images[move_of == k] = shifted(copies.images[move_of == k], *move)
    return copies


def trained_weights(
    network: Network, reader: Reader, digits: Digits, seeds: int, epochs: int, effort: Effort
) -> Floats:
    numbers, sweeps = np.arange(1, seeds + 1), epochs * len(digits.labels)
    options = TrainingOptions(
        sweeps, reader.learning_rate, 0.0, "shuffled", "cross_entropy", sum_tied=True
    )
    start = balanced_start(network, numbers, GAIN)
    learners = Learners(network, numbers, options, start=start, progress=effort.progress)
    shown = with_copies(digits) if reader.copies else digits
    lessons = Lessons(network, _flat(shown.images), np.eye(10)[shown.labels])
    for stage in range(STAGES):
        learners.change_rate(reader.learning_rate * (1 - stage / STAGES))
        learners.teach(lessons, sweeps * (stage + 1) // STAGES)
    return learners.trained().weights


def sample_to_move(test: Either) -> Either:
    return test.among(np.arange(0, len(test.labels), ceil(len(test.labels) / MOST_SHIFTED)))


def errors_by_shift(network: Network, weights: Floats, test: Digits) -> Floats:
    """[shift, seed]. Each digit is moved in one of the four directions, taken in turn."""
    errors = []
    for shift in SHIFTS:
        asked = sample_to_move(test) if shift else test
        images = asked.images.copy()
        for k, (down, right) in enumerate(DIRECTIONS):
            images[k::4] = shifted(images[k::4], shift * down, shift * right)
        answers = activations(network, weights, _flat(images), network.outputs).argmax(axis=2)
        errors.append((answers != asked.labels).mean(axis=1))
    return np.array(errors)


def inside(built: ImageNetwork, weights: Floats, test: Digits) -> dict[str, list[Grid]]:
    """A digit of middling ink, one first-layer map, and the last pool."""
    network, (_, maps, _, _, last_pool, _) = built
    digit = test.images[[np.argsort(test.images.sum(axis=(1, 2)))[len(test.images) // 2]]]
    both = np.concatenate([digit, shifted(digit, 0, HEADLINE_SHIFT)])
    slots = tuple(np.concatenate([maps, last_pool], axis=None).tolist())
    activity = (activations(network, weights[None], _flat(both), slots)[0] + 1) / 2
    first_layer = activity[:, : maps.size].reshape(2, *maps.shape)
    # The field whose weights most nearly cancel looks for an edge, and not just for ink.
    middles = maps[:, SIDE // 2, SIDE // 2].tolist()
    fields = np.array([weights_into(unit, network, weights)[1:] for unit in middles])
    clearest = (np.abs(fields.sum(axis=1)) / np.abs(fields).sum(axis=1)).argmin()
    return {
        "image": rounded(both).tolist(),
        "map": rounded(first_layer[:, clearest]).tolist(),
        "last_pool": rounded(activity[:, maps.size :]).reshape(2, 4, -1).tolist(),
    }


def run(
    effort: Effort,
    seeds: int,
    epochs: int,
    train_images: Path | None = None,
    train_labels: Path | None = None,
    test_images: Path | None = None,
    test_labels: Path | None = None,
) -> DigitsFindings:
    scans = taught_and_test(train_images, train_labels, test_images, test_labels)
    taught, test = (part.scaled_to(SIDE) for part in scans)
    built = {name: image_network(SIDE, reader.layers, 0) for name, reader in READERS.items()}
    connections = sum(len(design.network.connections) for design in built.values())

    def attempt(name: str) -> tuple[Floats, Floats]:
        network = built[name].network
        part = effort.part(len(network.connections) / connections)
        weights = trained_weights(network, READERS[name], taught, seeds, epochs, part)
        return weights[0], errors_by_shift(network, weights, test)

    with ThreadPoolExecutor(effort.threads) as pool:
        results = dict(zip(READERS, pool.map(attempt, READERS), strict=True))
    misread = {name: errors.mean(axis=1) for name, (_, errors) in results.items()}

    def beats(name: str, rival: str, shift: int = HEADLINE_SHIFT) -> bool:
        return bool(misread[name][shift] < HELPS_BELOW * misread[rival][shift])

    def tolerance_from() -> Tolerance:
        if unlike(taught, test):
            return "unlike"
        if beats("lecun", "full"):
            return "sharing"
        return "pooling" if beats("pooled", "full") and beats("pooled", "unpooled") else "neither"

    return DigitsFindings(
        tolerance_from=tolerance_from(),
        pooling_reaches_further=beats("copies", "full") and beats("pooled", "copies", SHIFTS[-1]),
        seeds=seeds,
        epochs=epochs,
        **digits_used(*scans, train_images, test_images),
        headline_shift=HEADLINE_SHIFT,
        copied_up_to=COPIED_UP_TO,
        networks={
            name: ReaderResult(
                free_parameters=built[name].network.free_parameters,
                learning_rate=READERS[name].learning_rate,
                errors=list(map(mean_interval, errors)),
            )
            for name, (_, errors) in results.items()
        },
        published=PUBLISHED,
        inside=inside(built["pooled"], results["pooled"][0], test),
    )


def _flat(images: Floats) -> Floats:
    return images.reshape(-1, SIDE**2)
