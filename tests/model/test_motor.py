import numpy as np
import pytest

from model.engine.training import activations
from model.images import balanced_start
from model.studies import motor
from model.studies.drawing import examples, pen, scores, search, teaching
from model.studies.drawing.pen import Trace, on_paper, pixel_errors
from model.studies.drawing.prototypes import WAYPOINTS, strokes_of
from patterns.digits import ORIGINAL, bundled


@pytest.fixture(autouse=True)
def small_networks(monkeypatch):
    monkeypatch.setattr(teaching, "HIDDEN", 16)


def slopes(loss, numbers, nudge=1e-7):
    nudges = nudge * np.eye(len(numbers))
    return [(loss(numbers + step) - loss(numbers - step)) / (2 * nudge) for step in nudges]


def varied(stroke, seed):
    return teaching.noisy(stroke, stroke.prototype[None], np.random.default_rng(seed)).astype(float)


def test_the_springs_by_hand():
    # Stiffnesses of 0.6 and 0.4 balance at 8. The force is 8, and then 4.
    assert pen.swing(np.array([0.5, 0.6, 0.6])) == pytest.approx([0, 4, 4 + 0.9 * 4 + 2])
    (stroke,) = strokes_of(2)
    program = varied(stroke, 0)
    simulated = pen.swing(program[0, :34].reshape(2, 17).T).T
    assert stroke.paths(program)[0] == pytest.approx(simulated.ravel(), abs=1e-4)


@pytest.mark.parametrize("digit", range(10))
def test_a_prototype_follows_its_waypoints_with_real_springs(digit):
    stroke, *dashes = strokes_of(digit)
    stiffness = stroke.prototype[:34].reshape(2, 17).T
    assert 0 < stiffness.min() < stiffness.max() < 1
    ends = [WAYPOINTS[digit][0][0], WAYPOINTS[digit][-1][-1]]
    assert pen.swing(stiffness)[[0, -1]] + 13.5 == pytest.approx(np.array(ends), abs=1e-3)
    assert (~stroke.inked).sum() == (2 if digit in (4, 5) else 0)
    assert len(dashes) == (digit in (1, 7))


def test_ink_is_dabs_along_the_path_except_where_the_pen_is_up():
    path = np.array([[-9.0, -3, 3, 9], [0, 0, 6, 6]])
    stroke = pen.Stroke(path, np.array([True, False, True]), 1.2, 0.9)
    down, across = np.mgrid[:28, :28] - 13.5
    dabs = [(-8, 0), (-6, 0), (-4, 0), (4, 6), (6, 6), (8, 6)]
    ink = sum(0.9 * np.exp(-((across - x) ** 2 + (down - y) ** 2) / 2 / 1.2**2) for x, y in dabs)
    drawing = teaching.drawn(stroke, stroke.prototype[None])[0]
    assert ink.max() > 1 and drawing == pytest.approx(np.minimum(ink, 1), abs=1e-3)


@pytest.mark.parametrize("digit", [4, 7])
def test_the_pens_gradient_against_finite_differences(digit):
    strokes, image = strokes_of(digit), np.random.default_rng(0).random((1, 28, 28))
    programs = [varied(stroke, 1) for stroke in strokes]

    def loss(numbers):
        parts = np.split(numbers[None], [36], axis=1)
        return pixel_errors(on_paper(list(map(Trace, strokes, parts))), image)[0] / 2

    exact = np.hstack(search.gradients(list(map(Trace, strokes, programs)), image))[0]
    assert exact == pytest.approx(slopes(loss, np.hstack(programs)[0]), rel=1e-4, abs=1e-3)


def test_the_generative_gradient_against_finite_differences_on_the_engine():
    stroke = strokes_of(7)[1]
    network, program = teaching.generative_network(stroke), varied(stroke, 2)
    weights = balanced_start(network, np.array([1]), 2.0) + 0.01
    blame = np.random.default_rng(0).standard_normal((1, 28, 28))
    nudges = 1e-3 * np.eye(program.size)
    inputs = teaching.GENERATIVE_SCALE * teaching.departures(
        stroke, program + np.vstack([nudges, -nudges])
    )
    up, down = np.split(
        activations(network, weights, inputs, network.outputs)[0] @ blame.ravel(), 2
    )
    gradient = teaching.Imitator(stroke, weights[0]).gradient(program, blame)[0]
    assert gradient == pytest.approx((up - down) / 2e-3, rel=0.01, abs=0.02)


def test_the_classifiers_gradient_against_finite_differences():
    generator = np.random.default_rng(0)
    cases, weights = (generator.normal(size=(20, 3)), np.arange(20) % 10), generator.normal(size=30)
    expected = slopes(lambda at: scores.classifier_loss(at, *cases)[0], weights)
    assert scores.classifier_loss(weights, *cases)[1] == pytest.approx(expected, abs=1e-6)


def test_no_training_digit_is_scored_by_priors_that_it_shaped():
    rows, members = np.random.default_rng(0).normal(size=(10, 200)), np.arange(10) < 5
    evidence = scores.Evidence(np.ones(10), rows, rows)
    assert scores.Priors(evidence.among(members)).scores(evidence)[members, 1:].max() < 1e-9
    assert scores.out_of_fold(evidence, members)[:, 1:].min() > 100


def test_the_shift_is_the_digit_studys():
    images = np.zeros((4, 28, 28))
    images[:, 10, 12] = 1
    centres = np.tensordot(motor.moved(images), np.mgrid[:28, :28], ([1, 2], [1, 2]))
    assert (centres - [10, 12]) * 16 / 28 == pytest.approx(
        np.array([[2, 0], [-2, 0], [0, 2], [0, -2]])
    )


def test_the_two_kinds_of_noise_change_the_pixels_equally():
    shown = examples.drawing(strokes_of(3)[0])
    errors = [pixel_errors(np.array(shown[k]), shown["image"]) for k in shown if "noise" in k]
    assert errors[0].min() > 5 and errors[0] == pytest.approx(errors[1], rel=0.05)


def test_self_teaching_beats_the_control_and_search_and_the_dash_improve_on_it():
    every = bundled().scaled_to(ORIGINAL)
    taught, unseen = np.split(every.images[every.labels == 7], [400])
    history, control = motor.schooled(7, taught, 8, 1)

    def error(writer, how):
        return writer.redraw(unseen, how).errors.mean()

    writer = history[-1]
    assert error(writer, "none") < 0.85 * error(control[-1], "none") < error(history[0], "none") / 2
    assert error(writer, "pen") < error(writer, "network") < error(writer, "none")

    main, dash = (Trace(stroke, varied(stroke, 3)) for stroke in strokes_of(7))
    both = np.concatenate([on_paper([main]), on_paper([main, dash])]).astype(np.float32)
    redrawn = writer.redraw(both, "pen")
    assert redrawn.dashed.tolist() == [False, True]
    assert (
        redrawn.errors[1] < search.Writer(writer.recognisers[:1]).redraw(both, "pen").errors[1] / 2
    )
