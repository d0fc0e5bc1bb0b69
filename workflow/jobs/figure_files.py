"""Save figures, each with the data behind it. One whose data have not changed is not redrawn."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from report.style import Chart, to_svg
from report.tables import format_csv
from workflow.job import Job
from workflow.store import digest, intact, remembered, write_json

DRAWN = "drawn.json"  # in a job's folder: its figures, by a digest of all that went into each


def save_figures(job: Job, figures: Mapping[str, partial[Chart]]) -> None:
    """Each function carries all of its data as plain arguments."""
    earlier = {
        key: record.parent
        for record in job.folder.parent.glob(f"[!.]*/{DRAWN}")
        if intact(record.parent)
        for key in remembered(record)
    }
    keys = {digest([name, repr(draw.args), job.made_with]): name for name, draw in figures.items()}
    for key, name in keys.items():
        files = {"figures": f"{name}.svg", "tables": f"{name}.csv"}
        texts = key in earlier and _read(job, earlier[key], files)
        if not texts:
            chart = figures[name]()
            texts = {"figures": to_svg(chart), "tables": format_csv(chart.data)}
        for output, file in files.items():
            job.write(output, texts[output], file)
    write_json(job.folder / DRAWN, keys)


def _read(job: Job, folder: Path, files: Mapping[str, str]) -> dict[str, str]:
    return {
        output: (folder / job.outputs[output].relative_to(job.folder) / file).read_bytes().decode()
        for output, file in files.items()
    }
