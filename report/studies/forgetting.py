"""Catastrophic interference."""

import numpy as np

from patterns.arrays import Json
from report.plots import interval_bars, whole_ticks
from report.studies.names import STUDY_NAMES
from report.studies.pictures import as_columns, caption, picture
from report.style import (
    BLUE,
    COLOURS,
    GREY,
    INK,
    NAMES,
    Chart,
    as_percent,
    canvas,
    legend_below,
    panels,
)
from report.tables import columns_of

PAIRS_DRAWN, CELL_MM, FIRST_EPOCHS = 3, 2.3, 20


def lists(findings: Json) -> Chart:
    figure, sheet = canvas(21)
    inputs, targets = (np.array(findings["example"][key]) for key in ("inputs", "targets"))
    shown = {}
    for number, title in enumerate(["First list", "Second list"]):
        cues, contexts = np.split(inputs[number], 2, axis=1)
        sheet.text(2 + 84 * number, 18, title, va="center", weight=600)
        parts = {"cue": cues, "context": contexts, "response": targets[number]}
        for k, (name, bits) in enumerate(parts.items()):
            left = 2 + 84 * number + 25.5 * k
            caption(sheet, left + 11.5, 13.5, name)
            shown[f"{name}_{number + 1}"] = bits
            for row in range(PAIRS_DRAWN):
                picture(sheet, left, 11 - 3.5 * row, bits[row], CELL_MM)
    return Chart(figure, as_columns(shown))


def forgetting(findings: Json) -> Chart:
    figure, (axes,) = panels(52)
    times, curves = findings["times"], findings["methods"]["in_turn"]["curves"]
    axes.plot(times, curves["first"], "o-", color=BLUE, ms=3, label="the first list")
    axes.plot(times, curves["second"], "s--", color=GREY, ms=3, label="the second list")
    axes.set(xlabel="epochs of training on the second list", ylabel="pairs recalled")
    axes.set(xlim=(-0.2, min(times[-1], FIRST_EPOCHS)), ylim=(-0.03, 1.03))
    whole_ticks(axes.xaxis)
    as_percent(axes.yaxis)
    legend_below(figure)
    return Chart(figure, {"epoch": times} | curves)


def against_forgetting(findings: Json) -> Chart:
    figure, axes = panels(56, 1, 1, sharey=True)
    methods = findings["methods"]
    titles = {"kept": "a  What is left of the first list", "noisy": "b  Recall from a damaged cue"}
    for panel, (measure, title) in zip(axes, titles.items(), strict=True):
        interval_bars(
            panel, range(len(methods)), [m[measure] for m in methods.values()], color=BLUE
        )
        panel.axvline(methods["in_turn"][measure]["mean"], color=INK, lw=0.6, ls=":")
        panel.set(title=title, xlabel="pairs recalled", xlim=(-0.03, 1.03))
        panel.grid(axis="y", color="#eeeeee", lw=0.5)
        as_percent(panel.xaxis)
    axes[0].set_yticks(range(len(methods)), [STUDY_NAMES["forgetting"][name] for name in methods])
    axes[0].set_ylim(len(methods) - 0.4, -0.6)
    keys = "kept", "learned", "noisy", "overlap", "relearning"
    rows = [{"method": name} | {key: own[key] for key in keys} for name, own in methods.items()]
    return Chart(figure, columns_of(rows))


def left_then_right(findings: Json) -> Chart:
    figure, axes = panels(52, 1, 1, sharey=True)
    lab = findings["lab"]
    data = {"epoch": lab["times"]}
    for panel, letter, (name, own) in zip(axes, "ab", lab["networks"].items(), strict=True):
        panel.plot(
            lab["times"],
            own["left"],
            color=COLOURS[name],
            lw=1.8,
            clip_on=False,
            label=f"on the left ({letter})",
        )
        panel.plot(lab["times"], own["right"], color=INK, lw=0.7, ls="--", clip_on=False)
        panel.set(title=f"{letter}  {NAMES[name].capitalize()}", ylim=(0, 1.05))
        panel.set_xlabel("epochs of training on the right")
        whole_ticks(panel.xaxis, 4)
        data |= {f"{name}_{side}": own[side] for side in ("left", "right")}
    axes[0].plot([], [], color=INK, lw=0.7, ls="--", label="on the right")
    axes[0].set_ylabel("targets found")
    as_percent(axes[0].yaxis)
    legend_below(figure)
    return Chart(figure, data)


FIGURES = (lists, forgetting, against_forgetting, left_then_right)
