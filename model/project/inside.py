"""How the featured network's hidden nodes arrange the patterns, averaged by label."""

from collections import Counter
from typing import Any, NamedTuple, TypedDict

import numpy as np
from scipy.cluster import hierarchy
from scipy.sparse import csr_array

from model.distances import branches_holding, distances_between
from model.estimates import rounded
from model.project.naming import Naming
from patterns.arrays import Floats, Ints

MAX_CLUSTERED = 2000
LISTED_LABELS, LISTED_NODES = 26, 8
FEWEST_FOR_TREE = 9  # Fewer labels are better read from their codes.
FOLDS, SHRINKAGE = 24, 0.02
READ_WELL, FOLLOWS = 0.85, 0.5
IDLE = 0.05  # of the widest range of any node


class Points(NamedTuple):
    labels: list[str]
    activity: Floats  # [label, node]
    of_pattern: Ints  # each pattern's label
    averaged: bool  # whether patterns with one label differ


class Way(TypedDict):
    """How the nodes reflect one way of classing the labels."""

    name: str
    classes: list[str]  # by label
    branches: dict[str, int]  # by class: the fewest branches of the tree that hold it and no more
    read_right: int  # labels whose class can be read from the nodes
    commonest: int  # labels in the largest class
    readable: bool
    node: str  # the one that follows the classes most closely
    follows: bool
    node_means: dict[str, float]  # from low to high


class Inside(TypedDict):
    labels: list[str]
    all_labels: int
    averaged: bool
    nodes: list[str]
    idle: list[str]  # nodes that hardly vary
    codes: Floats | None  # [label, node], if they are few
    tree: Floats | None
    closest: list[str]
    distinct: int
    plane: Floats | None  # [2, label]: two nodes as they are, or else the first two components
    explained: Floats | None
    ways: list[Way]


def points_of(naming: Naming, activity: Floats) -> Points:
    """Nodes that hear only some of the inputs see only those, so those make the labels."""
    labels, network = naming.labels(0), naming.project.network
    sources = {
        c.source for c in network.connections if c.source and c.target in naming.project.probed
    }
    if sources and max(sources) <= network.inputs > len(sources) and naming.words["inputs"]:
        heard = np.array(sorted(sources)) - 1
        names = [naming.words["inputs"][k] for k in heard]
        labels = naming.by_inputs(naming.project.sets[0].inputs[:, heard], names) or labels
    numbers = {label: k for k, label in enumerate(dict.fromkeys(labels))}
    of_pattern = np.array([numbers[label] for label in labels])
    shares = (1 / np.bincount(of_pattern)[of_pattern]).astype(activity.dtype)
    means = csr_array((shares, (of_pattern, np.arange(len(labels))))) @ activity
    sample = slice(None, None, len(labels) // MAX_CLUSTERED + 1)
    averaged = not np.allclose(means[of_pattern[sample]], activity[sample], atol=1e-3)
    return Points(list(numbers), means, of_pattern, averaged)


def describe_inside(naming: Naming, points: Points, linkage: Any, metric: str) -> Inside | None:
    """None if the nodes do not tell any labels apart."""
    count = len(points.labels)
    kept = np.unique(np.linspace(0, count - 1, min(count, MAX_CLUSTERED)).round().astype(int))
    labels, activity = [points.labels[k] for k in kept], points.activity[kept].astype(float)
    spans = np.ptp(activity, axis=0)
    if not np.isfinite(activity).all() or spans.max() < 1e-6:
        return None
    nodes = [naming.project.network.name(slot) for slot in naming.project.probed]
    listed = len(labels) <= LISTED_LABELS and len(nodes) <= LISTED_NODES
    tree = hierarchy.linkage(distances_between(activity, metric), linkage)
    drawn = len(nodes) != 2 and (len(labels) >= FEWEST_FOR_TREE or not listed)
    plane, explained = (activity.T, None) if len(nodes) == 2 else _components(activity)
    ways = []
    for name, own in naming.words["sets"][0]["classes"].items():
        pairs = set(zip(points.of_pattern.tolist(), own, strict=True))
        of_label = dict(pairs)
        classes = [of_label[k] for k in kept]
        each_label_has_one = len(pairs) == count
        if each_label_has_one and 1 < len(set(classes)) <= len(classes) / 2:
            ways.append(_way(name, classes, activity, tree, nodes))
    return Inside(
        labels=labels,
        all_labels=count,
        averaged=points.averaged,
        nodes=nodes,
        idle=[node for node, span in zip(nodes, spans, strict=True) if span < IDLE * spans.max()],
        codes=rounded(activity) if listed else None,
        tree=tree if drawn else None,
        closest=[labels[int(leaf)] for leaf in tree[0, :2]],
        distinct=len(np.unique(activity.round(5), axis=0)),
        plane=rounded(plane)
        if len(nodes) == 2 or (len(nodes) > 2 and not listed and len(labels) >= FEWEST_FOR_TREE)
        else None,
        explained=explained,
        ways=ways,
    )


def _components(activity: Floats) -> tuple[Floats, Floats]:
    centred = activity - activity.mean(axis=0)
    _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
    largest = directions[np.arange(len(directions)), np.abs(directions).argmax(axis=1)]
    scores = centred @ (directions.T * np.sign(largest))[:, :2]  # A component's sign is arbitrary.
    return scores.T, rounded(lengths[:2] ** 2 / (lengths**2).sum())


def _way(name: str, classes: list[str], activity: Floats, tree: Floats, nodes: list[str]) -> Way:
    names, codes = np.unique(classes, return_inverse=True)
    means = _class_means(activity, codes)
    spread = activity.var(axis=0)
    followed = np.where(spread > 1e-3 * spread.max(), means[codes].var(axis=0), 0) / (
        spread + 1e-12
    )
    node, right = int(followed.argmax()), _read_out(activity, codes)
    commonest = Counter(classes).most_common(1)[0][1]
    return Way(
        name=name,
        classes=classes,
        branches={
            own: branches_holding(tree, np.array(classes) == own) for own in dict.fromkeys(classes)
        },
        read_right=right,
        commonest=commonest,
        readable=right >= READ_WELL * len(codes)
        and right - commonest >= (len(codes) - commonest) / 2,
        node=nodes[node],
        follows=bool(followed[node] >= FOLLOWS and len(codes) >= FEWEST_FOR_TREE),
        node_means={str(names[k]): float(means[k, node]) for k in means[:, node].argsort()},
    )


def _class_means(activity: Floats, codes: Ints) -> Floats:
    return np.array([activity[codes == code].mean(axis=0) for code in np.unique(codes)])


def _read_out(activity: Floats, codes: Ints) -> int:
    """Labels that a linear discriminant classes rightly, when it is fitted without them."""
    right, folds = 0, np.argsort(np.argsort(codes, kind="stable")) % FOLDS
    for fold in np.unique(folds):
        known, asked = folds != fold, folds == fold
        present, own, counts = np.unique(codes[known], return_inverse=True, return_counts=True)
        means = _class_means(activity[known], own)
        scatter = (activity[known] - means[own]).T @ (activity[known] - means[own]) / known.sum()
        scatter += np.eye(len(scatter)) * SHRINKAGE * activity.var(axis=0).mean()
        weights = np.linalg.solve(scatter, means.T)
        scores = activity[asked] @ weights - (means * weights.T).sum(axis=1) / 2 + np.log(counts)
        right += int((present[scores.argmax(axis=1)] == codes[asked]).sum())
    return right
