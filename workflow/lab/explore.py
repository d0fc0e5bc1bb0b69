"""The job that writes what a student can explore: the live page, the weights and the lesions."""

from collections.abc import Mapping
from typing import Any

from model.lab.exports import lesion_rows, weight_table
from model.lab.films import films
from model.lab.outcomes import Entrant
from model.lab.patterns import LabPatterns
from model.lab.setup import Cell
from model.records import Runs
from report.explore.lab import lab_page
from report.tables import columns_of, format_csv
from workflow.build.job import Job
from workflow.lab.follow_up import FollowUp


def explore(
    job: Job,
    patterns: LabPatterns,
    runs: Mapping[str, Runs],  # by network, as are the next three
    follow_ups: Mapping[str, FollowUp],
    survey: Mapping[str, Runs | None],
    cells: dict[str, Cell],
    summary: Any,
) -> None:
    shown, lesions = {}, []
    for name, (setup, draw) in cells.items():
        entrant = Entrant(setup, runs[name], summary[name]["featured_seed"])
        job.write(f"tables/{name}_weights.csv", format_csv(weight_table(entrant)))
        lesions += lesion_rows(entrant, patterns.exam)
        shown[setup] = films(entrant, patterns, survey[name], draw, follow_ups[name][1])
    job.write("tables/lesions.csv", format_csv(columns_of(lesions)))
    job.write("explore.html", lab_page(shown, patterns))
