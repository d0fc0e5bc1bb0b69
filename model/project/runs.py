"""Train a project's networks, keeping only what the report needs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from model.engine.training import Learners, Lessons, activations, scaled
from model.engine.widths import WIDE
from model.live import Film, film
from model.project.judging import rms_error
from model.project.marks import ProjectMarks, ProjectRecording
from model.project.project import Project
from model.records import Progress
from patterns.arrays import Flags, Floats, Ints

NUMBERS_AT_ONCE = 8_000_000
SEEDS_KEPT, WEIGHTS_KEPT = 16, 20_000  # to compare solutions: the seeds, or more if they are small
FEW_SEEDS = 16  # Beside more, running one of them again takes little time.


class _Outcome(NamedTuple):
    weights: Floats  # [seed, parameter], at the end of each run
    sweeps: Ints  # [seed]
    diverged: Flags
    curves: Floats  # [seed, checkpoint]
    earned_on_the_way: Floats  # [checkpoint, pattern]
    logs: Floats  # [seed, line], or no rows


def run_block(
    project: Project, seeds: Ints, featured: bool, by_class: bool, threads: int, progress: Progress
) -> ProjectMarks:
    """Only the cell that is `featured` in the report keeps weights and logs. `by_class` also marks
    the training patterns at checkpoints, for the curves of classes.
    """
    network, training = project.network, project.sets[0]
    per_seed = max(
        len(network.connections),
        sum(cases.targets.size for cases in project.sets),
        training.inputs.size + training.targets.size if project.held_out else 0,
    )
    size = max(1, NUMBERS_AT_ONCE // per_seed)
    size = size // WIDE * WIDE or size
    logged = featured and seeds[-1] <= FEW_SEEDS and not project.stop_below
    parts = []
    for part in np.split(seeds, range(size, len(seeds), size)):
        share = scaled(progress, len(part) / len(seeds))
        outcome = _train(project, part, by_class, logged, threads, share)
        parts.append(_marked(project, part, outcome, featured))
    return ProjectMarks._make(map(np.concatenate, zip(*parts, strict=True)))


def record(
    project: Project, marks: ProjectMarks, index: int, save_every: int, progress: Progress
) -> ProjectRecording:
    """A seed's error at every epoch and its weights on the way, from a second run if need be."""
    seed, sweeps = int(marks.seeds[index]), int(marks.sweeps[index])
    if len(marks.logs) and not save_every:
        return ProjectRecording(seed, sweeps, marks.weights[index], marks.logs[index], {})
    learners, lessons = _run_again(project, seed, sweeps, progress)
    saved = {}
    for sweep in range(0, sweeps, save_every) if save_every else ():
        learners.teach(lessons, sweep)
        saved[sweep] = learners.weights[0]
    learners.teach(lessons)
    _, weights, errors, _ = learners.trained()
    return ProjectRecording(seed, sweeps, weights[0], errors[0], saved)


def films(project: Project, marks: ProjectMarks, featured: int) -> list[Film]:
    """The featured run and, if that learned, the first that neither learned nor diverged."""
    failed = np.flatnonzero(~marks.learned & ~marks.diverged)[:1].tolist()
    filmed = []
    for index in [featured, *failed] if marks.learned[featured] else [featured]:
        seed, sweeps = int(marks.seeds[index]), int(marks.sweeps[index])
        name = f"Seed {seed}, which {'learned' if marks.learned[index] else 'did not learn'}"
        filmed.append(film(name, *_run_again(project, seed, sweeps)))
    return filmed


def watch(project: Project, weights: Floats, file: int, slots: tuple[int, ...]) -> Floats:
    """[network, pattern, slot], in one pass without learning."""
    cases = project.sets[file]
    return activations(project.network, weights, cases.inputs, slots, resets=cases.resets)


def _run_again(
    project: Project, seed: int, sweeps: int, progress: Progress = lambda _: None
) -> tuple[Learners, Lessons]:
    """One seed at its start, to be trained as far as the stopping rule let it go."""
    seeds = np.array([seed])
    learners = Learners(
        project.network,
        seeds,
        replace(project.options, sweeps=sweeps),
        start=project.start_of(seeds),
        log_every=project.err_interval,
        progress=progress,
    )
    return learners, _lessons(project, seeds)


def _lessons(project: Project, seeds: Ints) -> Lessons:
    """A pattern that is held out is shown without its target, which keeps a sequence whole."""
    inputs, targets, resets = project.sets[0]
    if not project.held_out:
        return Lessons(project.network, inputs, targets, resets=resets)
    targets = np.where(project.asked("training", 0, seeds)[..., None], targets, np.nan)
    inputs = np.broadcast_to(inputs, (len(seeds), *inputs.shape))
    return Lessons(project.network, inputs, targets, np.arange(len(seeds)), resets)


def _train(
    project: Project, seeds: Ints, by_class: bool, logged: bool, threads: int, progress: Progress
) -> _Outcome:
    """A run that has met the stopping rule goes on beside the others, but is not looked at."""
    network, targets, start = project.network, project.sets[0].targets, project.start_of(seeds)
    learners = Learners(
        network,
        seeds,
        project.options,
        start=start,
        log_every=project.err_interval if logged else None,
        threads=threads,
        progress=progress,
    )
    lessons, taught = _lessons(project, seeds), project.asked("training", 0, seeds)
    weights, sweeps = start.copy(), np.zeros(len(seeds), int)
    running, diverged = np.ones(len(seeds), bool), np.zeros(len(seeds), bool)
    curves, earned = [], []
    for sweep in project.checks.tolist():
        if running.any():
            learners.teach(lessons, sweep)
            now = learners.trained()
            weights[running], sweeps[running] = now.weights[running], sweep
            outputs = watch(project, weights, 0, network.outputs)
            errors = rms_error(outputs, targets, taught)
            diverged |= running & (now.diverged | np.isinf(errors))
            running &= diverged | (errors >= project.stop_below)
        if sweep in project.checkpoints:
            curves.append(errors)
            if by_class:
                right = project.judge.right(outputs, targets) & ~diverged[:, None]
                earned.append((right * _stakes(taught)).sum(axis=0))
    logs = now.errors if logged else np.empty((0, 0), np.float32)
    return _Outcome(weights, sweeps, diverged, np.column_stack(curves), np.array(earned), logs)


def _stakes(asked: Flags) -> Floats:
    """[seed, pattern]: what each pattern adds to the seed's share."""
    return np.asarray(asked / np.maximum(asked.sum(axis=1, keepdims=True), 1))


def _marked(project: Project, seeds: Ints, outcome: _Outcome, featured: bool) -> ProjectMarks:
    """A run that diverged has nothing right."""
    sound, network = ~outcome.diverged, project.network
    outputs = [
        watch(project, outcome.weights, k, network.outputs) for k in range(len(project.sets))
    ]
    asked, right, errors = [], [], []
    for role, file in project.scored_sets:
        targets = project.sets[file].targets
        asked.append(project.asked(role, file, seeds))
        right.append(project.judge_of(file).right(outputs[file], targets) & asked[-1])
        right[-1][~sound] = False
        errors.append(np.where(sound, rms_error(outputs[file], targets, asked[-1]), np.inf))
    learned = project.learned(outputs[0], asked[0]) & sound
    kept = seeds <= max(SEEDS_KEPT, WEIGHTS_KEPT // len(network.parameters))
    stakes = np.hstack([_stakes(flags) for flags in asked])
    return ProjectMarks(
        seeds=seeds,
        learned=learned,
        diverged=outcome.diverged,
        sweeps=outcome.sweeps,
        curves=outcome.curves,
        asked=np.column_stack([flags.sum(axis=1) for flags in asked]),
        right=np.column_stack([flags.sum(axis=1) for flags in right]),
        errors=np.column_stack(errors),
        learned_weights=outcome.weights[learned & kept & featured],
        weights=outcome.weights[: len(outcome.logs)],
        logs=outcome.logs,
        at_stake=stakes.sum(axis=0)[None],
        earned=(stakes * np.hstack(right)).sum(axis=0)[None],
        earned_on_the_way=outcome.earned_on_the_way[None],
    )
