"""Patterns, targets and answers in the user's words."""

from collections import Counter
from copy import copy
from functools import cached_property

import numpy as np

from model.project.ceiling import predicts_next
from model.project.judging import Judge, row_ids
from model.project.project import Project
from model.project.words import Words
from patterns.arrays import Floats

MAX_BITS, MAX_NAMED, MAX_VALUES, MAX_ON_IN_LABEL = 24, 8, 6, 3
NOTHING = "none"


class Naming:
    def __init__(self, project: Project, words: Words) -> None:
        self.project, self.words, self.judge = project, words, project.judge
        outputs = len(project.network.outputs)
        self.outputs = words["outputs"] or [str(k + 1) for k in range(outputs)]
        self.groups = list(words["groups"].values()) or [list(range(outputs))]
        self._labels: dict[int, list[str]] = {}

    def judged_by(self, judge: Judge) -> "Naming":
        other = copy(self)
        other.judge = judge
        return other

    def labels(self, number: int) -> list[str]:
        """Without a .lab file, a pattern goes by its inputs or else by its number."""
        if number not in self._labels:
            inputs = self.project.sets[number].inputs
            own = self.words["sets"][number]["labels"] or self.by_inputs(
                inputs, self.words["inputs"]
            )
            self._labels[number] = own or [f"pattern {k + 1}" for k in range(len(inputs))]
        return self._labels[number]

    def classes(self, number: int) -> list[str]:
        """By the first way of classing the patterns, which is the one that they are scored by."""
        return next(iter(self.words["sets"][number]["classes"].values()), [])

    @staticmethod
    def by_inputs(inputs: Floats, names: list[str]) -> list[str]:
        """Labels, if the inputs are few enough to make them from."""
        if not np.isin(inputs, (0, 1)).all():
            return [_values(row) for row in inputs] if inputs.shape[1] <= 2 else []
        if names and len(names) > 2 and inputs.sum(axis=1).max() <= MAX_ON_IN_LABEL:
            return [_names_of(row == 1, names) for row in inputs]
        return [_bits(row == 1) for row in inputs] if inputs.shape[1] <= 16 else []

    def input(self, row: Floats) -> str:
        if not np.isin(row, (0, 1)).all():
            return _values(row)
        if len(row) > 2 and (self.words["inputs"] or len(row) > MAX_BITS):
            return _names_of(
                row == 1, self.words["inputs"] or [f"i{k + 1}" for k in range(len(row))]
            )
        return " ".join(_bits(row == 1)) if len(row) <= 2 else _bits(row == 1)

    def target(self, row: Floats) -> str:
        gap = " | " if len(self.outputs) > MAX_BITS and not self.words["codes"] else " "
        return gap.join(self._spelt(row[group], group) for group in self.groups)

    def answer(self, outputs: Floats, has_winner: bool) -> str:
        """Read as it is judged, so that a wrong answer never looks like the target."""
        if not self.judge.levels:
            return self.target(outputs)
        off, on = self.judge.levels
        if has_winner:
            return self.target(np.where(outputs == np.max(outputs), on, off))
        undecided = np.minimum(abs(outputs - off), abs(outputs - on)).max() > self.judge.tolerance
        return self.target(outputs) + " (unsure)" * bool(undecided and not self.judge.by_side)

    @cached_property
    def codes(self) -> list[tuple[str, list[float]]]:
        """Where the task is to predict, a target is named after the pattern that comes next."""
        cases, labels = self.project.sets[0], self.words["sets"][0]["labels"]
        named = self.words["codes"] or self.words["outputs"] or self.words["groups"]
        if named or not labels or not predicts_next(cases):
            return self.words["codes"]
        items = row_ids(cases.targets).tolist()
        pairs = Counter(zip(items, labels[1:], strict=False)).most_common()
        names = {item: label for (item, label), _ in reversed(pairs)}
        return [(name, cases.targets[items.index(item)].tolist()) for item, name in names.items()]

    def _spelt(self, values: Floats, group: list[int]) -> str:
        if np.isnan(values).all():
            return "*"
        if not self.judge.levels:
            return _values(values)
        on = values > self.judge.halfway
        for name, code in self.codes:
            if len(code) == len(group) and np.array_equal(np.array(code) > self.judge.halfway, on):
                return name
        if len(self.outputs) > 1 and (self.words["outputs"] or len(self.outputs) > MAX_BITS):
            empty = "–" if len(self.groups) > 1 else NOTHING
            return _names_of(on, [self.outputs[k] for k in group]) if on.any() else empty
        return "".join("*" if np.isnan(x) else str(int(x > self.judge.halfway)) for x in values)


def _bits(on: np.ndarray) -> str:
    return "".join("01"[bit] for bit in on.tolist())


def _names_of(on: np.ndarray, names: list[str]) -> str:
    listed = [names[k] for k in np.flatnonzero(on)]
    return ", ".join(listed[:MAX_NAMED]) + ", …" * (len(listed) > MAX_NAMED) or NOTHING


def _values(row: Floats) -> str:
    shown = ["*" if np.isnan(x) else f"{x:.3g}".replace("-", "−") for x in row[:MAX_VALUES]]
    return "; ".join(shown) + "; …" * (len(row) > MAX_VALUES)
