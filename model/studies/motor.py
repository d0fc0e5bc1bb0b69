"""Reading digits by drawing them (Hinton & Nair 2006). What is built in is how digits are made."""

from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict, get_args

import numpy as np
from scipy import ndimage

from model.estimates import Mean, wilson
from model.images import image_network
from model.studies import digits
from model.studies.drawing import examples
from model.studies.drawing.prototypes import strokes_of
from model.studies.drawing.scores import FOLDS, Classifier, Evidence, Priors, out_of_fold
from model.studies.drawing.search import STEPS, Search, Writer
from model.studies.drawing.teaching import DRAWINGS, checkpoints, imitator_for, self_taught
from model.studies.effort import Effort
from patterns.arrays import Flags, Floats, Ints
from patterns.digits import ORIGINAL, SIDE, Digits, Scans
from patterns.errors import InputError

SEARCHES: tuple[Search, ...] = get_args(Search)
RIVALS, RIVAL_EPOCHS = ("pooled", "full"), 12  # from the digit study
SHOWN = 3  # the digit in the pictures
MOST_SCORED, MOST_FOLLOWED = 1000, 200  # of each digit: for the classifier; through training
SCORED_AT_ONCE = 2000
WELL_BELOW = 20  # the pixel error of a digit on the island of competence
READS_BELOW, TOLERATES_BELOW = 0.1, 0.1  # shares misread: in place; more than that when moved
GROWS_BELOW = 0.8  # of the control's pixel error
PUBLISHED = {"error": 0.0182, "training_digits": 60_000}

Comparison = Literal["fewer", "more", "unclear"]


class Misread(TypedDict):
    in_place: Mean
    moved: Mean


class SearchResult(TypedDict):
    pixel_error: float  # of the right model
    by_closest: Mean  # misread, if the smallest pixel error decides
    by_scores: Mean


class Island(TypedDict):
    drawings: list[int]  # by checkpoint
    self_taught: list[float]  # the share of digits that are redrawn well
    control: list[float]


class MotorFindings(digits.DigitsUsed):
    reads: Literal["unlike", "well", "poorly"]
    island_grows: bool  # beyond the control's
    scores_help: bool  # beside the smallest pixel error
    moved_beside: dict[str, Comparison]  # its errors on moved digits, beside each rival's
    tolerates_shift: bool
    search_helps_moved: bool
    moved_without_search: Mean
    error: float
    pixel_error: float  # before search
    control_pixel_error: float
    searches: dict[str, SearchResult]
    readers: dict[str, Misread]
    island: Island
    sevens_dashed: float | None  # the share of test 7s that the 7's model crosses
    seeds: int
    rounds: int
    constants: dict[str, int]
    published: dict[str, float]
    drawing: examples.Drawing
    growth: examples.Growth
    contest: examples.Contest


class Schooling(NamedTuple):
    """One digit's model at each checkpoint. The last has its generative networks too."""

    history: list[Writer]
    control: list[Writer]


class Scored(NamedTuple):
    """[image, score] for one model, or [image, model, score]."""

    taught: Floats
    asked: Floats


class Reading(NamedTuple):
    """What one seed's ten models make of the test digits."""

    scores: dict[Search, Floats]  # [image, model, score]
    answers: dict[Search, Ints]
    moved_answers: dict[Search, Ints]
    control_errors: Floats  # of the right model
    on_island: Flags  # [image, (self-taught, control), checkpoint]
    sevens_dashed: Flags


def schooled(digit: int, images: Floats, rounds: int, seed: int) -> Schooling:
    strokes, seed = strokes_of(digit), 10 * seed + digit
    *earlier, last = self_taught(strokes, images, rounds, seed)
    imitators = [imitator_for(recogniser, images, rounds, seed) for recogniser in last]
    control = self_taught(strokes, None, rounds, seed)
    return Schooling([*map(Writer, earlier), Writer(last, imitators)], list(map(Writer, control)))


def scored(writer: Writer, digit: int, search: Search, taught: Digits, asked: Floats) -> Scored:
    def evidence_on(images: Floats) -> Evidence:
        return Evidence.of(writer.redraw(images, search), images)

    evidence, members = evidence_on(taught.images), taught.labels == digit
    priors = Priors(evidence.among(members))
    parts = np.split(asked, range(SCORED_AT_ONCE, len(asked), SCORED_AT_ONCE))
    scores = np.concatenate([priors.scores(evidence_on(part)) for part in parts])
    return Scored(out_of_fold(evidence, members), scores)


def moved(images: Floats) -> Floats:
    """As in the digit study, whose pixels are larger: the same distance, in the same directions."""
    distance, result = digits.HEADLINE_SHIFT * ORIGINAL / SIDE, images.copy()
    for k, (down, right) in enumerate(digits.DIRECTIONS):
        move = 0, distance * down, distance * right
        result[k::4] = ndimage.shift(images[k::4], move, order=1, mode="grid-constant")
    return result


def first_of_each(every: Scans, most: int) -> Digits:
    places = [np.flatnonzero(every.labels == digit)[:most] for digit in range(10)]
    return every.among(np.concatenate(places)).scaled_to(ORIGINAL)


def read(
    models: Sequence[Schooling], taught: Digits, test: Digits, pool: Executor, effort: Effort
) -> Reading:
    writers = [model.history[-1] for model in models]
    count, scores, answers = len(test.labels), {}, {}
    with_moved = np.concatenate([test.images, moved(digits.sample_to_move(test).images)])

    def attempt(digit: int, search: Search) -> Scored:
        asked = test.images if search == "network" else with_moved
        result = scored(writers[digit], digit, search, taught, asked)
        effort.progress(1 / 10 / len(SEARCHES))
        return result

    under_way = {search: pool.map(attempt, range(10), [search] * 10) for search in SEARCHES}
    for search, by_model in under_way.items():
        every = Scored(*(np.stack(part, axis=1) for part in zip(*by_model, strict=True)))
        scores[search] = every.asked[:count]
        answers[search] = Classifier(every.taught, taught.labels).read(every.asked)

    control_errors, on_island, sevens_dashed = [], [], np.zeros(0, bool)
    for digit in np.unique(test.labels):
        images, model = test.images[test.labels == digit], models[digit]
        control_errors.append(model.control[-1].redraw(images, "none").errors)
        followed = images[:MOST_FOLLOWED]
        errors = [[at.redraw(followed, "none").errors for at in history] for history in model]
        on_island.append(np.array(errors).transpose(2, 0, 1) < WELL_BELOW)
        if digit == 7:
            sevens_dashed = writers[digit].redraw(images, "pen").dashed
    return Reading(
        scores,
        {search: given[:count] for search, given in answers.items()},
        {search: given[count:] for search, given in answers.items()},
        np.concatenate(control_errors),
        np.concatenate(on_island),
        sevens_dashed,
    )


def share_of(shares: Floats | Flags, total: int) -> Mean:
    """All seeds read the same digits, so only the digits count toward the interval."""
    low, high = wilson(share := float(np.mean(shares)), total)
    return Mean(mean=share, low=low, high=high)


def compared(ours: Mean, theirs: Mean) -> Comparison:
    if ours["high"] < theirs["low"]:
        return "fewer"
    return "more" if ours["low"] > theirs["high"] else "unclear"


def rival(name: str, taught: Digits, test: Digits, seeds: int, effort: Effort) -> Misread:
    reader = digits.READERS[name]
    network = image_network(SIDE, reader.layers, 0).network
    weights = digits.trained_weights(network, reader, taught, seeds, RIVAL_EPOCHS, effort)
    errors = digits.errors_by_shift(network, weights, test)
    return Misread(
        in_place=share_of(errors[0], len(test.labels)),
        moved=share_of(errors[digits.HEADLINE_SHIFT], len(digits.sample_to_move(test).labels)),
    )


def search_result(readings: Sequence[Reading], search: Search, labels: Ints) -> SearchResult:
    errors = np.array([reading.scores[search][:, :, 0] for reading in readings])
    answers = np.array([reading.answers[search] for reading in readings])
    return SearchResult(
        pixel_error=float(errors[:, np.arange(len(labels)), labels].mean()),
        by_closest=share_of(errors.argmin(axis=2) != labels, len(labels)),
        by_scores=share_of(answers != labels, len(labels)),
    )


def pictures(
    models: Sequence[Schooling], reading: Reading, test: Digits
) -> tuple[examples.Growth, examples.Contest]:
    """The contest is over a digit that pixel error alone misreads and the scores do not, if any."""
    digit = SHOWN if SHOWN in test.labels else int(test.labels[0])
    history, control = models[digit]
    scores, answers = reading.scores["pen"], reading.answers["pen"]
    rescued = (answers == test.labels) & (scores[:, :, 0].argmin(axis=1) != test.labels)
    at = np.lexsort((test.labels != digit, ~rescued))[0]
    writers, label = [model.history[-1] for model in models], int(test.labels[at])
    return (
        examples.growth(history, control[-1], test.images[test.labels == digit]),
        examples.contest(writers, test.images[at], scores[at], label, int(answers[at])),
    )


def ten_models(
    taught: Scans, rounds: int, seed: int, pool: Executor, effort: Effort
) -> list[Schooling]:
    def attempt(digit: int) -> Schooling:
        images = taught.among(taught.labels == digit).scaled_to(ORIGINAL).images
        model = schooled(digit, images, rounds, seed)
        effort.progress(1 / 10)
        return model

    return list(pool.map(attempt, range(10)))


def run(
    effort: Effort,
    seeds: int,
    rounds: int,
    train_images: Path | None = None,
    train_labels: Path | None = None,
    test_images: Path | None = None,
    test_labels: Path | None = None,
) -> MotorFindings:
    taught, asked = digits.taught_and_test(train_images, train_labels, test_images, test_labels)
    if (counts := np.bincount(taught.labels, minlength=10)).min() < FOLDS:
        raise InputError(
            f"{train_labels}: studies.motor needs at least {FOLDS} of every digit, "
            f"and there are {counts.min()} of the digit {counts.argmin()}."
        )
    shrunk = taught.scaled_to(SIDE), asked.scaled_to(SIDE)
    known, test, readings = first_of_each(taught, MOST_SCORED), asked.scaled_to(ORIGINAL), []
    with ThreadPoolExecutor(effort.threads) as pool:
        part = effort.part(0.1 / len(RIVALS))
        under_way = {name: pool.submit(rival, name, *shrunk, seeds, part) for name in RIVALS}
        for seed in range(1, seeds + 1):
            models = ten_models(taught, rounds, seed, pool, effort.part(0.6 / seeds))
            readings.append(read(models, known, test, pool, effort.part(0.3 / seeds)))
            if seed == 1:
                growth, contest = pictures(models, readings[0], test)
    rivals, unlike = {name: job.result() for name, job in under_way.items()}, digits.unlike(*shrunk)

    searches = {str(search): search_result(readings, search, test.labels) for search in SEARCHES}
    in_place, labels = searches["pen"]["by_scores"], digits.sample_to_move(test).labels

    def misread_moved(search: Search) -> Mean:
        return share_of(
            np.array([r.moved_answers[search] != labels for r in readings]), len(labels)
        )

    when_moved, unsearched = misread_moved("pen"), misread_moved("none")
    control_error = float(np.mean([reading.control_errors for reading in readings]))
    island, control_island = np.mean([reading.on_island for reading in readings], axis=(0, 1))
    dashed = np.concatenate([reading.sevens_dashed for reading in readings])
    return MotorFindings(
        reads="unlike" if unlike else "well" if in_place["mean"] < READS_BELOW else "poorly",
        island_grows=searches["none"]["pixel_error"] < GROWS_BELOW * control_error,
        scores_help=compared(in_place, searches["pen"]["by_closest"]) == "fewer",
        moved_beside={name: compared(when_moved, rivals[name]["moved"]) for name in RIVALS},
        tolerates_shift=when_moved["mean"] < in_place["mean"] + TOLERATES_BELOW,
        search_helps_moved=compared(when_moved, unsearched) == "fewer",
        moved_without_search=unsearched,
        error=in_place["mean"],
        pixel_error=searches["none"]["pixel_error"],
        control_pixel_error=control_error,
        searches=searches,
        readers={"motor": Misread(in_place=in_place, moved=when_moved), **rivals},
        island=Island(
            drawings=[DRAWINGS * done for done in checkpoints(rounds)],
            self_taught=island.tolist(),
            control=control_island.tolist(),
        ),
        sevens_dashed=float(dashed.mean()) if dashed.size else None,
        seeds=seeds,
        rounds=rounds,
        constants={"steps": STEPS, "well_below": WELL_BELOW, "shift": digits.HEADLINE_SHIFT},
        **digits.digits_used(taught, asked, train_images, test_images),
        published=PUBLISHED,
        drawing=examples.drawing(strokes_of(SHOWN)[0]),
        growth=growth,
        contest=contest,
    )
