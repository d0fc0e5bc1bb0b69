"""How one architecture did over all its seeds."""

import numpy as np

from model.curves import curve_interval, summarise_curves
from model.estimates import rate, rounded
from model.lab.marks import Marks
from model.lab.patterns import LabPatterns
from model.lab.rivals import RIVALS
from model.network import Network
from patterns.arrays import Flags, Floats, Ints, Json

ACCURACY_BINS = 50
EVEN_WITHIN = 0.05  # Hit rates this close count as much the same.
CLEARLY_MORE = 0.1  # between two shares of inputs
CLOSE_MATCH = 0.85  # of a network's answers


def outcome(
    network: Network,
    marks: Marks,
    index: int,  # of the featured network
    curves: Floats,
    epochs: int,
    patterns: LabPatterns,
) -> Json:
    learned, accuracy, parts = marks.learned, marks.accuracy, patterns.parts
    rates = {
        "learned": rate(learned),
        "novel_perfect": rate(marks.novel_perfect),
        "all_inputs_perfect": rate(marks.perfect),
    }
    bins = np.minimum((accuracy * ACCURACY_BINS + 1e-9).astype(int), ACCURACY_BINS - 1)
    by_position = list(map(_share, marks.hits_by_position.T, parts.by_position))
    return {
        "seeds": len(learned),
        **{name: value["count"] for name, value in rates.items()},
        "held_out_accuracy": accuracy.mean(),
        "featured_seed": marks.seeds[index],
        "diverged": marks.diverged.sum(),
        "connections": len(network.connections),
        "free_parameters": network.free_parameters,
        "hidden_units": len(network.selected),
        "rates": rates
        | {
            "rescued": rate(marks.rescued[marks.retried]),
            "lone_always": rate(marks.lone_found.all(axis=1)),
        },
        "learned_not_perfect": (learned & ~marks.perfect).sum(),
        "rivals": _against_rivals(marks, patterns),
        "accuracy_middle": rounded(np.quantile(accuracy, [0.025, 0.975])),
        "accuracy_range": [accuracy.min(), accuracy.max()],
        "accuracy_histogram": np.bincount(bins, minlength=ACCURACY_BINS),
        "hit_rate": _share(marks.hits, parts.unseen_present),
        "false_alarm_rate": _share(marks.false_alarms, parts.unseen & ~parts.unseen_present),
        "hit_rate_by_position": by_position,
        "position_extremes": _extremes(by_position, patterns.train_by_position),
        "novel_right_share": marks.novel_answers.mean(axis=0),
        "mistakes_by_likeness": _by_likeness(marks, patterns),
        # If no run learned, the band already shows the failures.
        "curves": summarise_curves(
            curves, learned | ~learned.any(), index, epochs, curve_interval(epochs)
        ),
        "featured": {
            "seed": marks.seeds[index],
            "learned": learned[index],
            "diverged": marks.diverged[index],
        },
    }


def _against_rivals(marks: Marks, patterns: LabPatterns) -> Json:
    """On what share of the unseen inputs the networks answer as each rule does."""
    unseen, disputed = patterns.unseen.sum(), patterns.parts.disputed.sum(axis=1)
    sided, accuracy = marks.sided_with_rival.mean(axis=0), marks.accuracy.mean()
    # Away from the disputed inputs, agreeing with a rival is the same as being right.
    matches = accuracy + (sided - (disputed - sided)) / unseen
    agreement = {"rule": accuracy} | dict(zip(RIVALS, matches.clip(0, 1), strict=True))
    del agreement[min("present", "absent", key=agreement.__getitem__)]
    best = max(agreement, key=lambda name: round(agreement[name], 9))
    found = {"agreement": agreement, "best": best, "close": agreement[best] >= CLOSE_MATCH}
    if best == "rule":
        return found
    rival = RIVALS.index(best)
    return found | {"disputed": disputed[rival], "sided": sided[rival] / disputed[rival]}


def _by_likeness(marks: Marks, patterns: LabPatterns) -> Json | None:
    """The prediction of 7.2.2: mistakes fall on inputs that look like the wrong class."""
    parts = patterns.parts
    misled = _share(marks.misleading_wrong, parts.misleading)
    led = _share(marks.leading_wrong, parts.leading)
    if misled is None or led is None:
        return None
    return {
        "misleading": {"inputs": parts.misleading.sum(), "share": misled},
        "leading": {"inputs": parts.leading.sum(), "share": led},
        "holds": misled >= led + CLEARLY_MORE,
    }


def _extremes(shares: list[float | None], taught: Ints) -> Json | None:
    """Where the target is found least and most, and how often it was taught there."""
    known: list[Json] = [
        {"position": k, "share": share, "taught": times}
        for k, (share, times) in enumerate(zip(shares, taught, strict=True), 1)
        if share is not None
    ]
    if not (ranked := sorted(known, key=lambda entry: entry["share"])):
        return None
    worst, best = ranked[0], ranked[-1]
    as_rare = [own for own in ranked if own["taught"] <= worst["taught"]][-1]
    return {
        "worst": worst,
        "best": best,
        "uneven": best["share"] - worst["share"] >= EVEN_WITHIN,
        "as_rare_but_better": as_rare
        if as_rare["share"] >= worst["share"] + CLEARLY_MORE
        else None,
    }


def _share(counts: Ints, part: Flags) -> float | None:
    """The mean over seeds, as a share of the inputs in a part of the exam."""
    return float(counts.mean() / part.sum()) if part.any() else None
