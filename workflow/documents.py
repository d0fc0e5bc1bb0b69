"""The last two jobs of every document: drawing its figures, and wording and setting it."""

import pkgutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from workflow.build.job import Answers, Job

if TYPE_CHECKING:  # Snakemake reads this module too, and report/ is slow to import.
    from report.rendering import Page

Svgs = dict[str, str]  # by the figure's name


class FrontMatter(NamedTuple):
    """What a document prints that is not a result. Changing it only sets the PDF again."""

    pdf: str
    templates: str  # their folder in report/
    report: dict[str, Any]  # title, author, course and paper
    versions: dict[str, str]
    command: str = ""  # that rebuilds it
    notes: Sequence[Path] = ()  # a Markdown file, and then its pictures
    note: str = ""
    questions: Sequence[Path] = ()  # as for notes


def draw(job: Job, summary: Any, figures: str) -> Svgs:
    """`figures` names the function that chooses them. A {part} such as 1of2 takes a share."""
    from report.style import to_svg
    from report.tables import format_csv

    part, parts = map(int, job.wildcards.get("part", "1of1").split("of"))
    svgs = {}
    for name, figure in list(pkgutil.resolve_name(figures)(summary).items())[part - 1 :: parts]:
        svgs[name] = to_svg(chart := figure())
        job.write(f"figures/{name}.svg", svgs[name])
        job.write(f"tables/{name}.csv", format_csv(chart.data))
    return svgs


def compile_templates(_job: Job, folders: Sequence[str]) -> dict[str, bytes]:
    from report.rendering import compiled

    return compiled(folders)


def typeset(
    job: Job,
    summary: Any,
    figures: Mapping[str, Svgs],
    front: FrontMatter,
    templates: Mapping[str, bytes] = {},
) -> Answers:
    from report.pdf import write_pdf
    from report.rendering import COMPILED

    COMPILED.update(templates)
    job.announce(f"Setting {front.pdf}")
    page = word(
        summary, {name: svg for part in figures.values() for name, svg in part.items()}, front
    )
    job.write(f"{Path(front.pdf).stem}.html", page.html)
    job.result_file(Path(front.pdf).name).write_bytes(write_pdf(page.html))
    return Answers(page.answers, page.headlines)


def word(summary: Any, figures: Svgs, front: FrontMatter) -> "Page":
    from report.rendering import write_html

    facts = summary | front._asdict()
    if front.notes or front.note:
        from report.notes import markdown_text, read_notes

        facts["notes"] = read_notes(front.notes[0]) if front.notes else []
        facts["note"] = markdown_text(front.note)
    if front.templates == "labbook":
        from report.notes.questions import read_questions

        facts["questions"] = read_questions(front.questions)
    return write_html(front.templates, facts, figures)
