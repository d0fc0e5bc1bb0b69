"""The patterns and the constrained network."""

import numpy as np

from patterns.arrays import Json
from patterns.bits import from_strings, matches
from report.diagram import network_diagram
from report.plots import squares
from report.style import CLASS_COLOURS, GREY, INK, WIDTH_MM, Chart, canvas
from report.tables import columns_of
from report.wording import counted

MAX_CELL_MM, MIN_CELL_MM, MAX_HEIGHT_MM = 3.1, 0.9, 95
GUTTER_MM, HEADING_MM = 7.5, 6
FEWEST_ROWS = 8


def shifted_copy(summary: Json) -> Chart:
    facts = summary["patterns"]
    copy, length = facts["shifted_copy"], facts["length"]
    rows = {"first": "the pattern", "moved": "moved along", "spoilt": "spoilt"}
    bits, cell = from_strings(copy[key] for key in rows), min(5.5, 100 / length)
    figure, axes = canvas(22)
    x = (WIDTH_MM - length * cell) / 2 + (np.arange(length) + 0.5) * cell
    for row, (own, label) in enumerate(zip(bits, rows.values(), strict=True)):
        y, differs = 18.5 - 7 * row, own != bits[0]
        squares(axes, x[own == 1], y, cell * 0.88, color=CLASS_COLOURS[True])
        squares(axes, x[own == 0], y, cell * 0.85, fc="white", ec="#aaaaaa", lw=0.5)
        for value, colour in (0, INK), (1, "white"):
            crosses = x[differs & (own == value)]
            axes.plot(crosses, [y] * len(crosses), "x", color=colour, ms=cell * 0.9)
        axes.text(x[0] - cell / 2 - 3, y, label, ha="right", va="center_baseline")
        if row:
            changed = f"{counted(int(differs.sum()), 'input')} changed"
            axes.text(x[-1] + cell / 2 + 3, y, changed, va="center_baseline")
    return Chart(figure, {"pattern": list(rows.values()), "bits": [copy[key] for key in rows]})


def patterns(summary: Json) -> Chart:
    facts = summary["patterns"]
    length, sets = facts["length"], {"Training": facts["train"], "Novel": facts["novel"]}
    cell, rows, columns = _grid(length, [own["count"] for own in sets.values()])
    pitch, height = length * cell + GUTTER_MM, rows * cell * 1.25 + HEADING_MM
    figure, axes = canvas(height)
    left = (WIDTH_MM - sum(columns) * pitch) / 2 + GUTTER_MM * 0.8
    for (name, own), width in zip(sets.items(), columns, strict=True):
        bits = from_strings(own["bits"][: rows * width])
        cut = f", first {len(bits)}" * (len(bits) < own["count"])
        axes.text(left, height - 3.5, name + cut, weight=600, size=8.5)
        column, row = np.divmod(np.arange(len(bits)), rows)
        x = left + column[:, None] * pitch + (np.arange(length) + 0.5) * cell
        y = np.broadcast_to(height - HEADING_MM - (row[:, None] + 0.4) * cell * 1.25, x.shape)
        starts = matches(bits, facts["target"])
        marked = np.array([np.convolve(at, np.ones(facts["width"])) > 0 for at in starts])
        for present, colour in CLASS_COLOURS.items():
            ones, zeros = ((marked == present) & (bits == value) for value in (1, 0))
            squares(axes, x[ones], y[ones], cell * 0.88, color=colour if present else "#aaaaaa")
            edge = {"ec": colour, "lw": 0.9} if present else {"ec": "#bbbbbb", "lw": 0.3}
            squares(axes, x[zeros], y[zeros], cell * 0.8, fc="white", **edge)
        for k in np.flatnonzero(row % (1 if cell > 1.9 else 5) == 0):
            label = {"ha": "right", "va": "center_baseline", "size": 6.5, "color": GREY}
            axes.text(x[k, 0] - cell / 2 - 0.7, y[k, 0], str(k + 1), label)
        left += width * pitch
    listed = [
        {"set": name.lower(), "number": k, "bits": bits, "has_target": present}
        for name, own in sets.items()
        for k, (bits, present) in enumerate(zip(own["bits"], own["present"], strict=True), 1)
    ]
    return Chart(figure, columns_of(listed))


def _grid(length: int, counts: list[int]) -> tuple[float, int, list[int]]:
    """The largest cell that shows every pattern, the rows, and each set's columns."""
    for cell in np.linspace(MAX_CELL_MM, MIN_CELL_MM, 18):
        room = int(WIDTH_MM / (length * cell + GUTTER_MM))
        most_rows = int(MAX_HEIGHT_MM / cell / 1.25)
        for rows in range(min(FEWEST_ROWS, max(counts)), most_rows + 1):
            columns = [-(-count // rows) for count in counts]
            if sum(columns) <= room:
                return float(cell), rows, columns
    novel = min(-(-counts[1] // most_rows), max(room // 3, 1))
    return MIN_CELL_MM, most_rows, [room - novel, novel]


def architecture(summary: Json) -> Chart:
    names = {
        0: "output bias (not tied)",
        1: "hidden bias (group 1)",
        2: "hidden to output (group 2)",
    }
    names |= {k + 2: f"RFW{k} (group {k + 2})" for k in range(1, summary["patterns"]["width"] + 1)}
    return network_diagram(summary["shift2"]["network"], names)
