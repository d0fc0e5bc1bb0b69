"""What other settings do to one of the lab's networks."""

from patterns.arrays import Json
from report.experiments import experiment_chart
from report.style import COLOURS, Chart

TITLES = {
    "learned": "Networks that learn",
    "all_inputs_perfect": "That find the rule",
    "accuracy": "Unseen inputs right",
}


def experiment(name: str, found: Json) -> Chart:
    return experiment_chart(found, TITLES, COLOURS[name])
