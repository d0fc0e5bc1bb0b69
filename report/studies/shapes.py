"""Hinton's shapes."""

from typing import Any

from patterns.arrays import Json
from report.plots import interval_line
from report.style import BLUE, GREY, INK, Chart, as_percent, legend_below, panels
from report.tables import columns_of

STYLES: Any = {
    "held_out": {"color": BLUE, "label": "positions not trained on"},
    "training": {"color": GREY, "label": "training positions", "marker": "s"},
}


def decay(findings: Json) -> Chart:
    figure, (left, right) = panels(62, 2, 1, sharey=True)
    validation, test = findings["validation"], [findings["without"], findings["with"]]
    labels = [f"{result['decay'] * 1e6:g}" for result in validation]
    for measure, style in STYLES.items():
        interval_line(left, labels, [result[measure] for result in validation], **style)
        interval_line(right, ["no decay", "decay"], [result[measure] for result in test], **style)
    published = list(findings["published"].values())
    right.plot([0, 1], published, "x--", color=INK, lw=0.8, label="Hinton’s test error")
    left.set(title="a  Choosing the decay", xlabel="decay per sweep, in millionths")
    left.set(ylabel="error rate", ylim=(-0.02, 1))
    right.set(title="b  The test")
    as_percent(left.yaxis)
    legend_below(figure)
    rows = [{"stage": "validation"} | r for r in validation] + [{"stage": "test"} | r for r in test]
    return Chart(figure, columns_of(rows))


FIGURES = (decay,)
