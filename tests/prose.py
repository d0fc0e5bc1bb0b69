"""A report's words for any settings, from real training but without pictures or a PDF."""

import json
import re
from contextlib import chdir
from typing import NamedTuple

from markupsafe import Markup

from report.lab.figures import lab_figures
from report.project.figures import project_figures
from report.rendering import write_html
from report.style import to_svg
from tests.helpers import configure, merged, perform, requests
from workflow.jobs.document import with_markdown

QUICK = {"seeds": 32, "survey": {"sets": 0}}
NOUN = "(network|run|seed|input|pattern|position|epoch|set)"
BROKEN = {
    "a missing number": r"\b(nan|inf|None|Undefined|True|False)\b(?! has| of)",
    "a plural for one": rf"(?<![\d.,−])\b(1|one|One) {NOUN}s\b",
    "a singular for many": rf"\b(two|three|all \d+) {NOUN}\b",
    "stray punctuation": r" [.,;:)](?!\w)|\( |\(\)|[.,;:] ?[,;:]|(?<!et al)(?<!\.)\.\.(?!\.)",
    "a doubled word": r"\b([a-z]{2,}) \1\b",
    "an empty count": r"\b0 of 0\b|none of the 0|the one of|\bone of the one\b",
    "advice, meant for the terminal": r"\b[Tt]ry (a|shift|patterns)\b|shift2?\.(epochs|learning)",
}


class Prose(NamedTuple):
    facts: dict
    blocks: list[str]  # paragraphs, captions and list items
    terminal: list[str]
    html: str

    @property
    def text(self):
        return "\n".join(self.blocks)

    def faults(self):
        found = [
            (fault, block)
            for block in self.blocks
            for fault, pattern in BROKEN.items()
            if re.search(pattern, block.replace("et al.,", "").replace(".,", ","))
        ]
        return found + [
            ("not a whole sentence", block)
            for block in self.blocks
            if not re.fullmatch(r"[A-Z“].*[.?:]\)?|Summary\. .*\.", block)
        ]


def prose(folder, settings):
    return _worded(configure(folder, merged(QUICK, settings)), "report.pdf", "lab", lab_figures)


def project_prose(folder, **project):
    """This one also draws the figures, whose data can be so many things."""
    configure(folder, {"projects": {"p": {"seeds": 8} | project}})
    found = _worded(folder, "projects/p/report.pdf", "project", project_figures)
    assert all("</svg>" in to_svg(draw()) for draw in project_figures(found.facts).values())
    return found


def _worded(folder, pdf, templates, figures_of):
    jobs = requests(folder, pdf)
    for at, request in jobs.items():
        if not at.parent.name.endswith(("figures", "document")) and not (folder / at).exists():
            perform(folder, request)
    (document,) = (job["order"] for at, job in jobs.items() if at.parent.name.endswith("document"))
    facts = json.loads((folder / document["inputs"]["summary"][0]).read_text("utf-8"))
    (blank := folder / "blank.svg").touch()
    figures = dict.fromkeys(figures_of(facts), blank)
    with chdir(folder):
        page = write_html(templates, facts | with_markdown(document["settings"]["facts"]), figures)
    assert page.html.count("<figure") == len(figures)
    body = page.html.partition("</header>")[2].partition("<h3>shift2.cf")[0]
    body = re.sub(r'<p class="own-mark">.*?</p>|<p><img[^>]*></p>', "", body)
    blocks = re.findall(r"<(p|li|figcaption)\b[^>]*>(.*?)</\1>", body, re.DOTALL)
    return Prose(facts, [Markup(block).striptags() for _, block in blocks], page.answers, page.html)
