"""Word and typeset a report from its summary and its figures."""

from pathlib import Path

from patterns.arrays import Json
from report.pdf import write_pdf
from report.rendering import write_html
from workflow.job import Job
from workflow.store import read_json, write_json


def run(job: Job, templates: str, facts: Json) -> None:
    job.announce(f"Setting {job.wildcards.get('project') or job.outputs['pdf'].name}")
    figures = {path.stem: path for folder in job.inputs["figures"] for path in folder.glob("*.svg")}
    facts = read_json(job.input("summary")) | with_markdown(facts)
    page = write_html(templates, facts, figures, job.input("templates"))
    job.write("html", page.html)
    job.outputs["pdf"].write_bytes(write_pdf(page.html))
    write_json(job.outputs["answers"], {"answers": page.answers, "headlines": page.headlines})


def with_markdown(facts: Json) -> Json:
    """`notes` come as their file and its pictures, and a project's `note` as text."""
    if not (facts.get("notes") or facts.get("note")):
        return facts
    from report.notes import markdown_text, read_notes  # Slow to import.

    notes = read_notes(Path(facts["notes"][0])) if facts.get("notes") else []
    return facts | {"notes": notes, "note": markdown_text(facts.get("note", ""))}
