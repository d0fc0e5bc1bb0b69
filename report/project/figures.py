"""The figures of a tlearn project's report."""

from collections.abc import Callable
from functools import partial

import numpy as np

from model.description import WEIGHTS_DRAWN, NetworkDescription
from patterns.arrays import Floats, Json
from report.dendrogram import dendrogram, height_mm
from report.diagram import network_diagram
from report.plots import error_curves, hinton, thinned_ticks
from report.style import BLUE, WIDTH_MM, Chart, canvas, legend_below, panels
from report.wording import percent, shortened

MAX_HEIGHT_MM, LABEL_MM = 120, 13
MAX_LABELLED = 60

Layer = tuple[Floats, list[str], list[str]]  # weights, the nodes' names, the sources' names


def project_figures(summary: Json) -> dict[str, Callable[[], Chart]]:
    wanted = {
        "architecture": (True, lambda s: network_diagram(s["network"], {})),
        "learning": (summary["curves"], learning),
        "hinton": (summary["sets"], weights),
        "dendrogram": (summary["representation"], tree),
        "components": (summary["representation"], components),
    }
    return {name: partial(draw, summary) for name, (possible, draw) in wanted.items() if possible}


def learning(summary: Json) -> Chart:
    figure, (axes,) = panels(56)
    data = error_curves(axes, summary["curves"], BLUE, "sweep")
    legend_below(figure)
    return Chart(figure, data)


def tree(summary: Json) -> Chart:
    facts, clustering = summary["representation"], summary["settings"]["clustering"]
    figure, (axes,) = panels(height_mm(len(facts["labels"])) - 8)
    data = dendrogram(axes, facts["tree"], facts["labels"])
    axes.set_xlabel(f"{clustering['metric']} distance, {clustering['linkage']} linkage")
    return Chart(figure, data)


def components(summary: Json) -> Chart:
    facts = summary["representation"]
    (x, y), labels = np.array(facts["components"]), facts["labels"]
    figure, (axes,) = panels(68)
    axes.plot(x, y, "o", color=BLUE, ms=3.5 if len(x) <= MAX_LABELLED else 2)
    first, second = map(percent, facts["explained"])
    axes.set(xlabel=f"first component ({first} of the variance)", ylabel=f"second ({second})")
    axes.margins(0.14)
    points = np.column_stack([x, y])
    on_page = (points - axes.viewLim.min) / axes.viewLim.size * (WIDTH_MM - 16, 56)  # in mm
    taken: list[tuple[Floats, float]] = []
    for point, place, label in zip(points, on_page, map(shortened, labels), strict=True):
        offsets = on_page - place
        others = int((np.abs(offsets).max(axis=1) < 1).sum()) - 1
        text = label + f" +{others}" * bool(others)
        half = 0.7 * len(text) + 1
        covers_a_dot = ((np.abs(offsets[:, 0]) < half) & (np.abs(offsets[:, 1] - 2.6) < 1.6)).any()
        crowded = any((np.abs(place - at) < (half + reach, 3)).all() for at, reach in taken)
        if not covers_a_dot and not crowded and len(taken) < MAX_LABELLED:
            taken.append((place, half))
            axes.annotate(text, point, (0, 4), textcoords="offset points", ha="center", size=7)
    return Chart(figure, {"label": labels, "first": x, "second": y})


def weights(summary: Json) -> Chart:
    """A Hinton diagram per layer, all to one scale, packed in rows."""
    network = summary["network"]
    layers = _layers(network)
    for cell in np.geomspace(6, 0.3, 40):
        corners, height = _packed(layers, cell)
        widest = max(len(columns) for _, _, columns in layers) * cell + LABEL_MM
        if height <= MAX_HEIGHT_MM and widest <= WIDTH_MM:
            break
    figure, _ = canvas(height)
    used = max(x + len(layer[2]) * cell for (x, _), layer in zip(corners, layers, strict=True))
    for (left, top), (matrix, rows, columns) in zip(corners, layers, strict=True):
        wide, high = len(columns) * cell, len(rows) * cell
        box = left + (WIDTH_MM - used) / 2, height - top - high, wide, high
        axes = figure.add_axes(tuple(np.array(box) / ([WIDTH_MM, height] * 2)))
        hinton(axes, matrix, rows, columns, network["largest_weight"])
        thinned_ticks(axes.xaxis, columns, wide / 5.5)
        thinned_ticks(axes.yaxis, rows, high / 3)
        axes.set(xlabel="from", ylabel="to node")
    names, links = network["names"], network["connections"]
    data = {"to": [names[c[1]] for c in links], "from": [names[c[0]] for c in links]}
    return Chart(figure, data | {"weight": network["weights"]})


def _layers(network: NetworkDescription) -> list[Layer]:
    sources, targets, _ = np.array(network["connections"]).T
    matrix = np.full((len(network["names"]),) * 2, np.nan, np.float32)
    matrix[targets, sources] = network["weights"]
    names, depths = np.array(["bias", *network["names"][1:]]), np.array(network["depths"])[targets]
    layers = []
    for depth in np.unique(depths)[: WEIGHTS_DRAWN["layers"]]:
        rows = np.unique(targets[depths == depth])[: WEIGHTS_DRAWN["nodes"]]
        columns = np.unique(sources[np.isin(targets, rows)])[: WEIGHTS_DRAWN["sources"]]
        layers.append(
            (matrix[np.ix_(rows, columns)], names[rows].tolist(), names[columns].tolist())
        )
    return layers


def _packed(layers: list[Layer], cell: float) -> tuple[list[tuple[float, float]], float]:
    """Each layer's top left corner, measured from the top, and the height of them all."""
    corners, x, y, bottom = [], 0.0, 2.0, 0.0
    for _, rows, columns in layers:
        if x and x + LABEL_MM + len(columns) * cell > WIDTH_MM:
            x, y = 0, bottom
        corners.append((x + LABEL_MM - 2, y + max(0, 6 - len(rows) * cell / 2)))
        x += LABEL_MM + len(columns) * cell
        bottom = max(bottom, corners[-1][1] + len(rows) * cell + 11)
    return corners, bottom
