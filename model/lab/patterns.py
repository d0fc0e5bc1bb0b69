"""The lab's training and novel patterns, and the parts of the exam that are marked apart."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from model.exam import Exam, exam_for
from model.lab.rivals import Rivals
from model.lab.similarity import nearest
from patterns.arrays import Bits, Flags, Ints
from patterns.bits import among, contains, from_strings, matches
from patterns.draw import lone_targets
from patterns.task import Task


class Parts(NamedTuple):
    """Each is a mask over the exam's inputs."""

    unseen: Flags
    unseen_present: Flags
    misleading: Flags  # unseen, and nearer to a training pattern of the other class
    leading: Flags  # unseen, and nearer to one of its own
    by_position: Flags  # [position, input]: unseen, with the target there and nowhere else
    disputed: Flags  # [rival, input]: unseen, and the rival's answer is wrong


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

    @property
    def train_by_position(self) -> Ints:
        """[position]: how many training patterns have the target there."""
        return np.asarray(matches(self.train, self.task.target).sum(axis=0))

    @cached_property
    def novel_present(self) -> Flags:
        return contains(self.novel, self.task.target)

    @cached_property
    def lone(self) -> Bits:
        """[position, bit]: the target on a blank background."""
        return from_strings(lone_targets(self.task))

    @cached_property
    def exam(self) -> Exam:
        return exam_for(self.task, self.train, self.novel)

    @cached_property
    def unseen(self) -> Flags:
        return ~among(self.exam.inputs, self.train)

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.train, self.taught)

    @cached_property
    def parts(self) -> Parts:
        inputs, present = self.exam
        found = matches(inputs, self.task.target)
        to_own, to_other = nearest(inputs, self.train, self.task.target)
        return Parts(
            unseen=self.unseen,
            unseen_present=self.unseen & present,
            misleading=self.unseen & (to_own > to_other),
            leading=self.unseen & (to_own < to_other),
            by_position=self.unseen & (found.sum(axis=1) == 1) & found.T,
            disputed=self.unseen & (self.rivals.answers(inputs) != present),
        )
