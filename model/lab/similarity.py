"""Two ways in which patterns can be alike, and the examples that tell them apart."""

import numpy as np

from patterns.arrays import Bits, Flags, Floats, Ints, Json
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


def best_slide(first: str, second: str) -> int:
    """How many places to the right `first` must move to fit `second` best."""

    def overlap(places: int) -> int:
        return ((int(first, 2) << len(first) >> (len(first) + places)) & int(second, 2)).bit_count()

    return max(sorted(range(1 - len(first), len(first)), key=abs), key=overlap)


def _differences(a: Bits, b: Bits, shared_ones: np.ndarray) -> Ints:
    differences: Ints = a.sum(1, int)[:, None] + b.sum(1, int) - 2 * shared_ones.astype(int)
    return differences


def telling_pairs(
    pairs: Ints, position: Ints, shifted: Ints, present: Flags, joins: Floats
) -> dict[str, int]:
    """Of [pair]: one that is alike in place, and one of its class that is alike only after a shift.

    The bits decide which pairs qualify. Of those, the one that joins at the median height is taken.
    `pairs` is [side, pair], the patterns' numbers.
    """
    if not len(position):
        return {}

    def typical(among: Flags, likeness: Ints) -> int:
        best = np.flatnonzero(among & (likeness == likeness[among].min()))
        return int(best[np.argsort(joins[best], kind="stable")[len(best) // 2]])

    slides = position - shifted > 1
    if not slides.any():
        return {"in_place": typical(~slides, position)}
    slid = typical(slides, shifted)
    closer = (present == present[slid]) & (position < position[slid])
    closer &= ~np.isin(pairs, pairs[:, slid]).any(axis=0)
    if not closer.any():
        return {"in_place": typical(np.ones_like(slides), position)}
    return {"in_place": typical(closer, position), "shifted": slid}


def nearest_of_each_class(candidates: Bits, train: Bits, taught: Flags) -> tuple[Ints, Ints]:
    """[candidate]: the distance in place to the nearest pattern with the target, and without."""
    parts = np.split(candidates, range(CANDIDATES_AT_ONCE, len(candidates), CANDIDATES_AT_ONCE))
    to_present, to_absent = (
        np.concatenate([position_distances(part, side).min(axis=1) for part in parts])
        for side in (train[taught], train[~taught])
    )
    return to_present, to_absent


def nearest(candidates: Bits, train: Bits, target: str) -> tuple[Ints, Ints]:
    """The same, to the candidate's own class and to the other."""
    to_present, to_absent = nearest_of_each_class(candidates, train, contains(train, target))
    present = contains(candidates, target)
    return np.where(present, to_present, to_absent), np.where(present, to_absent, to_present)


def find_lure(train: Bits, misjudged: Bits, outputs: Floats, target: str) -> Json | None:
    """An illustration: of a network's mistakes, the one most like the wrong class in place."""
    if not len(misjudged):
        return None
    (to_own, to_other), present = nearest(misjudged, train, target), contains(misjudged, target)
    best = np.lexsort((to_other, to_other - to_own, ~present))[0]
    others = train[contains(train, target) != present[best]]
    neighbour = position_distances(misjudged[[best]], others).argmin()
    return {
        "bits": to_strings(misjudged[[best]])[0],
        "present": bool(present[best]),
        "output": round(float(outputs[best]), 6),
        "neighbour": to_strings(others[[neighbour]])[0],
        "to_other_class": to_other[best],
        "to_own_class": to_own[best],
    }
