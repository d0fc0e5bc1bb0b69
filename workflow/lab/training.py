"""The jobs that draw the patterns, and train and test blocks of seeds."""

from typing import NamedTuple

import numpy as np

from model.book import Counts
from model.engine.training import activations, scaled
from model.lab.more_examples import train_on_more
from model.lab.patterns import LabPatterns
from model.lab.setup import NUDGED_SEEDS, PatternDraw, Setup
from model.lab.survey import Variants
from model.lab.tlearn_files import pattern_files
from model.lab.training import drawn_like, run, teach
from model.lab.variants import run_variant
from model.many_sets import mark
from model.records import Runs, Trained
from patterns.arrays import Bits, Floats
from patterns.bits import among, distinct, from_strings, to_strings
from patterns.draw import training_set
from patterns.errors import InputError
from patterns.novel import novel_set
from patterns.task import Task
from workflow.build.job import Job
from workflow.lab.plan import Source

REPEATS_LISTED = 5


class Probed(NamedTuple):
    runs: Runs
    hidden: Floats  # [seed, pattern, unit]


def training_patterns(task: Task, source: Source) -> Bits:
    return training_set(task, *source) if isinstance(source, PatternDraw) else from_strings(source)


def draw(job: Job, task: Task, sources: dict[str, Source], never_at: int | None) -> LabPatterns:
    train, source = training_patterns(task, sources["train"]), sources["novel"]
    if isinstance(source, PatternDraw):
        novel = novel_set(task, source.seed, source.with_target, source.without_target, train)
    else:
        novel = distinct(from_strings(source))
    trained_on = among(novel, train)
    if trained_on.all():
        raise InputError("patterns.novel_file: every pattern in it is also in the training set.")
    if repeats := to_strings(novel[trained_on]):
        listed = repeats if len(repeats) <= REPEATS_LISTED else [*repeats[:REPEATS_LISTED], "..."]
        job.say(f"Also in the training set, so not counted as novel: {', '.join(listed)}")
    patterns = LabPatterns(task, train, novel[~trained_on], never_at=never_at)
    for name, text in pattern_files(patterns).items():
        job.write(f"tlearn/{name}", text)
    return patterns


def train(job: Job, setup: Setup, source: Source, epochs_per_point: int) -> Trained:
    job.announce(f"Training {setup.name}, {job.block_in_words('seed')}")
    inputs, seeds = training_patterns(setup.task, source), np.array(job.block)
    every = epochs_per_point * len(inputs)
    return teach(setup, inputs, seeds, log_every=every, threads=job.threads, progress=job.progress)


def probe(job: Job, patterns: LabPatterns, trained: Trained, setup: Setup) -> Probed:
    job.name, network = f"Testing {setup.name}, {job.block_in_words('seed')}", setup.network
    runs = mark(network, trained, patterns, setup.tolerance, job.threads, job.progress)
    return Probed(runs, activations(network, trained.weights, patterns.train, network.selected))


def survey(job: Job, setup: Setup, like: PatternDraw, seeds: int) -> Runs:
    job.announce(f"Surveying other {job.block_in_words('set')} ({setup.name})")
    drawn = drawn_like(like, setup.task, job.block)
    runs = run(setup, drawn, seeds, threads=job.threads, progress=job.progress)
    is_explained = setup.name == "shift2" and setup.is_wired_as_in_book
    return runs if is_explained else runs._replace(weights=runs.weights[..., :0])  # to save memory


def variants(
    job: Job, setups: tuple[Setup, Setup], larger_sets: int, like: PatternDraw, seeds: int
) -> Variants:
    """In one job, so that the sets are drawn and the kernels compiled only once."""
    job.announce(f"Trying what helps on {job.block_in_words('set')}")
    shift, shift2 = setups
    drawn, nudged = drawn_like(like, shift2.task, job.block), min(seeds, NUDGED_SEEDS)
    how = {"threads": job.threads, "progress": scaled(job.progress, 1 / 3)}
    usual = Counts(like.with_target, like.without_target)
    return Variants(
        positive=run_variant("positive", shift2, drawn, nudged, **how),
        negative=run_variant("negative", shift2, drawn, nudged, **how),
        longer=run_variant("longer", shift2, drawn, 1, **how),
        larger=train_on_more(shift, shift2, usual, larger_sets) if larger_sets else [],
    )
