"""The records that a project's training leaves."""

from typing import NamedTuple

from model.estimates import featured
from patterns.arrays import Flags, Floats, Ints


class ProjectMarks(NamedTuple):
    """A *set* is the training patterns, those held out of them, or a test file."""

    seeds: Ints  # [seed]
    learned: Flags
    diverged: Flags
    sweeps: Ints
    curves: Floats  # [seed, checkpoint]: the error on the training patterns
    asked: Ints  # [seed, set]: patterns with a target
    right: Ints
    errors: Floats  # infinite for a run that diverged
    # The next three have rows only for the cell that the report features.
    learned_weights: Floats  # [network, parameter], of those among the first seeds that learned
    # These spare the featured seed a second run. Many seeds or `stop_below` leave them empty.
    weights: Floats  # [seed, parameter]
    logs: Floats  # [seed, line of the .err file]
    # What each pattern adds to a seed's share, summed over a part of the seeds. Any class of
    # patterns can be scored from these later.
    at_stake: Floats  # [part, pattern of any set]
    earned: Floats
    earned_on_the_way: Floats  # [part, checkpoint, training pattern], if there are classes

    @property
    def featured(self) -> int:
        return featured(self.learned, self.errors[:, 0])


class ProjectRecording(NamedTuple):
    """One network, watched closely."""

    seed: int
    sweeps: int
    weights: Floats
    errors: Floats  # as tlearn logs them
    saved: dict[int, Floats]  # the weights on the way, by sweep
