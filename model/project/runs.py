"""Train a block of a project's seeds over its grid, keeping only what the report needs."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np

from model.curves import curve_interval
from model.estimates import featured
from model.evaluation import PRESENT_ABOVE, differences, fit
from model.network import Network
from model.project.files import Cases
from model.training import WIDE, Progress, Recipe, Trained, activations, scaled, train
from patterns.arrays import Flags, Floats, Ints, Json
from patterns.errors import InputError

NUMBERS_AT_ONCE = 10_000_000
MAX_ERR_LINES = 100_000
MAX_WORK = 1e15  # networks × sweeps × connections in one job: some days


def right_choice(outputs: Floats, targets: Floats) -> Flags:
    """[..., pattern], for 0/1 targets. With one output: it is on the right side of 0.5.
    With several: the most active one should be on, or all are below 0.5 if none should.
    """
    if targets.shape[-1] == 1:
        return np.asarray((outputs[..., 0] > PRESENT_ABOVE) == (targets[:, 0] == 1))
    winners = np.where(np.isnan(targets), -np.inf, outputs)
    hit = targets[np.arange(len(targets)), winners.argmax(axis=-1)] == 1
    return np.where((targets == 1).any(axis=1), hit, winners.max(axis=-1) <= PRESENT_ABOVE)


def misses(outputs: Floats, targets: Floats) -> Floats:
    """[..., pattern]: the largest difference from a target."""
    return np.asarray(differences(outputs, targets).max(axis=-1))


def marked(cases: Cases) -> Flags:
    """[pattern]: those that have a target."""
    return np.asarray(~np.isnan(cases.targets).all(axis=1))


def log_interval(sweeps: int, patterns: int) -> int:
    """Whole epochs where there are several, so that the curve does not follow the patterns."""
    return (
        curve_interval(sweeps // patterns) * patterns
        if sweeps > patterns
        else curve_interval(sweeps)
    )


def run_block(
    network: Network,
    sets: list[Cases],  # the training set, then the tests
    seeds: Ints,
    recipe: Recipe,
    grid: tuple[list[float], list[float]],
    start: Floats | None,
    tolerance: float,
    threads: int,
    progress: Progress,
) -> dict[str, np.ndarray]:
    """Values start with [seed], but for `candidate`: the weights of the block's featured run."""
    cells, data = list(product(*grid)), (sets[0].inputs, sets[0].targets)
    if len(seeds) * len(cells) * recipe.sweeps * len(network.connections) > MAX_WORK:
        raise InputError(f"seeds × sweeps × connections is past the limit of {MAX_WORK:.0e}.")
    largest = max(len(network.parameters), *(cases.targets.size for cases in sets))
    size = max(1, NUMBERS_AT_ONCE // (largest * len(cells)))
    size = size // WIDE * WIDE or size
    columns: dict[str, list[np.ndarray]] = defaultdict(list)
    candidates: dict[int, Floats] = {}
    for part in np.split(seeds, range(size, len(seeds), size)):
        rates, momenta = np.repeat(cells, len(part), axis=0).T
        trained = train(
            network,
            *data,
            np.tile(part, len(cells)),
            replace(recipe, learning_rate=rates, momentum=momenta),
            start=start,
            log_every=log_interval(recipe.sweeps, len(data[0])),
            threads=threads,
            progress=scaled(progress, len(part) / len(seeds)),
        )
        fitted = fit(network, trained, *data, tolerance)
        own = Trained._make(field[: len(part)] for field in trained)
        learned, error = fitted.learned[: len(part)], fitted.error[: len(part)]
        found = {
            "learned": learned,
            "error": error,
            "diverged": ~np.isfinite(error),
            "curves": own.errors,
            "grid_learned": fitted.learned.reshape(len(cells), -1).T,
            "grid_diverged": ~np.isfinite(fitted.error).reshape(len(cells), -1).T,
            **_tested(network, own, sets, tolerance),
        }
        for name, values in found.items():
            columns[name].append(values)
        index = featured(learned, error)
        candidates[part[index]] = own.weights[index]
    joined = {name: np.concatenate(values) for name, values in columns.items()}
    best = seeds[featured(joined["learned"], joined["error"])]
    return joined | {"seeds": seeds, "candidate": candidates[best]}


def rerun(
    network: Network, cases: Cases, settings: Json, seed: int, start: Floats | None
) -> Trained:
    """The featured run once more, to log its error at every epoch."""
    sweeps, patterns = settings["sweeps"], len(cases.inputs)
    rule = {key: settings[key] for key in ("order", "error", "update_every")}
    recipe = Recipe(sweeps, settings["learning_rate"][0], settings["momentum"][0], **rule)
    log_every = patterns * max(1, math.ceil(sweeps / patterns / MAX_ERR_LINES))
    return train(network, *cases[1:], np.array([seed]), recipe, start=start, log_every=log_every)


def _tested(
    network: Network, trained: Trained, sets: list[Cases], tolerance: float
) -> dict[str, np.ndarray]:
    """[seed, set]: patterns within the tolerance, and right choices. Diverged runs score 0."""
    within, chosen = [], []
    for cases in sets:
        outputs = activations(network, trained.weights, cases.inputs, network.outputs)
        counts = marked(cases) & ~trained.diverged[:, None]
        within.append(((misses(outputs, cases.targets) <= tolerance) & counts).sum(axis=1))
        chosen.append((right_choice(outputs, cases.targets) & counts).sum(axis=1))
    return {"within": np.array(within).T, "chosen": np.array(chosen).T}
