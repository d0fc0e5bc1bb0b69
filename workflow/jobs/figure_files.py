"""Save figures, each with the data behind it."""

from collections.abc import Callable, Mapping

from report.style import Chart, to_svg
from report.tables import format_csv
from workflow.job import Job


def save_figures(job: Job, figures: Mapping[str, Callable[[], Chart]]) -> None:
    for name, draw in figures.items():
        chart = draw()
        job.write("figures", to_svg(chart), f"{name}.svg")
        job.write("tables", format_csv(chart.data), f"{name}.csv")
