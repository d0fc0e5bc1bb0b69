"""T versus C."""

import numpy as np

from patterns.arrays import Json
from report.plots import hinton
from report.studies.names import STUDY_NAMES
from report.studies.pictures import as_columns, picture
from report.style import GREY, WIDTH_MM, Chart, canvas
from report.tables import columns_of
from report.wording import out_of

HEIGHT_MM, SIDE_MM, PITCH_MM, LEFT_MM = 68, 15, 27, 40
ROWS = ("published kind", "first found", "second found")


def letters(findings: Json) -> Chart:
    figure, sheet = canvas(17)
    shown = {}
    for k, (name, rotations) in enumerate(zip("TC", findings["images"], strict=True)):
        sheet.text(5 + 82 * k, 8.5, name, ha="center", va="center", weight=600, size=10)
        for turn, image in enumerate(rotations):
            picture(sheet, 10 + 82 * k + 17.5 * turn, 16, image, 3)
            shown[f"{name}_{turn * 90}"] = image
    return Chart(figure, as_columns(shown))


def fields(findings: Json) -> Chart:
    figure, sheet = canvas(HEIGHT_MM)
    rows = []
    for row, label in enumerate(ROWS):
        sheet.text(LEFT_MM - 14, 47.5 - 19 * row, label, ha="right", va="center")
    for column, (name, kind) in enumerate(findings["kinds"].items()):
        x = LEFT_MM + column * PITCH_MM
        sheet.text(x, 63, STUDY_NAMES["fields"][name], ha="center", weight=600)
        sheet.text(x, 58.5, out_of(kind["rate"]), ha="center")
        for row, field in enumerate([kind["published"], *kind["examples"], None, None][:3]):
            y = 40 - 19 * row
            if field is None:
                sheet.text(x, y + SIDE_MM / 2, "–", ha="center", va="center", color=GREY)
                continue
            box = np.array([x - SIDE_MM / 2, y, SIDE_MM, SIDE_MM]) / ([WIDTH_MM, HEIGHT_MM] * 2)
            axes, weights = (
                figure.add_axes(tuple(box), xticks=[], yticks=[]),
                np.array(field, float),
            )
            hinton(axes, weights, "123", "123", np.abs(weights).max())
            cells = {f"weight_{k}": weight for k, weight in enumerate(weights.ravel().tolist(), 1)}
            rows.append({"kind": name, "shown_as": ROWS[row]} | cells)
    return Chart(figure, columns_of(rows))


FIGURES = (letters, fields)
