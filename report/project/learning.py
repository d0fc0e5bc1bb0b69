"""Error over training, and along a sequence."""

import numpy as np

from patterns.arrays import Json
from report.plots import error_curves, whole_ticks
from report.style import BLUE, GREY, INK, Chart, as_percent, category, legend_below, panels
from report.wording import shortened

UPRIGHT_UP_TO = 2  # letters


def curves(summary: Json) -> Chart:
    by_class, training = summary["class_curves"], summary["sets"][0]
    figure, (left, *right) = panels(58, *[1] * (1 + bool(by_class)))
    data = error_curves(left, summary["curves"], BLUE, "sweep")
    left.axhline(training["constant"]["error"], color=INK, lw=0.7, ls=":", label="constant answer")
    if training["best"]:
        left.axhline(training["best"]["error"], color=INK, lw=0.7, ls="--", label="the data’s best")
    left.set_ylim(0, max(left.get_ylim()[1], 1.05 * training["constant"]["error"]))
    legend_below(figure)
    for axes in right:
        for k, curve in enumerate(by_class):
            style = category(k) | {"ms": 3, "clip_on": False, "label": shortened(curve["name"], 24)}
            axes.plot(summary["checkpoints"], curve["shares"], **style)
            data[f"right_{curve['name']}"] = curve["shares"]
        data["checkpoint"] = summary["checkpoints"]
        axes.set(xlabel="sweep", ylabel="patterns right", ylim=(0, 1.02), xlim=left.get_xlim())
        axes.legend(loc="upper left", bbox_to_anchor=(1.03, 1))
        axes.set_title("b  Right, by class")
        left.set_title("a  Error")
        as_percent(axes.yaxis)
        whole_ticks(axes.xaxis, 4)
    return Chart(figure, data)


def sequence(summary: Json) -> Chart:
    steps, predicting = summary["sequence"], summary["task"]["kind"] == "prediction"
    parts = [steps["heard"], steps["wanted"]][: 1 + predicting]
    upright = max(len(name) for part in parts for name in part) <= UPRIGHT_UP_TO
    joint = "\n" if upright else ", "
    names = [joint.join(shortened(name, 12) for name in own) for own in zip(*parts, strict=True)]
    figure, (axes,) = panels(52 if upright else 66)
    places, errors = np.arange(len(names)), np.array(steps["errors"], float)
    order = list(summary["task"]["classes"])
    for name in dict.fromkeys(steps["classes"] or [""]):
        own = np.array(steps["classes"] or [""] * len(names)) == name
        colour = category(order.index(name))["color"] if name else GREY
        label = shortened(name, 24) if name else "the network"
        axes.bar(places[own], errors[own], 0.7, color=colour, label=label)
    if steps["best_errors"]:
        axes.plot(steps["best_errors"], "_", color=INK, ms=8, mew=1.2, label="the data’s best")
    axes.set_xticks(places, names, rotation=0 if upright else 90)
    axes.set(xlim=(-0.7, len(names) - 0.3), ylabel="error")
    axes.set_xlabel(
        "the item shown, and then the one to be predicted" if predicting else "the pattern shown"
    )
    axes.tick_params("x", length=0)
    legend_below(figure)
    columns = {"shown": steps["heard"], "target": steps["wanted"], "error": steps["errors"]}
    return Chart(figure, columns | {"best_error": steps["best_errors"] or []})
