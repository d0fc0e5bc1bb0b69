"""How a project's networks are marked, and the records of that."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from model.curves import curve_interval
from model.estimates import differences, featured
from model.exam import PRESENT_ABOVE
from model.network import Network
from model.project.files import Cases
from patterns.arrays import Flags, Floats, Ints


class ProjectMarks(NamedTuple):
    """Every field starts with [seed]. All but the grid's are for its first cell."""

    seeds: Ints
    learned: Flags
    error: Floats
    diverged: Flags
    curves: Floats
    grid_learned: Flags  # [seed, cell]
    grid_diverged: Flags
    within: Ints  # [seed, set]: patterns with every output within the tolerance
    chosen: Ints  # [seed, set]: patterns with the right choice

    @property
    def featured(self) -> int:
        return featured(self.learned, self.error)


class ProjectRecording(NamedTuple):
    """One network, watched closely."""

    seed: int
    weights: Floats
    errors: Floats  # as tlearn logs them
    outputs: Floats  # [pattern of any set, output]
    probed: Floats  # [pattern of any set, probed node]

    def by_set(self, sets: list[Cases]) -> Iterator[tuple[Floats, Floats]]:
        """The outputs and the probed nodes."""
        ends = np.cumsum([len(cases.inputs) for cases in sets])[:-1]
        return zip(np.split(self.outputs, ends), np.split(self.probed, ends), strict=True)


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


def log_interval(sweeps: int, patterns: int) -> int:
    """Whole epochs where there are several, so that the curve does not follow the patterns."""
    if sweeps > patterns:
        return curve_interval(sweeps // patterns) * patterns
    return curve_interval(sweeps)


def probed_slots(network: Network) -> tuple[int, ...]:
    """The selected nodes; failing that the hidden ones, or all."""
    hidden = tuple(slot for slot in network.nodes if slot not in network.outputs)
    return network.selected or hidden or tuple(network.nodes)
