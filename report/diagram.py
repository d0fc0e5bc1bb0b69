"""A network drawn from its list of connections."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from model.description import NetworkDescription
from report.plots import squares, strokes
from report.style import GREY, INK, PALE, WIDTH_MM, Chart, canvas

GROUP_COLOURS = ("#cc79a7", "#222222", "#d55e00", "#009e73", "#56b4e9", "#7d5ba6", "#a08c00")
DASHES = ("-", "-", "-", (0, (4, 1.5)), (0, (1, 1.2)))
MAX_LINES, MAX_ROW, MAX_DEPTH, MAX_GROUPS_NAMED = 1500, 60, 7, 15
LEGEND_COLUMNS = 3


def network_diagram(network: NetworkDescription, group_names: Mapping[int, str]) -> Chart:
    names, links = network["names"], network["connections"]
    rows: dict[int, list[int]] = defaultdict(list)
    for slot, depth in list(enumerate(network["depths"]))[1:]:
        rows[depth].append(slot)
    groups = sorted({group for _, _, group in links})
    detailed = len(links) <= MAX_LINES and max(map(len, rows.values())) <= MAX_ROW
    named = detailed and groups != [0] and len(groups) <= MAX_GROUPS_NAMED
    floor = 3 + named * (3 + 4.2 * np.ceil(len(groups) / LEGEND_COLUMNS))
    gap = min(20, 110 / max(rows))
    figure, axes = canvas(floor + 9 + gap * max(rows))
    heights = {depth: floor + 4 + gap * depth for depth in rows}
    if detailed and max(rows) <= MAX_DEPTH:
        _units(axes, network, rows, heights, group_names)
    else:
        _layers(axes, network, rows, heights)
    if named and max(rows) <= MAX_DEPTH:
        figure.legend(loc="lower center", ncols=LEGEND_COLUMNS, handlelength=2.6)
    data = {"to": [names[c[1]] for c in links], "from": [names[c[0]] for c in links]}
    return Chart(figure, data | {"group": [c[2] for c in links], "weight": network["weights"]})


def _units(
    axes: Axes,
    network: NetworkDescription,
    rows: Mapping[int, list[int]],
    heights: Mapping[int, float],
    group_names: Mapping[int, str],
) -> None:
    widest = max(map(len, rows.values()))
    pitch = min(17.0, (WIDTH_MM - 8) / widest)
    radius = min(2.8, pitch * 0.33)
    at = {
        slot: np.array([WIDTH_MM / 2 + (k - (len(slots) - 1) / 2) * pitch, heights[depth]])
        for depth, slots in rows.items()
        for k, slot in enumerate(slots)
    }
    lines: dict[int, list[Any]] = defaultdict(list)
    stubs = []
    for source, target, group in network["connections"]:
        if not source:
            outward = 1 if at[target][0] > WIDTH_MM / 2 else -1
            stubs.append(at[target] + np.array([outward, 0.2]) * min(2.4 * radius, pitch / 2))
        start = at[source] if source else stubs[-1]
        skips = source and network["depths"][target] - network["depths"][source] > 1
        along = np.linspace(0, 1, 16 if skips else 2)[:, None]
        bow = np.sin(along * np.pi) * [np.copysign(pitch * 0.6, start[0] - WIDTH_MM / 2), 0]
        lines[group].append(start + along * (at[target] - start) + bow)
    thin = len(network["connections"]) > 150
    for group, members in sorted(lines.items()):
        style: Any = {"color": GREY, "lw": 0.25 if thin else 0.7}
        if group:
            colour, dashes = GROUP_COLOURS[(group - 1) % 7], DASHES[(group - 1) % 5]
            style = {"color": colour, "ls": dashes, "lw": 0.6 if thin else 1.3}
        label = group_names.get(group, f"group {group}" if group else "not tied")
        strokes(axes, members, label=label, zorder=1, **style)
    if stubs:
        x, y = np.array(stubs).T
        squares(axes, x, y, radius * 0.42, color=INK, zorder=2)
    for slot, centre in at.items():
        face = PALE if slot in network["outputs"] else "white"
        axes.add_artist(Circle(tuple(centre), radius, fc=face, ec=INK, lw=0.7, zorder=3))
        if radius > 2.2:
            axes.text(
                centre[0],
                centre[1],
                network["names"][slot],
                ha="center",
                va="center_baseline",
                size=7,
            )


def _layers(
    axes: Axes,
    network: NetworkDescription,
    rows: Mapping[int, list[int]],
    heights: Mapping[int, float],
) -> None:
    """Too many connections to draw: a bar per layer."""
    arriving = Counter(network["depths"][target] for _, target, _ in network["connections"])
    shown = sorted(rows)[:: -(-len(rows) // 16)]
    for below, above in pairwise(shown):
        axes.plot([WIDTH_MM / 2] * 2, [heights[below], heights[above]], color=GREY, zorder=1)
    for depth in shown:
        text = f"inputs: {len(rows[depth]):,}"
        if depth:
            text = (
                f"layer {depth}, nodes: {len(rows[depth]):,}, connections in: {arriving[depth]:,}"
            )
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": INK, "lw": 0.7}
        axes.text(WIDTH_MM / 2, heights[depth], text, ha="center", va="center", bbox=box)
