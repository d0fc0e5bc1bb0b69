"""Jobs and targets. A job's folder is named by a digest of its settings, inputs and code."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from patterns.errors import InputError
from patterns.text import teacher_of
from workflow.fingerprint import code_digest, digest, file_digest, versions
from workflow.store import MANIFEST, WORK

RESULTS = Path("results")
FONTS = ("report/fonts/*.ttf",)
NETWORKS_PER_JOB = 12_800
MAX_TOTAL_SWEEPS = 1e12
SWEEPS_PER_MINUTE = 2e8  # A cautious figure, for the run time declared to a cluster.


@dataclass(frozen=True, eq=False)
class Job:
    stage: str  # its module in workflow/jobs
    label: str
    settings: Mapping[str, Any] = field(default_factory=dict)  # all that the job is told
    needs: Mapping[str, Sequence["Job"]] = field(default_factory=dict)
    files: Sequence[Path] = ()  # the user's
    assets: Sequence[str] = ()  # ours, besides code
    sweeps: float = 0  # A job that trains gets all the cores, and time to match.
    memory_mb: int = 1000
    message: str = ""
    plugin: str = ""  # a module of ours that the stage is handed, such as a study
    rule: str = ""  # by default, the stage's name

    @property
    def modules(self) -> tuple[str, ...]:
        return (f"workflow.jobs.{self.stage}", *([self.plugin] if self.plugin else []))

    @cached_property
    def order(self) -> dict[str, Any]:
        """What `workflow.job` needs to do the work and to check that nothing moved meanwhile."""
        return {
            "modules": self.modules,
            "settings": self.settings,
            "needs": {name: [str(job.folder) for job in jobs] for name, jobs in self.needs.items()},
            "files": {str(path): file_digest(path) for path in self.files},
            "assets": self.assets,
            "code": code_digest(self.modules, self.assets),
        }

    @cached_property
    def folder(self) -> Path:
        return WORK / (self.rule or self.stage) / f"{self.label}-{digest([self.order, versions()])}"

    @property
    def manifest(self) -> str:
        return str(self.folder / MANIFEST)

    @property
    def inputs(self) -> list[str]:
        return [job.manifest for jobs in self.needs.values() for job in jobs]

    @property
    def order_file(self) -> Path:
        return self.folder.with_name(f"{self.folder.name}.json")

    @property
    def minutes(self) -> int:
        return 10 + math.ceil(self.sweeps / SWEEPS_PER_MINUTE)


@dataclass(frozen=True)
class Product:
    """A PDF and what goes with it. Whatever its jobs put in `publish/` lands in its folder."""

    target: str
    folder: Path  # under results/
    pdf: str
    document: Job  # its last job
    publishers: Sequence[Job]
    settings: Any  # the sections that it depends on, as pydantic's `include` takes them

    @cached_property
    def jobs(self) -> list[Job]:
        def upstream(job: Job) -> Iterator[Job]:
            if job not in seen:
                seen.add(job)
                yield job
                for needed in job.needs.values():
                    for other in needed:
                        yield from upstream(other)

        seen: set[Job] = set()
        return list(upstream(self.document))

    @property
    def name(self) -> str:
        return (self.folder / self.pdf).as_posix()


def templates(folder: str) -> tuple[str, ...]:
    return (*FONTS, "report/templates/*.*", f"report/templates/{folder}/*.*")


def home_expanded(name: str | Path) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111  # Path's own raises for ~nobody.


def user_file(key: str, name: str | Path) -> Path:
    path = home_expanded(name)
    if not path.is_file():
        found = "a folder" if path.is_dir() else "missing"
        raise InputError(f"{key}: the file {path} is {found}. Paths start at {Path.cwd()}.")
    for ours in RESULTS, WORK:
        if path.resolve().is_relative_to(ours.resolve()):
            raise InputError(f"{key}: {path} is in {ours}/, which runs rewrite. Copy it elsewhere.")
    return path


def with_teacher(path: Path) -> list[Path]:
    return [path, teach] if (teach := teacher_of(path)) else [path]


def blocks(total: int, size: int) -> list[tuple[int, int]]:
    """The numbers from 1 to `total`, as (first, count)."""
    return [(first, min(size, total + 1 - first)) for first in range(1, total + 1, size)]


def check_sweeps(product: str, total: float) -> None:
    if total > MAX_TOTAL_SWEEPS:
        raise InputError(f"{product} is {total:.1e} sweeps. The limit is {MAX_TOTAL_SWEEPS:.0e}.")
