"""What the hidden nodes make of the patterns."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from patterns.arrays import Floats, Json
from report.dendrogram import dendrogram, height_mm
from report.style import (
    BLUE,
    INK,
    LIGHT_BLUE,
    WIDTH_MM,
    Chart,
    category,
    legend_below,
    panels,
)
from report.wording import percent, shortened

MAX_LABELLED, MAX_MARKED = 60, 6
SQUARE_MM = 62
DASHES = ("--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)))


def _classes(summary: Json) -> list[str]:
    """By label, for the first way of classing them, if they are few enough to mark."""
    ways = summary["inside"]["ways"]
    return ways[0]["classes"] if ways and len(ways[0]["branches"]) <= MAX_MARKED else []


def _marks(classes: list[str]) -> dict[str, tuple[Any, dict[str, Any]]]:
    """Each class's labels and style."""
    return {
        name: (
            np.array(classes) == name,
            category(k) | {"ls": "none", "label": shortened(name, 24)},
        )
        for k, name in enumerate(dict.fromkeys(classes))
    }


def tree(summary: Json) -> Chart:
    facts, clustering = summary["inside"], summary["settings"]["clustering"]
    figure, (axes,) = panels(height_mm(len(facts["labels"])) - 6)
    marks = list(_marks(_classes(summary)).values())
    data = dendrogram(axes, facts["tree"], facts["labels"], marks)
    axes.set_xlabel(f"{clustering['metric']} distance, {clustering['linkage']} linkage")
    if marks:
        legend_below(figure)
    return Chart(figure, data)


def plane(summary: Json) -> Chart:
    """Two nodes as they are, or else the first two principal components."""
    facts, boundary = summary["inside"], summary["solution"]["boundary"]
    (x, y), labels = np.array(facts["plane"]), facts["labels"]
    figure, (axes,) = panels(68)
    size = 3.5 if len(x) <= MAX_LABELLED else 1.8
    marks: Any = _marks(_classes(summary)) or {"": (slice(None), {"color": BLUE, "marker": "o"})}
    for own, style in marks.values():
        axes.plot(x[own], y[own], **style | {"ms": size, "ls": "none"})
    axes.margins(0.14)
    if facts["explained"]:
        first, second = map(percent, facts["explained"])
        axes.set(xlabel=f"first component ({first} of the spread)", ylabel=f"second ({second})")
    else:
        first, second = facts["nodes"]
        axes.set(xlabel=f"activation of node {first}", ylabel=f"activation of node {second}")
        axes.set_box_aspect(1)
    if boundary:
        _shade_where_on(axes, boundary)
    if len(marks) > 1 or boundary:
        legend_below(figure)
    width = WIDTH_MM - 16 if facts["explained"] else 50
    _label_where_there_is_room(axes, np.column_stack([x, y]), labels, width)
    return Chart(figure, {"label": labels, "first": x, "second": y})


def _shade_where_on(axes: Axes, boundary: list[float]) -> None:
    ends = np.array([-0.15, 1.15])
    net = boundary[0] + boundary[1] * ends + boundary[2] * ends[:, None]
    axes.contourf(ends, ends, net, [0, np.inf], colors=[to_rgba(LIGHT_BLUE, 0.5)])
    axes.fill([], [], color=LIGHT_BLUE, alpha=0.5, lw=0, label="the output is on")
    axes.set(xlim=ends, ylim=ends, xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])


def _label_where_there_is_room(axes: Axes, points: Floats, labels: list[str], width: float) -> None:
    """Labels of points at one place are joined if they are few, and otherwise counted."""
    on_page = (points - axes.viewLim.min) / axes.viewLim.size * (width, 50)  # in mm
    taken: list[tuple[Floats, float]] = []
    for number, (point, place, label) in enumerate(zip(points, on_page, labels, strict=True)):
        near = np.flatnonzero(np.abs(on_page - place).max(axis=1) < 1.5)
        if near[0] < number:
            continue
        together = [labels[k] for k in near]
        text = shortened(label, 24) + f" +{len(together) - 1}" * (len(together) > 1)
        if len(", ".join(together)) <= 24:
            text = ", ".join(together)
        half = 0.7 * len(text) + 1
        across = np.clip(place[0], half, width - half) - place[0]  # to stay off the axes
        for up in 2.8, -2.8, 5, -5:
            centre = place + np.array([across, up])
            covers_a_dot = (np.abs(on_page - centre) < (half, 2.2)).all(axis=1).any()
            crowded = any((np.abs(centre - at) < (half + reach, 3)).all() for at, reach in taken)
            if not (covers_a_dot or crowded) and len(taken) < MAX_LABELLED:
                taken.append((centre, half))
                shift = tuple((centre - place) * 72 / 25.4)
                style: Any = {"ha": "center", "va": "center_baseline", "size": 7}
                axes.annotate(text, point, shift, textcoords="offset points", **style)
                break


def regions(summary: Json) -> Chart:
    facts, names = summary["solution"]["regions"], summary["task"]["input_names"]
    figure, (axes,) = panels(SQUARE_MM + 8)
    x, y, values = facts["x"], facts["y"], np.array(facts["values"])
    dots = np.array(facts["dots"]).reshape(-1, 3)
    size = 6 if len(dots) <= 16 else 3
    for k, name in enumerate(facts["names"]):
        style = category(k) | {"ls": "none", "ms": size, "label": shortened(name, 24)}
        axes.contourf(x, y, values == k, [0.5, 2], colors=[to_rgba(style["color"], 0.2)])
        axes.plot(*dots[dots[:, 2] == k, :2].T, **style)
    if not facts["names"]:
        high, low = ("high", "low") if summary["graded"] else ("on", "off")
        above = [facts["halfway"], np.inf]
        axes.contourf(x, y, values, above, colors=[to_rgba(LIGHT_BLUE, 0.5)])
        axes.fill([], [], color=LIGHT_BLUE, alpha=0.5, lw=0, label=f"the output is {high}")
        for on, face, word in (True, BLUE, high), (False, "white", low):
            own = dots[(dots[:, 2] > facts["halfway"]) == on]
            axes.plot(*own[:, :2].T, "o", color=BLUE, mfc=face, ms=size, label=f"target {word}")
    for dashes, (node, activity) in zip(DASHES, facts["nodes"].items(), strict=False):
        if np.min(activity) < 0 < np.max(activity):
            axes.contour(x, y, activity, [0], colors=INK, linewidths=0.7, linestyles=[dashes])
            axes.plot([], [], color=INK, lw=0.7, ls=dashes, label=f"node {node} switches")
    first, second = (shortened(name, 36) for name in names or ("input 1", "input 2"))
    axes.set(xlabel=first, ylabel=second, xlim=(x[0], x[-1]), ylim=(y[0], y[-1]))
    axes.set_box_aspect(1)
    legend_below(figure)
    across, up = np.meshgrid(x, y)
    return Chart(figure, {"first": across.ravel(), "second": up.ravel(), "output": values.ravel()})
