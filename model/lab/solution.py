"""How the featured shared network computes its answer (exercise 7.5)."""

from itertools import groupby

import numpy as np

from model.book import BOOK
from model.estimates import rounded, value_range
from model.lab.examples import near_miss
from model.lab.fields import Shared, book_weights, describe, detected, kinds, logistic, unpack
from model.lab.marks import Marks, Recording
from model.network import Network
from patterns.arrays import Bits, Floats, Json
from patterns.bits import (
    among,
    contains,
    every_pattern,
    from_strings,
    to_numbers,
    to_strings,
    windows,
)
from patterns.draw import lone_targets
from patterns.task import Task

NEAR_WITHIN = 0.25
NOTICEABLE = 0.1  # of one unit's activation


def solution(network: Network, marks: Marks, recording: Recording, task: Task, train: Bits) -> Json:
    """The featured network's, and the kinds over all seeds."""
    weights, perfect, featured = marks.weights, marks.perfect, int(recording.seed) - 1
    shared = unpack(network, recording.weights)
    own = explain(shared, task, recording.inputs, recording.outputs, bool(perfect[featured]))
    median = unpack(network, np.median(weights[perfect], axis=0)) if perfect.any() else None
    ignored = ~detected(shared, task)[to_numbers(windows(train, task.width))]
    present = contains(train, task.target)
    return own | {
        "singled_out_in_training": {
            "with_target": ignored[present].sum(axis=1).mean(),
            "without_target": ignored[~present].sum(axis=1).mean(),
        },
        "kinds": kinds(network, marks, featured, task),
        "median_weights": median and median.as_json(),
        "median_near_book": median and near_book(median, task),
        "near_within": NEAR_WITHIN,
    }


def explain(shared: Shared, task: Task, inputs: Bits, outputs: Floats, perfect: bool) -> Json:
    """`outputs` are the network's own, for `inputs`."""
    found, every = detected(shared, task), every_pattern(task.width)
    response = logistic(shared.net(every))
    switched = found[to_numbers(windows(inputs, task.width))].sum(axis=1)
    detects, turns_off = describe(found, task), bool(shared.hidden_to_output < 0)
    if perfect:
        kind = "graded" if not detects["is_target"] else "book" if turns_off else "mirror"
    else:
        kind = "idle" if not found.any() else "miscounts" if detects["is_target"] else "wrong_rule"
    return {
        "kind": kind,
        "singled_out_in_training": None,
        "weights": shared.as_json(),
        "book_weights": book_weights().as_json(),
        "detects": detects,
        "turns_off": turns_off,
        "responses": {"windows": to_strings(every), "activity": rounded(response), "found": found},
        "switched_activity": value_range(response[found]),
        "resting_activity": value_range(response[~found]),
        "output_by_switched": [
            {"switched": count, "inputs": (switched == count).sum()}
            | (value_range(outputs[switched == count]) or {})
            for count in np.unique(switched)
        ],
        "output_none_switched": value_range(outputs[switched == 0]),
        "output_some_switched": value_range(outputs[switched > 0]),
        "sums": _plain_sums(shared, task, response),
        # The output is 0.5 when the hidden activations add up to this.
        "tipping_sum": -shared.output_bias / shared.hidden_to_output
        if shared.hidden_to_output
        else None,
        "helped_by_neighbours": _helped_by_neighbours(shared, task),
        "weak_end": _weak_end(shared, task) if kind in ("book", "mirror") else None,
        "forward": _forward_pass(shared, task),
    }


def _plain_sums(shared: Shared, task: Task, response: Floats) -> Json:
    """Arithmetic to do by hand, with weights of one decimal and hidden units fully on or off."""
    short = Shared._make(np.round(value, 1) for value in shared)
    every, turns_off = every_pattern(task.width), shared.hidden_to_output < 0
    target = int(task.target, 2)
    nets = rounded(short.net(every))
    push = -nets if turns_off else nets  # towards "present"
    others = np.delete(np.arange(len(every)), target)
    closest = others[push[others] == push[others].max()][::-1]
    shown = {"target": target, "closest": closest[0], "furthest": others[push[others].argmin()]}
    units_on = np.array([task.positions, task.positions - 1] if turns_off else [0, 1])
    output_nets = short.output_bias + short.hidden_to_output * units_on
    return {
        "weights": short.as_json(),
        "windows": {
            name: {"bits": to_strings(every)[k], "net": nets[k], "activity": rounded(response[k])}
            for name, k in shown.items()
        },
        "as_close": to_strings(every[closest[1:]]),
        "units_on": units_on,
        "output_nets": rounded(output_nets),
        "tell_the_story": bool(output_nets[0] < 0 < output_nets[1]),
    }


def _helped_by_neighbours(shared: Shared, task: Task) -> bool:
    """Whether, for a lone target, the other hidden units are noticeably away from rest."""
    seen = windows(from_strings(near_miss(task)[:1])[0], task.width)
    resting = logistic(shared.net(from_strings([task.blank * task.width])))
    towards = np.sign(shared.hidden_to_output) * (logistic(shared.net(seen)) - resting)
    return bool(towards.sum() - towards.max() >= NOTICEABLE)


def _weak_end(shared: Shared, task: Task) -> Json | None:
    """The end at which a lone target gives a clearly lower output, and the window lost there."""
    seen = windows(from_strings(lone_targets(task)), task.width)  # [position, unit, bit]
    hidden = logistic(np.array([shared.net(own) for own in seen]))
    outputs = logistic(shared.output_bias + shared.hidden_to_output * hidden.sum(axis=1))
    weakest, middle = int(outputs.argmin()), (task.positions - 1) // 2
    lost = np.flatnonzero(~among(seen[middle], seen[weakest]))
    if weakest not in (0, task.positions - 1) or not len(lost):
        return None
    if outputs[middle] - outputs[weakest] < NOTICEABLE:
        return None
    unit = lost[(hidden[middle, lost] * shared.hidden_to_output).argmax()]
    return {
        "position": weakest + 1,
        "output": rounded(outputs[weakest]),
        "hidden_sum": rounded(hidden[weakest].sum()),
        "window": to_strings(seen[middle])[unit],
        "activity": rounded(hidden[middle, unit]),
    }


def near_book(shared: Shared, task: Task) -> bool | None:
    """None where the book's weights are for another task."""
    if task != BOOK.task:
        return None
    return all(
        np.allclose(a, b, rtol=NEAR_WITHIN) for a, b in zip(shared, book_weights(), strict=True)
    )


def _forward_pass(shared: Shared, task: Task) -> Json:
    """An input with the target and one without. Neighbours that see the same share a row."""
    pair = near_miss(task)
    seen = windows(from_strings(pair), task.width)
    nets = np.array([shared.net(side) for side in seen])
    hidden = logistic(nets)
    output_net = shared.output_bias + shared.hidden_to_output * hidden.sum(axis=1)
    rows = []
    for bits, group in groupby(range(task.positions), lambda unit: to_strings(seen[:, unit])):
        units = list(group)
        rows.append(
            {
                "units": [units[0] + 1, units[-1] + 1],
                "windows": bits,
                "net": rounded(nets[:, units[0]]),
                "activity": rounded(hidden[:, units[0]]),
            }
        )
    return {
        "inputs": pair,
        "rows": rows,
        "hidden_sum": rounded(hidden.sum(axis=1)),
        "output_net": rounded(output_net),
        "output": rounded(logistic(output_net)),
    }
