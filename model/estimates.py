"""Rates and intervals over runs."""

import math
from typing import TypedDict

import numpy as np

from patterns.arrays import Flags, Floats

Z_95 = 1.959964
NEARLY_ALL, MOST = 0.9, 0.5
LEVELS = {"nearly_all": NEARLY_ALL, "most": MOST, "some": 0.1, "few": 0.0}
FEWEST_TO_COMPARE = 8  # A bootstrap over fewer units is far too sure of itself.


class Rate(TypedDict):
    count: int
    total: int
    share: float
    low: float  # the ends of its 95% interval
    high: float
    level: str  # a key of LEVELS, or "none"


class Mean(TypedDict):
    mean: float
    low: float
    high: float


class Difference(Mean):
    sign: str  # higher, lower or unclear


class Range(TypedDict):
    low: float
    median: float
    high: float


def most(outcomes: Flags) -> bool:
    """Whether at least half are true."""
    return outcomes.size > 0 and bool(outcomes.mean() >= MOST)


def wilson(share: float, total: int) -> tuple[float, float]:
    if not total:
        return 0.0, 1.0
    spread = Z_95**2 / total
    middle = (share + spread / 2) / (1 + spread)
    half = Z_95 * math.sqrt(share * (1 - share) / total + spread / total / 4) / (1 + spread)
    return (middle - half if share > 0 else 0.0), (middle + half if share < 1 else 1.0)


def rate(outcomes: Flags | np.bool_) -> Rate:
    """Of [run], or of [set, run]: runs on one set are not independent, so only the sets count
    toward the interval. That is cautious, as a set's share varies no more than a coin does.
    """
    count, total = int(outcomes.sum()), outcomes.size
    share = count / total if total else 0.0
    low, high = wilson(share, np.size(outcomes, 0))
    level = next((name for name, least in LEVELS.items() if count and share >= least), "none")
    return {
        "count": count,
        "total": total,
        "share": share,
        "low": low,
        "high": high,
        "level": level,
    }


def mean_interval(values: Floats) -> Mean:
    """The mean of [unit, ...] with a 95% percentile bootstrap over the independent units."""
    units = values.reshape(len(values), -1).mean(axis=1)
    generator = np.random.default_rng(0)
    means = [generator.choice(units, (100, len(units))).mean(axis=1) for _ in range(20)]
    low, high = np.quantile(means, [0.025, 0.975])
    return {"mean": float(units.mean()), "low": float(low), "high": float(high)}


def difference(values: Floats, baseline: Floats) -> Difference:
    """The mean difference between paired [unit, ...], and whether its sign is clear."""
    means = [side.reshape(len(side), -1).mean(axis=1) for side in (values, baseline)]
    estimate = mean_interval(means[0] - means[1])
    sign = "higher" if estimate["low"] > 0 else "lower" if estimate["high"] < 0 else "unclear"
    return Difference(**estimate, sign=sign if len(values) >= FEWEST_TO_COMPARE else "unclear")


def value_range(values: Floats) -> Range | None:
    if not len(values):
        return None
    low, median, high = rounded(np.quantile(values, [0, 0.5, 1]))
    return {"low": low, "median": median, "high": high}


def differences(outputs: Floats, targets: Floats | Flags) -> Floats:
    """How far each output is from its target, or 0 where it has none."""
    wanted = targets.astype(float)
    return np.where(np.isnan(wanted), 0, np.abs(wanted - outputs))


def rounded(values: Floats) -> Floats:
    return np.round(np.asarray(values, float), 6)


def featured(learned: Flags, error: Floats) -> int:
    """Unless the user chooses one: the first run that learned, or else the lowest error."""
    return int(learned.argmax() if learned.any() else error.argmin())
