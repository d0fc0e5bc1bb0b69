"""What a project's network is asked to do, as far as its files show."""

from typing import Literal, TypedDict

import numpy as np

from model.project.judging import row_ids
from model.project.naming import Naming
from patterns.arrays import Flags, Floats

ALL_EXAMPLES_UP_TO, EXAMPLES, STREAM = 4, 3, 18
CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
NOT_SEPARABLE = "0110", "1001"

TaskKind = Literal["logic", "copy", "prediction", "sequence", "choice", "mapping"]
Marking = Literal["winner", "mixed", "every_output"]


class TaskFacts(TypedDict):
    kind: TaskKind
    logic: str  # the answers to 00, 01, 10 and 11, such as 0110
    crossed: bool  # No straight line separates those.
    bottleneck: int  # the units in the narrowest layer, if that is narrower than the inputs
    patterns: int
    marked: int
    distinct_inputs: int
    unsettled: int  # patterns whose situation also comes with another target
    sequences: int  # 0 without resets
    examples: list[tuple[str, str]]  # a pattern and its target
    stream: list[list[str]]  # the first labels, split at the resets
    input_names: list[str]
    output_names: list[str]
    marking: Marking
    graded: bool
    by_side: bool
    halfway: float
    tolerance: float  # as it is applied


def truth_table(inputs: Floats, on: Flags) -> str:
    """Empty unless the patterns are the four corners of two inputs, each with one answer."""
    if inputs.shape[1] != 2:
        return ""
    pairs = {(*row, bit) for row, bit in zip(inputs.tolist(), on.tolist(), strict=True)}
    if [list(pair[:2]) for pair in sorted(pairs)] != CORNERS:
        return ""
    return "".join(str(int(pair[2])) for pair in sorted(pairs))


def describe_task(naming: Naming) -> TaskFacts:
    project, labels, network = naming.project, naming.labels(0), naming.project.network
    cases, judge, recurrent = project.sets[0], project.judge, network.recurrent
    logic = ""
    if cases.targets.shape[1] == 1 and judge.levels and cases.marked.all() and not recurrent:
        logic = truth_table(cases.inputs, cases.targets[:, 0] > judge.halfway)
    kinds: dict[TaskKind, bool] = {
        "logic": bool(logic),
        "copy": np.array_equal(cases.inputs, cases.targets),
        "prediction": project.predicts,
        "sequence": recurrent,
        "choice": bool(judge.has_winner(cases.targets)[cases.marked].all()),
        "mapping": True,
    }
    winners = np.concatenate([judge.has_winner(s.targets)[s.marked] for s in project.sets])
    shown = np.flatnonzero(cases.marked)
    if len(shown) > ALL_EXAMPLES_UP_TO:
        spread = np.linspace(0, len(shown) - 1, EXAMPLES).round().astype(int)
        shown = shown[:EXAMPLES] if recurrent else shown[spread]
    resets = np.flatnonzero(cases.resets[1:] & recurrent) + 1
    stream = np.split(np.array(labels[:STREAM]), resets[resets < min(STREAM, len(labels))])
    narrowest = int(min(np.bincount(network.depths)[1:-1], default=0))
    layered = all(
        network.depths[c.target] == network.depths[c.source] + 1
        for c in network.connections
        if c.source
    )
    return TaskFacts(
        kind=next(kind for kind, holds in kinds.items() if holds),
        logic=logic,
        crossed=logic in NOT_SEPARABLE,
        bottleneck=narrowest if layered and narrowest < network.inputs else 0,
        patterns=len(labels),
        marked=int(cases.marked.sum()),
        distinct_inputs=int(row_ids(cases.inputs).max()) + 1,
        unsettled=int(project.unsettled.sum()),
        sequences=len(resets) + 1 if len(resets) else 0,
        examples=[(labels[k], naming.target(cases.targets[k])) for k in shown],
        stream=[part.tolist() for part in stream] if naming.words["sets"][0]["labels"] else [],
        input_names=naming.words["inputs"],
        output_names=naming.words["outputs"],
        marking="winner" if winners.all() else "mixed" if winners.any() else "every_output",
        graded=not judge.levels,
        by_side=judge.by_side,
        halfway=judge.halfway,
        tolerance=judge.tolerance,
    )
