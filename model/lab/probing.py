"""Test one block of trained networks."""

from dataclasses import replace

import numpy as np

from model.book import BOOK
from model.engine.training import TrainingOptions, train
from model.engine.widths import WIDE
from model.evaluation import count_right, fit, outputs_of
from model.exam import PRESENT_ABOVE
from model.lab.marks import Marks
from model.lab.patterns import LabPatterns
from model.network import Network
from model.records import Progress, Trained
from patterns.arrays import Flags


def mark(
    network: Network,
    trained: Trained,
    patterns: LabPatterns,
    tolerance: float,
    threads: int,
    progress: Progress,
) -> Marks:
    fitted = fit(network, trained, patterns.train, patterns.targets, tolerance)
    exam, parts = patterns.exam, patterns.parts
    masks = np.vstack([np.ones_like(parts.unseen), *parts])
    right = count_right(network, trained.weights, exam, masks, threads, progress)
    wrong = masks.sum(axis=1) - right
    every, unseen, unseen_present, lure, misleading, leading, first_position = range(7)
    novel_outputs = outputs_of(network, trained.weights, patterns.novel)
    return Marks(
        seeds=trained.seeds,
        weights=trained.weights,
        diverged=trained.diverged,
        learned=fitted.learned,
        error=fitted.error,
        novel_answers=(novel_outputs > PRESENT_ABOVE) == patterns.novel_present,
        perfect=wrong[:, every] == 0,
        accuracy=right[:, unseen] / parts.unseen.sum(),
        hits=right[:, unseen_present],
        false_alarms=wrong[:, unseen] - wrong[:, unseen_present],
        hits_by_position=right[:, first_position:],
        lure_misjudged=wrong[:, lure] > 0,
        misleading_wrong=wrong[:, misleading],
        leading_wrong=wrong[:, leading],
    )


def rescued(
    network: Network,
    marks: Marks,
    patterns: LabPatterns,
    options: TrainingOptions,
    tolerance: float,
    threads: int,
    progress: Progress,
) -> Flags:
    """[seed]: those that had not learned, but have after the book's extra epochs."""
    found = np.zeros(len(marks.seeds), bool)
    if len(failed := np.flatnonzero(~marks.learned)):
        # A seed's run is repeatable, so training longer from the start is the same as going on.
        longer = replace(options, sweeps=options.sweeps + BOOK.more_epochs * len(patterns.train))
        data, seeds = (patterns.train, patterns.targets), marks.seeds[failed]
        again = train(network, *data, seeds, longer, threads=threads, width=WIDE, progress=progress)
        found[failed] = fit(network, again, *data, tolerance).learned
    return found
