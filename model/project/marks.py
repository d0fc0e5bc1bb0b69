"""The records that a project's training leaves."""

from typing import NamedTuple

from model.estimates import featured
from patterns.arrays import Flags, Floats, Ints


class ProjectMarks(NamedTuple):
    """An *exam* is the training set, the patterns held out of it, or a test file."""

    seeds: Ints  # [seed]
    learned: Flags
    diverged: Flags
    sweeps: Ints
    curves: Floats  # [seed, point]
    weights: Floats  # [seed, parameter] of a small network, and otherwise [seed, 0]
    asked: Ints  # [seed, exam]: patterns with a target
    right: Ints
    errors: Floats  # RMS; infinite for a run that diverged
    # Totals over a part of the seeds, from which any class of patterns can be scored later.
    times_asked: Ints  # [part, pattern of any exam]
    times_right: Ints
    times_sound: Ints  # asked of a run that did not diverge
    squares: Floats  # of those runs
    right_on_the_way: Ints  # [part, checkpoint, training pattern]

    @property
    def featured(self) -> int:
        return featured(self.learned, self.errors[:, 0])


class ProjectRecording(NamedTuple):
    """One network, watched closely."""

    seed: int
    sweeps: int
    weights: Floats
    errors: Floats  # as tlearn logs them
    saved_at: Ints  # sweeps
    saved: Floats  # [save, parameter]
