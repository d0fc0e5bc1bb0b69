"""Error curves over runs."""

import math

import numpy as np

from model.estimates import rounded
from patterns.arrays import Flags, Floats, Ints, Json

CURVE_POINTS = 200
FAILURES_DRAWN = 3
STILL_FALLING = 0.9  # The last eighth has less than this share of the error just past halfway.
FALLEN_BACK = 3  # times the lowest error on the way


def curve_interval(steps: int) -> int:
    """How many epochs (or sweeps) one point of an error curve covers."""
    return max(1, math.ceil(steps / CURVE_POINTS))


def checkpoints(end: int, count: int) -> Ints:
    """From 0 to `end`, closer together at first, where most happens."""
    return np.unique((np.linspace(0, 1, count + 1) ** 2 * end).round().astype(int))


def band(curves: Floats) -> Json | None:
    """The median and the middle 80% of [run, point]."""
    if not curves.size:
        return None
    columns = [np.quantile(column, [0.1, 0.5, 0.9]) for column in curves.T]
    return dict(zip(("low", "median", "high"), rounded(np.array(columns).T), strict=True))


def summarise_curves(curves: Floats, learned: Flags, featured: int, steps: int, each: int) -> Json:
    return {
        "times": [min(end, steps) for end in range(each, steps + each, each)],
        **(band(curves) or {}),
        "featured": rounded(curves[featured]),
        "failing": rounded(curves[np.flatnonzero(~learned)[:FAILURES_DRAWN]]),
    }


def failing_curves(curves: Floats, final_errors: Floats) -> Json | None:
    """Whether the runs that did not learn have levelled off, are still falling or have jumped."""
    if not len(curves):
        return None
    points = curves.shape[1]
    shape = "too_short"
    if points >= 16:
        late = np.median(curves[:, -points // 8 :].mean(axis=1))
        earlier = np.median(curves[:, points // 2 : points * 5 // 8].mean(axis=1))
        shape = "falling" if late < STILL_FALLING * earlier else "level"
        if np.median(final_errors / curves.min(axis=1).clip(1e-6)) > FALLEN_BACK:
            shape = "unsteady"
    # Over the whole training set: the last random epoch can skip the one pattern that is wrong.
    final = float(np.median(final_errors))
    return {"runs": len(curves), "shape": shape, "final_error": final if final < math.inf else None}
