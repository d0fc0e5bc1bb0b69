"""Inside the fully connected network."""

import numpy as np

from patterns.arrays import Json
from report.dendrogram import dendrogram, height_mm
from report.plots import hinton, thinned_ticks, whole_ticks
from report.style import ORANGE, Chart, legend_below, panels

LIKENESS: dict[str, tuple[str, Json]] = {
    "position": ("compared in place", {"color": ORANGE, "ls": "-"}),
    "shifted": ("compared after the best shift", {"color": "#8a5f00", "ls": "--"}),
}


def tree(summary: Json) -> Chart:
    train, clustering = summary["patterns"]["train"], summary["settings"]["clustering"]
    figure, (axes,) = panels(height_mm(train["count"]) - 6)
    data = dendrogram(
        axes, summary["clusters"]["featured"]["tree"], train["bits"], train["present"]
    )
    axes.set_xlabel(f"{clustering['metric']} distance, {clustering['linkage']} linkage")
    legend_below(figure)
    return Chart(figure, data)


def similarity(summary: Json) -> Chart:
    figure, (left, right) = panels(60, 1, 1)
    facts = summary["clusters"]
    data: Json = {}
    for name, (label, style) in LIKENESS.items():
        groups = facts["featured"]["by_distance"][name]
        bits, means = ([group[key] for group in groups] for key in ("bits", "mean"))
        left.plot(bits, means, marker="o", ms=3, label=label, **style)
        counts = facts["r_histogram"][name]
        edges = np.linspace(-1, 1, len(counts) + 1)
        right.stairs(counts, edges, lw=1.2, **style)
        data |= {f"{name}_bits": bits, f"{name}_mean_hidden_distance": means}
        data |= {"r_from": edges[:-1], f"{name}_networks": counts}
    left.set(title="a  The featured network", xlabel="bits that differ between two patterns")
    left.set(ylabel="mean hidden distance", ylim=(0, left.get_ylim()[1] * 1.05))
    right.set(title="b  All seeds", xlabel="correlation with hidden distance", ylabel="networks")
    right.set(xlim=(-1, 1), xticks=[-1, -0.5, 0, 0.5, 1], ylim=(0, max(right.get_ylim()[1], 1)))
    whole_ticks(left.xaxis, 8)
    whole_ticks(right.yaxis)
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
    labels = ["unit", "weight"]
    if units > len(columns):
        matrix, rows, columns, labels = matrix.T, columns, rows, labels[::-1]
    cell = min(5.5, 148 / len(columns), 80 / len(rows))
    figure, (axes,) = panels(max(cell * len(rows), 12) + 12)
    hinton(axes, matrix, rows, columns, network["largest_weight"])
    thinned_ticks(axes.xaxis, columns, len(columns) * cell / 5)
    thinned_ticks(axes.yaxis, rows, len(rows) * cell / 3)
    axes.set(ylabel=labels[0], xlabel=labels[1])
    return Chart(figure, data)
