"""A digest of everything of ours that can change what a job produces, and of the libraries."""

import platform
from collections.abc import Iterable
from functools import cache

from workflow import ROOT, __version__
from workflow.build.store import digest, file_digest

COMPUTING = ("numpy", "scipy", "llvmlite")
LIBRARIES = ("snakemake", *COMPUTING, "matplotlib", "jinja2", "weasyprint")
MARKDOWN = ("markdown-it-py", "mdit-py-plugins")
BEHIND_THE_PAGE = (*MARKDOWN, "pydantic", "pyyaml", "pillow", "pypdf", "webencodings")
SOURCES = {".py", ".smk", ".html", ".css", ".js", ".ttf", ".gz"}


@cache
def _version(library: str) -> str:
    from importlib.metadata import version  # Slow to import, and a job has no need of it.

    return version(library)


def versions(libraries: Iterable[str]) -> dict[str, str]:
    base = {"shiftlab": __version__, "Python": platform.python_version()}
    return base | {name: _version(name) for name in libraries}


def code_digest(with_report: bool) -> str:
    """A job that only trains does without report/, so a new wording or figure retrains nothing."""
    folders = ["patterns", "model", "workflow", *(["report"] if with_report else [])]
    files = [path for name in folders for path in (ROOT / name).rglob("[!.]*.*")]
    sources = sorted(path for path in files if path.suffix in SOURCES)
    return digest({path.relative_to(ROOT).as_posix(): file_digest(path) for path in sources})


@cache  # Read once, so that every job of a run is named after the same code.
def fingerprint(with_report: bool) -> tuple[str, dict[str, str]]:
    libraries = LIBRARIES + BEHIND_THE_PAGE if with_report else COMPUTING
    return code_digest(with_report), versions(libraries)
