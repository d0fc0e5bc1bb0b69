"""Is there a recipe that finds the rule on 95% of training sets, from training data alone?

Every recipe keeps the restart with the lowest training error. One batch of sets chooses among the
recipes; fresh batches, which play no part in the choice, measure the one chosen.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from model.book import BOOK
from model.engine.training import train
from model.estimates import rate
from model.lab.coding import PLAIN, SWAPPED, Coding
from model.many_sets import DrawnSets, train_on_sets
from model.studies.effort import BOOK_WEIGHT_LIMIT, Effort, book_options, field_network
from model.studies.rules import rivals
from patterns.arrays import Bits, Json

GOAL = 0.95
OTHER_TARGET = "010"  # mostly 0s, where the book's is all 1s
CHOOSING, FRESH = 3001, 20_001  # first pattern seeds; a batch has at most 10,000 sets


class Candidate(NamedTuple):
    restarts: bool = True
    weight_limit: float = 3.0
    learning_rate: float = 0.1
    error: str = "squared"
    max_pool: bool = False
    codings: tuple[Coding, ...] = (PLAIN,)  # The restarts are divided among them.


AS_IN_THE_BOOK = Candidate(weight_limit=BOOK_WEIGHT_LIMIT, learning_rate=BOOK.shift2.learning_rate)
CANDIDATES = {  # The earlier one wins a tie.
    "book": AS_IN_THE_BOOK._replace(restarts=False),
    "book_restarts": AS_IN_THE_BOOK,
    "swapped": AS_IN_THE_BOOK._replace(restarts=False, codings=(SWAPPED,)),
    "both_codings": AS_IN_THE_BOOK._replace(codings=(PLAIN, SWAPPED)),
    "wide_start": Candidate(),
    "cross_entropy": Candidate(learning_rate=0.03, error="cross_entropy"),
    "max_pool": Candidate(max_pool=True),
}


def run(effort: Effort, sets: int, restarts: int, epochs: int) -> Json:
    def attempt(name: str, drawn: DrawnSets) -> Json:
        own = CANDIDATES[name]
        batches = [
            train_on_sets(
                field_network(own.weight_limit, max_pool=own.max_pool),
                drawn,
                max(restarts // len(own.codings), 1) if own.restarts else 1,
                book_options(epochs, learning_rate=own.learning_rate, error=own.error),
                trainer=train if coding == PLAIN else coding.train,
                **effort.part(own.restarts / len(own.codings) / len(CANDIDATES)),
            )
            for coding in own.codings
        ]
        perfect = np.hstack([runs.perfect for runs in batches])
        kept = np.hstack([runs.error for runs in batches]).argmin(axis=1)
        return {"perfect": rate(perfect[np.arange(sets), kept]), "single_run": rate(perfect)}

    choosing = DrawnSets(BOOK.task, range(CHOOSING, CHOOSING + sets))
    trials = {name: attempt(name, choosing) for name in CANDIDATES}
    chosen = max(trials, key=lambda name: trials[name]["perfect"]["share"])
    fresh, examples = [], dict[str, Bits]()
    for task in BOOK.task, replace(BOOK.task, target=OTHER_TARGET):
        drawn = DrawnSets(task, range(FRESH, FRESH + sets))
        examples |= drawn.examples(3)
        result = attempt(chosen, drawn)
        fresh.append(
            result
            | {
                "target": task.target,
                "reaches_goal": result["perfect"]["share"] >= GOAL,
                "book": attempt("book", drawn)["perfect"],
                "swapped": attempt("swapped", drawn)["perfect"],
                "undecidable": {kind: rate(flags) for kind, flags in rivals(drawn).items()},
            }
        )
    return {
        "sets": sets,
        "restarts": restarts,
        "sweeps": book_options(epochs).sweeps,
        "examples": examples,
        "goal": GOAL,
        "candidates": {name: own._asdict() | trials[name] for name, own in CANDIDATES.items()},
        "chosen": chosen,
        "fresh": fresh,
    }
