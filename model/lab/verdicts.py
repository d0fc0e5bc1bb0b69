"""The answer to each exercise, and whether it is the book's."""

from typing import Any

import numpy as np

from model.estimates import MOST, most, rate
from model.lab.marks import Clusters
from patterns.arrays import Json

CLEAR_CORRELATION, CLEAR_LEAD = 0.3, 0.1  # in the median over seeds
NEED_TWO_UNITS = ("cosine", "correlation")


# The two halves of the chapter's result, from shares of seeds. The survey passes arrays of them.


def learns_but_misses_the_rule(learned: Any, perfect: Any) -> Any:
    return (learned >= MOST) & (perfect < MOST)


def finds_the_rule(perfect: Any) -> Any:
    return perfect >= MOST


def generalisation(outcome: Json) -> str:
    learned, novel, perfect = (
        outcome["rates"][key]["share"] for key in ("learned", "novel_perfect", "all_inputs_perfect")
    )
    if finds_the_rule(perfect):
        return "generalises"
    if not learns_but_misses_the_rule(learned, perfect):
        return "unlearned"
    return "novel_only" if novel >= MOST else "sometimes" if perfect else "fails"


def grouping(clusters: Clusters, metric: str, hidden_units: int) -> Json:
    defined = ~np.isnan(clusters.r_position + clusters.r_shifted)
    r = {"position": clusters.r_position, "shifted": clusters.r_shifted}
    medians = {key: float(np.median(r[key][defined])) if defined.any() else 0 for key in r}
    wins = {"position": r["position"] > r["shifted"], "shifted": r["shifted"] > r["position"]}
    best = max(medians, key=medians.__getitem__)
    clear = medians[best] >= max(CLEAR_CORRELATION, min(medians.values()) + CLEAR_LEAD)
    if hidden_units == 1 and metric in NEED_TWO_UNITS:
        follows = "metric_blind"
    elif not most(defined):
        follows = "undefined"
    else:
        follows = best if clear and most(wins[best]) else "neither"
    return {
        "follows": follows,
        "one_branch": rate(clusters.target_branches == 1),
        "position_wins": rate(wins["position"]),
        "shifted_wins": rate(wins["shifted"]),
        "median_r": medians if defined.any() else dict.fromkeys(medians),
        "clear_correlation": CLEAR_CORRELATION,
        "clear_lead": CLEAR_LEAD,
    }


def verdicts(summary: Json) -> Json:
    shift, shift2 = summary["shift"], summary["shift2"]
    first, second = generalisation(shift), generalisation(shift2)
    solution = summary["solution"]["kind"]

    def learning(outcome: Json) -> tuple[str, bool]:
        learned = outcome["rates"]["learned"]
        return learned["level"], learned["share"] >= MOST

    answers = {
        "7.1": learning(shift),
        "7.2": (first, first not in ("generalises", "unlearned")),
        "7.3": learning(shift2),
        "7.4": (second, second == "generalises"),
        "7.5": (solution, solution in ("book", "mirror") and second == "generalises"),
    }
    only_in_part = {"7.2": summary["clusters"]["follows"] != "position", "7.5": solution != "book"}
    return {
        key: {
            "verdict": verdict,
            "agrees": agrees,
            "in_part": agrees and only_in_part.get(key, False),
        }
        for key, (verdict, agrees) in answers.items()
    }
