"""Test one block of trained networks."""

from dataclasses import replace

import numpy as np

from model.book import BOOK
from model.engine.options import TrainingOptions
from model.engine.training import scaled, train
from model.evaluation import count_right, fit, outputs_of
from model.exam import PRESENT_ABOVE
from model.lab.marks import Marks
from model.lab.patterns import LabPatterns
from model.network import Network
from model.records import Progress, Trained
from patterns.arrays import Flags

QUICK = 1e10  # sweeps × connections: a second or two
FEWEST_RETRIED = 8


def mark(
    network: Network,
    trained: Trained,
    patterns: LabPatterns,
    options: TrainingOptions,
    tolerance: float,
    threads: int,
    progress: Progress,
) -> Marks:
    fitted = fit(network, trained, patterns.train, patterns.targets, tolerance)
    exam, parts, half = patterns.exam, patterns.parts, scaled(progress, 0.5)
    masks = np.vstack([np.ones_like(parts.unseen), *parts])
    right = count_right(network, trained.weights, exam, masks, threads, half)
    wrong = masks.sum(axis=1) - right
    every, unseen, unseen_present, misleading, leading, first_position = range(6)
    first_rival = first_position + patterns.task.positions
    novel_outputs, lone_outputs = (
        outputs_of(network, trained.weights, own) for own in (patterns.novel, patterns.lone)
    )
    retried = _to_retry(network, fitted.learned, options, len(patterns.train))
    rescued = np.zeros_like(retried)
    if retried.any():
        seeds = trained.seeds[retried]
        rescued[retried] = _learn_later(network, seeds, patterns, options, tolerance, threads, half)
    return Marks(
        seeds=trained.seeds,
        weights=trained.weights,
        diverged=trained.diverged,
        learned=fitted.learned,
        retried=retried,
        rescued=rescued,
        error=fitted.error,
        novel_answers=(novel_outputs > PRESENT_ABOVE) == patterns.novel_present,
        lone_found=lone_outputs > PRESENT_ABOVE,
        perfect=wrong[:, every] == 0,
        accuracy=right[:, unseen] / parts.unseen.sum(),
        hits=right[:, unseen_present],
        false_alarms=wrong[:, unseen] - wrong[:, unseen_present],
        hits_by_position=right[:, first_position:first_rival],
        sided_with_rival=wrong[:, first_rival:],
        misleading_wrong=wrong[:, misleading],
        leading_wrong=wrong[:, leading],
    )


def _to_retry(network: Network, learned: Flags, options: TrainingOptions, patterns: int) -> Flags:
    """The runs that failed, or the first few if they would take far longer than training did."""
    each = options.sweeps + BOOK.more_epochs * patterns
    affordable = max(2 * len(learned) * options.sweeps, QUICK / len(network.connections)) // each
    return np.asarray(~learned & (np.cumsum(~learned) <= max(affordable, FEWEST_RETRIED)))


def _learn_later(
    network: Network,
    seeds: np.ndarray,
    patterns: LabPatterns,
    options: TrainingOptions,
    tolerance: float,
    threads: int,
    progress: Progress,
) -> Flags:
    """[seed]: whether it has learned after the book's extra epochs."""
    # A seed's run is repeatable, so training longer from the start is the same as going on.
    longer = replace(options, sweeps=options.sweeps + BOOK.more_epochs * len(patterns.train))
    data = patterns.train, patterns.targets
    again = train(network, *data, seeds, longer, threads=threads, progress=progress)
    return fit(network, again, *data, tolerance).learned
