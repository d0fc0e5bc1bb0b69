"""The facts about the patterns that the method section states."""

import numpy as np

from model.book import BOOK
from model.lab.patterns import LabPatterns
from model.lab.similarity import nearest
from patterns.arrays import Bits, Json
from patterns.bits import contains, matches, to_strings
from patterns.task import Task

DECIDE_THE_SET = ("length", "target", "seed", "train", "train_file")


def describe_patterns(patterns: LabPatterns, settings: Json, defaults: Json) -> Json:
    task, train, novel, unseen = patterns.task, patterns.train, patterns.novel, patterns.unseen
    found = matches(train, task.target)
    is_default = all(settings[key] == defaults[key] for key in DECIDE_THE_SET)
    return {
        "length": task.length,
        "target": task.target,
        "width": task.width,
        "positions": task.positions,
        "is_book_task": task == BOOK.task,
        "origin": "own" if settings["train_file"] else "default" if is_default else "drawn",
        "train": _set(train, task),
        "novel": _set(novel, task),
        "uncovered_positions": np.flatnonzero(~found.any(axis=0)) + 1,
        "possible": 2**task.length,
        "tested": len(unseen),
        "unseen": unseen.sum(),
        "baseline": 1 - patterns.exam.present[unseen].mean(),
        "novel_nearest": dict(
            zip(("own", "other"), nearest(novel, train, task.target), strict=True)
        ),
        "train_by_position": found.sum(axis=0),
        "lure": patterns.lure,
    }


def _set(patterns: Bits, task: Task) -> Json:
    present = contains(patterns, task.target)
    return {
        "count": len(patterns),
        "with_target": present.sum(),
        "without_target": (~present).sum(),
        "bits": to_strings(patterns),
        "present": present,
    }
