"""What the hidden activations of the training patterns have in common (exercise 7.2.2)."""

from typing import Any

import numpy as np
from scipy.cluster import hierarchy

from model.distances import branches_holding, distances_between
from model.estimates import rate, rounded
from model.lab.marks import Clusters
from model.lab.patterns import LabPatterns
from model.lab.similarity import best_slide, position_distances, shifted_distances, telling_pairs
from model.records import Progress
from patterns.arrays import Bits, Flags, Floats, Ints, Json
from patterns.bits import to_strings

FEWEST_ON_A_SIDE = 3
CLEAR_CONTRAST = 0.6  # between the two sides' shares of 1s at a position


def telling_forks(tree: Floats, patterns: Bits, present: Flags) -> list[Json]:
    """Where the tree first divides each class: a position that tells the two sides apart."""
    root: Any = hierarchy.to_tree(tree)
    found = []
    for kind in True, False:
        sides = _first_division(root, present == kind)
        if min(map(len, sides)) < FEWEST_ON_A_SIDE:
            continue
        ones = [patterns[side].mean(axis=0) for side in sides]
        place = int(np.abs(ones[0] - ones[1]).argmax())
        high, low = sides if ones[0][place] > ones[1][place] else sides[::-1]
        fork: Json = {"present": kind, "position": place + 1}
        fork["ones_are_above"] = _first_leaf(root, high) < _first_leaf(root, low)
        fork["is_root"] = all(kind in present[own.pre_order()] for own in (root.left, root.right))
        fork |= {"ones": rate(patterns[high, place] == 1), "zeros": rate(patterns[low, place] == 0)}
        found.append((abs(ones[0][place] - ones[1][place]), fork))
    found.sort(key=lambda pair: -pair[0])
    return [fork for contrast, fork in found if contrast >= CLEAR_CONTRAST]


def _first_leaf(root: Any, patterns: list[int]) -> int:
    """Its row in the drawing."""
    return int(min(map(root.pre_order().index, patterns)))


def _first_division(node: Any, members: Flags) -> list[list[int]]:
    while not node.is_leaf():
        sides = [[k for k in own.pre_order() if members[k]] for own in (node.left, node.right)]
        if all(sides):
            return sides
        node = node.left if sides[0] else node.right
    return [[]]


class Comparison:
    """Hidden distances against the two kinds of likeness, over pairs of the same class."""

    def __init__(self, lab: LabPatterns, linkage: Any, metric: str) -> None:
        patterns, present = lab.train, lab.taught
        self.patterns, self.present, self.method, self.metric = patterns, present, linkage, metric
        first, second = np.triu_indices(len(present), 1)
        self.alike = present[first] == present[second]
        self.pairs = first[self.alike], second[self.alike]
        self.likeness = {
            "position": position_distances(patterns, patterns)[self.pairs],
            "shifted": shifted_distances(patterns)[self.pairs],
        }

    def over_seeds(self, hidden: Floats, progress: Progress = lambda _: None) -> Clusters:
        """From [seed, pattern, unit]."""
        scores = [_standard(distance) for distance in self.likeness.values()]
        counts, correlations = [], []
        for activity in hidden:
            distances = distances_between(activity, self.metric)
            counts.append(branches_holding(hierarchy.linkage(distances, self.method), self.present))
            own = _standard(distances[self.alike])
            correlations.append([own @ score for score in scores])
            progress(1 / len(hidden))
        position, shifted = np.reshape(correlations, (-1, 2)).T
        return Clusters(np.array(counts, int), position, shifted)

    def of_one(self, activity: Floats) -> Json:
        every = distances_between(activity, self.metric)
        tree, distances = hierarchy.linkage(every, self.method), every[self.alike]
        labels, heights = to_strings(self.patterns), hierarchy.cophenet(tree)[self.alike]
        (position, shifted), present = self.likeness.values(), self.present[self.pairs[0]]
        telling = telling_pairs(np.array(self.pairs), position, shifted, present, heights)
        pairs = {
            kind: {
                "patterns": [side[pair] for side in self.pairs],
                "present": present[pair],
                "bits": [labels[side[pair]] for side in self.pairs],
                **{name: bits[pair] for name, bits in self.likeness.items()},
                "slide": best_slide(*(labels[side[pair]] for side in self.pairs)),
                "hidden": rounded(distances[pair]),
                "joins_at": rounded(heights[pair]),
            }
            for kind, pair in telling.items()
        }
        joins = {kind: pair["joins_at"] for kind, pair in pairs.items()}
        return {
            "tree": tree,
            "is_flat": not every.any(),
            "target_branches": branches_holding(tree, self.present),
            "pair_count": len(distances),
            "pairs": pairs,
            "forks": telling_forks(tree, self.patterns, self.present),
            "joins_first": min(joins, key=joins.__getitem__)
            if len({*joins.values()}) > 1
            else None,
        }


def _standard(values: Floats | Ints) -> Floats:
    """Centred and of unit length, so that a dot product is Pearson's r."""
    if len(values) < 3 or values.min() == values.max():
        return np.full(max(len(values), 1), np.nan)
    centred = values - values.mean()
    scaled: Floats = centred / np.linalg.norm(centred)
    return scaled
