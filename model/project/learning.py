"""How a project's networks learned: how many, how fast, and which classes of pattern first."""

from typing import TypedDict

import numpy as np

from model.curves import failing_curves, summarise_curves
from model.estimates import Range, Rate, rate, rounded, value_range
from model.project.marks import ProjectMarks
from model.project.project import GAP_CLOSED, Project
from patterns.arrays import Json

NEARLY_RIGHT = 0.9
CLASSES_DRAWN = 6


class ClassCurve(TypedDict):
    name: str
    shares: list[float]  # right, at each checkpoint
    reached: int | None  # the sweep from which it stays nearly all right


class Learning(TypedDict):
    seeds: int
    learned: Rate
    criterion: str  # tolerance, average or prediction
    gap_closed: float
    diverged: int
    stopped: Rate  # at the error criterion
    stopped_after: Range | None
    featured_seed: int
    featured_learned: bool
    featured_sweeps: int
    curves: Json | None
    failing: Json | None
    checkpoints: list[int]
    class_curves: list[ClassCurve]
    nearly_right: float


def describe_learning(
    project: Project, marks: ProjectMarks, index: int, classes: list[str]
) -> Learning:
    sound, curves = ~marks.diverged, None
    if project.sweeps and sound[index]:
        times = project.sweeps, project.curve_interval
        among_sound = int(sound[:index].sum())
        curves = summarise_curves(marks.curves[sound], marks.learned[sound], among_sound, *times)
    stuck = sound & ~marks.learned & (marks.sweeps == project.sweeps) & (project.sweeps > 0)
    stopped, best = marks.sweeps < project.sweeps, project.ceiling
    return Learning(
        seeds=len(marks.seeds),
        learned=rate(marks.learned),
        criterion="tolerance" if not best else "prediction" if best.memory else "average",
        gap_closed=GAP_CLOSED,
        diverged=int(marks.diverged.sum()),
        stopped=rate(stopped),
        stopped_after=value_range(marks.sweeps[stopped] * 1.0),
        featured_seed=int(marks.seeds[index]),
        featured_learned=bool(marks.learned[index]),
        featured_sweeps=int(marks.sweeps[index]),
        curves=curves,
        failing=failing_curves(marks.curves[stuck], marks.errors[stuck, 0]),
        checkpoints=project.checkpoints.tolist(),
        class_curves=_class_curves(project, marks, np.array(classes)) if curves and classes else [],
        nearly_right=NEARLY_RIGHT,
    )


def _class_curves(project: Project, marks: ProjectMarks, classes: np.ndarray) -> list[ClassCurve]:
    """For the largest classes, averaged over all seeds."""
    right, asked = marks.right_on_the_way.sum(axis=0), marks.times_asked.sum(axis=0)[: len(classes)]
    sizes = {name: asked[classes == name].sum() for name in dict.fromkeys(classes.tolist())}
    largest = sorted(filter(sizes.get, sizes), key=lambda name: -sizes[name])[:CLASSES_DRAWN]
    curves = []
    for name in filter(largest.__contains__, sizes):
        shares = right[:, classes == name].sum(axis=1) / sizes[name]
        stays = np.minimum.accumulate(shares[::-1])[::-1] >= NEARLY_RIGHT
        reached = int(project.checkpoints[stays.argmax()]) if stays.any() else None
        curves.append(ClassCurve(name=name, shares=rounded(shares).tolist(), reached=reached))
    return curves
