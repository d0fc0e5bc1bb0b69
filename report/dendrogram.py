"""A cluster tree on its side, with the leaves labelled so that they can be read."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from matplotlib.axes import Axes

from patterns.arrays import Json
from report.limits import MAX_LEAVES
from report.plots import strokes
from report.style import CLASS_NAMES, INK, class_marker
from report.typefaces import MONO
from report.wording import shortened

LEAF_MM = 2.75
HIGHLIGHT = "#fbeccb"


def height_mm(patterns: int) -> float:
    return 20 + LEAF_MM * max(min(patterns, MAX_LEAVES), 6)


def dendrogram(
    axes: Axes,
    tree: Sequence[Sequence[float]],
    labels: Sequence[str],
    present: Sequence[bool] = (),
    marks: Mapping[int, str] = MappingProxyType({}),  # what to write before some of the labels
) -> Json:
    """`tree` is SciPy's linkage. Past MAX_LEAVES, the tightest clusters each share a leaf."""
    count = len(labels)
    identical = sum(merge[2] == 0 for merge in tree[:-1])
    hidden_merges = max(count - MAX_LEAVES, identical) if count > MAX_LEAVES else 0
    members = [[leaf] for leaf in range(count)]
    for left, right, *_ in tree[:hidden_merges]:
        members.append(members[int(left)] + members[int(right)])
    leaves: list[list[int]] = []
    elbows = []

    def place(node: int) -> tuple[float, float]:
        if node < len(members):
            leaves.append(members[node])
            return 0, len(leaves) - 1
        left, right, distance, _ = tree[node - count]
        first, second = place(int(left)), place(int(right))
        elbows.append([first, (distance, first[1]), (distance, second[1]), second])
        return distance, (first[1] + second[1]) / 2

    reach = place(2 * count - 2)[0] or 1
    strokes(axes, elbows, color=INK, lw=0.7)
    names = []
    for row, leaf in enumerate(leaves):
        marked = [pattern for pattern in leaf if pattern in marks]
        name = shortened(labels[(marked or leaf)[0]]) + f" +{len(leaf) - 1}" * (len(leaf) > 1)
        names.append("".join(marks[pattern] for pattern in marked) + name)
        if marked:
            axes.axhspan(row - 0.45, row + 0.45, color=HIGHLIGHT, lw=0, zorder=0)
    axes.set_yticks(range(len(leaves)), names, family=MONO, size=7)
    axes.set(xlim=(-0.035 * reach, 1.02 * reach), ylim=(len(leaves) - 0.4, -0.6))
    axes.spines["left"].set_visible(False)
    axes.tick_params("y", length=0)
    for kind, offset in (True, -0.012), (False, -0.012 - 0.014 * bool(hidden_merges)):
        rows = [
            y for y, leaf in enumerate(leaves) if present and kind in (present[k] for k in leaf)
        ]
        if rows:
            axes.plot(
                [offset * reach] * len(rows), rows, label=CLASS_NAMES[kind], **class_marker(kind)
            )
    order = [(row, pattern) for row, leaf in enumerate(leaves, 1) for pattern in leaf]
    return {
        "leaf": [row for row, _ in order],
        "pattern": [pattern + 1 for _, pattern in order],
        "label": [labels[pattern] for _, pattern in order],
    } | {
        f"merge_{name}": [row[k] + (k < 2) for row in tree]
        for k, name in enumerate(("first", "second", "distance"))
    }
