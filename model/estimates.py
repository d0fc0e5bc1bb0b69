"""Rates, intervals and bands over runs."""

import math

import numpy as np

from patterns.arrays import Flags, Floats, Json

Z_95 = 1.959964
NEARLY_ALL = 0.9
CURVE_POINTS = 200


def wilson(share: float, total: int) -> tuple[float, float]:
    if not total:
        return 0.0, 1.0
    spread = Z_95**2 / total
    middle = (share + spread / 2) / (1 + spread)
    half = Z_95 * math.sqrt(share * (1 - share) / total + spread / total / 4) / (1 + spread)
    return (middle - half if share > 0 else 0.0), (middle + half if share < 1 else 1.0)


def rate(outcomes: Flags) -> Json:
    """Of [run], or of [set, run]: runs on one set are not independent, so only the sets count
    toward the interval. That is cautious, as a set's share varies no more than a coin does.
    """
    count, total = int(outcomes.sum()), outcomes.size
    share = count / total if total else 0.0
    low, high = wilson(share, len(outcomes))
    level = "none" if not count else "some" if share < 0.5 else "most"
    level = "nearly_all" if share >= NEARLY_ALL else level
    return {"count": count, "total": total, "share": share, "low": low, "high": high, "level": level}


def mean_interval(values: Floats) -> Json:
    """The mean of [unit, ...] with a 95% percentile bootstrap over the independent units."""
    units = values.reshape(len(values), -1).mean(axis=1)
    generator = np.random.default_rng(0)
    means = [generator.choice(units, len(units)).mean() for _ in range(2000)]
    low, high = np.quantile(means, [0.025, 0.975])
    return {"mean": float(units.mean()), "low": float(low), "high": float(high)}


def band(curves: Floats) -> Json | None:
    """The median and the middle 80% of [run, point]."""
    if not curves.size:
        return None
    columns = [np.quantile(column, [0.1, 0.5, 0.9]) for column in curves.T]
    return dict(zip(("low", "median", "high"), rounded(np.array(columns).T), strict=True))


def value_range(values: Floats) -> Json | None:
    if not len(values):
        return None
    low, median, high = rounded(np.quantile(values, [0, 0.5, 1]))
    return {"low": low, "median": median, "high": high}


def rounded(values: Floats) -> Floats:
    return np.round(np.asarray(values, float), 6)


def curve_interval(steps: int) -> int:
    """How many epochs (or sweeps) one point of an error curve covers."""
    return max(1, math.ceil(steps / CURVE_POINTS))


def curve_ends(steps: int, interval: int) -> list[int]:
    return [min(end, steps) for end in range(interval, steps + interval, interval)]


def featured(learned: Flags, error: Floats) -> int:
    """The first run that learned or, failing that, the one with the lowest training error."""
    return int(learned.argmax() if learned.any() else error.argmin())
