"""The shared network's solution."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from patterns.arrays import Json
from report.plots import strokes, thinned_ticks, whole_ticks
from report.style import BLUE, GREY, INK, LIGHT_BLUE, WIDTH_MM, Chart, canvas, legend_below, panels
from report.tables import columns_of
from report.typefaces import MONO
from report.wording import decimal


def weights(facts: Json, name: str, summary: Json) -> Chart:
    figure, axes = canvas(54)
    ours, book = facts["weights"], facts["book_weights"]
    split = WIDTH_MM * (0.5 if len(ours["field"]) <= 5 else 0.7)
    _unit(axes, 0, split, ours, 1, BLUE, f"a  {name}")
    task = (
        ""
        if summary["patterns"]["is_book_task"]
        else " ({target} in {length} bits)".format(**summary["book"]["task"])
    )
    _unit(axes, split, WIDTH_MM, book, 0, INK, f"b  The book{task}")
    data = {
        "parameter": ["hidden_bias", "hidden_to_output", "output_bias"]
        + [f"field_{k + 1}" for k in range(max(len(ours["field"]), 3))]
    }
    for name, own in ("this_run", ours), ("book", book):
        data[name] = [
            own["hidden_bias"],
            own["hidden_to_output"],
            own["output_bias"],
            *own["field"],
        ]
    return Chart(figure, data)


def _unit(
    axes: Axes, left: float, right: float, own: Json, places: int, colour: str, title: str
) -> None:
    middle, count = (left + right) / 2, len(own["field"])
    pitch = min(17, (right - left - 6) / count)
    text: Any = {"ha": "center", "va": "center_baseline", "size": 8 if pitch > 10 else 7}
    backed: Any = text | {"bbox": {"fc": "white", "ec": "none", "pad": 1}, "zorder": 4}
    axes.text(left + 8, 50, title, weight=600, size=8.5)
    axes.plot([middle] * 2, [26, 42], color=colour)
    axes.text(
        middle + 2,
        34,
        decimal(own["hidden_to_output"], places) + " from each",
        text | {"ha": "left"},
    )
    for k, weight in enumerate(own["field"]):
        x = middle + (k - (count - 1) / 2) * pitch
        axes.plot([x, x, middle], [5, 14, 26], color=colour)
        axes.add_artist(Circle((x, 4), 2.6, fc="white", ec=INK, lw=0.7, zorder=3))
        axes.text(x, 4, f"{k + 1}", text | {"size": 7, "zorder": 4})
        axes.text(x, 10.8, decimal(weight, places), backed)
    for y, name, bias in (26, "hidden", own["hidden_bias"]), (42, "output", own["output_bias"]):
        axes.add_artist(Circle((middle, y), 4.8, fc="white", ec=colour, lw=1.2, zorder=3))
        axes.text(middle, y, decimal(bias, places if abs(bias) < 100 else 0), text | {"zorder": 4})
        axes.text(middle - 7, y, name, text | {"ha": "right", "color": GREY})


def response(facts: Json, summary: Json) -> Chart:
    figure, (left, right) = panels(54, 1.25, 1)
    windows, activity, found = (np.array(column) for column in facts["responses"].values())
    data = {"window": windows, "activation": activity, "switches": found}
    places = np.arange(len(windows))
    inverted = bool(facts["detects"]["all_but"])  # It singles out a few windows as against.
    labels = ("singled out", "other windows") if inverted else ("argues for “present”", "does not")
    for own, colour, label in zip(
        (found != inverted, found == inverted), (BLUE, LIGHT_BLUE), labels, strict=True
    ):
        if own.any():
            stems = [[(x, -0.015), (x, y)] for x, y in zip(places[own], activity[own], strict=True)]
            width = min(140 / len(windows), 18)
            strokes(
                left,
                stems,
                c=colour,
                lw=max(width, 0.3),
                solid_capstyle="butt",
                zorder=2 + (colour == BLUE),
            )
            left.bar(0, 0, color=colour, label=label)
    if len(windows) <= 8:
        for x, y in zip(places, activity, strict=True):
            left.text(float(x), y + 0.02, decimal(y), ha="center", va="bottom", size=7)
    turned = 90 * (len(windows) > 8)
    thinned_ticks(left.xaxis, windows.tolist(), 16, family=MONO, size=7, rotation=turned)
    left.set(title="a  One hidden unit", xlabel="the window that it sees", ylabel="activation")
    margin = 0.6 + len(windows) / 100
    left.set(ylim=(-0.015, 1.12), yticks=[0, 0.5, 1], xlim=(-margin, len(windows) - 1 + margin))

    doing = "that see a window singled out" if inverted else "arguing for “present”"
    groups = facts["output_by_switched"]
    units = summary["patterns"]["positions"]
    counts = [units - g["switched"] if inverted else g["switched"] for g in groups]
    ranges = [[(x, g["low"]), (x, g["high"])] for x, g in zip(counts, groups, strict=True)]
    right.axhline(0.5, color=GREY, lw=0.6, ls=":")
    strokes(right, ranges, color=BLUE, lw=1, marker="_", label="lowest to highest output")
    right.plot(counts, [g["median"] for g in groups], "D", color=BLUE, ms=3.4, label="median")
    right.set(title="b  The output unit", xlabel=f"hidden units {doing}", ylabel="output")
    right.set(ylim=(-0.05, 1.12), yticks=[0, 0.5, 1], xlim=(-0.5, max(max(counts), 1) + 0.5))
    whole_ticks(right.xaxis, 8)
    legend_below(figure)
    return Chart(figure, data | columns_of(groups))
