"""Save figures, each with the data behind it."""

from collections.abc import Callable, Mapping

from report.style import Chart, to_svg
from report.tables import format_csv
from workflow.job import Context


def save_figures(job: Context, figures: Mapping[str, Callable[[], Chart]]) -> None:
    for name, draw in figures.items():
        svg, data = to_svg(draw)
        job.publish(f"figures/{name}.svg", svg)
        job.publish(f"tables/{name}.csv", format_csv(data))
