"""What the networks do with inputs that they never saw."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from model.exam import PRESENT_ABOVE
from patterns.arrays import Json
from patterns.bits import from_strings
from report.plots import labelled_bars, squares, strokes, thinned_ticks, whole_ticks
from report.style import (
    CLASS_COLOURS,
    COLOURS,
    GREY,
    INK,
    NAMES,
    ORANGE,
    PALE,
    Chart,
    as_percent,
    legend_below,
    panels,
)
from report.tables import columns_of
from report.typefaces import MONO

MARKERS = {"shift": "s", "shift2": "D"}
MAX_ROWS_NAMED, MAX_BITS_NAMED = 16, 16
RIGHT_HALF = "#e3efe9"
RING: Json = {"marker": "o", "ms": 8, "mfc": "none", "mec": INK, "mew": 0.6}
RULES = {
    "rule": "the true rule",
    "vote": "weighted vote",
    "count": "number of 1s",
    "likeness": "nearest pattern",
    "absent": "always “absent”",
    "present": "always “present”",
}


def overview(summary: Json) -> Chart:
    figure, (left, right) = panels(54, 1, 1)
    tests = {
        "learned": "learned the\ntraining set",
        "novel_perfect": "right on all\nnovel patterns",
        "all_inputs_perfect": "right on all\ninputs tested",
    }
    facts = summary["patterns"]
    edges = np.linspace(0, 1, len(summary["shift"]["accuracy_histogram"]) + 1)
    data: Json = {"test": list(tests), "accuracy_from": edges[:-1]}
    lowest = facts["baseline"]
    for offset, (name, colour) in zip((-0.19, 0.19), COLOURS.items(), strict=True):
        shares = [summary[name]["rates"][test]["share"] for test in tests]
        labelled_bars(left, np.arange(3) + offset, shares, 0.36, color=colour, label=NAMES[name])
        histogram = np.array(summary[name]["accuracy_histogram"]) / summary[name]["seeds"]
        right.stairs(histogram, edges, fill=True, color=colour, alpha=0.85)
        lowest = min(lowest, summary[name]["accuracy_range"][0])
        data |= {f"{name}_share": shares, f"{name}_share_in_bin": histogram}
    left.set_yticks(range(3), tests.values())
    left.set(title="a  Three tests", xlabel="share of networks", ylim=(2.5, -0.5))
    answer = "present" if facts["baseline_is_present"] else "absent"
    right.axvline(facts["baseline"], c=INK, lw=0.8, ls="--", label=f"always answering “{answer}”")
    right.set(title="b  Scores on unseen inputs", ylabel="share of networks")
    right.set(xlabel="share of unseen inputs right", xlim=(max(lowest - 0.06, -0.01), 1.01))
    right.locator_params(steps=[1, 2, 5, 10], nbins=6)
    for axis in right.xaxis, right.yaxis:
        as_percent(axis)
    legend_below(figure)
    return Chart(figure, data)


def one_network(name: str, network: Json, summary: Json) -> Chart:
    novel, lone = summary["patterns"]["novel"], network["moving"]
    figure, (left, right) = panels(_height(max(novel["count"], len(lone["outputs"]))), 1, 1)
    _outputs(left, novel["bits"], novel["present"], {name: network["novel_outputs"]})
    _outputs(right, lone["patterns"], [True] * len(lone["outputs"]), {name: lone["outputs"]})
    left.set_title("a  The novel patterns")
    right.set_title("b  The target alone, at each position")
    legend_below(figure)
    data = {"novel_pattern": novel["bits"], "has_target": novel["present"]}
    data |= {"output": network["novel_outputs"], "lone_target": lone["patterns"]}
    return Chart(figure, data | {"lone_output": lone["outputs"]})


def both_networks(summary: Json) -> Chart:
    novel, positions = summary["patterns"]["novel"], summary["patterns"]["positions"]
    by_position = summary["shift"]["position_extremes"] is not None
    figure, (left, *rest) = panels(_height(novel["count"]), *[1] * (1 + by_position))
    outputs = {name: summary[name]["featured"]["novel_outputs"] for name in NAMES}
    _outputs(left, novel["bits"], novel["present"], outputs)
    left.set_title("a  " * by_position + "The novel patterns")
    places = np.arange(1, positions + 1)
    data = {"novel_pattern": novel["bits"], "has_target": novel["present"], "position": places}
    for name in NAMES:
        hits = np.array(summary[name]["hit_rate_by_position"], float)
        data |= {
            f"{name}_output": outputs[name],
            f"{name}_share_of_seeds_right": summary[name]["novel_right_share"],
            f"{name}_hit_rate": hits,
        }
        for right in rest:
            right.plot(places, hits, color=COLOURS[name], marker=MARKERS[name], ms=3.4)
    for right in rest:
        right.set(title="b  Targets found, by position", xlabel="position where the target starts")
        right.set(ylabel="targets found", ylim=(-0.04, 1.05), xlim=(0.6, positions + 0.4))
        whole_ticks(right.xaxis, 10)
        as_percent(right.yaxis)
    legend_below(figure)
    return Chart(figure, data)


def rivals(summary: Json) -> Chart:
    figure, (left, right) = panels(48, 1, 1)
    facts, votes = summary["shift"]["rivals"], summary["patterns"]["rivals"]["votes"]
    names = sorted(facts["agreement"], key=lambda name: -facts["agreement"][name])
    shares = [facts["agreement"][name] for name in names]
    colours = [ORANGE if name == facts["best"] else PALE for name in names]
    labelled_bars(left, np.arange(len(names)), shares, 0.7, color=colours)
    left.set_yticks(range(len(names)), [RULES[name] for name in names])
    left.set(title="a  Which rule do the networks follow?", xlabel="answers that match the rule’s")
    left.invert_yaxis()
    places = np.arange(1, len(votes) + 1)
    right.bar(places, votes, color=GREY)
    right.axhline(0, color=INK, lw=0.6)
    right.set(title="b  The weighted vote", xlabel="position in the input", ylabel="vote of a 1")
    right.set_xlim(0.4, len(votes) + 0.6)
    whole_ticks(right.xaxis, 12)
    return Chart(figure, {"rule": names, "agreement": shares, "position": places, "vote": votes})


def moving(summary: Json) -> Chart:
    facts = {name: summary[name]["featured"]["moving"] for name in NAMES}
    inputs = from_strings(facts["shift"]["patterns"])
    grids = [inputs, *(np.array(own["hidden"]) for own in facts.values())]
    widths = [np.clip(grid.shape[1], 8, 11) for grid in grids]
    figure, axes = panels(min(16 + 4.4 * len(inputs), 66), *widths, 6)
    titles = "a  Input", "b  Fully connected", "c  Shared weights"
    colours = CLASS_COLOURS[True], *COLOURS.values()
    for panel, grid, title, colour in zip(axes, grids, titles, colours, strict=False):
        _activity(panel, grid, colour)
        panel.set(title=title, xlabel="input unit" if grid is inputs else "hidden unit")
    rows = range(len(inputs))
    thinned_ticks(axes[0].yaxis, [str(row + 1) for row in rows], 12)
    axes[0].set_ylabel("target at")
    outputs = facts["shift2"]["outputs"]
    axes[3].plot(outputs, rows, c=COLOURS["shift2"], marker=MARKERS["shift2"], ms=3.4, ls="none")
    if len(rows) <= MAX_ROWS_NAMED:
        missed = np.flatnonzero(np.array(outputs) <= PRESENT_ABOVE)
        axes[3].plot(np.take(outputs, missed), missed, ls="none", **RING)
    axes[3].axvspan(PRESENT_ABOVE, 1.1, color=RIGHT_HALF, lw=0)
    axes[3].set(title="d  Its output", xlabel="output", xlim=(-0.1, 1.1), xticks=[0, 0.5, 1])
    axes[3].set(ylim=axes[0].get_ylim(), yticks=[])
    listed = [
        {"network": name, "input": bits, "output": output}
        | {f"hidden_{unit}": value for unit, value in enumerate(hidden, 1)}
        for name, own in facts.items()
        for bits, output, hidden in zip(own["patterns"], own["outputs"], own["hidden"], strict=True)
    ]
    return Chart(figure, columns_of(listed))


def _height(rows: int) -> float:
    return max(50, 26 + 3.8 * rows) if rows <= MAX_ROWS_NAMED else 70


def _outputs(
    axes: Axes, bits: Sequence[str], present: Sequence[bool], outputs: Mapping[str, Sequence[float]]
) -> None:
    """A row per input, shaded on the side where its output belongs. Mistakes are ringed."""
    rows, has_target = np.arange(1, len(bits) + 1), np.array(present)
    named, edges = len(bits) <= MAX_ROWS_NAMED, np.arange(len(bits) + 1) + 0.5
    side = np.where(np.append(has_target, True), 1.08, -0.08)
    axes.fill_betweenx(
        edges,
        PRESENT_ABOVE,
        side,
        step="post",
        color=RIGHT_HALF,
        lw=0,
        label="where the output should be",
    )
    if named:
        strokes(axes, [[(-0.08, y), (1.08, y)] for y in edges[1:-1]], color=PALE, lw=0.4)
    for k, (name, own) in enumerate(outputs.items()):
        values, places = np.array(own), rows + 0.3 * (k - (len(outputs) - 1) / 2)
        style: Json = {"color": COLOURS[name], "marker": MARKERS[name], "ms": 3.4 if named else 2}
        axes.plot(values, places, ls="none", label=NAMES[name], **style)
        if (wrong := (values > PRESENT_ABOVE) != has_target).any() and named:
            axes.plot(values[wrong], places[wrong], ls="none", label="a mistake", **RING)
    if named and len(bits[0]) <= MAX_BITS_NAMED:
        axes.set_yticks(rows, bits, family=MONO, size=7)
    else:
        axes.set_ylabel("number")
        whole_ticks(axes.yaxis)
    axes.set_xticks([0, PRESENT_ABOVE, 1], ["0: absent", str(PRESENT_ABOVE), "1: present"])
    axes.set(xlabel="output", xlim=(-0.08, 1.08), ylim=(len(bits) + 0.5, 0.5))


def _activity(axes: Axes, grid: np.ndarray, colour: str) -> None:
    """The filled share of each cell is the activation."""
    y, x = np.indices(grid.shape)
    squares(axes, x, y, 0.9, fc="white", ec=PALE, lw=0.4)
    squares(axes, x, y, 0.9 * np.sqrt(grid.astype(float)), color=colour)
    axes.set(xlim=(-0.5, grid.shape[1] - 0.5), ylim=(len(grid) - 0.5, -0.5), yticks=[])
    thinned_ticks(axes.xaxis, [str(k + 1) for k in range(grid.shape[1])], 8)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
