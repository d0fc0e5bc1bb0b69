"""What a shared receptive field detects, and the kinds of solution over many networks."""

from collections import defaultdict
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from model.book import BOOK
from model.estimates import rate, rounded
from model.lab.marks import Marks
from model.network import Network
from patterns.arrays import Bits, Flags, Floats, Json
from patterns.bits import every_pattern, to_numbers, to_strings
from patterns.task import Task

HIDDEN_BIAS_GROUP, TO_OUTPUT_GROUP, FIRST_FIELD_GROUP = 1, 2, 3  # as in the book
KINDS_LISTED = 4
WINDOWS_LISTED, IGNORED_LISTED, TEMPLATES_LISTED = 6, 3, 2
IDLE_BELOW = 1.0  # All the hidden units together cannot move the output's net input by this much.
ANY = "*"


class Shared(NamedTuple):
    """The free parameters of shift2, each starting with [network] or for one network."""

    hidden_bias: Floats
    field: Floats
    hidden_to_output: Floats
    output_bias: Floats

    def as_json(self) -> Json:
        return {name: rounded(value) for name, value in self._asdict().items()}

    def net(self, windows: Bits) -> Floats:
        """[..., window]: a hidden unit's net input."""
        net: Floats = self.hidden_bias[..., None] + self.field @ windows.T
        return net


def book_weights() -> Shared:
    return Shared._make(np.array(value, float) for value in astuple(BOOK.weights))


def unpack(network: Network, weights: Floats) -> Shared:
    """From [..., parameter]."""
    return Shared(*(weights.astype(float)[..., columns] for columns in _columns(network)))


def pack(network: Network, shared: Shared) -> Floats:
    weights = np.empty((*shared.hidden_bias.shape, len(network.parameters)), np.float32)
    for columns, values in zip(_columns(network), shared, strict=True):
        weights[..., columns] = values
    return weights


def _columns(network: Network) -> list[int | list[int]]:
    """Where each field of `Shared` lies among the parameters."""
    column = {parameter.group: k for k, parameter in enumerate(network.parameters)}
    field = [column[group] for group in sorted(column) if group >= FIRST_FIELD_GROUP]
    return [column[HIDDEN_BIAS_GROUP], field, column[TO_OUTPUT_GROUP], column[0]]


def logistic(net: Floats) -> Floats:
    activity: Floats = 1 / (1 + np.exp(-np.clip(net, -10, 10)))
    return activity


def detected(shared: Shared, task: Task) -> Flags:
    """[..., window]: those in the half of the unit's range that pushes the output to "present"."""
    push = logistic(shared.net(every_pattern(task.width))) * shared.hidden_to_output[..., None]
    low, high = push.min(axis=-1, keepdims=True), push.max(axis=-1, keepdims=True)
    found: Flags = (push > (low + high) / 2) & ((high - low) * task.positions >= IDLE_BELOW)
    return found


def templates(found: Flags, width: int) -> list[str]:
    """The shortest list of windows with wildcards, such as 11*, that covers just these.

    A threshold on a weighted sum prefers one value of each bit, so the list is that of the
    windows which cannot spare any of their preferred bits.
    """
    windows, places = every_pattern(width), 1 << np.arange(width)[::-1]
    preferred = windows[found].sum(axis=0) * 2 >= found.sum()
    needed = windows == preferred
    spare = (needed & found[to_numbers(windows)[:, None] ^ places]).any(axis=1)
    return sorted(
        (
            "".join(str(bit) if need else ANY for bit, need in zip(window, needs, strict=True))
            for window, needs in zip(windows[found & ~spare], needed[found & ~spare], strict=True)
        ),
        key=lambda template: (-template.count(ANY), template),
    )


def describe(found: Flags, task: Task) -> Json:
    listed, ignored = templates(found, task.width), every_pattern(task.width)[~found]
    return {
        "windows": found.sum(),
        "examples": to_strings(every_pattern(task.width)[found][:WINDOWS_LISTED]),
        "all_but": to_strings(ignored)
        if len(ignored) < min(found.sum(), IGNORED_LISTED + 1)
        else [],
        "templates": listed if len(listed) <= TEMPLATES_LISTED else [],
        "is_target": listed == [task.target],
    }


def kinds(network: Network, marks: Marks, featured: int, task: Task) -> Json:
    """Networks grouped by what they detect and by whether that turns the unit off or on."""
    weights, perfect, learned = marks.weights, marks.perfect, marks.learned
    members: dict[tuple[bytes, bool], list[int]] = defaultdict(list)
    for first in range(0, len(weights), 1024):
        shared = unpack(network, weights[first : first + 1024])
        found = detected(shared, task)
        turns_off = (shared.hidden_to_output < 0) & found.any(axis=1)
        for index, (row, off) in enumerate(zip(np.packbits(found, axis=1), turns_off, strict=True)):
            members[row.tobytes(), bool(off)].append(first + index)
    ranked = sorted(members.items(), key=lambda item: -len(item[1]))
    target = np.packbits(np.arange(2**task.width) == int(task.target, 2)).tobytes()
    shown = [
        kind for rank, kind in enumerate(ranked) if rank < KINDS_LISTED or kind[0][0] == target
    ]
    listed = [
        describe(np.unpackbits(np.frombuffer(bits, np.uint8), count=2**task.width) > 0, task)
        | {"turns_off": off}
        | _tally(indices, perfect, learned)
        for (bits, off), indices in shown
    ]
    rest = [i for (bits, _), indices in ranked[KINDS_LISTED:] if bits != target for i in indices]
    others = {"kinds": len(ranked) - len(shown)} | _tally(rest, perfect, learned)
    same = next(indices for _, indices in ranked if featured in indices)
    return {
        "listed": listed,
        "others": others if rest else None,
        "featured_kind": _tally(same, perfect, learned)["rate"],
    }


def _tally(indices: list[int], perfect: Flags, learned: Flags) -> Json:
    return {
        "rate": rate(np.isin(np.arange(len(perfect)), indices)),
        "learned": learned[indices].sum(),
        "all_inputs_perfect": perfect[indices].sum(),
    }
