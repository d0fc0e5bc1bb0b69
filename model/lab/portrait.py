"""One network, seen closely."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from model.engine.options import TrainingOptions
from model.engine.training import activations, train
from model.estimates import rounded, value_range
from model.evaluation import outputs_of
from model.exam import PRESENT_ABOVE
from model.lab.marks import Recording
from model.lab.patterns import LabPatterns
from model.lab.similarity import find_lure
from model.network import Network
from model.records import Progress
from patterns.arrays import Bits, Flags, Floats, Json
from patterns.bits import matches, to_strings
from patterns.task import Task

FOCUSED = 0.8  # A unit watches a stretch of inputs if this share of its weight lies there.


def record(
    network: Network, seed: int, patterns: LabPatterns, options: TrainingOptions, progress: Progress
) -> Recording:
    """A seed's run is repeatable, so this is the same network that was marked."""
    data, epoch = (patterns.train, patterns.targets), len(patterns.train)
    run = train(network, *data, np.array([seed]), options, log_every=epoch, progress=progress)
    return Recording(
        seed=seed,
        sweeps=options.sweeps,
        weights=run.weights[0],
        error_by_epoch=run.errors[0],
        train_hidden=activations(network, run.weights, patterns.train, network.selected)[0],
        inputs=patterns.exam.inputs,
        outputs=outputs_of(network, run.weights, patterns.exam.inputs)[0],
    )


def portrait(network: Network, weights: Floats, patterns: LabPatterns, tolerance: float) -> Json:
    inputs, present = patterns.exam
    outputs, train_outputs, novel_outputs, lone_outputs = (
        outputs_of(network, weights[None], own)[0]
        for own in (inputs, patterns.train, patterns.novel, patterns.lone)
    )
    wrong = (outputs > PRESENT_ABOVE) != present
    novel_wrong = np.flatnonzero((novel_outputs > PRESENT_ABOVE) != patterns.novel_present)
    train_misses = np.abs(train_outputs - patterns.taught)
    misled = wrong & patterns.parts.misleading
    lone_hidden = activations(network, weights[None], patterns.lone, network.selected)[0]
    return {
        "train_outputs": rounded(train_outputs),
        "train_outside_tolerance": (train_misses > tolerance).sum(),
        "train_worst_miss": rounded(train_misses.max()),
        "train_present": value_range(train_outputs[patterns.taught]),
        "train_absent": value_range(train_outputs[~patterns.taught]),
        "novel_outputs": rounded(novel_outputs),
        "novel_wrong": novel_wrong,
        "least_sure": _least_sure(novel_outputs, patterns, tolerance),
        "novel_right": len(novel_outputs) - len(novel_wrong),
        "all_inputs_perfect": not wrong.any(),
        "held_out_accuracy": 1 - wrong[patterns.unseen].mean(),
        "unseen_wrong": (wrong & patterns.unseen).sum(),
        "pulls": _pulls(network, weights),
        "focus": _focus(network, weights, patterns.task),
        "lure": find_lure(patterns.train, inputs[misled], outputs[misled], patterns.task.target),
        "misses": (wrong & present).sum(),
        "false_alarms": (wrong & ~present).sum(),
        "clearest_miss": _clearest(inputs, outputs, wrong & present),
        "clearest_false_alarm": _clearest(inputs, outputs, wrong & ~present),
        "moving": {
            "patterns": to_strings(patterns.lone),
            "hidden": rounded(lone_hidden),
            "outputs": rounded(lone_outputs),
            "found": (lone_outputs > PRESENT_ABOVE).sum(),
            "output_range": value_range(lone_outputs),
        },
    }


def _clearest(inputs: Bits, outputs: Floats, mistakes: Flags) -> Json | None:
    if not mistakes.any():
        return None
    worst = np.where(mistakes, np.abs(outputs - PRESENT_ABOVE), -1).argmax()
    return {"bits": to_strings(inputs[[worst]])[0], "output": rounded(outputs[worst])}


def _least_sure(outputs: Floats, patterns: LabPatterns, tolerance: float) -> Json | None:
    """The novel pattern whose output is furthest off, if that is beyond the tolerance."""
    misses = np.abs(outputs - patterns.novel_present)
    worst = int(misses.argmax())
    at_an_end = matches(patterns.novel[worst], patterns.task.target)[[0, -1]].any()
    return {"index": worst, "at_an_end": at_an_end} if misses[worst] > tolerance else None


def _pulls(network: Network, weights: Floats) -> list[Json | None]:
    """[input]: the hidden units through which it pushes the output up and down the most."""
    matrix, hidden = network.matrix(weights), list(network.selected)
    pushes = matrix[: len(hidden), 1 : network.inputs + 1].T * np.sign(matrix[-1, hidden])
    return [
        {"up": own.argmax() + 1, "down": own.argmin() + 1} if own.min() < 0 < own.max() else None
        for own in pushes
    ]


def _focus(network: Network, weights: Floats, task: Task) -> Json | None:
    """How much of each hidden unit's input weight lies on a stretch as wide as the target."""
    sizes = np.abs(network.matrix(weights)[: len(network.selected), 1 : task.length + 1])
    stretches = sliding_window_view(sizes, task.width, axis=1).sum(axis=2).max(axis=1)
    if not (used := sizes.any(axis=1)).any():
        return None
    shares = (stretches[used] / sizes[used].sum(axis=1)).clip(max=1)
    return {"units": (shares >= FOCUSED).sum(), "most": float(shares.max()), "line": FOCUSED}
