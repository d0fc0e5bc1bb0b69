"""The kernel against truths that do not come from it."""

import json
import random
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest
import yaml

from model.architectures import layered, sliding_fields, with_fields
from model.engine import kernel, training
from model.engine.options import TrainingOptions
from model.engine.streams import start_weights
from model.engine.training import Learners, Lessons, activations, train
from model.evaluation import fit, outputs_of
from model.images import LECUN_1989, Full, Maps, Pool, image_network
from model.lab.fields import unpack
from model.network import Connection, Network, Unit
from model.project.files import read_cases
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import read_wts
from patterns.bits import among, contains, every_pattern, from_strings
from tests.helpers import DATA, RUNS

SHIFT, SHIFT2 = layered([8, 6, 1]), with_fields(8, sliding_fields(8, 3), 0.1)
EVERY = every_pattern(8)
PRESENT = contains(EVERY, "111")
ONE = np.array([1])


@pytest.mark.parametrize("copies", [1, 8])
@pytest.mark.parametrize("name", RUNS)
def test_reproduces_tlearn(name, copies):
    folder = DATA / "tlearn-runs" / name
    network = read_cf(folder / f"{name}.cf")
    cases = read_cases(network, *(folder / f"{name}.{end}" for end in ("data", "teach", "reset")))
    options = TrainingOptions(**yaml.safe_load((folder / "settings.yaml").read_text()))
    how = {"start": read_wts(folder / "start.wts", network), "log_every": len(cases.inputs)}
    seeds = np.ones(copies, int)
    trained = train(
        network, cases.inputs, cases.targets, seeds, options, resets=cases.resets, **how
    )
    assert trained.weights[0] == pytest.approx(read_wts(folder / "expected.wts", network), abs=2e-3)
    assert trained.errors[0] == pytest.approx(np.loadtxt(folder / "expected.err"), abs=1e-3)
    for kind, slots in ("outputs", network.outputs), ("hidden", network.selected):
        measured = activations(network, trained.weights, cases.inputs, slots, resets=cases.resets)
        expected = np.loadtxt(folder / f"expected.{kind}", ndmin=2)
        assert measured[0] == pytest.approx(expected, abs=2e-3)


def forward(network, weights, inputs, before, held=None):
    """With `held`, other nodes hear those values of the outputs, so no error flows into one."""
    activity = np.r_[1.0, inputs, before[1 + network.inputs :]]
    heard = activity.copy()
    for row, slot in zip(network.matrix(weights), network.nodes, strict=True):
        net = row @ heard
        activity[slot] = {
            Unit.LOGISTIC: 1 / (1 + np.exp(-net)),
            Unit.BIPOLAR: np.tanh(net / 2),
            Unit.LINEAR: net,
            Unit.MAX: heard[row != 0].max(initial=-np.inf),
        }[network.unit(slot)]
        heard[slot] = held[slot] if held is not None and slot in network.outputs else activity[slot]
    return activity


def loss(network, activity, targets, error):
    total = 0
    for slot, t in zip(network.outputs, targets, strict=True):
        y = activity[slot]
        if error == "cross_entropy" and network.unit(slot) == Unit.LOGISTIC:
            total -= t * np.log(y) + (1 - t) * np.log(1 - y)
        else:
            total += (t - y) ** 2 / 2
    return total


def random_network(seed):
    """Skips, loops, ties, every kind of unit, and outputs that feed other nodes."""
    generator = random.Random(seed)
    inputs, nodes = generator.randint(1, 10), generator.randint(2, 12)
    slots = range(inputs + 1, inputs + 1 + nodes)
    links = [
        Connection(source, target, generator.choice([0, 0, 0, 1, 2]))
        for target in slots
        for source in range(slots.stop if seed % 2 else target)
        if generator.random() < 0.6 or source == 1
    ]
    units = tuple(generator.choice(list(Unit)[:3]) for _ in slots)
    return Network(inputs, units, tuple(generator.sample(slots, 2)), (), tuple(links), 0.5)


IMAGE = (
    Maps(2, 2, 1, 1),
    Pool(3, 2, largest=True),
    Maps(3, 2, 1, 1),
    Pool(2, 1, largest=False),
    Full(2),
)
NETWORKS = {
    "shift": SHIFT,
    "shift2": replace(SHIFT2, weight_limit=2.0),
    "pooled": with_fields(8, sliding_fields(8, 3), 2.0, maps=2, max_pool=True),
    "image": image_network(5, IMAGE, 0.5).network,
    "wide": layered([9, 19, 11], 0.5),
    **{f"random{seed}": random_network(seed) for seed in range(12)},
}


@pytest.mark.parametrize("name", NETWORKS)
def test_a_step_follows_the_finite_difference_gradient(name):
    """The first pattern has no target, and leaves a recurrent network something to remember."""
    network, generator = NETWORKS[name], np.random.default_rng(0)
    inputs = generator.random((2, network.inputs))
    targets = generator.random((2, len(network.outputs))) * [[np.nan], [1]]
    start = start_weights(network, ONE)[0].astype(float)
    before = forward(network, start, inputs[0], np.zeros(network.slots))
    held = forward(network, start, inputs[1], before)
    for error, sum_tied, copies in ("squared", True, 1), ("cross_entropy", False, 8):
        down, up = (
            np.array(
                [
                    loss(network, forward(network, w, inputs[1], before, held), targets[1], error)
                    for w in start + nudge * np.eye(len(start))
                ]
            )
            for nudge in (-1e-6, 1e-6)
        )
        expected = (down - up) / 2e-6 * [not parameter.fixed for parameter in network.parameters]
        options = TrainingOptions(2, 1.0, 0.0, "sequential", error, sum_tied=sum_tied)
        moved = train(network, inputs, targets, np.ones(copies, int), options).weights[0] - start
        assert moved * (1 if sum_tied else network.members) == pytest.approx(expected, abs=2e-5)


def random_data(network, patterns=7):
    generator = np.random.default_rng(0)
    return [generator.random((patterns, size)) for size in (network.inputs, len(network.outputs))]


@pytest.mark.parametrize(
    ("name", "order"), list(zip(NETWORKS, cycle(["random", "shuffled", "sequential"])))[:10]
)
def test_a_seed_gives_the_same_result_in_any_company(name, order, monkeypatch):
    network, options = NETWORKS[name], TrainingOptions(200, 0.1, 0.5, order)
    crowd = train(
        network, *random_data(network), np.arange(1, 151), options, threads=3, log_every=30
    )
    assert not np.array_equal(crowd.weights[75], crowd.weights[76])
    monkeypatch.setattr(training, "WORK_PER_CALL", 11 * len(network.connections))
    for seeds in [77], range(77, 83):
        few = train(network, *random_data(network), np.array(seeds), options, log_every=30)
        assert np.array_equal(crowd.weights[76], few.weights[0])
        assert np.array_equal(crowd.errors[76], few.errors[0])
    for width in 1, 2, 4, 8:
        monkeypatch.setattr(training, "width_for", lambda *_, width=width: width)
        few = train(network, *random_data(network), np.arange(77, 83), options, log_every=30)
        assert np.array_equal(crowd.weights[76:82], few.weights)
        assert np.array_equal(crowd.errors[76:82], few.errors)


@pytest.mark.parametrize("seeds", [1, 4, 16])
def test_wider_registers_change_nothing(seeds, monkeypatch):
    network, results = layered([21, 150, 9]), []
    for register in 8, 16:
        training._learning.cache_clear()
        for module in training, kernel:
            monkeypatch.setattr(module, "floats_per_register", lambda size=register: size)
        data = *random_data(network), np.arange(seeds) + 1
        results.append(train(network, *data, TrainingOptions(20, 0.1, 0.5)).weights)
    assert np.array_equal(*results)


@pytest.mark.parametrize("order", ["random", "shuffled", "sequential"])
def test_training_resumes_where_it_stopped(order):
    network, seeds = NETWORKS["random1"], np.arange(1, 9)
    options = TrainingOptions(100, 0.1, 0.9, order, update_every=3)
    whole = train(network, *random_data(network), seeds, options, log_every=8)
    learners = Learners(network, seeds, options, log_every=8)
    lessons = Lessons(network, *random_data(network))
    for until in 1, 17, 17, 64, 100:
        learners.teach(lessons, until)
    assert np.array_equal(learners.trained().weights, whole.weights)
    assert np.array_equal(learners.trained().errors, whole.errors)


@pytest.mark.parametrize(("order", "even"), [("shuffled", True), ("random", False)])
def test_how_often_each_pattern_is_shown(order, even):
    """With a tiny rate, each input's weight counts the times that its pattern came up."""
    network = Network(
        9, (Unit.LINEAR,), (10,), (), tuple(Connection(k, 10) for k in range(1, 10)), 0
    )
    options = TrainingOptions(9 * 20, 1e-6, 0.0, order)
    weights = train(network, np.eye(9), np.ones((9, 1)), np.arange(1, 257), options).weights
    shown = np.round(weights * 1e6)
    assert (shown == 20).all() == even
    assert shown.mean(axis=0) == pytest.approx([20] * 9, abs=1)
    assert even or shown.var() == pytest.approx(20 * 8 / 9, rel=0.15)


def test_decay_spares_the_biases():
    trained = train(SHIFT, EVERY, PRESENT[:, None], ONE, TrainingOptions(10, 0.0, 0.0, decay=0.1))
    kept = [1 if parameter.source == 0 else 0.9**10 for parameter in SHIFT.parameters]
    assert trained.weights[0] == pytest.approx(start_weights(SHIFT, ONE)[0] * kept, rel=1e-5)


def test_start_weights_are_drawn_as_tlearn_draws_them():
    shared = unpack(SHIFT2, start_weights(replace(SHIFT2, weight_limit=3.0), np.arange(1, 4001)))
    assert 0.099 < np.abs(shared.output_bias).max() <= 0.1
    assert shared.field.var() == pytest.approx(3.0**2 / 3 / 6, rel=0.05)


def test_blown_up_weights_are_flagged_and_never_nan():
    network = replace(layered([8, 1]), units=(Unit.LINEAR,))
    options = TrainingOptions(2000, np.array([0.001, 5.0]), 0.9)
    trained = train(network, EVERY, PRESENT[:, None], np.array([1, 1]), options, log_every=100)
    assert trained.diverged.tolist() == [False, True]
    assert np.isfinite(trained.weights).all() and np.isfinite(trained.errors).all()


def test_the_books_weights_solve_the_task():
    by_group = {0: 43, 1: 14, 2: -8}
    weights = np.array([[by_group.get(parameter.group, -5) for parameter in SHIFT2.parameters]])
    assert np.array_equal(outputs_of(SHIFT2, weights, EVERY)[0] > 0.5, PRESENT)


@pytest.mark.parametrize("pattern_set", ["friendly", "hostile"])
@pytest.mark.parametrize(
    ("name", "network", "epochs"), [("shift", SHIFT, 200), ("shift2", SHIFT2, 2000)]
)
def test_success_rates_match_tlearns(pattern_set, name, network, epochs):
    folder = DATA / "tlearn-rates" / pattern_set
    expected = json.loads((folder / "expected.json").read_text())[name]
    seen, novel = (
        from_strings((folder / f).read_text().split()) for f in ("train.txt", "novel.txt")
    )
    data = seen, contains(seen, "111")[:, None]
    trained = train(network, *data, np.arange(1, 1001), TrainingOptions(epochs * 32, 0.3, 0.9))
    right = (outputs_of(network, trained.weights, EVERY) > 0.5) == PRESENT
    measured = {
        "learned": fit(network, trained, *data, 0.3).learned,
        "novel_perfect": right[:, among(EVERY, novel)].all(axis=1),
        "all_inputs_perfect": right.all(axis=1),
    }
    for key, outcomes in measured.items():
        pooled = (outcomes.sum() + expected[key]) / 1500
        standard_error = np.sqrt(pooled * (1 - pooled) * (1 / 1000 + 1 / 500))
        assert abs(outcomes.mean() - expected[key] / 500) <= 3 * standard_error, key
    accuracy = right[:, ~among(EVERY, seen)].mean()
    assert accuracy == pytest.approx(expected["held_out_accuracy"], abs=0.005)
    if "median_weights" in expected:
        for key, value in unpack(network, np.median(trained.weights, axis=0)).listed().items():
            assert value == pytest.approx(expected["median_weights"][key], abs=0.1)


def test_lecuns_network_has_the_papers_parameters():
    assert image_network(16, LECUN_1989, 0.1).network.free_parameters == 9760


@pytest.mark.parametrize(
    ("network", "seeds"),
    [
        (layered([100, 50, 10]), 6),
        (image_network(13, (Maps(2, 4), Full(2)), 1).network, 6),
        (SHIFT2, 6),
        (SHIFT2, 16),
    ],
)
def test_a_few_seeds_keep_every_thread_busy_and_their_results(network, seeds):
    data, options = random_data(network), TrainingOptions(50, 0.1, 0.5)
    assert len(training.Learners(network, np.arange(seeds) + 1, options, threads=2).batches) >= 2
    few = train(network, *data, np.arange(seeds) + 1, options, threads=2)
    crowd = train(network, *data, np.arange(64) + 1, options)
    assert np.array_equal(few.weights, crowd.weights[:seeds])
