"""Hinton's shapes."""

from typing import Any

from patterns.arrays import Json
from report.plots import interval_line
from report.studies.pictures import as_columns, caption, picture
from report.style import BLUE, GREY, INK, Chart, as_percent, canvas, legend_below, panels
from report.tables import columns_of

STYLES: Any = {
    "held_out": {"color": BLUE, "label": "positions not trained on"},
    "training": {"color": GREY, "label": "training positions", "marker": "s"},
}


def shapes(findings: Json) -> Chart:
    figure, sheet = canvas(27)
    caption(sheet, 11, 24.5, "four shapes")
    for k, shape in enumerate(findings["shapes"][::5]):
        picture(sheet, 3, 21 - 5 * k, shape, 2.7)
    caption(sheet, 99, 24.5, "one shape at all 12 positions")
    images, tested = findings["example"]["images"], findings["example"]["tested"]
    for k, image in enumerate(images):
        left, top = 36 + 43 * (k // 4), 21 - 5 * (k % 4)
        picture(sheet, left, top, image, 2.7)
        if image in tested:
            sheet.text(left + 33.6, top - 1.35, "test", color=BLUE, va="center", weight=600)
    return Chart(figure, as_columns({f"position_{k}": own for k, own in enumerate(images, 1)}))


def decay(findings: Json) -> Chart:
    figure, (left, right, last) = panels(62, 1.7, 1, 1.5, sharey=True)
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
    cuts = [f"{cut * 100:.0f}" for cut in findings["cuts"]]
    for own, name, dashes in zip(test, ("no decay", "decay"), (":", "-"), strict=True):
        interval_line(last, cuts, own["pruned"], color=GREY, marker="s", ls=dashes)
        last.text(
            0,
            0.93 - 0.09 * (name == "decay"),
            f"{'dotted' if dashes == ':' else 'solid'}: {name}",
            size=7,
        )
    last.set(title="c  Pruning", xlabel="weights cut, in per cent")
    as_percent(left.yaxis)
    legend_below(figure)
    rows = [
        {"stage": stage} | own | {"pruned": dict(zip(cuts, own["pruned"], strict=True))}
        for stage, results in (("validation", validation), ("test", test))
        for own in results
    ]
    return Chart(figure, columns_of(rows))


FIGURES = (shapes, decay)
