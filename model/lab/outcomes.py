"""How one architecture did over all its seeds."""

import numpy as np

from model.curves import curve_interval, failing_curves, summarise_curves
from model.estimates import rate, rounded
from model.lab.marks import Marks
from model.lab.patterns import LabPatterns
from model.network import Network
from patterns.arrays import Flags, Floats, Ints, Json

ACCURACY_BINS = 50
EVEN_WITHIN = 0.01  # Hit rates this close count as the same.


def outcome(
    network: Network,
    marks: Marks,
    rescued: Flags,
    curves: Floats,
    epochs: int,
    patterns: LabPatterns,
) -> Json:
    learned, accuracy, index, parts = marks.learned, marks.accuracy, marks.featured, patterns.parts
    rates = {
        "learned": rate(learned),
        "novel_perfect": rate(marks.novel_perfect),
        "all_inputs_perfect": rate(marks.perfect),
    }
    bins = np.minimum((accuracy * ACCURACY_BINS + 1e-9).astype(int), ACCURACY_BINS - 1)
    by_position = list(map(_share, marks.hits_by_position.T, parts.by_position))
    mistakes = {
        "misleading": (marks.misleading_wrong, parts.misleading),
        "leading": (marks.leading_wrong, parts.leading),
    }
    return {
        "seeds": len(learned),
        **{name: value["count"] for name, value in rates.items()},
        "held_out_accuracy": accuracy.mean(),
        "featured_seed": marks.seeds[index],
        "diverged": marks.diverged.sum(),
        "connections": len(network.connections),
        "free_parameters": network.free_parameters,
        "hidden_units": len(network.selected),
        "rates": rates | {"rescued": rate(rescued[~learned])},
        "accuracy_middle": rounded(np.quantile(accuracy, [0.025, 0.975])),
        "accuracy_range": [accuracy.min(), accuracy.max()],
        "accuracy_histogram": np.bincount(bins, minlength=ACCURACY_BINS),
        "hit_rate": _share(marks.hits, parts.unseen_present),
        "false_alarm_rate": _share(marks.false_alarms, parts.unseen & ~parts.unseen_present),
        "hit_rate_by_position": by_position,
        "position_extremes": _extremes(by_position),
        "novel_right_share": marks.novel_answers.mean(axis=0),
        "lure_misjudged": rate(marks.lure_misjudged),
        "mistakes_by_likeness": {
            name: {"inputs": part.sum(), "share": _share(wrong, part)}
            for name, (wrong, part) in mistakes.items()
        },
        "curves": summarise_curves(curves, learned, index, epochs, curve_interval(epochs)),
        "failing": failing_curves(curves[~learned], marks.error[~learned]),
        "featured": {
            "learned": learned[index],
            "diverged": marks.diverged[index],
            "novel_right": marks.novel_right[index],
            "all_inputs_perfect": marks.perfect[index],
            "held_out_accuracy": accuracy[index],
        },
    }


def _extremes(shares: list[float | None]) -> Json | None:
    known = [{"position": k, "share": s} for k, s in enumerate(shares, 1) if s is not None]
    if not (ranked := sorted(known, key=lambda entry: entry["share"])):
        return None
    uneven = ranked[-1]["share"] - ranked[0]["share"] >= EVEN_WITHIN
    return {"worst": ranked[0], "best": ranked[-1], "uneven": uneven}


def _share(counts: Ints, part: Flags) -> float | None:
    """The mean over seeds, as a share of the inputs in a part of the exam."""
    return float(counts.mean() / part.sum()) if part.any() else None
