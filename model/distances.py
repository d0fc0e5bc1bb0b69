"""Distances between patterns of activation."""

from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from patterns.arrays import Floats


def distances_between(activity: Floats, metric: Any) -> Floats:
    """Condensed, as SciPy has them. Cosine and correlation are undefined for flat vectors."""
    return np.nan_to_num(pdist(activity.astype(float), metric), posinf=0).clip(min=0)
