"""Every figure by name. Neighbours go to different jobs, so they take about equally long."""

from functools import partial

from model.book import BOOK
from model.lab.summary import LabSummary
from report.diagram import network_diagram
from report.experiments import MOST_DRAWN, experiment_chart
from report.lab import method, networks, solution, survey
from report.lab.names import network_titles
from report.style import COLOURS, Chart

MEASURES = {
    "learned": "Learned",
    "all_inputs_perfect": "Found the rule",
    "accuracy": "Unseen inputs right",
    "drawn_perfect": "Rule, on other sets",
}


def lab_figures(summary: LabSummary) -> dict[str, partial[Chart]]:
    """Each is handed only the parts that it shows."""
    patterns, shift, shift2 = summary["patterns"], summary["shift"], summary["shift2"]
    in_book = {f"The book, for {BOOK.task.target}": summary["book_solution"]}
    wiring, explained = shift2["wiring"], summary["solution"]
    titles = network_titles(wiring["shares_fields"])
    groups = method.book_groups(patterns["width"]) if wiring["is_books"] else {}
    figures = {
        "patterns": partial(method.patterns, patterns),
        "learning": partial(networks.learning, titles, shift["curves"], shift2["curves"]),
        "architecture": partial(network_diagram, shift2["network"], groups),
    }
    if explained and not shift2["featured"]["diverged"]:
        featured = {"The featured network": explained["detector"]}
        figures["solution"] = partial(solution.detectors, featured | in_book)
    if summary["vote"]["describes_them"]:
        figures["vote"] = partial(networks.vote, summary["vote"])
    if copy := patterns["shifted_copy"]:
        figures["shifted"] = partial(method.shifted_copy, copy, patterns["target"])
    if summary["clusters"]["tree"]:
        figures["dendrogram"] = partial(networks.tree, summary["clusters"], patterns["train"])
    if patterns["positions"] > 1:
        both = shift["featured"], shift2["featured"]
        figures["moving"] = partial(networks.moving, titles, patterns["target"], *both)
    if attempt := shift2["second_attempt"]:
        kept = {"The network kept": attempt["solution"]["detector"]}
        figures["kept_solution"] = partial(solution.detectors, kept | in_book)
    if facts := summary["survey"]:
        if facts["failures"] and (stuck := facts["failures"]["typical"]):
            runs = {"A run that failed": stuck["detector"]}
            if facts["start"] and (cured := facts["start"]["typical"]):
                runs["A success from a positive start"] = cured["detector"]
            figures["stuck"] = partial(solution.detectors, runs)
        if len(facts["sizes"]) > 1:
            figures["examples"] = partial(survey.examples, facts["sizes"])
    for name, results in summary["experiments"].items():
        if len(results["varied"]) <= MOST_DRAWN:
            taken = {key: title for key, title in MEASURES.items() if key in results["cells"][0]}
            chart = partial(experiment_chart, results, taken, COLOURS[name])
            figures[f"experiments_{name}"] = chart
    return figures
