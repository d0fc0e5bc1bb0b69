"""Two ways in which patterns can be alike, and the examples that tell them apart.

The examples are chosen from the bits alone, before any network is consulted.
"""

import numpy as np

from patterns.arrays import Bits, Flags, Ints, Json
from patterns.bits import contains, to_strings

LURES_SEARCHED = 4096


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


def same_class_pairs(present: Flags) -> tuple[Ints, Ints]:
    first, second = np.triu_indices(len(present), 1)
    alike = present[first] == present[second]
    return first[alike], second[alike]


def telling_pairs(position: Ints, shifted: Ints) -> dict[str, int]:
    """Of [pair]: one that is alike in place, and one that is alike only after a shift."""
    if not len(position):
        return {}
    pairs = {"in_place": int(np.lexsort((-shifted, position))[0])}
    gain = position - shifted
    best = int(np.lexsort((-gain, shifted, gain <= 0))[0])
    return pairs | ({"shifted": best} if gain[best] > 0 and best != pairs["in_place"] else {})


def find_lure(train: Bits, novel: Bits, unseen: Bits, target: str) -> Json | None:
    """The unseen pattern that most resembles, in place, training patterns of the wrong class.

    A novel pattern is preferred.
    """
    taught = contains(train, target)
    spread = unseen[:: -(-len(unseen) // LURES_SEARCHED)]
    for candidates in novel, spread:
        distances, present = position_distances(candidates, train), contains(candidates, target)
        own_class = present[:, None] == taught
        to_own = np.where(own_class, distances, np.inf)
        to_other = np.where(own_class, np.inf, distances)
        margin = to_own.min(axis=1) - to_other.min(axis=1)
        if margin.max() > 0:
            best = np.lexsort((~present, -margin))[0]
            return {
                "bits": to_strings(candidates[[best]])[0],
                "present": bool(present[best]),
                "is_novel": candidates is novel,
                "neighbour": to_strings(train[[to_other[best].argmin()]])[0],
                "to_other_class": int(to_other[best].min()),
                "to_own_class": int(to_own[best].min()),
            }
    return None
