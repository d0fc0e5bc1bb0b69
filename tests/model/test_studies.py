import gzip

import numpy as np
import pytest

from model.architectures import layered
from model.book import BOOK
from model.engine.options import TrainingOptions
from model.engine.streams import start_weights
from model.engine.training import train
from model.images import Full, Maps, Pool, image_network
from model.many_sets import DrawnSets
from model.studies import digits, forgetting, letters, methods, recipe, shapes, words
from model.studies.effort import Effort
from model.studies.left_then_right import draw_lessons
from model.studies.remedies import annealed, pruned
from model.studies.rules import rivals
from model.studies.sharpening import sharpened, sharpening_targets
from model.studies.trigram import trigram_chances
from model.studies.word_networks import bengio_network
from patterns.bits import every_pattern, from_strings, to_strings
from patterns.digits import bundled, read_idx, shifted
from patterns.errors import InputError

ONE = np.array([1])


def test_encodings_by_hand():
    pattern = from_strings(["00110100"])
    assert to_strings(methods.left_aligned(pattern)) == ["11010000"]
    assert sorted(to_strings(methods.shifted_copies(pattern))) == [
        "00001101", "00011010", "00110100", "01101000", "11010000",
    ]  # fmt: skip
    assert methods.windows_present(pattern)[0].tolist() == [0, 1, 1, 1, 1, 1, 1, 0]
    assert methods.blurred(pattern)[0].tolist() == [0, 0.5, 1.5, 1.5, 1, 1, 0.5, 0]


def test_rival_rules_against_string_search():
    drawn = DrawnSets(BOOK.task, range(60), 2, 3)
    others = to_strings(every_pattern(3))[:-1]
    sets = [to_strings(patterns) for patterns in drawn.sets]
    one = [any(all((w in p) == ("111" in p) for p in own) for w in others) for own in sets]
    spare = [any(all(w not in p for p in own[2:]) for w in others) for own in sets]
    assert 0 < sum(one) < sum(spare) < 60
    assert (rivals(drawn)["one_string"].tolist(), rivals(drawn)["any_of_a_list"].tolist()) == (
        one,
        spare,
    )


def test_the_recipe_reaches_its_goal_on_fresh_sets():
    findings = recipe.run(Effort(2), sets=24, restarts=64, epochs=500)
    assert findings["candidates"]["max_pool"]["perfect"]["count"] >= 23
    assert all(batch["perfect"]["count"] >= 22 for batch in findings["fresh"])


def test_t_and_c():
    assert [letters.fields_touched(shape) for shape in letters.SHAPES.values()] == [21, 20]
    images, is_t, trained = letters.placements(5)
    assert (len(np.unique(images, axis=0)), is_t.sum(), trained.sum()) == (200, 100, 8)
    for name, field in letters.KINDS.items():
        assert letters.kind_of(-np.rot90(field)) == name
    results, _ = letters.attempt(5, 64, 10_000, {})
    assert results["learned"]["share"] > 0.75
    assert results["perfect_if_learned"]["share"] == 1


def test_no_shapes_test_case_is_trained_or_validated_on():
    cases = shapes.cases(np.arange(1, 5))
    tested = set(to_strings(cases[:, :, : shapes.TESTED].reshape(-1, 12)))
    taught = set(to_strings(cases[:, :, shapes.TESTED :].reshape(-1, 12)))
    assert (len(tested), len(taught), tested & taught) == (32, 160, set())
    assert shapes.shapes_network().free_parameters == 60 * 7 + 6 * 61 + 16 * 7


def downhill(loss, weights):
    nudges = 1e-6 * np.eye(len(weights))
    return [(loss(weights - nudge) - loss(weights + nudge)) / 2e-6 for nudge in nudges]


def two_layers(network, weights, inputs, temperature=1):
    """The hidden activations and the outputs."""
    activity, matrix = np.r_[1.0, inputs, np.zeros(len(network.units))], network.matrix(weights)
    for slots in map(list, (network.selected, network.outputs)):
        net = matrix[np.array(slots) - network.nodes.start] @ activity
        activity[slots] = 1 / (1 + np.exp(-net / temperature))
    return activity[list(network.selected)], activity[list(network.outputs)]


def test_sharpening_pulls_the_hidden_units_toward_one_winner():
    plain, inputs, targets = layered([3, 4, 2]), np.array([0.2, 0.9, 0.5]), np.array([1.0, 0])
    network = sharpened(plain, 0.3)
    free = [not parameter.fixed for parameter in network.parameters]
    start = start_weights(network, ONE)[0].astype(float)

    def loss(weights):
        hidden, outputs = two_layers(plain, weights, inputs)
        return (
            sum((targets - outputs) ** 2) + 0.3 * sum(((hidden == max(hidden)) - hidden) ** 2)
        ) / 2

    data = inputs[None], sharpening_targets(targets[None], 4, 0.3)
    moved = train(network, *data, ONE, TrainingOptions(1, 1.0, 0.0)).weights[0] - start
    assert moved[free] == pytest.approx(downhill(loss, start[free]), abs=2e-5)


def test_annealing_is_gradient_descent_at_a_falling_temperature():
    network, inputs, target = layered([3, 2, 1]), np.array([1.0, 0, 1]), np.array([1.0])
    weights = start_weights(network, ONE)[0].astype(float)
    for heat in [*np.geomspace(4, 1, 11), *[1] * 9]:
        weights += downhill(
            lambda own, heat=heat: (
                sum((target - two_layers(network, own, inputs, heat)[1]) ** 2) / 2
            ),
            weights,
        )
    found = annealed(
        network, inputs[None], target[None], ONE, TrainingOptions(20, 1.0, 0.0), hottest=4
    )
    assert found.weights[0] == pytest.approx(weights, abs=1e-4)


def test_pruning_cuts_the_smallest_and_spares_the_bias():
    weights = np.array([[0.01, 3, -0.2, 0.1, -4]])
    assert pruned(layered([4, 1]), weights, 0.5).tolist() == [[0.01, 3, 0, 0, -4]]


def test_the_softmax_and_the_shared_table_follow_the_gradient():
    network, inputs = bengio_network(3), np.array([1.0, 0, 0, 1, 0, 0])  # one word twice
    start = start_weights(network, ONE)[0].astype(float)

    def loss(weights):
        activity = np.r_[1.0, inputs, np.zeros(len(network.units))]
        for slot, row in zip(network.nodes, network.matrix(weights), strict=True):
            squashed = network.unit(slot).name == "BIPOLAR"
            activity[slot] = np.tanh(row @ activity / 2) if squashed else row @ activity
        nets = activity[list(network.outputs)]
        return np.log(np.exp(nets).sum()) - nets[2]

    options = TrainingOptions(1, 1.0, 0.0, error="cross_entropy", sum_tied=True)
    for seeds in ONE, np.ones(8, int):
        moved = train(network, inputs[None], np.eye(3)[[2]], seeds, options).weights[0] - start
        assert moved == pytest.approx(downhill(loss, start), abs=2e-5)


def test_trigrams_back_off():
    contexts, following = np.array([[0, 1], [0, 1], [2, 1]]), np.array([2, 2, 0])
    chances = trigram_chances(contexts, following, 4, 0.5)
    assert chances.sum(axis=2) == pytest.approx(1)
    assert chances[0, 1, 2] == 1.5 / 2
    assert chances[3, 1, [0, 2]] == pytest.approx([0.5 / 3, 1.5 / 3])  # a pair never seen


def test_networks_beat_counting_on_pairs_that_were_never_seen():
    found = words.run(Effort(2), seeds=8, epochs=10)
    assert found["entropy"] == pytest.approx(np.log2([12, 6, 3, 2]))
    trigram, bengio, elman = (model["unseen"]["mean"] for model in found["models"].values())
    assert found["least"] < elman < bengio < trigram - 0.3
    assert found["features"]["nearest_alike"]["mean"] > 0.7


def test_a_second_list_wipes_out_the_first_unless_it_is_rehearsed():
    seeds = np.arange(1, 9)
    plain, rehearsed = (
        forgetting.trial(forgetting.Method(schedule), seeds, 60, checks=1)
        for schedule in ("in_turn", "rehearsal")
    )
    assert plain["first"].mean(axis=1) == pytest.approx([1, 0], abs=0.1)
    assert rehearsed["first"][-1].mean() > 0.9 < rehearsed["second"][-1].mean()


def test_each_lesson_has_its_targets_on_one_side():
    for left, right in draw_lessons(np.arange(3)):
        left, right = to_strings(left), to_strings(right)
        assert all("111" in bits[:5] and "111" not in bits[3:] for bits in left[:12])
        assert all("111" in bits[3:] and "111" not in bits[:5] for bits in right[:12])
        assert len({*left, *right}) == 64 and not any("111" in b for b in left[12:] + right[12:])


def test_pooling_reads_moved_digits():
    """With a smaller network than the study's, and a tenth of its training."""
    taught, test = digits.split(bundled())
    assert np.bincount(test.labels).tolist() == [100] * 10
    assert not {image.tobytes() for image in test.images} & {i.tobytes() for i in taught.images}
    small = Maps(6, 5), Pool(2, 2, True), Maps(24, 3), Pool(4, 1, True), Full(10)
    errors = {}
    for name, layers in {"full": digits.DESIGNS["full"][0], "max_pool": small}.items():
        built = image_network(16, layers, 0)
        weights = digits.trained_weights(built, name, taught, 1, 20_000, lambda _: None)
        errors[name] = digits.errors_by_shift(built, weights, test)[:, 0]
    assert max(errors["full"][0], errors["max_pool"][0]) < 0.12
    assert errors["max_pool"][2] < 0.6 * errors["full"][2]


def test_a_shift_moves_the_ink():
    image = np.zeros((1, 16, 16))
    image[0, 3, 15] = image[0, 5, 5] = 1
    assert np.argwhere(shifted(image, -1, 2)[0]).tolist() == [[4, 7]]


def test_idx_files(tmp_path):
    pixels = np.zeros((2, 28, 28), np.uint8)
    pixels[1, :14] = 255
    header = np.array([0x803, 2, 28, 28], ">u4").tobytes()
    (images := tmp_path / "images.gz").write_bytes(gzip.compress(header + pixels.tobytes()))
    (labels := tmp_path / "labels").write_bytes(np.array([0x801, 2], ">u4").tobytes() + b"\7\3")
    found = read_idx(images, labels)
    assert found.labels.tolist() == [7, 3]
    assert found.images[1].mean(axis=1) == pytest.approx([1] * 8 + [0] * 8)
    with pytest.raises(InputError, match="labels is not an IDX file of images"):
        read_idx(labels, images)
    images.write_bytes(gzip.compress(header + pixels.tobytes()[1:]))
    with pytest.raises(InputError, match="not as long as its 2 images need"):
        read_idx(images, labels)
