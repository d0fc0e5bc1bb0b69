"""From templates to one self-contained HTML page, and from that page to the PDF."""

import base64
import logging
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from patterns.arrays import Json
from patterns.errors import InputError
from report.floats import lay_out
from report.studies.names import STUDY_NAMES
from report.wording import FILTERS

HERE = Path(__file__).parent
MEDIA_TYPES = {".svg": "image/svg+xml", ".ttf": "font/ttf"}


class Page(NamedTuple):
    html: str
    answers: list[str]  # a line each, for the terminal
    headlines: dict[str, str]  # the figures whose changes the terminal reports


def write_html(folder: str, facts: Json, figures: Mapping[str, Path]) -> Page:
    """Figures and tables are numbered on a first pass, so that the text can refer ahead."""
    numbers: dict[str, str] = {}
    counts: Counter[str] = Counter()

    def number(kind: str, name: str) -> str:
        if name not in numbers:
            counts[kind] += 1
            numbers[name] = f"{kind}\u00a0{counts[kind]}"
        return numbers[name]

    def figure_url(name: str) -> str:
        if name not in figures:
            raise InputError(f"The report needs the figure {name}, which was not drawn.")
        return _data_url(figures[name])

    environment = Environment(
        loader=FileSystemLoader(HERE),
        autoescape=True,
        undefined=StrictUndefined,
    )
    environment.filters |= {function.__name__: function for function in FILTERS}
    environment.globals |= facts | {
        "names": STUDY_NAMES,
        "number": number,
        "figure_url": figure_url,
        "font_url": lambda name: _data_url(HERE / "fonts" / name),
        "ref": lambda name: Markup('<a href="#{}">{}</a>').format(name, numbered[name]),
    }
    template = environment.get_template(f"{folder}/report.html")
    numbered: Mapping[str, object] = Counter()
    template.render()
    numbered = numbers
    said = vars(environment.get_template(f"{folder}/answers.html").module)
    answers = [Markup(line).striptags() for line in said["lines"]]
    return Page(template.render(), answers, said["headlines"])


def write_pdf(html: str) -> bytes:
    """WeasyPrint only warns of a missing glyph or a broken figure; here that fails the build."""
    os.environ["SOURCE_DATE_EPOCH"] = "0"  # Embedded fonts carry a time stamp.
    import weasyprint
    from weasyprint.urls import FatalURLFetchingError, URLFetcher

    warnings: list[str] = []

    def collect(record: logging.LogRecord) -> bool:
        warnings.append(record.getMessage())
        return False

    logger = logging.getLogger("weasyprint")
    logger.addFilter(collect)
    fetcher = URLFetcher(allowed_protocols={"data"}, fail_on_errors=True)
    try:
        document = lay_out(
            html, lambda page: weasyprint.HTML(string=page, url_fetcher=fetcher).render()
        )
        pdf: bytes = document.write_pdf(pdf_tags=True)
    except FatalURLFetchingError as error:
        raise InputError(f"The report may use only its own files: {error}"[:300]) from None
    finally:
        logger.removeFilter(collect)
    if warnings:
        raise InputError(_explain(warnings[0]))
    return pdf


def _explain(warning: str) -> str:
    if ".notdef" in warning:
        character = warning.rpartition(": ")[2]
        return f"No font has the character {character}. Install a font that does, or remove it."
    cause = warning if len(warning) < 300 else f"{warning[:60]} ... {warning[-200:]}"
    return f"The PDF could not be set as written: {cause}"


def _data_url(path: Path) -> str:
    return f"data:{MEDIA_TYPES[path.suffix]};base64,{base64.b64encode(path.read_bytes()).decode()}"
