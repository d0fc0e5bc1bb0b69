"""How the featured network's hidden nodes arrange the patterns, averaged by label."""

from collections import Counter
from typing import Any, NamedTuple, TypedDict

import numpy as np
import scipy

from model.distances import branches_holding, distances_between
from model.estimates import Rate, rate, rounded
from model.project.naming import Naming
from model.project.runs import watch
from patterns.arrays import Floats, Ints

MAX_CLUSTERED = 2000
LISTED_LABELS, LISTED_NODES = 8, 8  # More labels make a tree.
WAYS_TOLD, NODES_TOLD_APART, CLASSES_TOLD_APART = 3, 12, 6
FOLDS, SHRINKAGE = 24, 0.02
READ_WELL, FOLLOWS = 0.85, 0.5
SEEDS_COMPARED, COMPARED_UP_TO = 16, 5_000  # labels × nodes


class Points(NamedTuple):
    labels: list[str]
    of_pattern: Ints  # each pattern's label
    activity: Floats  # [label, node], of the featured network
    averaged: bool  # whether patterns with one label differ


class ClassNode(TypedDict):
    """A node whose activation follows the classes."""

    node: str
    activity: dict[str, Floats]  # of each class's labels, from the class with the lowest mean
    means: list[float]


class Way(TypedDict):
    """A way of classing the labels that can be read from the hidden codes."""

    name: str
    classes: list[str]  # by label
    read_right: int  # labels whose class can be read from the codes
    read_untrained: int
    other_seeds: Rate | None  # networks that learned, and in which it can be read as well
    clusters: list[str]  # the classes that have a branch of the tree to themselves
    detector: ClassNode | None


class Inside(TypedDict):
    labels: list[str]
    all_labels: int
    named: bool  # by the user
    averaged: bool
    nodes: list[str]
    codes: Floats | None  # [label, node], if they are few
    tree: Floats | None  # if they are not
    clustering: str  # how the tree was made
    closest: list[str]
    plane: Floats | None  # [2, label]: two nodes as they are, or else the first two components
    explained: Floats | None
    ways: list[Way]  # that training has made plain
    plain_untrained: list[str]  # further ways, which the codes showed before training as well


def points_of(naming: Naming, activity: Floats) -> Points:
    """Nodes that hear only some of the inputs see only those, so those make the labels."""
    labels, network, probed = naming.labels(0), naming.project.network, set(naming.project.probed)
    sources = {c.source for c in network.connections if c.source and c.target in probed}
    if sources and max(sources) <= network.inputs > len(sources) and naming.words["inputs"]:
        heard = np.array(sorted(sources)) - 1
        names = [naming.words["inputs"][k] for k in heard]
        labels = naming.by_inputs(naming.project.sets[0].inputs[:, heard], names) or labels
    numbers = {label: k for k, label in enumerate(dict.fromkeys(labels))}
    of_pattern = np.array([numbers[label] for label in labels])
    means = _means(activity, of_pattern)
    sample = slice(None, None, len(labels) // MAX_CLUSTERED + 1)
    averaged = not np.allclose(means[of_pattern[sample]], activity[sample], atol=1e-3)
    return Points(list(numbers), of_pattern, means, averaged)


def _means(activity: Floats, groups: Ints) -> Floats:
    """[group, node], for groups numbered from 0."""
    shares = (1 / np.bincount(groups)[groups]).astype(activity.dtype)
    members = scipy.sparse.csr_array((shares, (groups, np.arange(len(groups)))))
    return np.asarray(members @ activity)


def describe_inside(
    naming: Naming, points: Points, start: Floats, learned: Floats, linkage: Any, metric: str
) -> Inside | None:
    """None if the nodes do not tell any labels apart. `start` has the weights of an untrained
    network, and `learned` those of networks that learned.
    """
    project, count = naming.project, len(points.labels)
    kept = np.unique(np.linspace(0, count - 1, min(count, MAX_CLUSTERED)).round().astype(int))
    labels, activity = [points.labels[k] for k in kept], points.activity[kept].astype(float)
    if not np.isfinite(activity).all() or np.ptp(activity, axis=0).max() < 1e-6:
        return None
    nodes = [project.network.name(slot) for slot in project.probed]
    tree = scipy.cluster.hierarchy.linkage(distances_between(activity, metric), linkage)
    listed = len(labels) <= LISTED_LABELS and len(nodes) <= LISTED_NODES
    plane, explained = None, None
    if len(nodes) == 2:
        plane = rounded(activity.T)
    elif len(nodes) > 2 and len(labels) > LISTED_LABELS:
        plane, explained = _components(activity)

    def codes_of(weights: Floats) -> Floats:
        by_pattern = watch(project, weights[None], 0, project.probed)[0]
        return np.asarray(np.nan_to_num(_means(by_pattern, points.of_pattern)[kept]), float)

    ways, plain_untrained = [], []
    if classings := _classings(naming, points, kept):
        compared = learned[: SEEDS_COMPARED if activity.size <= COMPARED_UP_TO else 0]
        untrained, others = codes_of(start), [codes_of(weights) for weights in compared]
        for name, classes in classings.items():
            if way := _way(name, classes, activity, untrained, others, tree, nodes):
                if way["read_untrained"] < READ_WELL * len(classes):
                    ways.append(way)
                else:
                    plain_untrained.append(name)
    return Inside(
        labels=labels,
        all_labels=count,
        named=bool(naming.words["sets"][0]["labels"] or naming.words["inputs"]),
        averaged=points.averaged,
        nodes=nodes,
        codes=rounded(activity) if listed else None,
        tree=None if listed else tree,
        clustering=f"{metric}, {linkage} linkage",
        closest=[labels[int(leaf)] for leaf in tree[0, :2]],
        plane=plane,
        explained=explained,
        ways=ways[:WAYS_TOLD],
        plain_untrained=plain_untrained,
    )


def _components(activity: Floats) -> tuple[Floats, Floats]:
    centred = activity - activity.mean(axis=0)
    _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
    largest = directions[np.arange(len(directions)), np.abs(directions).argmax(axis=1)]
    scores = centred @ (directions.T * np.sign(largest))[:, :2]  # A component's sign is arbitrary.
    return rounded(scores.T), rounded(lengths[:2] ** 2 / (lengths**2).sum())


def _classings(naming: Naming, points: Points, kept: Ints) -> dict[str, list[str]]:
    """The ways of classing that give each label one class, and have enough labels to a class."""
    classings = {}
    for name, by_pattern in naming.words["sets"][0]["classes"].items():
        pairs = set(zip(points.of_pattern.tolist(), by_pattern, strict=True))
        of_label = dict(pairs)
        classes = [of_label[k] for k in kept]
        enough = len(classes) > LISTED_LABELS and 1 < len(set(classes)) <= len(classes) / 2
        if enough and len(pairs) == len(points.labels):
            classings[name] = classes
    return classings


def _way(
    name: str,
    classes: list[str],
    activity: Floats,
    untrained: Floats,
    others: list[Floats],
    tree: Floats,
    nodes: list[str],
) -> Way | None:
    """None unless the classes can be read from the codes."""
    names, numbers = np.unique(classes, return_inverse=True)
    right, commonest = _read_out(activity, numbers), max(Counter(classes).values())
    # It must also halve the mistakes of always guessing the commonest class.
    needed = max(READ_WELL * len(classes), (len(classes) + commonest) / 2)
    if right < needed:
        return None
    elsewhere = np.array([_read_out(codes, numbers) >= needed for codes in others])
    return Way(
        name=name,
        classes=classes,
        read_right=right,
        read_untrained=_read_out(untrained, numbers),
        other_seeds=rate(elsewhere) if len(others) > 1 else None,
        clusters=[
            kind
            for kind, size in Counter(classes).items()
            if size > 1 and branches_holding(tree, np.array(classes) == kind) == 1
        ],
        detector=_detector(names.tolist(), numbers, activity, nodes),
    )


def _detector(
    names: list[str], numbers: Ints, activity: Floats, nodes: list[str]
) -> ClassNode | None:
    """Among many nodes, one would follow the classes by luck."""
    means, spread = _means(activity, numbers), activity.var(axis=0)
    followed = means[numbers].var(axis=0) / np.maximum(spread, 0.01 * spread.max())
    node = int(followed.argmax())
    if followed[node] < FOLLOWS or len(nodes) > NODES_TOLD_APART or len(names) > CLASSES_TOLD_APART:
        return None
    order = means[:, node].argsort()
    return ClassNode(
        node=nodes[node],
        activity={names[k]: rounded(activity[numbers == k, node]) for k in order},
        means=means[order, node].tolist(),
    )


def _read_out(activity: Floats, classes: Ints) -> int:
    """Labels that a linear discriminant classes rightly, when it is fitted without them."""
    right, folds = 0, np.argsort(np.argsort(classes, kind="stable")) % FOLDS
    ridge = np.eye(activity.shape[1]) * (SHRINKAGE * activity.var(axis=0).mean() + 1e-12)
    for fold in np.unique(folds):
        known, asked = folds != fold, folds == fold
        present, groups, counts = np.unique(classes[known], return_inverse=True, return_counts=True)
        means = _means(activity[known], groups)
        within = activity[known] - means[groups]
        weights = np.linalg.solve(within.T @ within / known.sum() + ridge, means.T)
        scores = activity[asked] @ weights - (means * weights.T).sum(axis=1) / 2 + np.log(counts)
        right += int((present[scores.argmax(axis=1)] == classes[asked]).sum())
    return right
