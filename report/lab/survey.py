"""The shared network on other training sets."""

import numpy as np

from patterns.arrays import Json
from report.plots import labelled_bars, whole_ticks
from report.style import BLUE, GREY, LIGHT_BLUE, Chart, as_percent, legend_below, panels
from report.wording import plain

CODINGS = {"plain": ("not swapped", BLUE), "swapped": ("0s and 1s swapped", LIGHT_BLUE)}


def by_set(summary: Json) -> Chart:
    figure, (left, right) = panels(54, 1, 1)
    facts, epochs = summary["survey"], summary["shift2"]["curves"]["times"]
    shares = {"plain": facts["share_by_set"], "swapped": facts["why"]["swapped_share_by_set"]}
    data = {f"{coding}_share_by_set": own for coding, own in shares.items()} | {"epoch": epochs}
    for coding, (label, colour) in CODINGS.items():
        left.stairs(shares[coding], color=colour, label=label, baseline=None, lw=1.5)
    left.set(title="a  Success on each training set", ylabel="seeds right on all inputs")
    left.set(xlabel="training sets, from best to worst", ylim=(-0.04, 1.3), yticks=[0, 0.5, 1])
    left.set_xlim(0, facts["sets"])
    whole_ticks(left.xaxis)
    as_percent(left.yaxis)
    for key, colour, label in ("not", GREY, "did not learn"), ("learned", BLUE, "learned"):
        if band := facts["curves"][key]:
            right.fill_between(epochs, band["low"], band["high"], color=colour, alpha=0.25, lw=0)
            marker = "o" if len(epochs) == 1 else "none"
            right.plot(epochs, band["median"], color=colour, label=label, marker=marker)
            data |= {f"{label} {name}".replace(" ", "_"): values for name, values in band.items()}
    right.set(title="b  Error during training", xlabel="epoch", ylabel="error")
    right.set(xlim=(0, epochs[-1] * (1 + (len(epochs) == 1))), ylim=(0, right.get_ylim()[1] * 1.25))
    whole_ticks(right.xaxis, 4)
    for axes in left, right:
        axes.legend(loc="upper right", ncols=2)
    return Chart(figure, data)


def cause(summary: Json) -> Chart:
    figure, both = panels(56, 1, 1, sharey=True)
    why = summary["survey"]["why"]
    nudge = plain(why["nudge"])
    starts = {"free": "at random", "positive": f"at +{nudge}", "negative": f"at −{nudge}"}
    titles = {"positive": "a  The weight ends up positive", "perfect": "b  Right on all inputs"}
    data: Json = {"start": list(starts)}
    for axes, (measure, title) in zip(both, titles.items(), strict=True):
        for offset, (coding, (label, colour)) in zip((-0.19, 0.19), CODINGS.items(), strict=True):
            shares = [why["variants"][f"{coding}_{start}"][measure]["share"] for start in starts]
            labelled_bars(axes, np.arange(3) + offset, shares, 0.36, color=colour, label=label)
            data[f"{coding}_{measure}"] = shares
        axes.set(title=title, xlabel="share of runs", ylim=(2.5, -0.5))
    both[0].set_yticks(range(3), starts.values())
    both[0].set_ylabel("the weight to the\noutput starts")
    legend_below(figure)
    return Chart(figure, data)
