"""The featured network, seen closely."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from model.engine.training import TrainingOptions, activations, train
from model.engine.widths import WIDE
from model.estimates import Range, rounded, value_range
from model.evaluation import outputs_of
from model.exam import PRESENT_ABOVE
from model.lab.examples import moving_target
from model.lab.marks import Recording
from model.lab.patterns import LabPatterns
from model.network import Network
from model.records import Progress
from patterns.arrays import Floats, Json
from patterns.bits import from_strings, to_strings
from patterns.task import Task

MISTAKES_SHOWN = 2


def record(
    network: Network, seed: int, patterns: LabPatterns, options: TrainingOptions, progress: Progress
) -> Recording:
    """A seed's run is repeatable, so this is the same network that was marked."""
    data, epoch = (patterns.train, patterns.targets), len(patterns.train)
    run = train(
        network, *data, np.array([seed]), options, log_every=epoch, width=WIDE, progress=progress
    )
    return Recording(
        seed=seed,
        sweeps=options.sweeps,
        weights=run.weights[0],
        error_by_epoch=run.errors[0],
        train_hidden=activations(network, run.weights, patterns.train, network.selected)[0],
        inputs=patterns.exam.inputs,
        outputs=outputs_of(network, run.weights, patterns.exam.inputs)[0],
    )


def portrait(
    network: Network, recording: Recording, patterns: LabPatterns, tolerance: float
) -> Json:
    weights, (inputs, present) = recording.weights[None], patterns.exam
    wrong = (recording.outputs > PRESENT_ABOVE) != present
    moving = from_strings(moving_target(patterns.task))
    train_outputs, novel_outputs, moving_outputs = (
        outputs_of(network, weights, own)[0] for own in (patterns.train, patterns.novel, moving)
    )
    train_misses = np.abs(train_outputs - patterns.taught)
    lure = recording.outputs[patterns.parts.lure]
    return {
        "seed": recording.seed,
        "train_outputs": rounded(train_outputs),
        "train_outside_tolerance": (train_misses > tolerance).sum(),
        "train_worst_miss": rounded(train_misses.max()),
        "novel_outputs": rounded(novel_outputs),
        "novel_wrong": np.flatnonzero((novel_outputs > PRESENT_ABOVE) != patterns.novel_present),
        "unseen_wrong": (wrong & patterns.unseen).sum(),
        "locality": _locality(network, weights[0], patterns.task),
        "lure_output": rounded(lure[0]) if len(lure) else None,
        "lure_misjudged": wrong[patterns.parts.lure].any(),
        "misses": (wrong & present).sum(),
        "false_alarms": (wrong & ~present).sum(),
        "missed_examples": to_strings(inputs[wrong & present][:MISTAKES_SHOWN]),
        "false_alarm_examples": to_strings(inputs[wrong & ~present][:MISTAKES_SHOWN]),
        "moving": {
            "patterns": to_strings(moving),
            "hidden": rounded(activations(network, weights, moving, network.selected)[0]),
            "outputs": rounded(moving_outputs),
            "found": (moving_outputs > PRESENT_ABOVE).sum(),
            "output_range": value_range(moving_outputs),
        },
    }


def _locality(network: Network, weights: Floats, task: Task) -> Range | None:
    """Over hidden units: the share of input weight in the best stretch as wide as the target."""
    sizes = np.abs(network.matrix(weights)[: len(network.selected), 1 : task.length + 1])
    stretches = sliding_window_view(sizes, task.width, axis=1).sum(axis=2).max(axis=1)
    used = sizes.any(axis=1)
    return value_range((stretches[used] / sizes[used].sum(axis=1)).clip(max=1))
