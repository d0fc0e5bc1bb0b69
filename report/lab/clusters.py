"""Inside the fully connected network."""

import numpy as np

from patterns.arrays import Json
from report.dendrogram import dendrogram, height_mm
from report.plots import hinton, thinned_ticks
from report.style import CLASS_NAMES, Chart, class_marker, legend_below, panels


def tree(summary: Json) -> Chart:
    train, facts = summary["patterns"]["train"], summary["clusters"]["featured"]
    pairs = [pair["patterns"] for pair in facts["pairs"].values()]
    figure, (axes,) = panels(height_mm(train["count"]) - 6)
    classes = [
        (np.array(train["present"]) == kind, class_marker(kind) | {"label": CLASS_NAMES[kind]})
        for kind in (True, False)
    ]
    data = dendrogram(axes, facts["tree"], train["bits"], classes, pairs)
    axes.set_xlabel("distance between hidden activations")
    legend_below(figure)
    return Chart(figure, data)


def weights(summary: Json) -> Chart:
    network, units = summary["shift"]["network"], summary["shift"]["hidden_units"]
    inputs, (output,) = network["inputs"], network["outputs"]
    matrix = np.full((units + 1, inputs + 4), np.nan)  # Gaps set the bias and the output apart.
    for (source, target, _), weight in zip(network["connections"], network["weights"], strict=True):
        if target != output or not source:
            matrix[target - inputs - 1, source + bool(source)] = weight
        else:
            matrix[source - inputs - 1, -1] = weight
    columns = ["bias", "", *network["names"][1 : inputs + 1], "", "out"]
    rows = [str(unit + 1) for unit in range(units)] + ["output"]
    data: Json = {"unit": range(1, units + 2)}
    data |= {name: column for name, column in zip(columns, matrix.T, strict=True) if name}
    labels = ["hidden unit", "connection"]
    if units > len(columns):
        matrix, rows, columns, labels = matrix.T, columns, rows, labels[::-1]
    cell = min(5.5, 148 / len(columns), 80 / len(rows))
    figure, (axes,) = panels(max(cell * len(rows), 12) + 12)
    hinton(axes, matrix, rows, columns, network["largest_weight"])
    thinned_ticks(axes.xaxis, columns, len(columns) * cell / 5)
    thinned_ticks(axes.yaxis, rows, len(rows) * cell / 3)
    axes.set(ylabel=labels[0], xlabel=labels[1])
    return Chart(figure, data)
