"""From the settings to what a project's jobs are told."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from patterns.errors import InputError
from patterns.text import beside, teacher_of
from workflow.build import plan
from workflow.build.cost import Cost
from workflow.build.fingerprint import COMPUTING, LIBRARIES, versions
from workflow.build.plan import NETWORKS_PER_JOB, Document, UserText, paths_in, texts_in, user_file
from workflow.build.store import digest
from workflow.documents import FrontMatter

if TYPE_CHECKING:  # The jobs read this module too, and have no need of Pydantic.
    from workflow.settings import Settings

CORE = (".cf", ".data", ".teach")
FIGURES = (
    *("architecture", "learning", "sequence", "experiment"),
    *("regions", "dendrogram", "components", "detectors", "hinton"),
)
MAX_WORK = 1e15  # networks × sweeps × connections in one job: some days
# What fits in 1 GB, of memory and of disk.
MAX_PATTERNS, MAX_INPUT_VALUES, MAX_TARGETS, MAX_PROBED, MAX_SAVED = 1e6, 3e7, 5e6, 2.5e7, 3e7


class SetPaths(NamedTuple):
    data: Path
    teach: Path | None
    reset: Path | None


class ProjectPaths(NamedTuple):
    cf: Path
    sets: list[SetPaths]  # the training set, then the tests
    start: Path | None


class NetworkSize(NamedTuple):
    connections: int
    inputs: int
    outputs: int
    probed: int
    saved: int  # the lines of a .wts file


class Schedule(NamedTuple):
    """One combination of the settings that training depends on."""

    sweeps: int
    learning_rate: float
    momentum: float
    weight_decay: float
    update_every: int
    order: str | None
    error: str
    stop_below: float
    tolerance: float
    held_out: int


class ProjectPlan:
    def __init__(self, settings: "Settings") -> None:
        self.settings, self.projects = settings, settings.projects
        self.versions, self.size = versions(COMPUTING), cache(_size)
        shared = {"clustering": True, "report": {"author", "course", "paper"}}
        self.documents = [
            Document(
                pattern="projects/{project}/report.pdf",
                target="projects",
                settings=settings.dotted({"projects": {project}, **shared}),
                user_files=partial(self._user_files, project),
                check=partial(self._check, project),
                companions=partial(self._companions, project),
                summary=f"projects/{project}/summary.json",
                wildcards={"project": project},
            )
            for project in self.projects
        ]

    def paths(self, project: str) -> ProjectPaths:
        settings, key = self.projects[project], f"projects.{project}"
        root = plan.home_expanded(settings.files)
        if not root.name:
            raise InputError(f"{key}.files must name the .cf file, as in examples/xor/xor.")
        root = root.with_suffix("") if root.suffix.lower() in CORE else root
        cf, data, teach = (user_file(f"{key}.files", beside(root, suffix)) for suffix in CORE)
        tests = [user_file(f"{key}.test_files", file) for file in settings.test_files]
        sets = [SetPaths(data, teach, _optional(data, ".reset"))]
        sets += [SetPaths(test, teacher_of(test), _optional(test, ".reset")) for test in tests]
        start = settings.start_weights
        return ProjectPaths(cf, sets, user_file(f"{key}.start_weights", start) if start else None)

    def words(self, project: str) -> dict[str, Any]:
        """The arguments of `read_words`."""
        settings, key, paths = self.projects[project], f"projects.{project}", self.paths(project)
        sets = [
            {
                "data": data,
                "labels": _optional(data, ".lab"),
                "classes": _optional(data, ".classes"),
            }
            for data, _, _ in paths.sets
        ]
        for setting in "labels", "classes":
            if named := getattr(settings, setting):
                sets[0][setting] = user_file(f"{key}.{setting}", named)
        names = {
            "key": key,
            "inputs": _names_or_file(f"{key}.input_names", settings.input_names),
            "outputs": _names_or_file(f"{key}.output_names", settings.output_names),
            "groups": settings.output_groups or {},
            "codes": settings.codes and user_file(f"{key}.codes", settings.codes),
        }
        return {"cf": paths.cf, "names": names, "sets": sets}

    def cells(self, project: str) -> dict[str, Schedule]:
        """By {cell}, a digest of the settings, so that a longer list keeps the names."""
        settings = self.projects[project]
        common = settings.model_dump(include=set(Schedule._fields))
        schedules = [Schedule(**common | cell) for cell in settings.cells]
        return {digest(schedule): schedule for schedule in schedules}

    def schedule(self, project: str, cell: str) -> Schedule:
        return self.cells(project)[cell]

    def is_featured(self, project: str, cell: str) -> bool:
        return cell == next(iter(self.cells(project)))

    def scores_classes(self, project: str, cell: str) -> bool:
        return self.is_featured(project, cell) and bool(self.words(project)["sets"][0]["classes"])

    def held_out(self, project: str) -> int:
        return self.projects[project].held_out

    def blocks(self, project: str) -> list[str]:
        seeds, cells, key = self.projects[project].seeds, self.cells(project), f"projects.{project}"
        sweeps = sum(schedule.sweeps for schedule in cells.values())
        plan.check_limit(f"{key}: seeds × sweeps × combinations", seeds * sweeps, plan.MAX_SWEEPS)
        plan.check_limit(f"{key}: seeds × combinations", seeds * len(cells), plan.MAX_RUNS)
        return plan.blocks(seeds, NETWORKS_PER_JOB)

    def cost(self, project: str, cell: str, block: str) -> Cost:
        paths, seeds = self.paths(project), len(plan.block_numbers(block))
        numbers = sum(files.data.stat().st_size for files in paths.sets) // 2
        sweeps = self.schedule(project, cell).sweeps
        return Cost(seeds, sweeps, self.size(paths.cf).connections, numbers)

    def shown(self, project: str) -> dict[str, Any]:
        start = self.paths(project).start
        shown = self.projects[project].model_dump(include={"seeds", "featured_seed", "save_every"})
        return shown | {
            "name": project,
            "start_weights": start and start.name,
            "clustering": self.settings.clustering.model_dump(),
        }

    def front_matter(self, project: str) -> FrontMatter:
        settings = self.projects[project]
        return FrontMatter(
            pdf=f"projects/{project}/report.pdf",
            templates="project",
            report=self.settings.report.model_dump(exclude={"notes"}) | {"title": settings.title},
            versions=versions(LIBRARIES),
            notes=self._notes(project),
            note=settings.note,
        )

    def _user_files(self, project: str) -> list[Path]:
        return paths_in([self.paths(project), self.words(project), self._notes(project)])

    def _check(self, project: str) -> Iterator[UserText]:
        from model.project.words import read_words  # NumPy is slow to import.

        settings, key = self.projects[project], f"projects.{project}"
        paths, words = self.paths(project), self.words(project)
        read_words(**words)
        self._check_size(project)
        yield UserText(key, project)
        for name in "input_names", "output_names", "output_groups":
            text = " ".join(getattr(settings, name) or ())
            yield UserText(f"{key}.{name}", text, in_figures=True)
        for path in paths_in(paths):
            yield UserText(f"The name of {path}", path.name)
        yield from texts_in(self._notes(project)[:1])
        named = [words["names"], *([files["labels"], files["classes"]] for files in words["sets"])]
        yield from texts_in(paths_in(named), in_figures=True)

    def _check_size(self, project: str) -> None:
        from patterns.tlearn_data import read_count

        settings, paths = self.projects[project], self.paths(project)
        network = self.size(paths.cf)
        patterns = sum(read_count(files.data) for files in paths.sets)
        work = min(settings.seeds, NETWORKS_PER_JOB) * max(settings.sweeps) * network.connections
        for what, amount, limit in (
            ("seeds × sweeps × connections", work, MAX_WORK),
            ("the number of patterns, with the tests'", patterns, MAX_PATTERNS),
            ("patterns × inputs", patterns * network.inputs, MAX_INPUT_VALUES),
            ("patterns × outputs", patterns * network.outputs, MAX_TARGETS),
            ("patterns × selected (or else hidden) nodes", patterns * network.probed, MAX_PROBED),
            ("the weights that save_every writes", settings.saves * network.saved, MAX_SAVED),
        ):
            plan.check_limit(f"projects.{project}: {what}", amount, limit)

    def _companions(self, project: str) -> list[str]:
        settings = self.projects[project]
        early = settings.save_every or settings.stop_below
        files = ["report.html", "explore.html", "tables/seeds.csv", f"{project}.err"]
        files.append(f"{project}.[0-9]*.wts" if early else f"{project}.{settings.sweeps[0]}.wts")
        for stem in stems(project, len(settings.test_files)):
            files += [f"{stem}.outputs", f"{stem}.hidden", f"tables/{stem}_outputs.csv"]
        return files + plan.figure_files(FIGURES)

    def _notes(self, project: str) -> list[Path]:
        return plan.notes_files(f"projects.{project}.notes", self.projects[project].notes)


def stems(project: str, tests: int) -> list[str]:
    """Of the files that are written for each set."""
    return [project, *(f"{project}.test{k + 1}" for k in range(tests))]


def _optional(data: Path, suffix: str) -> Path | None:
    return path if (path := beside(data.with_suffix(""), suffix)).is_file() else None


def _names_or_file(key: str, names: list[str]) -> list[str] | Path:
    """One name that ends like a file's is a file's."""
    is_file = len(names) == 1 and Path(names[0]).suffix[1:].isalpha()
    return user_file(key, names[0]) if is_file else names


def _size(cf: Path) -> NetworkSize:
    from model.tlearn.cf_reading import read_cf  # NumPy is slow to import.

    network = read_cf(cf)
    nodes, outputs = len(network.units), len(network.outputs)
    probed = len(network.selected) or nodes - outputs
    counts = len(network.connections), network.inputs, outputs
    return NetworkSize(*counts, probed, nodes * network.slots)
