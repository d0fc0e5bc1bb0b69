"""What a project's network is asked to do, as far as its files show."""

from collections import Counter
from typing import TypedDict

import numpy as np

from model.project.ceiling import predicts_next
from model.project.judging import row_ids, squared_errors
from model.project.naming import Naming
from patterns.arrays import Flags, Floats

EXAMPLES, STREAM = 6, 24
CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


class Example(TypedDict):
    label: str
    input: str
    target: str


class Task(TypedDict):
    kind: str  # logic, copy, prediction, sequence, choice or mapping
    logic: str  # the answers to 00, 01, 10 and 11, such as 0110
    patterns: int
    marked: int
    distinct_inputs: int
    contradicted: int  # patterns whose input also comes with another target
    resets: int
    labelled: bool
    examples: list[Example]
    stream: list[str]  # the first labels, with a bar at each reset
    classes: dict[str, int]
    input_names: list[str]
    output_names: list[str]


def truth_table(inputs: Floats, on: Flags) -> str:
    """Empty unless the patterns are the four corners of two inputs, each with one answer."""
    pairs = {(*row, bit) for row, bit in zip(inputs.tolist(), on.tolist(), strict=True)}
    if inputs.shape[1] != 2 or [list(pair[:2]) for pair in sorted(pairs)] != CORNERS:
        return ""
    return "".join(str(int(pair[2])) for pair in sorted(pairs))


def describe_task(naming: Naming) -> Task:
    project, labels = naming.project, naming.labels(0)
    cases, judge, recurrent = project.sets[0], project.judge, project.network.recurrent
    logic = ""
    if cases.targets.shape[1] == 1 and judge.levels and cases.marked.all() and not recurrent:
        logic = truth_table(cases.inputs, cases.targets[:, 0] > judge.halfway)
    kinds = {
        "logic": bool(logic),
        "copy": np.array_equal(cases.inputs, cases.targets),
        "prediction": predicts_next(cases),
        "sequence": recurrent,
        "choice": judge.has_winner(cases.targets)[cases.marked].all(),
        "mapping": True,
    }
    contradicted = 0
    if project.ceiling and not recurrent:
        misses = squared_errors(project.ceiling.guesses[0].average, cases.targets)
        contradicted = int((misses > 1e-9).sum())
    count = len(labels)
    spread = np.linspace(0, count - 1, EXAMPLES).round().astype(int)
    shown = range(count) if count <= 8 else range(EXAMPLES) if recurrent else spread
    return Task(
        kind=next(kind for kind, holds in kinds.items() if holds),
        logic=logic,
        patterns=count,
        marked=int(cases.marked.sum()),
        distinct_inputs=int(row_ids(cases.inputs).max()) + 1,
        contradicted=contradicted,
        resets=int(cases.resets.sum()) * recurrent,
        labelled=bool(naming.words["sets"][0]["labels"]),
        examples=[
            Example(
                label=labels[k],
                input=naming.input(cases.inputs[k]),
                target=naming.target(cases.targets[k]),
            )
            for k in shown
        ],
        stream=[
            "| " * bool(k and cases.resets[k]) + label for k, label in enumerate(labels[:STREAM])
        ],
        classes=dict(Counter(naming.classes(0))),
        input_names=naming.words["inputs"],
        output_names=naming.words["outputs"],
    )
