"""Error curves over runs."""

import numpy as np

from model.estimates import rounded
from patterns.arrays import Floats, Ints, Json

SORTED_AT_ONCE = 1_000_000  # A quantile takes a copy of its values.


def checkpoints(end: int, count: int) -> Ints:
    """From 0 to `end`, closer together at first, where most happens."""
    return np.unique((np.linspace(0, 1, count + 1) ** 2 * end).round().astype(int))


def band(curves: Floats) -> Json | None:
    """The median and the middle 80% of [run, point]."""
    if not curves.size:
        return None
    parts = np.array_split(curves, min(curves.shape[1], 1 + curves.size // SORTED_AT_ONCE), axis=1)
    levels = np.hstack([np.quantile(part, [0.1, 0.5, 0.9], axis=0) for part in parts])
    return dict(zip(("low", "median", "high"), rounded(levels), strict=True))


def summarise_curves(curves: Floats, featured: int, steps: int, each: int) -> Json:
    return {
        "times": [min(end, steps) for end in range(each, steps + each, each)],
        **(band(curves) or {}),
        "featured": rounded(curves[featured]),
        "failing": [],
    }
