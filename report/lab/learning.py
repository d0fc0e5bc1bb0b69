"""Whether the networks learn their training sets."""

import numpy as np

from patterns.arrays import Json
from report.plots import error_curves, whole_ticks
from report.style import CLASS_NAMES, COLOURS, Chart, class_marker, legend_below, panels


def learning(name: str, summary: Json) -> Chart:
    figure, (left, right) = panels(58, 1, 1)
    curves, tolerance = summary[name]["curves"], summary["settings"]["tolerance"]
    data = error_curves(left, curves, COLOURS[name], "epoch")
    left.set(title="a  Error during training", ylabel="error")

    train, outputs = summary["patterns"]["train"], summary[name]["featured"]["train_outputs"]
    numbers, present = np.arange(1, train["count"] + 1), np.array(train["present"])
    for low in 0, 1 - tolerance:
        right.axhspan(low, low + tolerance, color="#efefef", lw=0)
    size = 4 if train["count"] <= 50 else 2.2
    for kind, label in CLASS_NAMES.items():
        own = present == kind
        right.plot(numbers[own], np.array(outputs)[own], label=label, ms=size, **class_marker(kind))
    right.set(title="b  The featured network’s outputs", xlabel="training pattern", ylabel="output")
    right.set(ylim=(-0.05, 1.05), yticks=[0, 0.5, 1], xlim=(0.3, train["count"] * 1.02 + 0.3))
    whole_ticks(right.xaxis)
    legend_below(figure)
    return Chart(
        figure, data | {"pattern": train["bits"], "has_target": present, "output": outputs}
    )
