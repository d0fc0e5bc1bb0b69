"""The learning rule in plain Python, and the engine checked against it."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from model.architectures import elman, layered, sliding_fields, with_fields
from model.engine import training
from model.engine.listing import list_steps
from model.engine.options import TrainingOptions
from model.engine.streams import start_weights
from model.engine.training import activations, train
from model.network import BIAS, Connection, Network, Unit


def logistic(net):
    return 1 / (1 + math.exp(-min(max(net, -10), 10)))


ACTIVATION = {
    Unit.LOGISTIC: logistic,
    Unit.BIPOLAR: lambda net: 2 * logistic(net) - 1,
    Unit.LINEAR: lambda net: net,
}
SLOPE = {
    Unit.LOGISTIC: lambda y: y * (1 - y),
    Unit.BIPOLAR: lambda y: (1 - y * y) / 2,
    Unit.LINEAR: lambda y: 1,
}


def plain_train(network, weights, inputs, targets, resets, options):
    """Takes the patterns in order. A target of NaN is no target."""
    links = [(c.source, c.target, p) for c, p in zip(network.connections, network.parameter_of)]  # noqa: B905
    activity, gradient, step = np.zeros(network.slots), 0 * weights, 0 * weights
    for sweep in range(options.sweeps):
        pattern = sweep % len(inputs)
        before = np.zeros(network.slots) if resets[pattern] else activity
        activity = np.r_[1.0, inputs[pattern], before[network.nodes.start :]]
        for node in network.nodes:  # In place, so higher-numbered nodes are heard a sweep late.
            net = sum(weights[p] * activity[source] for source, to, p in links if to == node)
            activity[node] = ACTIVATION[network.unit(node)](net)

        delta = np.zeros(network.slots)
        for node in reversed(network.nodes):
            slope = SLOPE[network.unit(node)](activity[node])
            if node in network.outputs:
                blame = np.nan_to_num(
                    targets[pattern, network.outputs.index(node)] - activity[node]
                )
                if options.error == "cross_entropy" and network.unit(node) == Unit.LOGISTIC:
                    slope = 1
            else:
                blame = sum(weights[p] * delta[to] for at, to, p in links if at == node < to)
            delta[node] = blame * slope
        for source, to, p in links:  # Tied weights move by the mean of their gradients.
            gradient[p] += (
                delta[to] * (activity if source < to else before)[source] / network.members[p]
            )

        if (sweep + 1) % options.update_every == 0:
            step = options.learning_rate * gradient + options.momentum * step
            gradient = 0 * weights
            for p, first in enumerate(network.parameters):
                if not first.fixed:
                    kept = 1 if first.source == BIAS else 1 - options.decay
                    weights[p] = min(max(kept * weights[p] + step[p], first.low), first.high)
    return weights


def random_network(generator):
    """Skips, ties, limits, fixed weights and every kind of unit; half of them have loops."""
    inputs, nodes = generator.randint(1, 6), generator.randint(2, 9)
    slots, loops = range(inputs + 1, inputs + 1 + nodes), generator.random() < 0.5
    kinds = [{}, {}, {}, {"group": 1}, {"fixed": True}, {"low": -0.2, "high": 0.3}]
    links = [
        Connection(source, target, **generator.choice(kinds))
        for target in slots
        for source in range(slots.stop if loops else target)
        if generator.random() < 0.6 or source == 1
    ]
    units = tuple(generator.choice(list(ACTIVATION)) for _ in slots)
    return Network(inputs, units, tuple(generator.sample(slots, 2)), (), tuple(links), 0.4)


def random_layers(generator):
    """Large enough to put updates off. A few odd connections keep their units from doing so."""
    inputs, hidden = generator.randint(5, 9), generator.choice([9, 13, 70])
    network = generator.choice([layered([inputs, hidden, 11, 2]), elman(inputs, 11, 2, 0.4)])
    links = list(network.connections)
    for kind in {"group": 1}, {"group": 1}, {"fixed": True}, {"low": -0.2, "high": 0.3}:
        odd = generator.choice([k for k, link in enumerate(links) if not link.fixed])
        links[odd] = links[odd]._replace(**kind)
    return replace(network, connections=tuple(links))


@pytest.mark.parametrize("seed", range(26))
def test_the_engine_follows_the_plain_rule(seed, monkeypatch):
    generator, numbers, is_large = random.Random(seed), np.random.default_rng(seed), seed >= 16
    network, pick = (random_layers if is_large else random_network)(generator), generator.choice
    monkeypatch.setattr(training, "WORK_PER_CALL", 40 * len(network.connections))
    inputs, resets = numbers.random((5, network.inputs)), numbers.random(5) < 0.3
    targets = np.where(numbers.random((5, 2)) < 0.2, np.nan, numbers.random((5, 2)))
    options = TrainingOptions(
        sweeps=24,
        learning_rate=0.05,
        momentum=pick([0, 0.8]),
        order="sequential",
        error=pick(["squared", "cross_entropy"]),
        update_every=1 if is_large else pick([1, 3]),
        decay=0 if is_large else pick([0, 0.01]),
    )
    seeds = np.arange(1, pick([2, 9]))
    start = start_weights(network, seeds)[-1].astype(float)
    expected = plain_train(network, start.copy(), inputs, targets, resets, options)
    trained = train(network, inputs, targets, seeds, options, resets=resets)
    assert np.abs(expected - start).max() > 0.005
    assert trained.weights[-1] == pytest.approx(expected, abs=2e-5)


def test_a_sweep_of_the_shared_network_is_ten_steps():
    lines = list_steps(with_fields(8, sliding_fields(8, 3), 0.1)).splitlines()
    assert len(lines) == 11
    assert lines[1].split() == ["1", "LOGISTIC", "6", "3", "activation", "of", "1"]


SMALL, ONE = layered([8, 1]), np.array([1])
INPUTS, TARGETS, OPTIONS = np.zeros((4, 8)), np.zeros((4, 1)), TrainingOptions(8, 0.1, 0.0)


@pytest.mark.parametrize(
    "change",
    [{"order": "shuffle"}, {"error": "cross-entropy"}, {"update_every": 0}, {"sweeps": -1}],
)
def test_impossible_options_are_refused(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        replace(OPTIONS, **change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"inputs": np.zeros((4, 7)), "targets": np.zeros((4, 2))}, "7 inputs"),
        ({"targets": np.zeros((4, 2))}, "2 targets"),
        ({"inputs": INPUTS[:0], "targets": TARGETS[:0]}, "no patterns"),
        ({"inputs": INPUTS[None], "targets": TARGETS[None], "set_of": ONE}, "set_of"),
        ({"inputs": INPUTS[None], "targets": TARGETS[None], "set_of": -ONE}, "set_of"),
        ({"inputs": np.stack([INPUTS] * 2), "targets": np.stack([TARGETS] * 2)}, "set_of"),
        ({"seeds": np.array([0])}, "seeds"),
        ({"start": np.zeros(1)}, "weights"),
        ({"log_every": -1}, "log_every"),
    ],
)
def test_arguments_that_do_not_fit_are_refused(change, cause):
    arguments = {"inputs": INPUTS, "targets": TARGETS, "seeds": ONE} | change
    with pytest.raises(ValueError, match=cause):
        train(SMALL, options=OPTIONS, **arguments)


def test_one_networks_weights_are_not_taken_for_many():
    with pytest.raises(ValueError, match="weights"):
        activations(SMALL, np.zeros(9), INPUTS, SMALL.outputs)
