"""The inputs that a trained network is tested on, with their right answers."""

from typing import NamedTuple

from patterns.arrays import Bits, Flags
from patterns.bits import contains
from patterns.draw import inputs_to_test
from patterns.task import Task

PRESENT_ABOVE = 0.5  # An output above this says that the target is present.


class Exam(NamedTuple):
    inputs: Bits
    present: Flags


def exam_for(task: Task, *known: Bits) -> Exam:
    """Every input or, when those are too many, the known ones and a sample."""
    inputs = inputs_to_test(task, *known)
    return Exam(inputs, contains(inputs, task.target))
