"""What a project's jobs are told. A Path stands for a user's file, whose contents are hashed."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from patterns.errors import InputError
from patterns.text import beside, read_lines, teacher_of
from workflow.fingerprint import COMPUTING, LIBRARIES, paths_in, versions
from workflow.parameters.cost import Cost
from workflow.parameters.shared import (
    NETWORKS_PER_JOB,
    Wildcards,
    block_size,
    blocks,
    check_sweeps,
    home_expanded,
    user_file,
)
from workflow.settings import Project, Settings
from workflow.typesetter import UserText

CORE = (".cf", ".data", ".teach")
TRAINING = {"sweeps", "learning_rate", "momentum", "order", "error", "update_every", "tolerance"}


def sections(name: str) -> dict[str, Any]:
    return {"projects": {name}, "clustering": True, "report": {"author", "course", "paper"}}


class ProjectParameters:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.versions = versions(COMPUTING)

    def own_files(self, wildcards: Wildcards) -> list[Path]:
        return paths_in([self.files(wildcards), self.label_files(wildcards)])

    def texts(self, wildcards: Wildcards) -> Iterator[UserText]:
        key, files = f"projects.{wildcards.project}", self.files(wildcards)
        yield UserText(key, wildcards.project)
        yield UserText(f"{key}.note", self._project(wildcards).note)
        yield UserText("report.author", self.settings.report.author)
        yield UserText("report.course", self.settings.report.course)
        for path in paths_in([files["start"], *(data for data, _ in files["sets"])]):
            yield UserText(f"The name of {path}", path.name)
        for path in filter(None, self.label_files(wildcards)):
            for line in read_lines(path, comments=False):
                yield UserText(f"{path}, line {line.number}", line.text, in_figures=True)

    def files(self, wildcards: Wildcards) -> dict[str, Any]:
        project, key = self._project(wildcards), f"projects.{wildcards.project}"
        cf, data, teach = (
            user_file(f"{key}.files", beside(self._root(wildcards), s)) for s in CORE
        )
        tests = [user_file(f"{key}.test_files", file) for file in project.test_files]
        start = project.start_weights
        return {
            "cf": cf,
            "sets": [[data, teach], *([test, teacher_of(test)] for test in tests)],
            "start": user_file(f"{key}.start_weights", start) if start else None,
        }

    def label_files(self, wildcards: Wildcards) -> list[Path | None]:
        """For the training set and then each test set."""
        own = beside(self._root(wildcards), ".lab")
        if named := self._project(wildcards).labels:
            own = user_file(f"projects.{wildcards.project}.labels", named)
        tests = (
            beside(data.with_suffix(""), ".lab") for data, _ in self.files(wildcards)["sets"][1:]
        )
        return [path if path.is_file() else None for path in (own, *tests)]

    def training(self, wildcards: Wildcards) -> dict[str, Any]:
        return self._project(wildcards).model_dump(include=TRAINING)

    def featured_seed(self, wildcards: Wildcards) -> int | None:
        return self._project(wildcards).featured_seed

    def blocks(self, wildcards: Wildcards) -> list[str]:
        project = self._project(wildcards)
        total = project.seeds * project.sweeps * project.cells
        check_sweeps(f"projects.{wildcards.project}: seeds × sweeps × grid cells", total)
        return blocks(project.seeds, NETWORKS_PER_JOB // project.cells)

    def shown(self, wildcards: Wildcards) -> dict[str, Any]:
        start = self.files(wildcards)["start"]
        return self._project(wildcards).model_dump(
            include=TRAINING | {"seeds", "featured_seed"}
        ) | {
            "name": wildcards.project,
            "start_weights": start and start.name,
            "clustering": self.settings.clustering.model_dump(),
        }

    def front_matter(self, wildcards: Wildcards) -> dict[str, Any]:
        return {
            "report": self.settings.report.model_dump(exclude={"title", "notes"}),
            "note": self._project(wildcards).note,
            "versions": versions(LIBRARIES),
        }

    def minutes(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).minutes

    def memory_mb(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).memory_mb

    def _cost(self, wildcards: Wildcards) -> Cost:
        project, files = self._project(wildcards), self.files(wildcards)
        connections, numbers = _size(files["cf"], tuple(data for data, _ in files["sets"]))
        return Cost(block_size(wildcards) * project.cells, project.sweeps, connections, numbers)

    def _project(self, wildcards: Wildcards) -> Project:
        if wildcards.project not in self.settings.projects:
            raise InputError(f"config.yaml lists no project named {wildcards.project}.")
        return self.settings.projects[wildcards.project]

    def _root(self, wildcards: Wildcards) -> Path:
        root = home_expanded(self._project(wildcards).files)
        if not root.name:
            key = f"projects.{wildcards.project}.files"
            raise InputError(f"{key} must name the .cf file, as in examples/xor/xor.")
        return root.with_suffix("") if root.suffix.lower() in CORE else root


@cache
def _size(cf: Path, sets: tuple[Path, ...]) -> tuple[int, int]:
    """The connections, and about how many values the pattern files hold."""
    from model.tlearn.cf_reading import read_cf  # NumPy is slow to import.

    try:
        network = read_cf(cf)
        return len(network.connections), sum(path.stat().st_size for path in sets) // 2
    except InputError:
        return 0, 0  # The project_files job reports it.
