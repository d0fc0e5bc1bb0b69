"""Why does the shared network get stuck?"""

from functools import partial
from itertools import product

import numpy as np

from model.architectures import layered
from model.book import BOOK
from model.estimates import mean_interval, rate, rounded
from model.lab.fields import unpack
from model.many_sets import TOLERANCE, DrawnSets, train_on_sets
from model.network import Network
from model.records import Runs
from model.studies.effort import Effort, book_options, field_network
from model.studies.remedies import annealed
from model.studies.rules import rivals
from patterns.arrays import Json

FIRST_SET = 2001
RATES, MOMENTA = (0.01, 0.03, 0.1, 0.3, 1.0), (0.0, 0.5, 0.9)
WEIGHT_LIMITS = (0.1, 0.3, 1.0, 3.0, 10.0)
SET_SIZES = (8, 16, 32, 64, 128)  # three eighths with the target, as in the book
RESTART_LIMITS = (0.1, 3.0)
TEMPERATURES = (1, 2, 4, 8)  # at the start


def run(effort: Effort, sets: int, seeds: int, epochs: int, restarts: int) -> Json:
    pattern_seeds = range(FIRST_SET, FIRST_SET + sets)
    drawn = DrawnSets(BOOK.task, pattern_seeds)
    conditions = 2 * len(RATES) * len(MOMENTA) + len(WEIGHT_LIMITS) + len(SET_SIZES)
    conditions += len(TEMPERATURES)
    networks_per_set = conditions * seeds + len(RESTART_LIMITS) * restarts

    def trained(
        network: Network, on: DrawnSets = drawn, count: int = seeds, **changes: float
    ) -> Runs:
        options = effort.part(count / networks_per_set)
        return train_on_sets(network, on, count, book_options(epochs, **changes), **options)

    shapes = {"shift": layered([BOOK.task.length, BOOK.shift.hidden, 1]), "shift2": field_network()}
    maps: dict[str, list[Json]] = {
        name: [
            {"learning_rate": step, "momentum": momentum}
            | _scores(trained(network, learning_rate=step, momentum=momentum))
            for momentum, step in product(MOMENTA, RATES)
        ]
        for name, network in shapes.items()
    }
    by_limit = [{"value": v} | _scores(trained(field_network(v))) for v in WEIGHT_LIMITS]
    by_size = [
        {"value": size}
        | _scores(
            trained(
                field_network(), DrawnSets(BOOK.task, pattern_seeds, size * 3 // 8, size * 5 // 8)
            )
        )
        for size in SET_SIZES
    ]
    by_temperature = [
        {"value": hottest}
        | _scores(
            train_on_sets(
                field_network(),
                drawn,
                seeds,
                book_options(epochs),
                trainer=partial(annealed, hottest=hottest),
                **effort.part(seeds / networks_per_set),
            )
        )
        for hottest in TEMPERATURES
    ]
    restarted = {limit: trained(field_network(limit), count=restarts) for limit in RESTART_LIMITS}
    by_restarts: list[Json] = [
        {"weight_limit": limit, "points": _best_of(runs)} for limit, runs in restarted.items()
    ]
    narrow, wide = (own["points"][-1]["perfect"] for own in by_restarts)
    books = BOOK.shift2.learning_rate, BOOK.shift2.momentum
    book = next(c for c in maps["shift2"] if (c["learning_rate"], c["momentum"]) == books)
    return {
        "sets": sets,
        "seeds": seeds,
        "restarts": restarts,
        "sweeps": book_options(epochs).sweeps,
        "examples": drawn.examples(3),
        "stuck_run": _first_stuck(restarted[RESTART_LIMITS[0]]),
        "maps": maps,
        "book": book,
        "best_cell": _best(maps["shift2"]),
        "beats_book": _best(maps["shift2"])["perfect"]["count"] > book["perfect"]["count"],
        "tolerance": TOLERANCE,
        "shift_perfect": sum(cell["perfect"]["count"] for cell in maps["shift"]),
        "by_weight_limit": by_limit,
        "best_weight_limit": _best(by_limit),
        "by_set_size": by_size,
        "best_set_size": _best(by_size),
        "by_temperature": by_temperature,
        "best_temperature": _best(by_temperature),
        "by_restarts": by_restarts,
        "wide_restarts_help": wide["low"] > narrow["high"],
        "diagnosis": _diagnosis(restarted[RESTART_LIMITS[0]], drawn),
    }


def _scores(runs: Runs) -> Json:
    return {
        "learned": rate(runs.learned),
        "perfect": rate(runs.perfect),
        "accuracy": mean_interval(runs.accuracy),
    }


def _first_stuck(runs: Runs) -> Json | None:
    failed = ~runs.learned & ~runs.perfect
    if not failed.any():
        return None
    field = unpack(field_network(), runs.weights[failed][0]).field
    return {"field": rounded(field), "accuracy": runs.accuracy[failed][0]}


def _best(conditions: list[Json]) -> Json:
    return max(conditions, key=lambda condition: condition["perfect"]["share"])


def _best_of(runs: Runs) -> list[Json]:
    """Keep the lowest training error of the first 1, 2, 4, ... seeds."""
    sets, restarts = runs.error.shape
    counts = sorted({min(2**power, restarts) for power in range(restarts.bit_length() + 1)})
    return [
        {"value": n, "perfect": rate(runs.perfect[np.arange(sets), runs.error[:, :n].argmin(1)])}
        for n in counts
    ]


def _diagnosis(runs: Runs, drawn: DrawnSets) -> Json:
    found, fooled = runs.perfect.any(axis=1), (runs.learned & ~runs.perfect).any(axis=1)
    kinds = {
        "rule_only": found & ~fooled,
        "rule_and_wrong": found & fooled,
        "wrong_only": ~found & fooled,
        "neither": ~found & ~fooled,
    }
    ambiguous = rivals(drawn)["any_of_a_list"]
    failures = {
        "search": (~runs.learned & ~runs.perfect).sum(),
        "data": (runs.learned & ~runs.perfect).sum(),
    }
    return {
        "kinds": {
            k: {"sets": rate(v), "ambiguous": (v & ambiguous).sum()} for k, v in kinds.items()
        },
        "failed_runs": failures,
        "main_cause": max(failures, key=failures.__getitem__) if any(failures.values()) else "none",
    }
