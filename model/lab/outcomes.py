"""How one architecture did over all its seeds."""

import numpy as np

from model.curves import curve_interval, failing_curves, summarise_curves
from model.estimates import featured, rate, rounded
from model.network import Network
from patterns.arrays import Flags, Floats, Json

ACCURACY_BINS = 50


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
    rates = {
        name: rate(columns[name]) for name in ("learned", "novel_perfect", "all_inputs_perfect")
    }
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
        "accuracy_middle": rounded(np.quantile(accuracy, [0.025, 0.975])),
        "accuracy_range": [accuracy.min(), accuracy.max()],
        "accuracy_histogram": np.bincount(bins, minlength=ACCURACY_BINS),
        "hit_rate": _share(hits, sizes["unseen_present"]),
        "false_alarm_rate": _share(absent - (marks["right_unseen"] - hits), absent),
        "hit_rate_by_position": by_position,
        "position_extremes": _extremes(by_position),
        "novel_right_share": (marks["novel_says_present"] == novel_present).mean(axis=0),
        "lure_misjudged": rate(marks["right_lure"] < sizes["lure"]),
        "mistakes_by_likeness": {
            name: {
                "inputs": sizes[name],
                "share": _share(sizes[name] - marks[f"right_{name}"], sizes[name]),
            }
            for name in ("misleading", "leading")
        },
        "curves": summarise_curves(curves, learned, index, epochs, curve_interval(epochs)),
        "failing": failing_curves(curves[~learned], marks["error"][~learned]),
        "featured": {
            name: columns[name][index]
            for name in ("learned", "diverged", "novel_right", "all_inputs_perfect")
        }
        | {"held_out_accuracy": accuracy[index]},
    }


def _extremes(shares: list[float | None]) -> Json | None:
    known = [{"position": k, "share": s} for k, s in enumerate(shares, 1) if s is not None]
    ranked = sorted(known, key=lambda entry: entry["share"])
    return {"worst": ranked[0], "best": ranked[-1]} if ranked else None


def _share(counts: np.ndarray, size: int) -> float | None:
    return float(counts.mean() / size) if size else None
