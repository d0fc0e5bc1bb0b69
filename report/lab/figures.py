"""Every figure by name. Neighbours go to different jobs, so they take about equally long."""

from collections.abc import Callable
from functools import partial

from patterns.arrays import Json
from report.experiments import MOST_DRAWN
from report.lab import clusters, experiments, generalisation, learning, method, solution, survey
from report.style import Chart


def lab_figures(summary: Json) -> dict[str, Callable[[], Chart]]:
    shift, shift2 = summary["shift"]["featured"], summary["shift2"]["featured"]
    figures: dict[str, Callable[[Json], Chart]] = {
        "shift_learning": partial(learning.learning, "shift"),
        "shift2_learning": partial(learning.learning, "shift2"),
        "shift_generalisation": partial(generalisation.one_network, "shift", shift),
        "both_generalisation": generalisation.both_networks,
        "overview": generalisation.overview,
        "moving": generalisation.moving,
        "rivals": generalisation.rivals,
        "response": partial(solution.response, summary["solution"]),
        "hinton": clusters.weights,
        "patterns": method.patterns,
        "architecture": method.architecture,
        "solution": partial(solution.weights, summary["solution"], f"Seed {shift2['seed']}"),
    }
    if not summary["clusters"]["featured"]["is_flat"]:
        figures["dendrogram"] = clusters.tree
    if summary["patterns"]["shifted_copy"]:
        figures["shifted"] = method.shifted_copy
    if attempt := summary["shift2"]["second_attempt"]:
        figures |= {
            "kept_generalisation": partial(generalisation.one_network, "shift2", attempt["kept"]),
            "kept_response": partial(solution.response, attempt["solution"]),
            "kept_solution": partial(solution.weights, attempt["solution"], "The network kept"),
        }
    if summary["survey"]["sets"]:
        figures["survey"] = survey.by_set
        if summary["survey"]["why"]["needed"]:
            figures["cause"] = survey.cause
    for name, found in summary["experiments"].items():
        if len(found["varied"]) <= MOST_DRAWN:
            figures[f"experiments_{name}"] = partial(experiments.experiment, name)
    return {name: partial(draw, summary) for name, draw in figures.items()}
