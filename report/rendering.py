"""From templates to one self-contained HTML page."""

import base64
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import MemcachedBytecodeCache
from markupsafe import Markup

from patterns.errors import InputError
from report.limits import MAX_LEAVES, drawn_unit_by_unit
from report.studies.names import STUDY_NAMES
from report.wording import FILTERS

HERE = Path(__file__).parent


class _InMemory(dict[str, bytes]):
    """Compiled templates. Compiling the lab's takes ten times as long as filling them in."""

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self[key] = value


COMPILED = _InMemory()


class Page(NamedTuple):
    html: str
    answers: list[str]  # a line each, for the terminal
    headlines: dict[str, str]  # the figures whose changes the terminal reports


def write_html(folder: str, facts: Mapping[str, Any], figures: Mapping[str, str]) -> Page:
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
        return _data_url("image/svg+xml", figures[name].encode())

    environment = _environment()
    environment.globals |= {
        **facts,
        "names": STUDY_NAMES,
        "drawn_unit_by_unit": drawn_unit_by_unit,
        "number": number,
        "figure_url": figure_url,
        "ref": lambda name: Markup('<a href="#{}">{}</a>').format(name, numbered[name]),
    }
    template = environment.get_template(f"{folder}/report.html")
    numbered: Mapping[str, object] = Counter()
    template.render()
    numbered = numbers
    said = vars(environment.get_template(f"{folder}/answers.html").module)
    answers = [Markup(line).striptags() for line in said["lines"]]
    return Page(template.render(), answers, said["headlines"])


def write_page(folder: str, facts: Mapping[str, Any]) -> str:
    """For a document with no figures, and nothing to say in the terminal."""
    environment = _environment()
    environment.globals |= facts
    return environment.get_template(f"{folder}/report.html").render()


def write_sample(text: str) -> str:
    """A page with nothing but this text, in the reports' fonts."""
    return render("page/base.html", report={"author": "", "course": text, "paper": "A4"})


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def compiled(folders: Sequence[str]) -> dict[str, bytes]:
    """The templates in these folders, for another process to add to its `COMPILED`."""
    environment = _environment()
    for name in environment.list_templates(["html", "css"]):
        if name.partition("/")[0] in folders:
            environment.get_template(name)
    return dict(COMPILED)


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(HERE),
        autoescape=True,
        undefined=StrictUndefined,
        bytecode_cache=MemcachedBytecodeCache(COMPILED),  # type: ignore[arg-type]
    )
    environment.filters |= {function.__name__: function for function in FILTERS}
    environment.globals |= {"font_url": _font_url, "max_leaves": MAX_LEAVES}
    return environment


@cache
def _font_url(name: str) -> str:
    return _data_url("font/ttf", (HERE / "fonts" / name).read_bytes())


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
