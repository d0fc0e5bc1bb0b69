"""Which other rules fit a training set as well as the true one? Settled by enumeration."""

import numpy as np

from model.many_sets import Batch
from model.studies.effort import BOOK
from patterns.arrays import Bits, Flags
from patterns.bits import every_pattern, to_numbers, windows


def windows_present(patterns: Bits, width: int = BOOK.width) -> Flags:
    """[..., window]: for each possible window, whether it occurs anywhere."""
    found = to_numbers(windows(patterns, width))[..., None] == np.arange(2**width)
    return np.asarray(found.any(axis=-2))


def rivals(batch: Batch) -> dict[str, Flags]:
    """[set], for rules of the form "contains this string" and "contains any of these strings"."""
    width = batch.task.width
    occurs = windows_present(batch.sets, width)
    lists = every_pattern(2**width).astype(int)  # [rule, window]
    fits = ((occurs @ lists.T > 0) == batch.labels[..., None]).all(axis=1)  # [set, rule]
    wrong = (lists != (np.arange(2**width) == int(batch.task.target, 2))).any(axis=1)
    return {
        "one_string": fits[:, wrong & (lists.sum(axis=1) == 1)].any(axis=1),
        "any_of_a_list": fits[:, wrong].any(axis=1),
    }
