"""What buys invariance?"""

import numpy as np

from patterns.arrays import Json
from report.plots import interval_bars
from report.studies.names import STUDY_NAMES
from report.studies.pictures import as_columns, caption, picture
from report.style import BLUE, GREEN, INK, ORANGE, Chart, as_percent, canvas, legend_below, panels
from report.tables import columns_of

STYLES = {"none": (ORANGE, "s"), "network": (BLUE, "D"), "input": (GREEN, "o")}


def methods(findings: Json) -> Chart:
    figure, (left, right) = panels(98, 1, 1, sharey=True)
    results = findings["methods"]
    rows = {
        name: k + 0.6 * list(STYLES).index(r["family"])
        for k, (name, r) in enumerate(results.items())
    }
    for family, (colour, marker) in STYLES.items():
        names = [name for name in results if results[name]["family"] == family]
        style = {
            "color": colour,
            "marker": marker,
            "ms": 3.5,
            "label": STUDY_NAMES["families"][family],
        }
        for axes, measure in (left, "accuracy"), (right, "perfect"):
            interval_bars(
                axes, [rows[n] for n in names], [results[n][measure] for n in names], **style
            )
    left.axvline(findings["baseline"], color=INK, lw=0.8, ls="--", label="always “absent”")
    left.set_yticks(list(rows.values()), [STUDY_NAMES["methods"][name] for name in rows])
    left.set(title="a  Score", xlabel="unseen inputs right")
    left.set(xlim=(left.get_xlim()[0], 1.01), ylim=(max(rows.values()) + 0.7, -0.7))
    right.set(title="b  Finding the rule", xlabel="share of runs", xlim=(-0.03, 1.02))
    for axes in left, right:
        axes.grid(axis="y", color="#eeeeee", lw=0.5)
        axes.locator_params("x", steps=[1, 2, 5, 10], nbins=6)
        as_percent(axes.xaxis)
    legend_below(figure)
    return Chart(
        figure, columns_of([{"method": name} | result for name, result in results.items()])
    )


def inputs(findings: Json) -> Chart:
    figure, sheet = canvas(23)
    titles = {"plain": "as it is", "swapped": "0s and 1s swapped", "copies": "shifted copies"}
    titles |= {"normalised": "normalised", "broad": "broadly tuned"}
    for k, (name, title) in enumerate(titles.items()):
        rows = np.array(findings["example"][name], float)
        caption(sheet, 17 + 32.5 * k, 20.5, title)
        for number, row in enumerate(rows / rows.max()):
            picture(sheet, 4.2 + 32.5 * k, 17.5 - 4.3 * number, row, 3.2)
    return Chart(figure, as_columns(findings["example"]))


FIGURES = (methods, inputs)
