"""The best that can be done where the data do not settle every answer."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from model.project.files import Cases
from model.project.judging import mean_targets, row_ids, squared_errors
from patterns.arrays import Floats, Ints

LONGEST_MEMORY = 8  # items
SHORTER_COUNTS_AS = (1, 4, 16, 64)  # cases: the weights tried for what a shorter history predicts
FOLDS = 7  # A prime, so that no fold follows the period of a made-up stream.
FOLLOWS_NEXT_INPUT = 0.9  # Sentence ends and the like may break the rule.
CASES_PER_ITEM, UNCERTAIN_FROM, USEFUL_FROM = 10, 0.05, 0.02
BEYOND_LUCK = 3  # standard errors
LARGEST_TABLE = 20_000_000


class Guesses(NamedTuple):
    """Both are [pattern, output]."""

    average: Floats  # of the targets that the data give in this situation; it has the least error
    likeliest: Floats  # the commonest of them, which is most often right


class Ceiling(NamedTuple):
    memory: int  # how many of the latest items a prediction rests on; 0 if nothing is predicted
    guesses: list[Guesses]  # by set


def ceiling(sets: list[Cases], recurrent: bool) -> Ceiling | None:
    """None if a network could get every training pattern right, as far as can be told."""
    if recurrent:
        return _by_history(sets) if predicts_next(sets[0]) else None
    guesses = by_input(sets[0])
    if not squared_errors(guesses.average, sets[0].targets).max() > 1e-9:
        return None
    return Ceiling(0, [guesses, *map(by_input, sets[1:])])


def predicts_next(cases: Cases) -> bool:
    """Whether the targets stand for the next input, in a stream long enough to tell."""
    inputs, targets = row_ids(cases.inputs), row_ids(cases.targets)
    asked = np.flatnonzero(cases.marked[:-1] & ~cases.resets[1:])
    if len(asked) < CASES_PER_ITEM * (max(inputs.max(), targets.max()) + 1):
        return False
    by_next, by_own = (
        _counts(inputs[asked + ahead], targets[asked]).max(axis=1).sum() for ahead in (1, 0)
    )
    return bool(by_next >= FOLLOWS_NEXT_INPUT * len(asked) and by_next > by_own)


def _counts(rows: Ints, columns: Ints, weights: Floats | None = None) -> csr_array:
    return csr_array((np.ones(len(rows)) if weights is None else weights, (rows, columns)))


def _normalised(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def by_input(cases: Cases) -> Guesses:
    """Without a memory, equal inputs get equal answers."""
    inputs, targets = row_ids(cases.inputs), row_ids(cases.targets)
    if inputs.max() + 1 == len(inputs):
        return Guesses(cases.targets, cases.targets)
    members = _counts(inputs, np.arange(len(inputs)))
    known = members @ ~np.isnan(cases.targets)
    average = members @ np.nan_to_num(cases.targets) / np.maximum(known, 1)
    commonest = np.ravel(_counts(inputs, targets, cases.marked * 1.0).argmax(axis=1))
    examples = cases.targets[np.unique(targets, return_index=True)[1]]
    likeliest = np.where(np.isnan(examples[commonest]), average, examples[commonest])
    return Guesses(average[inputs], likeliest[inputs])


def _by_history(sets: list[Cases]) -> Ceiling | None:
    """Count what follows each run of the latest items in the training set, for the length of run
    that predicts best. Each fold of the patterns is predicted from the counts in the others.
    """
    inputs, targets, resets = map(np.concatenate, zip(*sets, strict=True))
    starts = np.cumsum([0, *(len(cases.inputs) for cases in sets)])
    resets[starts[:-1]] = True
    symbols, items = row_ids(inputs), row_ids(targets)
    if len(items) * (items.max() + 1) > LARGEST_TABLE:
        return None
    meanings = np.nan_to_num(targets[np.unique(items, return_index=True)[1]])  # [item, output]
    counted = np.zeros(len(items))
    counted[: starts[1]] = sets[0].marked
    time = np.arange(len(items))
    since_reset = time - np.maximum.accumulate(time * resets)

    def error(chances: Floats) -> float:
        return float(counted @ squared_errors(chances @ meanings, targets))

    chances = np.tile(np.bincount(items, counted) / counted.sum(), (len(items), 1))
    least = constant = error(chances)
    history, memory, best = np.zeros_like(symbols), 0, chances
    for back in range(LONGEST_MEMORY):
        earlier = np.where(since_reset >= back, np.roll(symbols, back), -1)
        history = row_ids(np.column_stack([history, earlier]))
        in_fold = history * FOLDS + time % FOLDS
        others = _counts(history, items, counted)[history].toarray()
        others -= _counts(in_fold, items, counted)[in_fold].toarray() * (counted[:, None] > 0)
        tried = (_normalised(others + weight * chances) for weight in SHORTER_COUNTS_AS)
        chances = min(tried, key=error)
        if error(chances) < 0.999 * least:
            least, memory, best = error(chances), back + 1, chances
    if not UNCERTAIN_FROM * constant < least < (1 - USEFUL_FROM) * constant:
        return None
    gains = squared_errors(mean_targets(sets[0].targets), targets)
    gains = (gains - squared_errors(best @ meanings, targets))[counted > 0]
    if gains.mean() < BEYOND_LUCK * gains.std() / np.sqrt(len(gains)):
        return None
    parts = np.split(best, starts[1:-1])
    return Ceiling(memory, [Guesses(p @ meanings, meanings[p.argmax(axis=1)]) for p in parts])
