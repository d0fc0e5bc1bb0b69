"""Which other rules fit a training set as well as the true one? Settled by enumeration."""

import numpy as np

from model.book import BOOK
from model.many_sets import DrawnSets
from patterns.arrays import Bits, Flags
from patterns.bits import every_pattern, to_numbers, windows


def windows_present(patterns: Bits, width: int = BOOK.task.width) -> Flags:
    """[..., window]: for each possible window, whether it occurs anywhere."""
    found = to_numbers(windows(patterns, width))[..., None] == np.arange(2**width)
    return np.asarray(found.any(axis=-2))


def rivals(drawn: DrawnSets) -> dict[str, Flags]:
    """[set], for rules of the form "contains this string" and "contains any of these strings"."""
    width = drawn.task.width
    occurs = windows_present(drawn.sets, width)
    lists = every_pattern(2**width).astype(int)  # [rule, window]
    fits = ((occurs @ lists.T > 0) == drawn.labels[..., None]).all(axis=1)  # [set, rule]
    wrong = (lists != (np.arange(2**width) == int(drawn.task.target, 2))).any(axis=1)
    return {
        "one_string": fits[:, wrong & (lists.sum(axis=1) == 1)].any(axis=1),
        "any_of_a_list": fits[:, wrong].any(axis=1),
    }
