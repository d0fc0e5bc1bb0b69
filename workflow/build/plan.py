"""What the documents' plans are made of. A plan works out from the settings what its jobs are told.

A rule may hand on a plan's method in place of a value. It is then called for each job, with those
of the job's wildcards that it has parameters for.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from patterns.errors import InputError
from patterns.text import read_lines

NETWORKS_PER_JOB = 12_800
MAX_SWEEPS, MAX_RUNS = 1e12, 1e6  # of one network, survey, project or study


class UserText(NamedTuple):
    place: str  # a setting's key, or a file and line
    text: str
    in_figures: bool = False


@dataclass(frozen=True)
class Document:
    """A PDF and the files that come with it. Names count from results/."""

    pattern: str  # of the PDF's name. For a class, which has many, the marking table stands in.
    target: str
    settings: dict[str, Any]  # those that it depends on, under dotted names
    user_files: Callable[[], list[Path]]
    companions: Callable[[], list[str]]  # the files that may come with it, as glob patterns
    # Called before any job: refuses what it can, and gives what is printed of the user's files.
    check: Callable[[], Iterable[UserText]] = list
    summary: str = ""  # the publish rule's other output
    wildcards: dict[str, str] = field(default_factory=dict)

    @property
    def pdf(self) -> str:
        return self.pattern.format(**self.wildcards)


def block_numbers(block: str) -> range:
    first, last = map(int, block.split("to"))
    return range(first, last + 1)


def blocks(total: int, size: int) -> list[str]:
    """The numbers from 1 to `total`, as values of the {block} wildcard."""
    return [f"{first}to{min(first + size - 1, total)}" for first in range(1, total + 1, size)]


def check_limit(what: str, amount: float, limit: float) -> None:
    if amount > limit:
        raise InputError(f"{what} comes to {amount:,.0f}. The limit is {limit:,.0f}.")


def home_expanded(name: str | Path) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111  # Path's own raises for ~nobody.


def user_file(key: str, name: str | Path) -> Path:
    """Among a job's arguments, a Path stands for a user's file, and its contents are hashed."""
    path = home_expanded(name)
    if not path.is_file():
        state = "a folder" if path.is_dir() else "missing"
        raise InputError(f"{key}: the file {path} is {state}. Paths start at {Path.cwd()}.")
    return path


def paths_in(value: Any) -> list[Path]:
    """At any depth."""
    if isinstance(value, Mapping):
        value = list(value.values())
    elif is_dataclass(value):
        value = list(vars(value).values())
    if isinstance(value, list | tuple):
        return [path for item in value for path in paths_in(item)]
    return [value] if isinstance(value, Path) else []


def notes_files(key: str, name: str | None) -> list[Path]:
    """A Markdown file, and then its pictures."""
    if not name:
        return []
    from report.notes import pictures_in  # Slow to import.

    path = user_file(key, name)
    return [path, *pictures_in(path)]


def figure_files(names: Iterable[str]) -> list[str]:
    return [file for name in names for file in (f"figures/{name}.svg", f"tables/{name}.csv")]


def texts_among(settings: Mapping[str, Any]) -> list[UserText]:
    return [UserText(key, str(value)) for key, value in settings.items()]


def texts_in(paths: list[Path], in_figures: bool = False) -> Iterator[UserText]:
    for path in paths:
        for line in read_lines(path, comments=False):
            yield UserText(f"{path}, line {line.number}", line.text, in_figures)
