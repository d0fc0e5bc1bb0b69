"""Every figure by name. Neighbours go to different jobs, so they take about equally long."""

from collections.abc import Callable
from functools import partial

from patterns.arrays import Json
from report.lab import clusters, generalisation, learning, method, solution
from report.style import Chart

FIGURES: dict[str, Callable[[Json], Chart]] = {
    "shift_learning": partial(learning.learning, "shift"),
    "shift2_learning": partial(learning.learning, "shift2"),
    "shift_generalisation": partial(generalisation.unseen, ["shift"]),
    "both_generalisation": partial(generalisation.unseen, ["shift", "shift2"]),
    "overview": generalisation.overview,
    "moving": generalisation.moving,
    "dendrogram": clusters.tree,
    "similarity": clusters.similarity,
    "response": solution.response,
    "hinton": clusters.weights,
    "patterns": method.patterns,
    "architecture": method.architecture,
    "solution": solution.weights,
    "survey": learning.survey,
}


def lab_figures(summary: Json) -> dict[str, Callable[[], Chart]]:
    left_out = set() if summary["survey"]["sets"] else {"survey"}
    return {name: partial(draw, summary) for name, draw in FIGURES.items() if name not in left_out}
