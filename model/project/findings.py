"""What a project's report states."""

from itertools import product
from typing import Any

import numpy as np
from scipy.cluster import hierarchy

from model.curves import failing_curves, summarise_curves
from model.distances import distances_between
from model.estimates import mean_interval, rate, rounded
from model.project.files import Cases
from model.project.marks import ProjectMarks, log_interval, misses, right_choice
from patterns.arrays import Floats, Json

ROWS_LISTED, UNITS_LISTED, MAX_CLUSTERED = 16, 8, 2000


def learning(marks: ProjectMarks, index: int, settings: Json, patterns: int) -> Json:
    learned, diverged, sweeps = marks.learned, marks.diverged, settings["sweeps"]
    curves, cells = marks.curves, product(settings["learning_rate"], settings["momentum"])
    spread, stuck = None, ~learned & ~diverged
    if sweeps and not diverged[index]:
        times = sweeps, log_interval(sweeps, patterns)
        among_sound = int((~diverged[:index]).sum())
        spread = summarise_curves(curves[~diverged], learned[~diverged], among_sound, *times)
    grid = [
        {"learning_rate": step, "momentum": momentum, "learned": rate(won), "diverged": lost.sum()}
        for (step, momentum), won, lost in zip(
            cells, marks.grid_learned.T, marks.grid_diverged.T, strict=True
        )
    ]
    return {
        "seeds": len(learned),
        "learned": rate(learned),
        "diverged": diverged.sum(),
        "featured_seed": marks.seeds[index],
        "featured_learned": learned[index],
        "curves": spread,
        "failing": failing_curves(curves[stuck], marks.error[stuck]) if sweeps else None,
        "grid": grid,
        "best_cell": max(grid, key=lambda cell: cell["learned"]["share"]),
    }


def answers(
    cases: Cases, labels: list[str], outputs: Floats, within: Any, chosen: Any, tolerance: float
) -> Json:
    """`outputs` are the featured network's; `within` and `chosen` are counts for every seed."""
    targets, has_target = cases.targets, cases.marked
    count, worst = int(has_target.sum()), misses(outputs, targets)
    binary = bool(count and np.isin(targets[~np.isnan(targets)], (0, 1)).all())
    wide = targets.shape[1] > UNITS_LISTED

    def row(k: int) -> Json:
        shown = np.argsort(-outputs[k], kind="stable")[:3] if wide else np.arange(targets.shape[1])
        return {
            "label": labels[k],
            "units": shown + 1,
            "outputs": rounded(outputs[k, shown]),
            "targets": [None if np.isnan(target) else target for target in targets[k, shown]],
            "targets_on": np.flatnonzero(targets[k] == 1) + 1,
            "miss": rounded(worst[k]) if has_target[k] else None,
            "outside_tolerance": worst[k] > tolerance,
        }

    return {
        "file": cases.name,
        "patterns": len(targets),
        "marked": count,
        "binary": binary,
        "wide": wide,
        "rows": [row(k) for k in range(min(len(targets), ROWS_LISTED))],
        "featured_within": ((worst <= tolerance) & has_target).sum(),
        "featured_chosen": (right_choice(outputs, targets) & has_target).sum() if binary else None,
        "within": mean_interval(within / count) if count else None,
        "chosen": {**mean_interval(chosen / count), "per_seed": chosen.mean()} if binary else None,
    }


def representation(activity: Floats, labels: list[str], linkage: Any, metric: str) -> Json | None:
    """The tree and the first two principal components of [pattern, node]."""
    activity = activity[:MAX_CLUSTERED].astype(float)
    centred = activity - activity.mean(axis=0)
    if (activity == activity[0]).all():
        return None
    _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
    largest = directions[np.arange(len(directions)), np.abs(directions).argmax(axis=1)]
    scores = centred @ (directions.T * np.sign(largest))  # A component's sign is arbitrary.
    tree = hierarchy.linkage(distances_between(activity, metric), linkage)
    return {
        "labels": labels[:MAX_CLUSTERED],
        "tree": tree,
        "distinct": len(np.unique(activity, axis=0)),
        "closest": [labels[int(leaf)] for leaf in tree[0, :2]],
        "components": rounded(np.pad(scores, ((0, 0), (0, 1)))[:, :2].T),
        "explained": rounded(np.pad(lengths**2 / (lengths**2).sum(), (0, 1))[:2]),
    }
