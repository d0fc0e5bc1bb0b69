"""Handwritten digits."""

import numpy as np

from patterns.arrays import Json
from patterns.digits import shifted
from report.plots import interval_line
from report.studies.names import STUDY_NAMES
from report.studies.pictures import as_columns, caption, picture
from report.style import WIDTH_MM, Chart, as_percent, canvas, category, legend_below, panels
from report.tables import columns_of

STYLES = {"full": 1, "lecun": 0, "mean_pool": 3, "max_pool": 2}


def digit_examples(findings: Json) -> Chart:
    figure, sheet = canvas(35)
    images, shift = np.array(findings["examples"]), findings["headline_shift"]
    rows = {"in place": images, f"moved {shift} right": shifted(images, 0, shift)}
    for row, (label, own) in enumerate(rows.items()):
        caption(sheet, 20, 26 - 16 * row, label, "right")
        for k, image in enumerate(own):
            picture(sheet, 22 + 14.2 * k, 32.5 - 16 * row, image, 0.82)
    return Chart(figure, as_columns({f"example_{k}": image for k, image in enumerate(images, 1)}))


def digit_errors(findings: Json) -> Chart:
    figure, axes = panels(66, 1, 1, sharey=True)
    titles = {
        "plain": "a  Trained on digits in place",
        "copies": "b  Trained on shifted copies too",
    }
    labels, rows = list(map(str, findings["shifts"])), []
    for panel, (kind, title) in zip(axes, titles.items(), strict=True):
        for name, own in findings["networks"].items():
            style = category(STYLES[name]) | {"label": STUDY_NAMES["digits"][name]}
            interval_line(panel, labels, own[kind], **style)
            pairs = zip(findings["shifts"], own[kind], strict=True)
            rows += [{"training": kind, "network": name, "shift": s} | e for s, e in pairs]
        panel.set(title=title, xlabel="shift at the test, in pixels", ylim=(0, 1))
    axes[0].set_ylabel("test digits misread")
    as_percent(axes[0].yaxis)
    legend_below(figure)
    return Chart(figure, columns_of(rows))


def digit_fields(findings: Json) -> Chart:
    figure, sheet = canvas(21)
    fields = np.array(findings["inside"]["fields"])
    for k, field in enumerate(fields):
        left = (WIDTH_MM - 19 * len(fields)) / 2 + 19 * k + 2
        picture(sheet, left, 20, 0.5 + field / (2 * np.abs(field).max() or 1), 3)
        caption(sheet, left + 7.5, 2, f"map {k + 1}")
    return Chart(figure, as_columns({f"map_{k}": field for k, field in enumerate(fields, 1)}))


def digit_maps(findings: Json) -> Chart:
    figure, sheet = canvas(66)
    inside, shown = findings["inside"], {}
    columns = {
        "image": "the digit",
        "maps": f"feature map {inside['map_shown']}",
        "pools": "that map, pooled",
        "features": "the last pool’s 32 units",
    }
    for k, (name, title) in enumerate(columns.items()):
        left = 24 + 35 * k
        caption(sheet, left + 14, 63, title)
        for row, values in enumerate(np.array(inside[name])):
            shown[f"{name}_{'moved' if row else 'in_place'}"] = values
            values = values.reshape(4, -1) if values.ndim == 1 else values
            cell = 28 / values.shape[1]
            top = 46 - 31 * row + cell * len(values) / 2
            picture(sheet, left, top, values if name == "image" else (values + 1) / 2, cell)
    for row, label in enumerate(["in place", f"moved {findings['headline_shift']} right"]):
        caption(sheet, 21, 46 - 31 * row, label, "right")
    return Chart(figure, as_columns(shown))


FIGURES = (digit_examples, digit_errors, digit_fields, digit_maps)
