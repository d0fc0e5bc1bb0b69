"""Whether the networks learn their training sets."""

import numpy as np

from patterns.arrays import Json
from report.plots import error_curves, whole_ticks
from report.style import BLUE, CLASS_NAMES, COLOURS, GREY, Chart, class_marker, legend_below, panels


def learning(name: str, summary: Json) -> Chart:
    figure, (left, right) = panels(66, 1, 1)
    curves, tolerance = summary[name]["curves"], summary["settings"]["tolerance"]
    data = error_curves(left, curves, COLOURS[name], "epoch")
    left.set_title("a  Error during training")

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


def survey(summary: Json) -> Chart:
    figure, (left, right) = panels(58, 1, 1)
    facts, epochs = summary["survey"], summary["shift2"]["curves"]["times"]
    counts = facts["sets_by_perfect_seeds"]
    data = {"perfect_seeds": list(range(len(counts))), "sets": counts, "epoch": epochs}
    bars = left.bar(np.flatnonzero(counts), [count for count in counts if count], color=BLUE)
    if len(counts) <= 20:
        left.bar_label(bars, size=7)
    left.set(title="a  Training sets, by how many seeds succeed", ylabel="training sets")
    left.set(xlabel=f"seeds right on all inputs, of {facts['seeds']}", ylim=(0, max(counts) * 1.12))
    left.set_xlim(-0.7, len(counts) - 0.3)
    whole_ticks(left.xaxis, 9)
    whole_ticks(left.yaxis)
    for key, colour, label in ("not", GREY, "did not learn"), ("learned", BLUE, "learned"):
        if band := facts["curves"][key]:
            right.fill_between(epochs, band["low"], band["high"], color=colour, alpha=0.25, lw=0)
            marker = "o" if len(epochs) == 1 else "none"
            right.plot(epochs, band["median"], color=colour, label=label, marker=marker)
            data |= {f"{label} {name}".replace(" ", "_"): values for name, values in band.items()}
    right.set(title="b  Error during training", xlabel="epoch", ylabel="RMS error")
    right.set(xlim=(0, epochs[-1] * (1 + (len(epochs) == 1))), ylim=(0, right.get_ylim()[1] * 1.25))
    whole_ticks(right.xaxis, 4)
    right.legend(loc="upper right", ncols=2)
    return Chart(figure, data)
