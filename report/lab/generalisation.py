"""What the networks do with inputs that they never saw."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from patterns.arrays import Json
from patterns.bits import from_strings
from report.plots import squares, thinned_ticks, whole_ticks
from report.style import (
    CLASS_COLOURS,
    CLASS_NAMES,
    COLOURS,
    GREY,
    INK,
    NAMES,
    PALE,
    Chart,
    as_percent,
    class_marker,
    legend_below,
    panels,
)
from report.tables import columns_of
from report.typefaces import MONO
from report.wording import percent

MARKERS = {"shift": "s", "shift2": "D"}
MAX_NOVEL_NAMED = 16


def overview(summary: Json) -> Chart:
    figure, (left, right) = panels(62, 1, 1)
    tests = {
        "learned": "learned the\ntraining set",
        "novel_perfect": "right on all\nnovel patterns",
        "all_inputs_perfect": "right on all\ninputs tested",
    }
    bins = len(summary["shift"]["accuracy_histogram"])
    edges = np.linspace(0, 1, bins + 1)
    data: Json = {"test": list(tests), "accuracy_from": edges[:-1]}
    lowest = summary["patterns"]["baseline"]
    for offset, (name, colour) in zip((-0.19, 0.19), COLOURS.items(), strict=True):
        shares = [summary[name]["rates"][test]["share"] for test in tests]
        bars = left.barh(np.arange(3) + offset, shares, 0.36, color=colour, label=NAMES[name])
        left.bar_label(bars, [percent(share) for share in shares], padding=2, size=7.5)
        histogram = np.array(summary[name]["accuracy_histogram"]) / summary[name]["seeds"]
        right.stairs(histogram, edges, fill=True, color=colour, alpha=0.85)
        lowest = min(lowest, summary[name]["accuracy_range"][0])
        data |= {f"{name}_share": shares, f"{name}_share_in_bin": histogram}
    left.set_yticks(range(3), tests.values())
    left.set(title="a  Three tests", xlabel="share of networks", xlim=(0, 1.17), ylim=(2.5, -0.5))
    left.set_xticks([0, 0.5, 1])
    right.axvline(summary["patterns"]["baseline"], c=INK, lw=0.8, ls="--", label="always “absent”")
    right.set(title="b  Accuracy on unseen inputs", xlabel="accuracy", ylabel="share of networks")
    right.set_xlim(max(lowest - 0.06, -0.01), 1.01)
    right.locator_params(steps=[1, 2, 5, 10], nbins=6)
    for axis in left.xaxis, right.xaxis, right.yaxis:
        as_percent(axis)
    legend_below(figure)
    return Chart(figure, data)


def unseen(names: list[str], summary: Json) -> Chart:
    novel, positions = summary["patterns"]["novel"], summary["patterns"]["positions"]
    named = novel["count"] <= MAX_NOVEL_NAMED
    length = summary["patterns"]["length"]
    figure, (left, right) = panels(max(62, 26 + 3.3 * novel["count"]) if named else 70, 1, 1)
    rows, places = np.arange(1, novel["count"] + 1), np.arange(1, positions + 1)
    data = {"novel_pattern": novel["bits"], "has_target": novel["present"], "position": places}
    left.axvline(0.5, color=GREY, lw=0.6, ls=":")
    for kind, label in CLASS_NAMES.items():
        own = rows[np.array(novel["present"]) == kind]
        style: Any = class_marker(kind) | {"ms": 7.5 if named else 3, "mew": 0.9}
        style["mfc"] = CLASS_COLOURS[kind] + "55" if kind else "white"
        if len(own):
            left.plot([int(kind)] * len(own), own, label=f"right answer: {label[7:]}", **style)
    for name in names:
        outputs = summary[name]["featured"]["novel_outputs"]
        hits = np.array(summary[name]["hit_rate_by_position"], float)
        style = {"color": COLOURS[name], "marker": MARKERS[name], "ms": 3.4 if named else 2}
        left.plot(outputs, rows, ls="none", **style)
        right.plot(places, hits, label=NAMES[name], **style)
        data |= {
            f"{name}_output": outputs,
            f"{name}_share_of_seeds_right": summary[name]["novel_right_share"],
            f"{name}_hit_rate": hits,
        }
    if named and length <= 24:
        left.set_yticks(rows, novel["bits"], family=MONO, size=7)
    else:
        left.set_ylabel("novel pattern")
        whole_ticks(left.yaxis)
    left.set(title="a  Outputs on the novel patterns", xlabel="the featured network’s output")
    left.set(xlim=(-0.06, 1.06), xticks=[0, 0.5, 1], ylim=(novel["count"] * 1.01 + 0.6, 0.4))
    right.set(title="b  Targets found, by position", xlabel="position of the target’s first bit")
    right.set(ylabel="hit rate, all seeds", ylim=(-0.04, 1.05), xlim=(0.6, positions + 0.4))
    whole_ticks(right.xaxis, 10)
    as_percent(right.yaxis)
    legend_below(figure)
    return Chart(figure, data)


def moving(summary: Json) -> Chart:
    facts = {name: summary[name]["featured"]["moving"] for name in NAMES}
    inputs = from_strings(facts["shift"]["patterns"])
    grids = [inputs, *(np.array(own["hidden"]) for own in facts.values())]
    widths = [np.clip(grid.shape[1], 8, 11) for grid in grids]
    figure, axes = panels(min(22 + 4.4 * len(inputs), 72), *widths, 6)
    titles = "a  Input", "b  Fully connected", "c  Shared weights"
    colours = CLASS_COLOURS[True], *COLOURS.values()
    for panel, grid, title, colour in zip(axes, grids, titles, colours, strict=False):
        _activity(panel, grid, colour)
        panel.set(title=title, xlabel="input unit" if grid is inputs else "hidden unit")
    rows = range(len(inputs))
    thinned_ticks(axes[0].yaxis, [str(row + 1) for row in rows], 12)
    axes[0].set_ylabel("position of the target")
    for name, own in facts.items():
        axes[3].plot(own["outputs"], rows, c=COLOURS[name], marker=MARKERS[name], ms=3.4, lw=0.8)
    axes[3].axvline(0.5, color=GREY, lw=0.6, ls=":")
    axes[3].set(title="d  Output", xlabel="output", xlim=(-0.1, 1.1), xticks=[0, 0.5, 1], yticks=[])
    axes[3].set_ylim(axes[0].get_ylim())
    listed = [
        {"network": name, "input": bits, "output": output}
        | {f"hidden_{unit}": value for unit, value in enumerate(hidden, 1)}
        for name, own in facts.items()
        for bits, output, hidden in zip(own["patterns"], own["outputs"], own["hidden"], strict=True)
    ]
    return Chart(figure, columns_of(listed))


def _activity(axes: Axes, grid: np.ndarray, colour: str) -> None:
    """The filled share of each cell is the activation."""
    y, x = np.indices(grid.shape)
    squares(axes, x, y, 0.9, fc="white", ec=PALE, lw=0.4)
    squares(axes, x, y, 0.9 * np.sqrt(grid.astype(float)), color=colour)
    axes.set(xlim=(-0.5, grid.shape[1] - 0.5), ylim=(len(grid) - 0.5, -0.5), yticks=[])
    thinned_ticks(axes.xaxis, [str(k + 1) for k in range(grid.shape[1])], 8)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
