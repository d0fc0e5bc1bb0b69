"""Which figures a project's report has. One appears only where it tells something."""

from functools import partial

from patterns.arrays import Json
from report.diagram import network_diagram
from report.experiments import MOST_DRAWN, experiment_chart
from report.limits import weights_drawn
from report.project import inside, learning, weights
from report.style import BLUE, Chart

MEASURES = {
    "learned": "Networks that learn",
    "training": "Training patterns right",
    "test": "Test patterns right",
}


def project_figures(summary: Json) -> dict[str, partial[Chart]]:
    within, solution = summary["inside"] or {}, summary["solution"] or {}
    lists = summary["experiment"]["varied"] if summary["experiment"] else ()
    wanted = {
        "architecture": (True, architecture),
        "learning": (summary["curves"], learning.curves),
        "sequence": (summary["sequence"], learning.sequence),
        "experiment": (0 < len(lists) <= MOST_DRAWN, experiment),
        "regions": (solution.get("regions"), inside.regions),
        "dendrogram": (within.get("tree"), inside.tree),
        "components": (within.get("plane"), inside.plane),
        "hinton": (solution and weights_drawn(summary["network"]), weights.hinton_diagram),
    }
    return {name: partial(draw, summary) for name, (tells, draw) in wanted.items() if tells}


def architecture(summary: Json) -> Chart:
    task = summary["task"]
    return network_diagram(summary["network"], {}, task["input_names"], task["output_names"])


def experiment(summary: Json) -> Chart:
    found = summary["experiment"]
    titles = {name: title for name, title in MEASURES.items() if name in found["cells"][0]}
    return experiment_chart(found, titles, BLUE)
