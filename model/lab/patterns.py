"""The lab's training and novel patterns, and the parts of the exam that are marked apart."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from model.exam import Exam, exam_for
from model.lab.similarity import find_lure, nearest
from patterns.arrays import Bits, Flags, Json
from patterns.bits import among, contains, from_strings, matches
from patterns.task import Task


class Parts(NamedTuple):
    """Each is a mask over the exam's inputs."""

    unseen: Flags
    unseen_present: Flags
    lure: Flags
    misleading: Flags  # unseen, and nearer to a training pattern of the other class
    leading: Flags  # unseen, and nearer to one of its own
    by_position: Flags  # [position, input]: unseen, with the target there and nowhere else


@dataclass(frozen=True)
class LabPatterns:
    task: Task
    train: Bits
    novel: Bits

    @cached_property
    def taught(self) -> Flags:
        """[pattern]: which training patterns have the target."""
        return contains(self.train, self.task.target)

    @property
    def targets(self) -> Flags:
        """[pattern, output]"""
        return self.taught[:, None]

    @cached_property
    def novel_present(self) -> Flags:
        return contains(self.novel, self.task.target)

    @cached_property
    def exam(self) -> Exam:
        return exam_for(self.task, self.train, self.novel)

    @cached_property
    def unseen(self) -> Flags:
        return ~among(self.exam.inputs, self.train)

    @cached_property
    def lure(self) -> Json | None:
        return find_lure(self.train, self.novel, self.exam.inputs[self.unseen], self.task.target)

    @cached_property
    def parts(self) -> Parts:
        inputs, present = self.exam
        found = matches(inputs, self.task.target)
        lure = from_strings([self.lure["bits"]]) if self.lure else self.train[:0]
        to_own, to_other = nearest(inputs, self.train, self.task.target)
        return Parts(
            unseen=self.unseen,
            unseen_present=self.unseen & present,
            lure=among(inputs, lure),
            misleading=self.unseen & (to_own > to_other),
            leading=self.unseen & (to_own < to_other),
            by_position=self.unseen & (found.sum(axis=1) == 1) & found.T,
        )
