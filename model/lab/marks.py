"""The records that pass between the lab's analyses."""

from typing import NamedTuple

from model.estimates import featured
from patterns.arrays import Bits, Flags, Floats, Ints


class Marks(NamedTuple):
    """How each network did. Every field starts with [seed]."""

    seeds: Ints
    weights: Floats
    diverged: Flags
    learned: Flags
    error: Floats  # on the training set
    novel_answers: Flags  # [seed, novel pattern]: whether it is right
    perfect: Flags  # right on all inputs
    accuracy: Floats  # on the unseen inputs
    hits: Ints  # unseen targets found
    false_alarms: Ints
    hits_by_position: Ints  # [seed, position]
    lure_misjudged: Flags
    misleading_wrong: Ints
    leading_wrong: Ints

    @property
    def novel_right(self) -> Ints:
        counts: Ints = self.novel_answers.sum(axis=1)
        return counts

    @property
    def novel_perfect(self) -> Flags:
        return self.novel_right == self.novel_answers.shape[1]  # type: ignore[no-any-return]

    @property
    def featured(self) -> int:
        return featured(self.learned, self.error)


class Recording(NamedTuple):
    """One network, watched closely."""

    seed: int
    sweeps: int
    weights: Floats
    error_by_epoch: Floats
    train_hidden: Floats  # [pattern, unit]
    inputs: Bits  # the exam's
    outputs: Floats  # for each of those


class Clusters(NamedTuple):
    """Every field is [seed]. A correlation that is undefined is NaN."""

    target_branches: Ints
    r_position: Floats
    r_shifted: Floats
