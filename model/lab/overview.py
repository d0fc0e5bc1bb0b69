"""The facts about the patterns that the introduction and the method state."""

import numpy as np

from model.book import BOOK
from model.lab.examples import shifted_copy
from model.lab.patterns import LabPatterns
from patterns.arrays import Bits, Json
from patterns.bits import among, contains, matches, to_strings
from patterns.novel import near_misses
from patterns.task import Task

DECIDE_THE_SET = ("length", "target", "seed", "train", "train_file")


def describe_patterns(patterns: LabPatterns, settings: Json, defaults: Json) -> Json:
    task, train, novel, unseen = patterns.task, patterns.train, patterns.novel, patterns.unseen
    found = matches(train, task.target)
    share_present = patterns.exam.present[unseen].mean()
    return {
        "length": task.length,
        "target": task.target,
        "width": task.width,
        "positions": task.positions,
        "blank": task.blank,
        "is_book_task": task == BOOK.task,
        "origin": _origin(settings, defaults),
        "shifted_copy": shifted_copy(task),
        "train": _set(train, task),
        "novel": _set(novel, task) | _design(novel, task),
        "uncovered_positions": np.flatnonzero(~found.any(axis=0)) + 1,
        "lone_trained_on": among(patterns.lone, train).sum(),
        "possible": 2**task.length,
        "tested": len(unseen),
        "unseen": unseen.sum(),
        "baseline": max(share_present, 1 - share_present),  # the better constant answer's score
        "baseline_is_present": share_present > 0.5,
        "train_by_position": patterns.train_by_position,
        "rivals": patterns.rivals.as_json(patterns.lone),
    }


def _origin(settings: Json, defaults: Json) -> str:
    if settings["train_file"]:
        return "own"
    if all(settings[key] == defaults[key] for key in DECIDE_THE_SET):
        return "default"
    return "screened" if settings["screened"] else "drawn"


def _set(patterns: Bits, task: Task) -> Json:
    present = contains(patterns, task.target)
    return {
        "count": len(patterns),
        "with_target": present.sum(),
        "without_target": (~present).sum(),
        "bits": to_strings(patterns),
        "present": present,
    }


def _design(novel: Bits, task: Task) -> Json:
    """What is true of these patterns, whether they were drawn or are the user's."""
    found, ones = matches(novel, task.target), novel.sum(axis=1)
    present = found.any(axis=1)
    return {
        "once": present.any() and found.sum(axis=1).max() == 1,
        "at_different_positions": present.sum() > 1 and found.sum(axis=0).max() == 1,
        "near_misses": not present.all() and near_misses(novel[~present], task).all(),
        # One without the target that has as many 1s as one with it.
        "as_many_ones": next(
            iter(to_strings(novel[~present & np.isin(ones, ones[present])])), None
        ),
    }
