"""Two ways in which patterns can be alike, and the examples that tell them apart.

The examples are chosen from the bits alone, before any network is consulted.
"""

import numpy as np

from patterns.arrays import Bits, Ints, Json
from patterns.bits import contains, to_strings

CANDIDATES_AT_ONCE = 4096


def position_distances(a: Bits, b: Bits) -> Ints:
    """[a, b]: in how many positions two patterns differ."""
    return _differences(a, b, a.astype(np.float32) @ b.T.astype(np.float32))


def shifted_distances(patterns: Bits) -> Ints:
    """[a, b]: how many bits still differ after sliding one, over 0s, to fit the other best."""
    bits, length = patterns.astype(np.float32), patterns.shape[1]
    overlap = bits @ bits.T
    for shift in range(1, length):
        overlap = np.maximum(overlap, bits[:, shift:] @ bits[:, : length - shift].T)
    return _differences(patterns, patterns, np.maximum(overlap, overlap.T))


def _differences(a: Bits, b: Bits, shared_ones: np.ndarray) -> Ints:
    differences: Ints = a.sum(1, int)[:, None] + b.sum(1, int) - 2 * shared_ones.astype(int)
    return differences


def telling_pairs(position: Ints, shifted: Ints) -> dict[str, int]:
    """Of [pair]: one that is alike in place, and one that is alike only after a shift."""
    if not len(position):
        return {}
    pairs = {"in_place": int(np.lexsort((-shifted, position))[0])}
    gain = position - shifted
    best = int(np.lexsort((-gain, shifted, gain <= 0))[0])
    return pairs | ({"shifted": best} if gain[best] > 0 and best != pairs["in_place"] else {})


def nearest(candidates: Bits, train: Bits, target: str) -> tuple[Ints, Ints]:
    """[candidate]: the distance in place to the nearest training pattern of its own class, and
    to the nearest of the other class.
    """
    taught, present = contains(train, target), contains(candidates, target)
    parts = np.split(candidates, range(CANDIDATES_AT_ONCE, len(candidates), CANDIDATES_AT_ONCE))
    to_present, to_absent = (
        np.concatenate([position_distances(part, side).min(axis=1) for part in parts])
        for side in (train[taught], train[~taught])
    )
    return np.where(present, to_present, to_absent), np.where(present, to_absent, to_present)


def find_lure(train: Bits, novel: Bits, unseen: Bits, target: str) -> Json | None:
    """The unseen pattern that most resembles, in place, training patterns of the wrong class.

    A novel pattern is preferred.
    """
    for candidates in novel, unseen:
        (to_own, to_other), present = (
            nearest(candidates, train, target),
            contains(candidates, target),
        )
        if (to_own > to_other).any():
            best = np.lexsort((~present, to_other - to_own))[0]
            others = train[contains(train, target) != present[best]]
            neighbour = position_distances(candidates[[best]], others).argmin()
            return {
                "bits": to_strings(candidates[[best]])[0],
                "present": bool(present[best]),
                "is_novel": candidates is novel,
                "neighbour": to_strings(others[[neighbour]])[0],
                "to_other_class": to_other[best],
                "to_own_class": to_own[best],
            }
    return None
