"""Digests of everything that can change what a stage produces."""

import hashlib
import json
import platform
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from workflow import __version__

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = ("snakemake", "numpy", "scipy", "numba", "matplotlib", "jinja2", "weasyprint")
OWN_IMPORT = re.compile(
    r"^\s*from ((?:patterns|model|report|workflow)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE
)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


@cache
def versions() -> dict[str, str]:
    from importlib.metadata import version  # Slow to import, and jobs do not need it.

    own = {"shiftlab": __version__, "Python": platform.python_version()}
    return own | {name: version(name) for name in LIBRARIES}


@cache
def _imported_by(source: Path) -> list[Path]:
    found = []
    for module, names in OWN_IMPORT.findall(source.read_text("utf-8")):
        base = ROOT.joinpath(*module.split("."))
        found += [base.with_suffix(".py"), base / "__init__.py", base.parent / "__init__.py"]
        found += [base / f"{name}.py" for name in re.findall(r"\w+", names)]
    return [path for path in found if path.is_file()]


@cache
def sources(*modules: str) -> frozenset[Path]:
    """These modules and all of this project's that they import, however indirectly."""
    pending = [ROOT / f"{module.replace('.', '/')}.py" for module in (*modules, "workflow.job")]
    seen = set()
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            pending += _imported_by(path)
    return frozenset(seen)


_source_digest = cache(file_digest)


def code_digest(modules: Iterable[str], assets: Iterable[str], fresh: bool = False) -> str:
    """`assets` are glob patterns for what the stage reads besides code: templates, fonts."""
    paths = sources(*modules).union(*(ROOT.glob(pattern) for pattern in assets))
    read = file_digest if fresh else _source_digest
    return digest({path.relative_to(ROOT).as_posix(): read(path) for path in paths})
