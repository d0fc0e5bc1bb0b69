"""Next words."""

import numpy as np

from patterns.arrays import Json
from report.dendrogram import dendrogram, height_mm
from report.plots import strokes
from report.studies.names import STUDY_NAMES
from report.studies.pictures import caption
from report.style import GREY, INK, Chart, canvas, category, legend_below, panels

COLUMNS_MM = 16, 58, 104, 148
ROW_MM = 5.2


def grammar(findings: Json) -> Chart:
    """A path from left to right for each frame. A kind shows its first two words."""
    kinds, frames = findings["grammar"]["kinds"], findings["grammar"]["frames"]
    figure, sheet = canvas(ROW_MM * len(frames) + 8)
    lines, heights = [], ROW_MM * np.arange(len(frames), 0, -1) - 1
    for x, place in zip(COLUMNS_MM, findings["places"], strict=True):
        sheet.text(x, heights[0] + 6, place, ha="center", va="center", weight=600)
    for subject in dict.fromkeys(frame[0] for frame in frames):
        rows = [k for k, frame in enumerate(frames) if frame[0] == subject]
        middle, (first, second, third, last) = heights[rows].mean(), COLUMNS_MM
        caption(sheet, first, middle, ", ".join(kinds[subject][:3]) + ", …")
        caption(sheet, last, middle, ", ".join(kinds[frames[rows[0]][3]]))
        for row in rows:
            y = heights[row]
            caption(sheet, second, y, ", ".join(kinds[frames[row][1]]))
            caption(sheet, third, y, ", ".join(kinds[frames[row][2]]))
            lines += [[(first + 15, middle), (second - 11, y)], [(second + 11, y), (third - 16, y)]]
            lines.append([(third + 16, y), (last - 13, middle)])
    strokes(sheet, lines, color=GREY, lw=0.6)
    columns = zip(findings["places"], zip(*frames, strict=True), strict=True)
    return Chart(figure, {place: list(own) for place, own in columns})


def surprise(findings: Json) -> Chart:
    figure, axes = panels(58, 1, 1, sharey=True)
    models, places = findings["models"], np.arange(2)
    titles = {
        "training": "a  After pairs that were trained on",
        "test": "b  After pairs never seen",
    }
    data = {"place": findings["places"], "entropy": findings["entropy"]}
    for panel, (role, title) in zip(axes, titles.items(), strict=True):
        for k, (name, own) in enumerate(models.items()):
            style = {"color": category([1, 0, 4][k])["color"], "label": STUDY_NAMES["words"][name]}
            bars = panel.bar(places + 0.26 * (k - 1), own[role][2:], 0.24, **style)
            panel.bar_label(bars, fmt="%.2f", size=7, padding=1.5)
            data[f"{name}_{role}"] = own[role]
        least = [[(x - 0.43, y), (x + 0.43, y)] for x, y in enumerate(findings["entropy"][2:])]
        strokes(panel, least, color=INK, lw=0.9, ls="--", label="the grammar itself")
        panel.set_xticks(places, [f"the {place}" for place in findings["places"][2:]])
        panel.set(title=title, xlabel="the word to be predicted")
        panel.margins(y=0.12)
    axes[0].set_ylabel("surprise, in bits")
    legend_below(figure)
    return Chart(figure, data)


def word_features(findings: Json) -> Chart:
    facts = findings["features"]
    figure, (axes,) = panels(height_mm(len(facts["words"])) - 2)
    kinds = np.array(facts["kinds"])
    classes = [
        (kinds == kind, category(k) | {"ls": "none", "label": kind})
        for k, kind in enumerate(dict.fromkeys(facts["kinds"]))
    ]
    data = dendrogram(axes, facts["tree"], facts["words"], classes)
    axes.set_xlabel("distance between the words’ features")
    legend_below(figure)
    return Chart(figure, data)


FIGURES = (grammar, surprise, word_features)
