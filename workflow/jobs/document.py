"""Word and typeset a report from its summary and its figures."""

from typing import Any

from report.rendering import write_html, write_pdf
from workflow.job import PUBLISH, Context
from workflow.store import read_json, write_json


def run(job: Context, templates: str, name: str, **front_matter: Any) -> None:
    (summary,) = (job.need("summary") / PUBLISH).glob("*.json")
    figures = {
        path.stem: path
        for folder in job.needs["figures"]
        for path in folder.glob(f"{PUBLISH}/figures/*.svg")
    }
    page = write_html(templates, read_json(summary) | front_matter, figures)
    job.publish(f"{name}.html", page.html)
    job.published(f"{name}.pdf").write_bytes(write_pdf(page.html))
    write_json(job.out / "digest.json", page.digest)
