"""A project's report as words, from its real jobs but without Snakemake, pictures or a PDF."""

import re
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
from markupsafe import Markup

from model.architectures import layered
from model.tlearn.cf_writing import format_cf
from patterns.tlearn_data import format_rows
from report.project.figures import project_figures
from report.style import to_svg
from tests.prose import Prose
from workflow.build.job import Job
from workflow.documents import word
from workflow.project.plan import ProjectPlan
from workflow.project.summary import summarise
from workflow.project.training import read, train
from workflow.settings import Settings

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


def report_on(folder, **settings):
    """The project is called p. The result's `files` is the folder of what it wrote."""
    plan = ProjectPlan(Settings(projects={"p": {"seeds": 8} | settings}))
    with chdir(folder):
        (block,), cells = plan.blocks("p"), plan.cells("p")
        wildcards = {"project": "p", "block": block}
        job = Job("p", 1, folder / "log", Path(tempfile.mkdtemp(dir=folder)), wildcards)
        contents = read(job, plan.paths("p"), plan.held_out("p"))
        marks = {
            at: train(
                job, contents, cells[at], plan.is_featured("p", at), plan.scores_classes("p", at)
            )
            for at in cells
        }
        facts = summarise(job, contents, marks, cells, plan.words("p"), plan.shown("p"), {"v": "1"})
        page = word(facts, dict.fromkeys(project_figures(facts), ""), plan.front_matter("p"))
    body = page.html.partition("</header>")[2]
    body = re.sub(r'<p class="own-mark">.*?</p>|<p><img[^>]*></p>', "", body)
    blocks = re.findall(r"<(p|li|figcaption)\b[^>]*>(.*?)</\1>", body, re.DOTALL)
    texts = [Markup(block).striptags() for _, block in blocks]
    report = Prose(facts, texts, page.answers, page.html, job.result_file("."))
    assert not report.faults(), report.faults()
    return report


def made_up(folder, cf, inputs, targets, **settings):
    """`cf` is a file's text, or the sizes of the layers."""
    (folder / "p.cf").write_text(cf if isinstance(cf, str) else format_cf(layered(cf)))
    (folder / "p.data").write_text(format_rows(np.array(inputs)))
    (folder / "p.teach").write_text(format_rows(np.array(targets)))
    return report_on(folder, files="p", **settings)


def drawn(report):
    return {name: to_svg(draw()) for name, draw in project_figures(report.facts).items()}
