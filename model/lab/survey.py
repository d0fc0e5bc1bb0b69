"""How much the result depends on the training set, and why the shared network fails."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

import numpy as np

from model.book import BOOK
from model.estimates import FEWEST_TO_COMPARE, NEARLY_ALL, Rate, difference, most, rate
from model.exam import exam_for
from model.lab.fields import logistic, unpack
from model.lab.more_examples import SetSize, result_of
from model.lab.setup import PATIENCE, Setup
from model.lab.solution import Explanation, explain
from model.lab.variants import NUDGE
from model.lab.verdicts import finds_the_rule, learns_but_misses_the_rule
from model.records import Runs
from patterns.arrays import Flags, Floats
from patterns.bits import every_pattern

FEW_RECOVER = 0.2  # of the failed runs, when trained for longer
STEADY_PACE = 3  # times the book's. With larger steps a run may fail by leaping about.
ENOUGH_TRAINING = 2  # times the book's, before a run may be called stuck
MOST_COMPARED = 2048  # runs, in looking for a typical one
LARGE_GAIN, CURED = 0.2, 0.75  # in the share of runs that find the rule


class Variants(NamedTuple):
    """shift2 on the survey's sets with one thing changed, and both networks on larger sets."""

    positive: Runs
    negative: Runs
    longer: Runs
    larger: list[SetSize]


class Failures(TypedDict):
    """Of the shared network, where most of its runs fail."""

    cause: str  # stuck, other_rule, slow or unknown
    unlearned: Rate  # of the failed runs
    recovered: Rate  # of the first seeds that failed, with more training
    patience: int
    typical: Explanation | None  # one with the commonest signs
    same_signs: Rate
    negative: Rate  # Their weight to the output ended below 0.


class Start(TypedDict):
    """What the start of the weight to the output does."""

    nudge: float
    negative: Rate  # of the runs that find the rule from −nudge
    effect: Literal["cures", "helps", "none"]
    sign_matters: bool
    typical: Explanation | None  # a run that succeeds from the positive start


class SurveyFacts(TypedDict):
    sets: int
    seeds: int
    reproducing: Rate  # sets that give the chapter's result
    reproducing_pattern_seeds: list[int]
    sizes: list[SetSize]  # the survey's own, and then the larger ones
    enough: dict[str, SetSize | None]  # by network: the first size at which most find the rule
    # The rest are studied only with the book's wiring.
    failures: Failures | None
    start: Start | None


def other_sets(trained: int, lab_seed: int | None) -> Flags:
    """[set]. One too many was trained: leave out the lab's own if it is there, or else the last."""
    spare = lab_seed if lab_seed in range(1, trained + 1) else trained
    return np.asarray(np.arange(1, trained + 1) != spare)


def chapters_result(shift: Runs, shift2: Runs) -> Flags:
    """[set]: the same two tests that give 7.2 and 7.4 their verdicts."""
    first = learns_but_misses_the_rule(shift.learned.mean(axis=1), shift.perfect.mean(axis=1))
    return np.asarray(first & finds_the_rule(shift2.perfect.mean(axis=1)))


def summarise_survey(
    kept: Flags,
    surveyed: Mapping[str, Runs],  # by network, on sets of `examples`
    variants: Variants | None,  # with the book's wiring
    setup: Setup,  # shift2's
    examples: int,
) -> SurveyFacts:
    varied = variants._asdict() if variants else {}
    larger = varied.pop("larger", [])
    runs = {name: trained.at(kept) for name, trained in {**surveyed, **varied}.items()}
    shift, shift2 = runs["shift"], runs["shift2"]
    gives = chapters_result(shift, shift2)
    # Far enough from the line that a run with more seeds falls on the same side.
    surely = (shift2.perfect & shift.learned & ~shift.perfect).mean(axis=1) >= NEARLY_ALL
    compared = ("shift", "shift2", "positive") if variants else ("shift", "shift2")
    results = {name: result_of(runs[name]) for name in compared}
    sizes = [SetSize(examples=examples, is_everything=False, results=results), *larger]
    return {
        "sets": len(gives),
        "seeds": shift2.seeds.shape[1],
        "reproducing": rate(gives),
        "reproducing_pattern_seeds": (np.flatnonzero(kept)[surely] + 1).tolist(),
        "sizes": sizes,
        "enough": {name: _enough(sizes, name) for name in results},
        "failures": _failures(shift2, runs["longer"], setup, examples) if variants else None,
        "start": _start(runs, setup) if variants else None,
    }


def _enough(sizes: list[SetSize], name: str) -> SetSize | None:
    return next((s for s in sizes if finds_the_rule(s["results"][name]["perfect"]["share"])), None)


def _failures(runs: Runs, longer: Runs, setup: Setup, examples: int) -> Failures | None:
    if most(runs.perfect):
        return None
    failed = runs.at(~runs.perfect)
    recovered = longer.perfect[~runs.perfect[:, 0], 0]
    cause = "slow" if most(recovered) else "unknown"
    if _fair_trial(setup, examples, recovered):
        cause = "other_rule" if most(failed.learned) else "stuck"
    typical, same_signs = _typical(setup, failed.weights)
    described = cause in ("stuck", "other_rule") and typical["kind"] == "wrong_rule"
    return {
        "cause": cause,
        "unlearned": rate(~failed.learned),
        "recovered": rate(recovered),
        "patience": PATIENCE,
        "typical": typical if described else None,
        "same_signs": rate(same_signs),
        "negative": rate(unpack(setup.network, failed.weights).hidden_to_output < 0),
    }


def _fair_trial(setup: Setup, examples: int, recovered: Flags) -> bool:
    """Whether enough runs had enough steady training, to no avail, to rule out slowness."""
    book = BOOK.shift2
    step = setup.learning_rate / max(1 - setup.momentum, 1e-9)  # once momentum has built up
    pace = step / (book.learning_rate / (1 - book.momentum))
    training = pace * PATIENCE * setup.epochs * examples / (book.epochs * BOOK.train.total)
    few_recover = len(recovered) >= FEWEST_TO_COMPARE and bool(recovered.mean() <= FEW_RECOVER)
    return few_recover and pace <= STEADY_PACE and training >= ENOUGH_TRAINING


def _typical(setup: Setup, weights: Floats) -> tuple[Explanation, Flags]:
    """The flags mark the runs with the commonest signs. Of those, the clearest case is explained:
    the one that comes nearest to being on for just the windows that most runs are on for.
    """
    network, task = setup.network, setup.task
    signs = unpack(network, weights).signs
    kinds, counts = np.unique(signs, axis=0, return_counts=True)
    common = (signs == kinds[counts.argmax()]).all(axis=1)
    activity = logistic(unpack(network, weights[:MOST_COMPARED]).net(every_pattern(task.width)))
    distances = np.linalg.norm(activity - np.median(activity, axis=0).round(), axis=1)
    nearest = np.where(common[:MOST_COMPARED], distances, np.inf).argmin()
    return explain(network, weights[nearest], task, exam_for(task)), common


def _start(runs: Mapping[str, Runs], setup: Setup) -> Start:
    positive = runs["positive"]

    def beats(other: str) -> bool:
        gain = difference(positive.perfect * 1.0, runs[other].perfect * 1.0)
        return gain["sign"] == "higher" and gain["mean"] >= LARGE_GAIN

    helps = beats("shift2")
    return {
        "nudge": NUDGE,
        "negative": rate(runs["negative"].perfect),
        "effect": "none" if not helps else "cures" if positive.perfect.mean() >= CURED else "helps",
        "sign_matters": helps and beats("negative"),
        "typical": _typical(setup, positive.weights[positive.perfect])[0] if helps else None,
    }
