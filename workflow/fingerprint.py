"""Digests of everything that can change what a job produces: its code and its libraries."""

import ast
import platform
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from pathlib import Path
from typing import Any

from workflow import ROOT, __version__
from workflow.store import file_digest

PACKAGES = ("patterns", "model", "report", "workflow")
COMPUTING = ("numpy", "scipy", "llvmlite")
LIBRARIES = ("snakemake", *COMPUTING, "matplotlib", "jinja2", "weasyprint")
DISTRIBUTIONS = {"yaml": "pyyaml", "markdown_it": "markdown-it-py", "PIL": "pillow"}
IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*((?:from[ \t]+[\w.]+[ \t]+)?import\b[ \t]*"
    r"(?:\((?:#.*+|[^)#])*\)|(?:\\\n|[^\n;#])+))",
    re.MULTILINE,
)

# Read once, so that every job of a run is named after the same code.
_digest_at_start = cache(file_digest)


def versions(libraries: Iterable[str]) -> dict[str, str]:
    own = {"shiftlab": __version__, "Python": platform.python_version()}
    return own | {name: _version(name) for name in libraries}


def code_digests(modules: Iterable[str], assets: Iterable[str]) -> dict[str, str | None]:
    """`assets` are glob patterns for what a job reads besides code: templates, fonts."""
    paths = sources(*modules).union(*(ROOT.glob(pattern) for pattern in assets))
    return {path.relative_to(ROOT).as_posix(): _digest_at_start(path) for path in sorted(paths)}


def libraries_used(modules: Iterable[str]) -> dict[str, str]:
    names = {name.partition(".")[0] for path in sources(*modules) for name in imports(path)}
    return versions(sorted(names - set(PACKAGES) - sys.stdlib_module_names))


@cache
def sources(*modules: str) -> frozenset[Path]:
    """The files of these modules and of all of ours that they import, however indirectly."""
    pending = [path for module in modules for path in _files_of(module)]
    seen = set()
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            pending += [file for name in imports(path) for file in _files_of(name)]
    return frozenset(seen)


@cache
def imports(source: Path) -> list[str]:
    """In `from a import b`, b may be a module too, so that gives the name a.b."""
    names = []
    for node in _import_statements(source.read_text("utf-8", "replace")):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            folders = source.relative_to(ROOT).parts[: -node.level] if node.level else ()
            module = ".".join([*folders, *filter(None, [node.module])])
            names += [f"{module}.{alias.name}" for alias in node.names]
    return names


def paths_in(value: Any) -> list[Path]:
    """The paths among a job's settings, at any depth."""
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list):
        return [path for item in value for path in paths_in(item)]
    return [value] if isinstance(value, Path) else []


def _import_statements(source: str) -> Iterator[ast.stmt]:
    """Parsing whole files would add a tenth to a run in which nothing has changed."""
    for text in IMPORT.findall(source):
        with suppress(SyntaxError):  # It is prose, or else the job that imports it will say so.
            yield from ast.parse(text).body


@cache
def _files_of(name: str) -> list[Path]:
    """Importing a.b runs a/__init__.py, and then a/b.py or a/b/__init__.py."""
    parts = name.split(".")
    if parts[0] not in PACKAGES:
        return []
    stems = (ROOT.joinpath(*parts[:count]) for count in range(1, len(parts) + 1))
    files = (file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py"))
    return [file for file in files if file.is_file()]


@cache
def _version(library: str) -> str:
    try:
        return version(DISTRIBUTIONS.get(library, library))
    except PackageNotFoundError:  # Finding what it is imported from takes a third of a second.
        return ", ".join(map(version, packages_distributions().get(library, [])))
