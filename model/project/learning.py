"""How a project's networks learned: how many, how fast, and which classes of pattern first."""

from typing import TypedDict

import numpy as np

from model.curves import failing_curves, summarise_curves
from model.estimates import Range, Rate, rate, rounded, value_range
from model.project.marks import ProjectMarks
from model.project.project import GAP_CLOSED, Project
from patterns.arrays import Json

CLEARLY_AHEAD = 0.15  # in the share right
CLASSES_DRAWN = 6


class ClassCurve(TypedDict):
    name: str
    shares: list[float]  # right, at each checkpoint


class Lead(TypedDict):
    """The checkpoint at which two classes lie furthest apart."""

    checkpoint: int
    ahead: ClassCurve
    behind: ClassCurve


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
    failing_right: float  # their share of the training patterns
    checkpoints: list[int]
    class_curves: list[ClassCurve]
    lead: Lead | None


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
    by_class = _class_curves(marks, np.array(classes)) if curves and classes else []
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
        failing_right=float(marks.right[stuck, 0].sum() / max(marks.asked[stuck, 0].sum(), 1)),
        checkpoints=project.checkpoints.tolist(),
        class_curves=by_class,
        lead=_lead(by_class),
    )


def _class_curves(marks: ProjectMarks, classes: np.ndarray) -> list[ClassCurve]:
    """For the largest classes, averaged over all seeds."""
    right, asked = marks.right_on_the_way.sum(axis=0), marks.times_asked.sum(axis=0)[: len(classes)]
    sizes = {name: asked[classes == name].sum() for name in dict.fromkeys(classes.tolist())}
    largest = sorted(filter(sizes.get, sizes), key=lambda name: -sizes[name])[:CLASSES_DRAWN]
    return [
        ClassCurve(name=name, shares=rounded(right[:, classes == name].sum(axis=1) / size).tolist())
        for name, size in sizes.items()
        if name in largest
    ]


def _lead(curves: list[ClassCurve]) -> Lead | None:
    """Before any training, a lead is luck."""
    shares = np.array([curve["shares"] for curve in curves])
    if len(curves) < 2 or (gaps := np.ptp(shares[:, 1:], axis=0)).max() < CLEARLY_AHEAD:
        return None
    at = int(gaps.argmax()) + 1
    ahead, behind = curves[shares[:, at].argmax()], curves[shares[:, at].argmin()]
    return Lead(checkpoint=at, ahead=ahead, behind=behind)
