"""The records that pass between the lab's analyses."""

from itertools import product
from typing import NamedTuple

from model.estimates import featured
from patterns.arrays import Bits, Flags, Floats, Ints

# How the inputs are coded, and how the weight to the output starts: as drawn, or at ± NUDGE.
VARIANTS = list(product(("plain", "swapped"), ("free", "positive", "negative")))
NUDGE = 1.0


class Marks(NamedTuple):
    """How each network did. Every field starts with [seed]."""

    seeds: Ints
    weights: Floats
    diverged: Flags
    learned: Flags
    retried: Flags  # had not learned, and was given the book's extra epochs
    rescued: Flags  # and then had
    error: Floats  # on the training set
    novel_answers: Flags  # [seed, novel pattern]: whether it is right
    lone_found: Flags  # [seed, position]
    perfect: Flags  # right on all inputs
    accuracy: Floats  # on the unseen inputs
    hits: Ints  # unseen targets found
    false_alarms: Ints
    hits_by_position: Ints  # [seed, position]
    sided_with_rival: Ints  # [seed, rival]: on how many of the unseen inputs that it gets wrong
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


class Variants(NamedTuple):
    """The survey with one thing changed. Variants are those of VARIANTS, less the first."""

    pattern_seeds: Ints  # [set]
    perfect: Flags  # [set, variant, seed]
    positive: Flags  # [set, variant, seed]: the weight to the output ended above 0
    learned_later: Flags  # [set]: its first seed, trained for longer


class Clusters(NamedTuple):
    """Every field is [seed]. A correlation that is undefined is NaN."""

    target_branches: Ints
    r_position: Floats
    r_shifted: Floats


class Cell(NamedTuple):
    """One combination of settings. Every field is [seed]."""

    learned: Flags
    all_inputs_perfect: Flags
    accuracy: Floats
