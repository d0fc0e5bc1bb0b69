"""Train a block of a project's seeds over its grid, keeping only what the report needs."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from model.engine.options import TrainingOptions
from model.engine.training import activations, scaled, train
from model.engine.widths import WIDE
from model.evaluation import fit
from model.network import Network
from model.project.files import Cases
from model.project.marks import (
    ProjectMarks,
    ProjectRecording,
    log_interval,
    misses,
    probed_slots,
    right_choice,
)
from model.records import Progress, Trained
from patterns.arrays import Floats, Ints
from patterns.errors import InputError

NUMBERS_AT_ONCE = 10_000_000
MAX_ERR_LINES = 100_000
MAX_WORK = 1e15  # networks × sweeps × connections in one job: some days


@dataclass(frozen=True)
class Project:
    network: Network
    sets: list[Cases]  # the training set, then the tests
    start: Floats | None
    sweeps: int
    learning_rate: list[float]
    momentum: list[float]
    order: str
    error: str
    update_every: int
    tolerance: float

    @property
    def cells(self) -> list[tuple[float, float]]:
        return list(product(self.learning_rate, self.momentum))

    def options(self, rate: float | Floats, momentum: float | Floats) -> TrainingOptions:
        return TrainingOptions(
            self.sweeps, rate, momentum, self.order, self.error, self.update_every
        )


def run_block(project: Project, seeds: Ints, threads: int, progress: Progress) -> ProjectMarks:
    network, cells = project.network, len(project.cells)
    if len(seeds) * cells * project.sweeps * len(network.connections) > MAX_WORK:
        raise InputError(f"seeds × sweeps × connections is past the limit of {MAX_WORK:.0e}.")
    largest = max(len(network.parameters), *(cases.targets.size for cases in project.sets))
    size = max(1, NUMBERS_AT_ONCE // (largest * cells))
    size = size // WIDE * WIDE or size
    parts = [
        _run_part(project, part, threads, scaled(progress, len(part) / len(seeds)))
        for part in np.split(seeds, range(size, len(seeds), size))
    ]
    return ProjectMarks._make(map(np.concatenate, zip(*parts, strict=True)))


def record(project: Project, seed: int, progress: Progress) -> ProjectRecording:
    """A seed's run once more, to log its error at every epoch and to probe it."""
    network, (_, inputs, targets) = project.network, project.sets[0]
    epochs_per_line = max(1, math.ceil(project.sweeps / len(inputs) / MAX_ERR_LINES))
    run = train(
        network,
        inputs,
        targets,
        np.array([seed]),
        project.options(*project.cells[0]),
        start=project.start,
        log_every=len(inputs) * epochs_per_line,
        progress=progress,
    )
    every_input = np.vstack([cases.inputs for cases in project.sets])
    outputs, probed = (
        activations(network, run.weights, every_input, slots)[0]
        for slots in (network.outputs, probed_slots(network))
    )
    return ProjectRecording(seed, run.weights[0], run.errors[0], outputs, probed)


def _run_part(project: Project, seeds: Ints, threads: int, progress: Progress) -> ProjectMarks:
    network, cells, (_, inputs, targets) = project.network, project.cells, project.sets[0]
    trained = train(
        network,
        inputs,
        targets,
        np.tile(seeds, len(cells)),
        project.options(*np.repeat(cells, len(seeds), axis=0).T),
        start=project.start,
        log_every=log_interval(project.sweeps, len(inputs)),
        threads=threads,
        progress=progress,
    )
    fitted = fit(network, trained, inputs, targets, project.tolerance)
    learned = fitted.learned.reshape(len(cells), -1).T  # [seed, cell]
    error = fitted.error.reshape(len(cells), -1).T
    first_cell = Trained._make(field[: len(seeds)] for field in trained)
    within, chosen = _tested(project, first_cell)
    return ProjectMarks(
        seeds=seeds,
        learned=learned[:, 0],
        error=error[:, 0],
        diverged=~np.isfinite(error[:, 0]),
        curves=first_cell.errors,
        grid_learned=learned,
        grid_diverged=~np.isfinite(error),
        within=within,
        chosen=chosen,
    )


def _tested(project: Project, trained: Trained) -> tuple[Ints, Ints]:
    """[seed, set]: patterns within the tolerance, and right choices. Diverged runs score 0."""
    within, chosen, network = [], [], project.network
    for cases in project.sets:
        outputs = activations(network, trained.weights, cases.inputs, network.outputs)
        counts = cases.marked & ~trained.diverged[:, None]
        within.append(((misses(outputs, cases.targets) <= project.tolerance) & counts).sum(axis=1))
        chosen.append((right_choice(outputs, cases.targets) & counts).sum(axis=1))
    return np.array(within).T, np.array(chosen).T
