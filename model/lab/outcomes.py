"""How one architecture did over all its seeds."""

import numpy as np

from model.estimates import band, curve_ends, curve_interval, featured, rate, rounded
from model.network import Network
from patterns.arrays import Flags, Floats, Json

ACCURACY_BINS = 50
FAILURES_DRAWN = 5
STILL_FALLING = 0.9  # The last eighth has less than this share of the error just past halfway.


def per_seed(marks: dict[str, np.ndarray], sizes: Json) -> dict[str, np.ndarray]:
    """One column per fact, one row per seed."""
    return {
        "seed": marks["seeds"],
        "learned": marks["learned"],
        "learned_with_more_epochs": marks["learned"] | marks["rescued"],
        "diverged": marks["diverged"],
        "training_error": rounded(marks["error"]),
        "novel_right": marks["right_novel"],
        "novel_perfect": marks["right_novel"] == sizes["novel"],
        "all_inputs_perfect": marks["right_all"] == sizes["all"],
        "held_out_accuracy": marks["right_unseen"] / sizes["unseen"],
    }


def outcome(
    network: Network,
    marks: dict[str, np.ndarray],
    curves: Floats,
    epochs: int,
    sizes: Json,
    novel_present: Flags,
) -> Json:
    columns, learned = per_seed(marks, sizes), marks["learned"]
    rates = {name: rate(columns[name]) for name in ("learned", "novel_perfect", "all_inputs_perfect")}
    accuracy, index = columns["held_out_accuracy"], featured(learned, marks["error"])
    absent = sizes["unseen"] - sizes["unseen_present"]
    hits = marks["right_unseen_present"]
    bins = np.minimum((accuracy * ACCURACY_BINS + 1e-9).astype(int), ACCURACY_BINS - 1)
    by_position = [
        _share(marks[f"right_{name}"], size) for name, size in sizes.items() if "position" in name
    ]
    return {
        "seeds": len(learned),
        **{name: value["count"] for name, value in rates.items()},
        "held_out_accuracy": accuracy.mean(),
        "featured_seed": marks["seeds"][index],
        "diverged": marks["diverged"].sum(),
        "connections": len(network.connections),
        "free_parameters": network.free_parameters,
        "hidden_units": len(network.selected),
        "rates": rates | {"rescued": rate(marks["rescued"][~learned])},
        "accuracy_range": [accuracy.min(), accuracy.max()],
        "accuracy_histogram": np.bincount(bins, minlength=ACCURACY_BINS),
        "hit_rate": _share(hits, sizes["unseen_present"]),
        "false_alarm_rate": _share(absent - (marks["right_unseen"] - hits), absent),
        "hit_rate_by_position": by_position,
        "position_extremes": _extremes(by_position),
        "novel_right_share": (marks["novel_says_present"] == novel_present).mean(axis=0),
        "lure_misjudged": rate(marks["right_lure"] < sizes["lure"]),
        "curves": {
            "epochs": curve_ends(epochs, curve_interval(epochs)),
            **(band(curves) or {}),
            "featured": rounded(curves[index]),
            "failing": rounded(curves[np.flatnonzero(~learned)[:FAILURES_DRAWN]]),
        },
        "failing": failing_curves(curves[~learned]),
        "featured": {
            name: columns[name][index]
            for name in ("learned", "diverged", "novel_right", "all_inputs_perfect")
        }
        | {"held_out_accuracy": accuracy[index]},
    }


def failing_curves(curves: Floats) -> Json | None:
    """Whether the runs that did not learn have levelled off or are still on their way down."""
    if not len(curves):
        return None
    points = curves.shape[1]
    shape = "too_short"
    if points >= 16:
        late = np.median(curves[:, -points // 8 :].mean(axis=1))
        earlier = np.median(curves[:, points // 2 : points * 5 // 8].mean(axis=1))
        shape = "falling" if late < STILL_FALLING * earlier else "level"
    return {"shape": shape, "final_error": float(np.median(curves[:, -1]))}


def _extremes(shares: list[float | None]) -> Json | None:
    known = [{"position": k, "share": s} for k, s in enumerate(shares, 1) if s is not None]
    ranked = sorted(known, key=lambda entry: entry["share"])
    return {"worst": ranked[0], "best": ranked[-1]} if ranked else None


def _share(counts: np.ndarray, size: int) -> float | None:
    return float(counts.mean() / size) if size else None
