"""How a project's networks answer each exam, beside what a constant answer and the data allow."""

from typing import TypedDict

import numpy as np

from model.estimates import Mean, differences, mean_interval, rounded
from model.project.judging import Judge, mean_targets, row_ids, squared_errors
from model.project.marks import ProjectMarks
from model.project.naming import Naming
from patterns.arrays import Flags, Floats, Ints

ROWS_LISTED, WRONG_LISTED, UNITS_LISTED = 10, 5, 8
CLEAR_MARGIN = 0.02  # A score nearer than this to the constant answer's is no better.


class Score(TypedDict):
    share: float  # right
    error: float  # RMS


class PartScore(TypedDict):
    """Of a class of patterns, over all seeds, or of a group of outputs, for the featured one."""

    name: str
    size: int
    own: Score
    constant: Score
    best: Score | None


class Row(TypedDict):
    label: str
    target: str
    answer: str
    outputs: list[tuple[str, float]]  # all of them, or the most active
    miss: float | None  # the largest
    right: bool | None


class ExamResult(TypedDict):
    role: str
    file: str
    patterns: int
    marked: int  # those that one network is scored on
    with_winner: int  # in the file
    own_judge: bool  # Its targets take other values than those of training.
    also_trained_on: int
    right: Mean | None  # the share, over seeds
    error: float | None  # the median seed's
    featured_right: int
    constant: Score | None
    best: Score | None
    verdict: str  # against the constant answer: better, same or worse
    classes: list[PartScore]
    groups: list[PartScore]
    rows: list[Row]
    rows_are: str  # all, first, or first_and_wrong


class Scorer:
    """For one exam. `outputs` are the featured network's, which is the one at `index`."""

    def __init__(
        self, naming: Naming, marks: ProjectMarks, number: int, index: int, outputs: Floats
    ) -> None:
        self.marks, self.number, self.outputs = marks, number, outputs
        self.project = project = naming.project
        self.exam = project.exams[number]
        self.judge = project.judge_of(self.exam.set)
        self.naming = naming.judged_by(self.judge)
        self.cases = project.sets[self.exam.set]
        self.asked = project.asked(self.exam, marks.seeds[index : index + 1])[0]
        self.right = self.judge.right(outputs, self.cases.targets)
        first = sum(len(project.sets[exam.set].inputs) for exam in project.exams[:number])
        self.own = slice(first, first + len(outputs))

    def result(self) -> ExamResult:
        cases, marks, marked = self.cases, self.marks, int(self.asked.sum())
        right = mean_interval(marks.right[:, self.number] / marked) if marked else None
        constant = _constant(self.judge, cases.targets) if marked else None
        errors = marks.errors[~marks.diverged, self.number]
        shown, rows_are = self._shown()
        classes = np.array(self.naming.classes(self.exam.set))
        return ExamResult(
            role=self.exam.role,
            file=self.naming.words["sets"][self.exam.set]["name"],
            patterns=len(cases.inputs),
            marked=marked,
            with_winner=int(self.judge.has_winner(cases.targets).sum()),
            own_judge=self.judge != self.project.judge,
            also_trained_on=self._also_trained_on(),
            right=right,
            error=float(np.median(errors)) if marked else None,
            featured_right=int((self.right & self.asked).sum()),
            constant=constant,
            best=self._best(cases.marked) if marked else None,
            verdict=_verdict(right, constant["share"]) if right and constant else "same",
            classes=self.by_class(classes),
            groups=[self._group(*pair) for pair in self.naming.words["groups"].items() if marked],
            rows=[self._row(k) for k in shown.tolist()],
            rows_are=rows_are,
        )

    def by_class(self, classes: np.ndarray) -> list[PartScore]:
        marks = self.marks
        totals = marks.times_asked, marks.times_right, marks.times_sound, marks.squares
        asked, right, sound, squares = (total[:, self.own].sum(axis=0) for total in totals)
        members = {name: classes == name for name in dict.fromkeys(classes.tolist())}
        return [
            PartScore(
                name=name,
                size=int((own & self.cases.marked).sum()),
                own=Score(
                    share=float(right[own].sum() / asked[own].sum()),
                    error=float(np.sqrt(squares[own].sum() / sound[own].sum())),
                ),
                constant=_constant(self.judge, self.cases.targets[own]),
                best=self._best(own & self.cases.marked),
            )
            for name, own in members.items()
            if sound[own].any()
        ]

    def _best(self, among: Flags) -> Score | None:
        if not self.project.ceiling or (
            self.project.held_out and not self.exam.set and not self.project.ceiling.memory
        ):
            return None
        average, likeliest = self.project.ceiling.guesses[self.exam.set]
        targets = self.cases.targets[among]
        return Score(
            share=float(self.judge.right(likeliest[among], targets).mean()),
            error=float(np.sqrt(squared_errors(average[among], targets).mean())),
        )

    def _group(self, name: str, group: list[int]) -> PartScore:
        """It is right if each of its outputs is within the tolerance."""
        judge = Judge(None, self.judge.tolerance)
        targets = self.cases.targets[self.asked][:, group]
        outputs, marked = self.outputs[self.asked][:, group], ~np.isnan(targets).all(axis=1)
        count = max(marked.sum(), 1)
        own = Score(
            share=float(judge.right(outputs, targets).sum() / count),
            error=float(np.sqrt(squared_errors(outputs, targets).sum() / count)),
        )
        return PartScore(
            name=name, size=len(group), own=own, constant=_constant(judge, targets), best=None
        )

    def _also_trained_on(self) -> int:
        if self.exam.role != "test" or self.project.network.recurrent:
            return 0
        training = self.project.sets[0]
        ids = row_ids(np.vstack([self.cases.inputs, training.inputs[training.marked]]))
        return int(np.isin(ids[: len(self.outputs)], ids[len(self.outputs) :]).sum())

    def _shown(self) -> tuple[Ints, str]:
        listed = np.flatnonzero(self.asked | (~self.cases.marked & (self.exam.role != "held_out")))
        if len(listed) <= ROWS_LISTED + 6:
            return listed, "all"
        wrong = listed[~self.right[listed] & self.asked[listed]][:WRONG_LISTED]
        if self.project.network.recurrent or not len(wrong) or wrong[-1] < listed[ROWS_LISTED]:
            return listed[:ROWS_LISTED], "first"
        return np.union1d(listed[: ROWS_LISTED - WRONG_LISTED], wrong), "first_and_wrong"

    def _row(self, k: int) -> Row:
        naming, outputs, target = self.naming, np.nan_to_num(self.outputs[k]), self.cases.targets[k]
        marked = bool(self.cases.marked[k])
        if marked:
            has_winner = bool(self.judge.has_winner(target[None])[0])
        else:  # Read it as most training patterns are read.
            has_winner = self.judge.has_winner(self.project.sets[0].targets).mean() > 0.5
        units = np.arange(len(outputs))
        if len(outputs) > UNITS_LISTED:
            units = np.argsort(-outputs, kind="stable")[:3]
        return Row(
            label=naming.labels(self.exam.set)[k],
            target=naming.target(target),
            answer=naming.answer(outputs, has_winner),
            outputs=[(naming.outputs[unit], float(rounded(outputs[unit]))) for unit in units],
            miss=float(rounded(differences(outputs, target).max())) if marked else None,
            right=bool(self.right[k]) if marked else None,
        )


def _constant(judge: Judge, targets: Floats) -> Score:
    marked = max((~np.isnan(targets)).any(axis=1).sum(), 1)
    error = np.sqrt(squared_errors(mean_targets(targets), targets).sum() / marked)
    return Score(share=float(judge.best_constant(targets) / marked), error=float(error))


def _verdict(right: Mean, constant: float) -> str:
    if right["low"] > constant and right["mean"] > constant + CLEAR_MARGIN:
        return "better"
    return "worse" if right["high"] < constant - CLEAR_MARGIN else "same"
