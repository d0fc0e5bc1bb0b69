"""What the classroom's jobs are told."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from patterns.errors import InputError
from patterns.roster import Student, read_roster
from workflow.parameters.cost import START_MB, START_MINUTES
from workflow.parameters.lab import COMPUTED_FROM, LabParameters
from workflow.parameters.shared import Wildcards, block, blocks, user_file
from workflow.settings import Settings
from workflow.typesetter import UserText

SECTIONS = COMPUTED_FROM | {"classroom", "report"}
STUDENTS_PER_JOB = 5
# A key is made by the lab's own rules, so it depends on all that they do.
LAB_CODE = (
    *("Snakefile", "workflow/rules/lab.smk", "workflow/**/*.py", "model/**/*.py"),
    *("patterns/*.py", "report/*.py", "report/lab/*.*", "report/worksheet/*.*"),
    *("report/page/*.*", "report/fonts/*.ttf"),
)


class ClassroomParameters:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.lab = settings, LabParameters(settings)

    def own_files(self) -> list[Path]:
        if not self.settings.classroom.roster:
            raise InputError("classroom.roster is not set. Name a CSV file of ids and names.")
        return [user_file("classroom.roster", self.settings.classroom.roster)]

    def texts(self) -> Iterator[UserText]:
        (roster,) = self.own_files()
        yield UserText("report.title", self.settings.report.title)
        yield UserText("report.course", self.settings.report.course)
        for student in self._roster:
            yield UserText(f"{roster}, line {student.line}", student.id + student.name)

    def blocks(self, _: Wildcards) -> list[str]:
        return blocks(len(self._roster), STUDENTS_PER_JOB)

    def students(self, wildcards: Wildcards) -> list[dict[str, str]]:
        first, last = block(wildcards)
        return [
            {"id": student.id, "name": student.name, "file_name": student.file_name}
            for student in self._roster[first - 1 : last]
        ]

    def handed_out(self, _: Wildcards) -> dict[str, Any]:
        """The lab's settings, less the instructor's own additions: lists, notes and choices."""
        for key in "train_file", "novel_file":
            if getattr(self.settings.patterns, key):
                raise InputError(f"patterns.{key} must be null: a class gets drawn patterns.")
        values = self.settings.model_dump(include=COMPUTED_FROM - {"patterns"})
        values["shift"], values["shift2"] = (self.lab.cells(name)[0] for name in self.lab.networks)
        values["shift2"] |= {"second_attempt": True}
        return {
            "report": self.settings.report.model_dump(exclude={"author", "notes"}),
            "patterns": self.settings.patterns.model_dump(
                include={"length", "target", "train", "novel"}
            ),
        } | values

    def networks(self, _: Wildcards) -> dict[str, Any]:
        return {
            name: {"shape": self.lab.shape(own), "learning": self.lab.learning(own)}
            for name in self.lab.networks
            for own in [SimpleNamespace(network=name)]
        }

    def minutes(self, _: Wildcards) -> int:
        """Screening and diagnosis together take no longer than the lab's own training."""
        training = sum(self.lab.minutes(own) - START_MINUTES for own in self._whole_runs)
        return START_MINUTES + 2 * 4 * STUDENTS_PER_JOB * training  # on one thread, not four

    def memory_mb(self, _: Wildcards) -> int:
        return START_MB + max(self.lab.memory_mb(own) for own in self._whole_runs)

    @property
    def _whole_runs(self) -> list[SimpleNamespace]:
        seeds = f"1to{self.settings.seeds}"
        return [SimpleNamespace(network=name, block=seeds) for name in self.lab.networks]

    @cached_property
    def _roster(self) -> list[Student]:
        return read_roster(*self.own_files())
