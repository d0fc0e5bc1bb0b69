"""Every figure by name. Neighbours go to different jobs, so they take about equally long."""

from functools import partial

from patterns.arrays import Json
from report.experiments import MOST_DRAWN
from report.lab import clusters, experiments, generalisation, learning, method, solution, survey
from report.style import Chart


def lab_figures(summary: Json) -> dict[str, partial[Chart]]:
    """Each is handed only the parts that it shows, so that it is redrawn only if they change."""

    def parts(*keys: str) -> Json:
        settings = {"tolerance": summary["settings"]["tolerance"]}
        return {key: summary[key] for key in ("patterns", *keys)} | {"settings": settings}

    shift, shift2 = summary["shift"]["featured"], summary["shift2"]["featured"]
    both, found = parts("shift", "shift2"), summary["solution"]
    figures = {
        "shift_learning": partial(learning.learning, "shift", parts("shift")),
        "shift_generalisation": partial(generalisation.one_network, "shift", shift, parts()),
        "rivals": partial(generalisation.rivals, parts("shift")),
        "hinton": partial(clusters.weights, parts("shift")),
        "patterns": partial(method.patterns, parts()),
        "architecture": partial(method.architecture, parts("shift2")),
        "shift2_learning": partial(learning.learning, "shift2", parts("shift2")),
        "both_generalisation": partial(generalisation.both_networks, both),
        "overview": partial(generalisation.overview, both),
        "moving": partial(generalisation.moving, both),
        "response": partial(solution.response, found, parts()),
        "solution": partial(solution.weights, found, f"Seed {shift2['seed']}", parts("book")),
    }
    if not summary["clusters"]["featured"]["is_flat"]:
        figures["dendrogram"] = partial(clusters.tree, parts("clusters"))
    if summary["patterns"]["shifted_copy"]:
        figures["shifted"] = partial(method.shifted_copy, parts())
    if attempt := summary["shift2"]["second_attempt"]:
        kept, found = attempt["kept"], attempt["solution"]
        figures |= {
            "kept_generalisation": partial(generalisation.one_network, "shift2", kept, parts()),
            "kept_response": partial(solution.response, found, parts()),
            "kept_solution": partial(solution.weights, found, "The network kept", parts("book")),
        }
    if summary["survey"]["sets"]:
        figures["survey"] = partial(survey.by_set, parts("survey", "shift2"))
        if summary["survey"]["why"]["needed"]:
            figures["cause"] = partial(survey.cause, parts("survey"))
    for name, own in summary["experiments"].items():
        if len(own["varied"]) <= MOST_DRAWN:
            figures[f"experiments_{name}"] = partial(experiments.experiment, name, own)
    return figures
