"""How much the result depends on the training set, and why the shared network fails."""

from typing import Any, TypeVar

import numpy as np

from model.book import BOOK
from model.curves import band
from model.estimates import NEARLY_ALL, difference, most, rate
from model.lab.fields import unpack
from model.lab.marks import NUDGE, VARIANTS, Variants
from model.lab.schedule import PATIENCE, Learning
from model.lab.verdicts import finds_the_rule, learns_but_misses_the_rule
from model.network import Network
from model.records import Runs
from patterns.arrays import Flags, Json

BySet = TypeVar("BySet", Runs, Variants)
LARGE_EFFECT = 0.2  # in the share of runs that are right on all inputs


def other_sets(runs: BySet, own_seed: int | None) -> BySet:
    """One set too many was trained. Drop the lab's own if it is among them, or else the last."""
    seeds = runs.pattern_seeds
    spare = own_seed if own_seed in seeds.tolist() else seeds[-1]
    return type(runs)._make(values[seeds != spare] for values in runs)


def chapters_result(shift: Runs, shift2: Runs) -> Flags:
    """[set]: the same two tests that give 7.2 and 7.4 their verdicts."""
    first = learns_but_misses_the_rule(shift.learned.mean(axis=1), shift.perfect.mean(axis=1))
    return np.asarray(first & finds_the_rule(shift2.perfect.mean(axis=1)))


def summarise_survey(shift: Runs, shift2: Runs) -> Json:
    perfect, learned, failed = shift2.perfect, shift2.learned, ~shift2.perfect
    sets, seeds = perfect.shape
    gives = chapters_result(shift, shift2)
    # Far enough from the line that a run with more seeds falls on the same side.
    surely = (perfect & shift.learned & ~shift.perfect).mean(axis=1) >= NEARLY_ALL
    return {
        "sets": sets,
        "seeds": seeds,
        "reproducing": rate(gives),
        "reproducing_pattern_seeds": shift2.pattern_seeds[surely],
        "shared_succeeds": rate(finds_the_rule(perfect.mean(axis=1))),
        "hopeless": rate(failed.all(axis=1)),
        "learned": rate(learned),
        "all_inputs_perfect": rate(perfect),
        "shift_perfect": rate(shift.perfect),
        "held_out_accuracy": shift2.accuracy.mean(),
        "share_by_set": np.sort(perfect.mean(axis=1))[::-1],
        "failures": {
            "count": failed.sum(),
            "learned": (failed & learned).sum(),
            "unlearned": rate(~learned[failed]),
        },
        "curves": {"learned": band(shift2.curves[learned]), "not": band(shift2.curves[~learned])},
    }


def explain_failures(
    network: Network, runs: Runs, variants: Variants, learning: Learning, patterns: int
) -> Json:
    """What training on, swapping the inputs and choosing the output weight's sign each did."""
    seeds = variants.perfect.shape[2]
    own_positive = unpack(network, runs.weights[:, :seeds]).hidden_to_output > 0
    perfect, positive = (
        dict(zip(VARIANTS, [own, *others.swapaxes(0, 1)], strict=True))
        for own, others in (
            (runs.perfect[:, :seeds], variants.perfect),
            (own_positive, variants.positive),
        )
    )

    def beats(better: Any, worse: Any) -> bool:
        gain = difference(perfect[better] * 1.0, perfect[worse] * 1.0)
        return gain["sign"] == "higher" and gain["mean"] >= LARGE_EFFECT

    plain, swapped = ("plain", "free"), ("swapped", "free")
    sign_is_a_cause = (
        not most(positive[plain])
        and beats(("plain", "positive"), plain)
        and beats(("plain", "positive"), ("plain", "negative"))
    )
    later, epochs = variants.learned_later[~runs.learned[:, 0]], learning.epochs * PATIENCE
    long_enough = epochs >= learning.epochs_to_be_sure(BOOK.shift2, patterns)
    return {
        "seeds": seeds,
        "nudge": NUDGE,
        "needed": not most(runs.perfect),
        "later": {
            "epochs": epochs,
            "learned": rate(later),
            "stuck": len(later) > 0 and long_enough and not most(later),
        },
        "swap": "helps" if beats(swapped, plain) else "hurts" if beats(plain, swapped) else "same",
        "swapped_share_by_set": np.sort(perfect[swapped].mean(axis=1))[::-1],
        "sign_is_a_cause": sign_is_a_cause,
        "swap_turns_the_sign": beats(swapped, plain) and most(positive[swapped]),
        "swap_does_more": beats(("swapped", "negative"), ("plain", "negative")),
        "variants": {
            "_".join(key): {"perfect": rate(perfect[key]), "positive": rate(positive[key])}
            for key in VARIANTS
        },
    }
