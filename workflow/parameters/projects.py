"""What a project's jobs are told. A Path stands for a user's file, whose contents are hashed."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from patterns.errors import InputError
from patterns.text import beside, teacher_of
from workflow.fingerprint import COMPUTING, LIBRARIES, paths_in, versions
from workflow.parameters.cost import Cost
from workflow.parameters.shared import (
    NETWORKS_PER_JOB,
    Wildcards,
    block_size,
    blocks,
    check_sweeps,
    home_expanded,
    notes_files,
    texts_in,
    user_file,
)
from workflow.settings import Project, Settings
from workflow.store import digest
from workflow.typesetter import UserText

CORE = (".cf", ".data", ".teach")
SAME_FOR_ALL_CELLS = {"error", "stop_below", "held_out", "tolerance"}


def sections(name: str) -> dict[str, Any]:
    return {"projects": {name}, "clustering": True, "report": {"author", "course", "paper"}}


class ProjectParameters:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.versions = versions(COMPUTING)

    def own_files(self, wildcards: Wildcards) -> list[Path]:
        return paths_in([self.files(wildcards), self.words(wildcards), self._notes(wildcards)])

    def texts(self, wildcards: Wildcards) -> Iterator[UserText]:
        """This comes before any job, so it is also where the names and labels are checked."""
        from model.project.words import read_words  # NumPy is slow to import.

        key, project = _key(wildcards), self._project(wildcards)
        files, words = self.files(wildcards), self.words(wildcards)
        read_words(**words)
        yield UserText(key, wildcards.project)
        yield UserText(f"{key}.title", project.title)
        yield UserText(f"{key}.note", project.note)
        yield UserText("report.author", self.settings.report.author)
        yield UserText("report.course", self.settings.report.course)
        for name in "input_names", "output_names", "output_groups":
            yield UserText(f"{key}.{name}", " ".join(getattr(project, name) or ()), in_figures=True)
        for own in words["sets"]:
            yield UserText(f"The name of {own['data']}", own["name"])
        if files["start"]:
            yield UserText(f"The name of {files['start']}", files["start"].name)
        yield from texts_in(self._notes(wildcards)[:1])
        named = [words["names"], *([own["labels"], own["classes"]] for own in words["sets"])]
        yield from texts_in(paths_in(named), in_figures=True)

    def files(self, wildcards: Wildcards) -> dict[str, Any]:
        project, key = self._project(wildcards), _key(wildcards)
        root = self._root(wildcards)
        cf, data, teach = (user_file(f"{key}.files", beside(root, suffix)) for suffix in CORE)
        tests = [user_file(f"{key}.test_files", file) for file in project.test_files]
        start = project.start_weights
        return {
            "cf": cf,
            "sets": [
                [data, teach, _optional(root, ".reset")],
                *([t, teacher_of(t), _optional(t.with_suffix(""), ".reset")] for t in tests),
            ],
            "start": user_file(f"{key}.start_weights", start) if start else None,
        }

    def words(self, wildcards: Wildcards) -> dict[str, Any]:
        """The arguments of `read_words`."""
        project, key, files = self._project(wildcards), _key(wildcards), self.files(wildcards)
        data = [own[0] for own in files["sets"]]
        sets = [
            {"name": name, "data": path}
            | {"labels": _optional(root, ".lab"), "classes": _optional(root, ".classes")}
            for name, path in zip(_told_apart(data), data, strict=True)
            for root in [path.with_suffix("")]
        ]
        for setting in "labels", "classes":
            if named := getattr(project, setting):
                sets[0][setting] = user_file(f"{key}.{setting}", named)
        names = {
            "key": key,
            "inputs": _names_or_file(f"{key}.input_names", project.input_names),
            "outputs": _names_or_file(f"{key}.output_names", project.output_names),
            "groups": project.output_groups or {},
            "codes": project.codes and user_file(f"{key}.codes", project.codes),
        }
        return {"cf": files["cf"], "names": names, "sets": sets}

    def has_classes(self, wildcards: Wildcards) -> bool:
        featured = wildcards.cell == self.first_cell(wildcards)
        return featured and bool(self.words(wildcards)["sets"][0]["classes"])

    def all_cells(self, wildcards: Wildcards) -> list[dict[str, Any]]:
        project = self._project(wildcards)
        return [own | project.model_dump(include=SAME_FOR_ALL_CELLS) for own in project.cells]

    def cells(self, wildcards: Wildcards) -> list[str]:
        """Values of {cell}. Each is named after its settings, so a longer list keeps the names."""
        return [digest(own) for own in self.all_cells(wildcards)]

    def first_cell(self, wildcards: Wildcards) -> str:
        return self.cells(wildcards)[0]

    def training(self, wildcards: Wildcards) -> dict[str, Any]:
        """Those settings that {cell} names, or else the featured ones."""
        name = getattr(wildcards, "cell", None)
        return next(own for own in self.all_cells(wildcards) if not name or digest(own) == name)

    def featured(self, wildcards: Wildcards) -> dict[str, Any]:
        return self._project(wildcards).model_dump(include={"featured_seed", "save_every"})

    def limits(self, wildcards: Wildcards) -> dict[str, Any]:
        """Settings that can be checked only against the files."""
        project = self._project(wildcards)
        saves = project.sweeps[0] // project.save_every if project.save_every else 0
        return {"key": _key(wildcards), "held_out": project.held_out, "saves": saves}

    def blocks(self, wildcards: Wildcards) -> list[str]:
        project = self._project(wildcards)
        total = project.seeds * sum(own["sweeps"] for own in project.cells)
        check_sweeps(f"{_key(wildcards)}: seeds × sweeps × combinations", total)
        return blocks(project.seeds, NETWORKS_PER_JOB)

    def shown(self, wildcards: Wildcards) -> dict[str, Any]:
        start = self.files(wildcards)["start"]
        return self._project(wildcards).model_dump(include={"seeds", "featured_seed"}) | {
            "name": wildcards.project,
            "start_weights": start and start.name,
            "clustering": self.settings.clustering.model_dump(),
        }

    def front_matter(self, wildcards: Wildcards) -> dict[str, Any]:
        project = self._project(wildcards)
        return {
            "report": self.settings.report.model_dump(exclude={"notes"}) | {"title": project.title},
            "note": project.note,
            "notes": self._notes(wildcards),
            "versions": versions(LIBRARIES),
        }

    def cores(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).cores

    def minutes(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).minutes

    def memory_mb(self, wildcards: Wildcards) -> int:
        return self._cost(wildcards).memory_mb

    def _cost(self, wildcards: Wildcards) -> Cost:
        files = self.files(wildcards)
        connections, numbers = _size(files["cf"], tuple(own[0] for own in files["sets"]))
        return Cost(block_size(wildcards), self.training(wildcards)["sweeps"], connections, numbers)

    def _notes(self, wildcards: Wildcards) -> list[Path]:
        return notes_files(f"{_key(wildcards)}.notes", self._project(wildcards).notes)

    def _project(self, wildcards: Wildcards) -> Project:
        if wildcards.project not in self.settings.projects:
            raise InputError(f"config.yaml lists no project named {wildcards.project}.")
        return self.settings.projects[wildcards.project]

    def _root(self, wildcards: Wildcards) -> Path:
        root = home_expanded(self._project(wildcards).files)
        if not root.name:
            key = _key(wildcards)
            raise InputError(f"{key}.files must name the .cf file, as in examples/xor/xor.")
        return root.with_suffix("") if root.suffix.lower() in CORE else root


def _key(wildcards: Wildcards) -> str:
    return f"projects.{wildcards.project}"


def _optional(root: Path, suffix: str) -> Path | None:
    return path if (path := beside(root, suffix)).is_file() else None


def _names_or_file(key: str, names: list[str]) -> list[str] | Path:
    """One name that ends like a file's is a file's."""
    is_file = len(names) == 1 and Path(names[0]).suffix[1:].isalpha()
    return user_file(key, names[0]) if is_file else names


def _told_apart(paths: list[Path]) -> list[str]:
    """Each file's name, with as many of its folders as it takes to differ from the others."""
    names = []
    for path in paths:
        endings = (path.parts[-count:] for count in range(1, len(path.parts) + 1))
        others = [other.parts for other in paths if other != path]
        own = (end for end in endings if all(parts[-len(end) :] != end for parts in others))
        names.append(Path(*next(own, path.parts)).as_posix())
    seen: Counter[str] = Counter()
    for k, name in enumerate(names[1:], 1):
        seen[name] += 1
        names[k] += f" ({seen[name]})" * (seen[name] > 1)
    return names


@cache
def _size(cf: Path, sets: tuple[Path, ...]) -> tuple[int, int]:
    """The connections, and about how many values the pattern files hold."""
    from model.tlearn.cf_reading import read_cf  # NumPy is slow to import.

    try:
        network = read_cf(cf)
        return len(network.connections), sum(path.stat().st_size for path in sets) // 2
    except InputError:
        return 0, 0  # The project_files job reports it.
