"""All that a project's report states."""

from functools import cache
from typing import Any

from model.description import describe_network
from model.project.inside import describe_inside, points_of
from model.project.learning import describe_learning
from model.project.marks import ProjectMarks, ProjectRecording
from model.project.naming import Naming
from model.project.runs import watch
from model.project.scores import Scorer
from model.project.sequence import describe_sequence
from model.project.solution import describe_solution
from model.project.task import describe_task
from patterns.arrays import Floats, Json


def findings(
    naming: Naming, marks: ProjectMarks, recording: ProjectRecording, linkage: Any, metric: str
) -> Json:
    project, index, weights = naming.project, int(recording.seed) - 1, recording.weights
    network = project.network
    facts: Json = {
        "task": describe_task(naming),
        "network": describe_network(network, weights),
        "free_parameters": network.free_parameters,
        "hidden": len(project.hidden),
        "probed": {
            "nodes": len(project.probed),
            "names": [network.name(slot) for slot in project.probed],
            "all_hidden": set(project.probed) <= set(project.hidden),
        },
        "graded": not project.judge.levels,
        "by_side": project.judge.by_side,
        "halfway": project.judge.halfway,
        "memory": project.ceiling.memory if project.ceiling else 0,
        **describe_learning(project, marks, index, naming.classes(0)),
    }
    if marks.diverged[index]:
        return facts | {"sets": [], "sequence": None, "inside": None, "solution": None}

    @cache
    def outputs(number: int) -> Floats:
        return watch(project, weights[None], number, network.outputs)[0]  # type: ignore[no-any-return]

    scorers = [
        Scorer(naming, marks, number, index, outputs(exam.set))
        for number, exam in enumerate(project.exams)
    ]
    probed = watch(project, weights[None], 0, project.probed)[0]
    points = points_of(naming, probed)
    has_inside = bool(project.hidden) or set(project.probed) != set(network.outputs)
    return facts | {
        "sets": [scorer.result() for scorer in scorers],
        "sequence": describe_sequence(scorers[0], weights) if network.recurrent else None,
        "inside": describe_inside(naming, points, linkage, metric) if has_inside else None,
        "solution": describe_solution(
            naming, weights, probed, points, marks.weights[marks.learned]
        ),
    }
