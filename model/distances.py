"""Distances between patterns of activation, and the trees made from them."""

from typing import Any

import numpy as np
import scipy  # It loads its slow parts on first use, which the jobs that only draw never make.

from patterns.arrays import Flags, Floats


def distances_between(activity: Floats, metric: Any) -> Floats:
    """Condensed, as SciPy has them. Cosine and correlation are undefined for flat vectors."""
    distances = scipy.spatial.distance.pdist(activity.astype(float), metric)
    return np.nan_to_num(distances, posinf=0).clip(min=0)


def branches_holding(tree: Floats, members: Flags) -> int:
    """The fewest branches that hold all the members and nothing else."""
    leaves, merges = len(members), tree[:, :2].astype(int).tolist()
    pure, heights = members.tolist(), [-1.0] * leaves + tree[:, 2].tolist()
    for left, right in merges:
        pure.append(pure[left] and pure[right])
    # Merges at one height come in the order of the patterns, which is no evidence of a branch.
    for node in reversed(range(leaves, len(pure))):
        for child in merges[node - leaves]:
            pure[child] &= pure[node] or heights[child] < heights[node]
    return int(members.sum() - sum(pure[leaves:]))
