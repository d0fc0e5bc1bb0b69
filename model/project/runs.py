"""Train a project's networks, keeping only what the report needs."""

import numpy as np

from model.engine.training import Learners, Lessons, activations, scaled
from model.engine.widths import WIDE
from model.project.judging import squared_errors
from model.project.marks import ProjectMarks, ProjectRecording
from model.project.project import Project
from model.records import Progress, Trained
from patterns.arrays import Floats, Ints
from patterns.errors import InputError

NUMBERS_AT_ONCE = 8_000_000
MAX_WEIGHTS_KEPT = 200  # of each seed, to compare the solutions of small networks
MAX_WORK = 1e15  # networks × sweeps × connections in one job: some days


def run_block(
    project: Project, seeds: Ints, by_class: bool, threads: int, progress: Progress
) -> ProjectMarks:
    """`by_class` also scores the training patterns at checkpoints, for the curves of classes."""
    network, training = project.network, project.sets[0]
    if len(seeds) * project.sweeps * len(network.connections) > MAX_WORK:
        raise InputError(f"seeds × sweeps × connections is past the limit of {MAX_WORK:.0e}.")
    per_seed = max(
        len(network.connections),
        sum(cases.targets.size for cases in project.sets),
        bool(project.held_out) * (training.inputs.size + training.targets.size),
        bool(project.stop_below) * project.sweeps // project.err_interval,
    )
    size = max(1, NUMBERS_AT_ONCE // per_seed)
    size = size // WIDE * WIDE or size
    parts = [
        _run_part(project, part, by_class, threads, scaled(progress, len(part) / len(seeds)))
        for part in np.split(seeds, range(size, len(seeds), size))
    ]
    return ProjectMarks._make(map(np.concatenate, zip(*parts, strict=True)))


def record(project: Project, seed: int, save_every: int, progress: Progress) -> ProjectRecording:
    """A seed's run once more, to log its error at every epoch and save its weights on the way."""
    seeds, saved = np.array([seed]), {}
    how = {"start": project.start, "log_every": project.err_interval, "progress": progress}
    learners = Learners(project.network, seeds, project.options, **how)  # type: ignore[arg-type]
    lessons = _lessons(project, seeds)
    for sweep in range(0, project.sweeps, save_every) if save_every else ():
        learners.teach(lessons, sweep)
        if learners.sweeps[0] == sweep:
            saved[sweep] = learners.weights[0]
    learners.teach(lessons)
    trained, sweeps = learners.trained(), int(learners.sweeps[0])
    errors = trained.errors[0, : -(-sweeps // project.err_interval)]
    on_the_way = np.array(list(saved), int), np.array(list(saved.values()))
    return ProjectRecording(seed, sweeps, trained.weights[0], errors, *on_the_way)


def watch(project: Project, weights: Floats, number: int, slots: tuple[int, ...]) -> Floats:
    """[network, pattern, slot], for the set with this number."""
    cases = project.sets[number]
    return activations(project.network, weights, cases.inputs, slots, resets=cases.resets)


def _lessons(project: Project, seeds: Ints) -> Lessons:
    """A pattern that is held out is shown without its target, which keeps a sequence whole."""
    inputs, targets, resets = project.sets[0]
    if not project.held_out:
        return Lessons(project.network, inputs, targets, resets=resets)
    own_targets = np.where(project.asked(project.exams[0], seeds)[..., None], targets, np.nan)
    own_inputs = np.broadcast_to(inputs, (len(seeds), *inputs.shape))
    return Lessons(project.network, own_inputs, own_targets, np.arange(len(seeds)), resets)


def _run_part(
    project: Project, seeds: Ints, by_class: bool, threads: int, progress: Progress
) -> ProjectMarks:
    network, lessons = project.network, _lessons(project, seeds)
    learners = Learners(
        network,
        seeds,
        project.options,
        start=project.start,
        log_every=project.err_interval if project.stop_below else project.curve_interval,
        threads=threads,
        progress=progress,
    )
    taught, targets = project.asked(project.exams[0], seeds), project.sets[0].targets
    on_the_way = np.zeros((by_class * len(project.checkpoints), len(targets)), int)
    for counts, sweep in zip(on_the_way, project.checkpoints.tolist(), strict=False):
        learners.teach(lessons, sweep)
        now = learners.trained()
        right = project.judge.right(watch(project, now.weights, 0, network.outputs), targets)
        counts[:] = (right & taught)[~now.diverged].sum(axis=0)
    learners.teach(lessons)
    trained = learners.trained()
    curves = _thinned(trained.errors, project.curve_interval // learners.log_every)
    return _marked(project, trained._replace(errors=curves), learners.sweeps, on_the_way)


def _thinned(errors: Floats, lines: int) -> Floats:
    """The RMS of every so many lines of the log."""
    if lines == 1 or not errors.size:
        return errors
    firsts = np.arange(0, errors.shape[1], lines)
    sizes = np.diff(firsts, append=errors.shape[1])
    squares = np.add.reduceat(errors.astype(float) ** 2, firsts, axis=1)
    return np.asarray(np.sqrt(squares / sizes))


def _marked(project: Project, trained: Trained, sweeps: Ints, on_the_way: Ints) -> ProjectMarks:
    """A run that diverged has nothing right."""
    outputs = [
        watch(project, trained.weights, number, project.network.outputs)
        for number in range(len(project.sets))
    ]
    diverged = trained.diverged | ~np.isfinite(outputs[0]).all(axis=(1, 2))
    asked, right, squares = [], [], []
    for exam in project.exams:
        own, targets = outputs[exam.set], project.sets[exam.set].targets
        asked.append(project.asked(exam, trained.seeds))
        counts = asked[-1] & ~diverged[:, None]
        right.append(project.judge_of(exam.set).right(own, targets) & counts)
        squares.append(np.where(counts, np.nan_to_num(squared_errors(own, targets), nan=1e30), 0))

    def by_seed(values: list[np.ndarray]) -> np.ndarray:
        return np.column_stack([own.sum(axis=1) for own in values])

    errors = np.sqrt(by_seed(squares) / np.maximum(by_seed(asked), 1))
    return ProjectMarks(
        seeds=trained.seeds,
        learned=project.learned(outputs[0], asked[0]) & ~diverged,
        diverged=diverged,
        sweeps=sweeps,
        curves=trained.errors,
        weights=trained.weights[:, : None if trained.weights.shape[1] <= MAX_WEIGHTS_KEPT else 0],
        asked=by_seed(asked),
        right=by_seed(right),
        errors=np.where(diverged[:, None], np.inf, errors),
        times_asked=np.hstack(asked).sum(axis=0)[None],
        times_right=np.hstack(right).sum(axis=0)[None],
        times_sound=np.hstack(asked)[~diverged].sum(axis=0)[None],
        squares=np.hstack(squares).sum(axis=0)[None],
        right_on_the_way=on_the_way[None],
    )
