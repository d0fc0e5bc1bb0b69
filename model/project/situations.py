"""What a network has to go on at each pattern, and the least error that this allows.

Patterns are in the same *situation* if a network cannot tell them apart. It must give them all one
answer, and the answer with the least error is the average of their targets.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import scipy

from model.project.files import Cases
from model.project.judging import mean_targets, row_ids, squared_errors
from patterns.arrays import Floats, Ints

LONGEST_SPAN = 8  # items
FOLLOWS_NEXT_INPUT = 0.9  # Sentence ends and the like may break the rule.
CASES_PER_ITEM = 10
UNCERTAIN_FROM, USEFUL_FROM = 0.05, 0.02  # shares of the constant answer's squared error
BEYOND_LUCK = 3  # standard errors


def situations(sets: list[Cases], recurrent: bool) -> Ints:
    """For the sets end to end, numbered as they first appear. A recurrent network has all the
    inputs since its last reset to go on, and any other just the present one.
    """
    items = row_ids(np.concatenate([cases.inputs for cases in sets], dtype=np.float32))
    resets = np.concatenate([np.r_[True, cases.resets[1:]] for cases in sets]) | (not recurrent)
    known: dict[tuple[int, int], int] = {}
    numbers = [-1]
    for item, reset in zip(items.tolist(), resets.tolist(), strict=True):
        numbers.append(known.setdefault((-1 if reset else numbers[-1], item), len(known)))
    return np.array(numbers[1:])


def recent(cases: Cases, span: int) -> Ints:
    """The situations of a predictor that remembers only this many inputs, the present included."""
    return next(islice(_by_span(cases), span - 1, None))


def _by_span(cases: Cases) -> Iterator[Ints]:
    items, time = row_ids(cases.inputs), np.arange(len(cases.inputs))
    since_reset = time - np.maximum.accumulate(time * cases.resets)
    history = np.zeros_like(items)
    for back in range(LONGEST_SPAN):
        earlier = np.where(since_reset >= back, np.roll(items, back), -1)
        history = row_ids(np.column_stack([history, earlier]))
        yield history


def averages(situation: Ints, targets: Floats) -> Floats:
    """[pattern, output]: the average target in each pattern's situation; NaN where it has none."""
    if situation.max() + 1 == len(situation):
        return targets
    sums, counts = _totals(situation, targets)
    return np.where(np.isnan(targets), np.nan, sums / np.maximum(counts, 1))


def _totals(situation: Ints, targets: Floats) -> tuple[Floats, Floats]:
    members = scipy.sparse.csr_array(
        (np.ones(len(situation)), (situation, np.arange(len(situation))))
    )
    return (members @ np.nan_to_num(targets))[situation], (members @ ~np.isnan(targets))[situation]


def predicts_next(cases: Cases) -> bool:
    """Whether the targets stand for the next input, in a stream long enough to tell."""
    inputs, targets = row_ids(cases.inputs), row_ids(cases.targets)
    asked = np.flatnonzero(cases.marked[:-1] & ~cases.resets[1:])
    if len(asked) < CASES_PER_ITEM * (max(inputs.max(), targets.max()) + 1):
        return False

    def settled_by(items: Ints) -> int:
        counts = scipy.sparse.csr_array((np.ones(len(asked)), (items, targets[asked])))
        return int(counts.max(axis=1).sum())

    by_next, by_present = settled_by(inputs[asked + 1]), settled_by(inputs[asked])
    return by_next >= FOLLOWS_NEXT_INPUT * len(asked) and by_next > by_present


def useful_span(cases: Cases) -> int:
    """How many of the latest inputs predict a target best, when no pattern helps to predict
    itself. It is 0 if they leave nothing to chance, or tell nothing.

    A long stream never repeats itself, so its whole history would seem to settle every target.
    """
    targets, marked = cases.targets, cases.marked
    guesses = mean_targets(targets)
    least = constant = squared_errors(guesses, targets)[marked]
    best_span = 0
    for span, situation in enumerate(_by_span(cases), 1):
        sums, counts = _totals(situation, targets)
        # The guess from a shorter span takes the place of the pattern's own target.
        guesses = (sums - np.nan_to_num(targets) + guesses) / np.maximum(counts, 1)
        errors = squared_errors(guesses, targets)[marked]
        if errors.sum() < (1 - USEFUL_FROM) * least.sum():
            best_span, least = span, errors
    gains = constant - least
    beyond_luck = gains.mean() > BEYOND_LUCK * gains.std() / np.sqrt(len(gains))
    return best_span if beyond_luck and least.sum() > UNCERTAIN_FROM * constant.sum() else 0
