"""What the hidden activations of the training patterns have in common (exercise 7.2.2)."""

from typing import Any, NamedTuple, TypedDict

import numpy as np
import scipy

from model.distances import branches_holding, distances_between
from model.estimates import Rate, most, rate, rounded
from model.lab.patterns import LabPatterns
from model.lab.similarity import best_slide, position_distances, shifted_distances
from model.records import Progress
from patterns.arrays import Floats, Ints
from patterns.bits import to_strings

CLEAR_CORRELATION, CLEAR_LEAD = 0.3, 0.1  # in the median over seeds
CLEARLY_LATER = 1.25  # times the distance at which the other pair joins
NEED_TWO_UNITS = ("cosine", "correlation")


class Clusters(NamedTuple):
    """Every field is [seed]. A correlation that is undefined is NaN."""

    target_branches: Ints
    r_position: Floats
    r_shifted: Floats


class MarkedPair(TypedDict):
    patterns: list[int]
    differ: int  # in how many positions
    differ_after_slide: int
    slide: int  # of the first, to the right
    joins_at: float


class Grouping(TypedDict):
    follows: str  # position, shifted, neither or undefined
    one_branch: Rate  # holds all the patterns with the target, and no others
    median_r_position: float
    median_r_shifted: float
    # The rest are of the featured network.
    tree: list[list[float]] | None  # SciPy's linkage, unless every distance is 0 or meaningless
    target_branches: int
    pairs: list[MarkedPair]  # none, or one alike in place and one alike after a slide


class Comparison:
    """Hidden distances against the two kinds of likeness, over pairs of the same class."""

    def __init__(self, lab: LabPatterns, linkage: Any, metric: str) -> None:
        self.patterns, self.present = lab.train, lab.taught
        self.method, self.metric = linkage, metric
        first, second = np.triu_indices(len(lab.train), 1)
        self.alike = lab.taught[first] == lab.taught[second]
        self.pairs = np.array([first[self.alike], second[self.alike]])  # [side, pair]
        self.in_place = position_distances(lab.train, lab.train)[*self.pairs]
        self.slid = shifted_distances(lab.train)[*self.pairs]

    def over_seeds(self, hidden: Floats, progress: Progress = lambda _: None) -> Clusters:
        """From [seed, pattern, unit]."""
        guides = np.array([_standard(self.in_place), _standard(self.slid)])
        counts, correlations = [], []
        for activity in hidden:
            distances = distances_between(activity, self.metric)
            tree = scipy.cluster.hierarchy.linkage(distances, self.method)
            counts.append(branches_holding(tree, self.present))
            correlations.append(guides @ _standard(distances[self.alike]))
            progress(1 / len(hidden))
        return Clusters(np.array(counts, int), *np.array(correlations).T)

    def grouping(self, clusters: Clusters, activity: Floats) -> Grouping:
        """`activity` is the featured network's, [pattern, unit]."""
        distances = distances_between(activity, self.metric)
        tree = scipy.cluster.hierarchy.linkage(distances, self.method)
        blind = activity.shape[1] == 1 and self.metric in NEED_TWO_UNITS
        defined = ~np.isnan(clusters.r_position + clusters.r_shifted) & (not blind)
        position, shifted = (
            float(np.median(r[defined])) if defined.any() else 0.0
            for r in (clusters.r_position, clusters.r_shifted)
        )
        clear = (
            max(position, shifted) >= CLEAR_CORRELATION and abs(position - shifted) >= CLEAR_LEAD
        )
        follows = "neither" if not clear else "position" if position > shifted else "shifted"
        return {
            "follows": follows if most(defined) else "undefined",
            "one_branch": rate(clusters.target_branches == 1),
            "median_r_position": position,
            "median_r_shifted": shifted,
            "tree": tree.tolist() if distances.any() and not blind else None,
            "target_branches": branches_holding(tree, self.present),
            "pairs": self._clear_cases(tree) if follows == "position" else [],
        }

    def _clear_cases(self, tree: Floats) -> list[MarkedPair]:
        """The pair most alike after a slide, and of its class the pair most alike in place."""
        joins, present = (
            scipy.cluster.hierarchy.cophenet(tree)[self.alike],
            self.present[self.pairs[0]],
        )
        slides = self.in_place - self.slid > 1
        slid = np.lexsort((-joins, self.slid, ~slides))[0]
        unsuited = (present != present[slid]) | np.isin(self.pairs, self.pairs[:, slid]).any(axis=0)
        near = np.lexsort((joins, self.in_place, unsuited))[0]
        shows_it = slides[slid] and not unsuited[near] and self.in_place[near] < self.in_place[slid]
        if not shows_it or round(joins[slid], 2) <= CLEARLY_LATER * round(joins[near], 2):
            return []
        return [
            {
                "patterns": self.pairs[:, pair].tolist(),
                "differ": int(self.in_place[pair]),
                "differ_after_slide": int(self.slid[pair]),
                "slide": best_slide(*to_strings(self.patterns[self.pairs[:, pair]])),
                "joins_at": float(rounded(joins[pair])),
            }
            for pair in (near, slid)
        ]


def _standard(values: Floats | Ints) -> Floats:
    """Centred and of unit length, so that a dot product is Pearson's r."""
    if len(values) < 3 or values.min() == values.max():
        return np.full(max(len(values), 1), np.nan)
    centred = values - values.mean()
    scaled: Floats = centred / np.linalg.norm(centred)
    return scaled
