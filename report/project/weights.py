"""A Hinton diagram per layer, all to one scale, packed in rows."""

from typing import NamedTuple

import numpy as np

from patterns.arrays import Floats, Json
from report.limits import ALL_LAYERS_UP_TO
from report.plots import hinton, thinned_ticks
from report.style import WIDTH_MM, Chart, canvas
from report.wording import shortened

MAX_HEIGHT_MM, LETTER_MM, LONGEST_NAME = 130, 1.35, 12
SHORT = 3  # letters, which can stand upright under a column


class Layer(NamedTuple):
    weights: Floats
    nodes: list[str]
    sources: list[str]

    @property
    def upright(self) -> bool:
        return max(map(len, self.sources[1:]), default=0) <= SHORT

    @property
    def margins(self) -> tuple[float, float]:
        """At the left and below, in mm."""
        below = 0 if self.upright else LETTER_MM * max(map(len, self.sources)) - 2
        return 9 + LETTER_MM * max(map(len, self.nodes)), 11 + below


def hinton_diagram(summary: Json) -> Chart:
    network, layers = summary["network"], _layers(summary)
    for cell in np.geomspace(6, 0.3, 40):
        corners, height = _packed(layers, cell)
        used = max(x + len(own.sources) * cell for (x, _), own in zip(corners, layers, strict=True))
        if height <= MAX_HEIGHT_MM and used <= WIDTH_MM - 2:
            break
    largest = max(float(np.nanmax(np.abs(layer.weights))) for layer in layers)
    figure, _ = canvas(height)
    for (left, top), layer in zip(corners, layers, strict=True):
        wide, high = len(layer.sources) * cell, len(layer.nodes) * cell
        box = left + (WIDTH_MM - used) / 2, height - top - high, wide, high
        axes = figure.add_axes(tuple(np.array(box) / ([WIDTH_MM, height] * 2)))
        hinton(axes, *layer, largest)
        room = wide / (5.5 if layer.upright else 2.5)
        thinned_ticks(axes.xaxis, layer.sources, room, rotation=0 if layer.upright else 90)
        thinned_ticks(axes.yaxis, layer.nodes, high / 2.5)
        axes.set(xlabel="from", ylabel="to")
    names, links = network["names"], network["connections"]
    data = {"to": [names[c[1]] for c in links], "from": [names[c[0]] for c in links]}
    return Chart(figure, data | {"weight": network["weights"]})


def _layers(summary: Json) -> list[Layer]:
    network, task = summary["network"], summary["task"]
    sources, targets, _ = np.array(network["connections"]).T
    matrix = np.full((len(network["names"]),) * 2, np.nan, np.float32)
    matrix[targets, sources] = network["weights"]
    words = {0: "bias"} | dict(enumerate(task["input_names"], 1))
    words |= dict(zip(network["outputs"], task["output_names"], strict=False))

    def named(slots: np.ndarray) -> list[str]:
        return [shortened(words.get(slot, network["names"][slot]), LONGEST_NAME) for slot in slots]

    depths, layers = np.array(network["depths"])[targets], []
    depths[np.isin(targets, network["context"])] = -1  # Their weights only copy.
    if len(targets) > ALL_LAYERS_UP_TO:
        depths[~np.isin(np.array(network["names"])[targets], summary["probed"]["names"])] = -1
    for depth in np.unique(depths[depths >= min(depths.max(), 0)]):
        rows = np.unique(targets[depths == depth])
        columns = np.unique(sources[np.isin(targets, rows)])
        layers.append(Layer(matrix[np.ix_(rows, columns)], named(rows), named(columns)))
    return layers


def _packed(layers: list[Layer], cell: float) -> tuple[list[tuple[float, float]], float]:
    """Each layer's top left corner, measured from the top, and the height of them all."""
    corners, x, y, bottom = [], 0.0, 2.0, 0.0
    for layer in layers:
        (left, below), wide, high = (
            layer.margins,
            len(layer.sources) * cell,
            len(layer.nodes) * cell,
        )
        if x and x + left + wide > WIDTH_MM:
            x, y = 0, bottom
        corners.append((x + left - 2, y))
        x += left + wide
        bottom = max(bottom, y + high + below)
    return corners, bottom
