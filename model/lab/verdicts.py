"""The answer to each exercise, and whether it is the book's."""

import numpy as np

from model.estimates import rate
from model.lab.marks import Clusters
from patterns.arrays import Json

CORRELATION_BINS = 40


def generalisation(outcome: Json) -> str:
    rates = outcome["rates"]
    if rates["all_inputs_perfect"]["share"] >= 0.5:
        return "generalises"
    if not outcome["learned"] and not outcome["all_inputs_perfect"]:
        return "unlearned"
    if rates["novel_perfect"]["share"] >= 0.5:
        return "novel_only"
    return "sometimes" if outcome["all_inputs_perfect"] else "fails"


def grouping(clusters: Clusters) -> Json:
    defined = ~np.isnan(clusters.r_position + clusters.r_shifted)
    position_wins = rate(clusters.r_position > clusters.r_shifted)
    correlations = {
        "position": clusters.r_position[defined],
        "shifted": clusters.r_shifted[defined],
    }
    medians = {name: float(np.median(r)) if len(r) else None for name, r in correlations.items()}
    follows = "undefined"
    if defined.mean() >= 0.5:
        shifted_wins = (clusters.r_shifted > clusters.r_position).mean()
        follows = "shifted" if shifted_wins > 0.5 else "neither"
        follows = "position" if position_wins["share"] > 0.5 else follows
        follows = follows if (medians.get(follows) or 0) > 0 else "neither"
    return {
        "follows": follows,
        "one_branch": rate(clusters.target_branches == 1),
        "position_wins": position_wins,
        "median_r": medians,
        "r_histogram": {
            name: np.histogram(r.clip(-1, 1), CORRELATION_BINS, (-1, 1))[0]
            for name, r in correlations.items()
        },
    }


def verdicts(summary: Json) -> Json:
    shift, shift2 = summary["shift"], summary["shift2"]
    first, second = generalisation(shift), generalisation(shift2)
    by_position = summary["clusters"]["follows"] == "position"
    solution = summary["solution"]["kind"]

    def learning(outcome: Json) -> tuple[str, bool]:
        learned = outcome["rates"]["learned"]
        return learned["level"], learned["share"] >= 0.5

    answers = {
        "7.1": learning(shift),
        "7.2": (first, first in ("fails", "sometimes") and by_position),
        "7.3": learning(shift2),
        "7.4": (second, second == "generalises"),
        "7.5": (solution, solution == "book" and second == "generalises"),
    }
    return {
        key: {"verdict": verdict, "agrees": agrees} for key, (verdict, agrees) in answers.items()
    }
