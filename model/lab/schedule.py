"""The lab counts training in epochs; the trainer counts it in sweeps."""

from typing import Any

from model.curves import curve_interval
from model.engine.training import TrainingOptions


def lab_options(patterns: int, epochs: int, **rest: Any) -> TrainingOptions:
    return TrainingOptions(epochs * patterns, **rest)


def sweeps_per_point(patterns: int, epochs: int) -> int:
    return curve_interval(epochs) * patterns
