import gzip

import numpy as np
import pytest

from model.architectures import layered
from model.engine.options import TrainingOptions
from model.engine.streams import start_weights
from model.engine.training import train
from model.studies import digits, letters, methods, shapes, stuck, words
from model.studies.annealing import annealed
from model.studies.bench import Bench, common_sets
from model.studies.effort import Effort
from model.studies.left_then_right import draw_lessons
from model.studies.sharpening import sharpened, sharpening_targets
from model.studies.trigram import trigram_chances
from model.studies.word_networks import bengio_network
from patterns.bits import every_pattern, from_strings, to_strings
from patterns.digits import Digits, bundled, read_idx, shifted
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


def test_no_method_is_scored_on_a_training_pattern_or_a_moved_copy():
    drawn = common_sets(5)
    for taught, unseen in zip(drawn.sets, methods.unseen_by_all(drawn), strict=True):
        shapes_taught = {bits.strip("0") for bits in to_strings(taught)}
        new = [bits.strip("0") not in shapes_taught for bits in to_strings(drawn.exam.inputs)]
        assert unseen.tolist() == new and sum(new) < 224


def test_the_bench_marks_runs_as_a_string_search_would():
    bench = Bench(common_sets(1), 1, Effort())
    inputs, taught = to_strings(every_pattern(8)), to_strings(bench.drawn.sets[0])
    truth = np.array(["111" in bits for bits in inputs], float)
    by_rote = np.where(np.isin(inputs, taught), truth, 0)
    runs = bench.marked(np.array([0.4 + 0.2 * truth, by_rote, 0.1 + 0.8 * truth]))
    assert runs.finds_rule.tolist() == [[True, False, True]]
    assert runs.learned.tolist() == [[False, True, True]]
    assert runs.error[0] == pytest.approx([0.4, 0, 0.1])
    assert runs.best_try().tolist() == [False]  # The test plays no part in the choice.
    assert stuck.cause_of(bench.marked(by_rote), None) == "wrong_rule"
    assert stuck.cause_of(bench.marked(truth), None) == "none"


def test_t_and_c_are_tested_only_where_they_were_not_trained():
    images, is_t, trained = letters.placements(5)
    assert (len(np.unique(images, axis=0)), is_t.sum(), trained.sum()) == (200, 100, 8)
    assert set(images.sum(axis=1)) == {5}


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
            lambda at, heat=heat: sum((target - two_layers(network, at, inputs, heat)[1]) ** 2) / 2,
            weights,
        )
    cooled = annealed(
        network, inputs[None], target[None], ONE, TrainingOptions(20, 1.0, 0.0), hottest=4
    )
    assert cooled.weights[0] == pytest.approx(weights, abs=1e-4)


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


def test_the_least_surprise_is_the_grammars_own():
    tested = words.sentences_for("test")
    least = [words.least_surprise(tested, place) for place in words.PLACES]
    assert least == pytest.approx(np.log2([12, 6, 3, 2]))
    # After one kind of verb in three, two words leave all three kinds of subject possible.
    assert words.least_surprise(tested, words.LAST, words.VERB) == pytest.approx(1 + np.log2(3) / 3)
    assert not {s[:2] for s in tested} & {s[:2] for s in words.sentences_for("training")}


def test_each_lesson_has_its_targets_on_one_side():
    for left, right in draw_lessons(np.arange(3)):
        left, right = to_strings(left), to_strings(right)
        assert all("111" in bits[:5] and "111" not in bits[3:] for bits in left[:12])
        assert all("111" in bits[3:] and "111" not in bits[:5] for bits in right[:12])
        assert len({*left, *right}) == 64 and not any("111" in b for b in left[12:] + right[12:])


def test_digits_that_are_turned_inverted_or_mislabelled_are_noticed():
    taught, test = digits.split(bundled().scaled_to(16))
    assert np.bincount(test.labels).tolist() == [100] * 10
    images, labels = test.among(np.arange(0, 1000, 10))
    assert not digits.unlike(taught, Digits(images, labels))
    assert digits.unlike(taught, Digits(images.swapaxes(1, 2), labels))
    assert digits.unlike(taught, Digits(1 - images, labels))
    assert digits.unlike(taught, Digits(images, (labels + 1) % 10))


def test_the_network_without_the_last_pool_differs_in_nothing_else():
    pooled, unpooled = digits.READERS["pooled"], digits.READERS["unpooled"]
    others = tuple(layer for layer in pooled.layers if layer is not digits.WHOLE_MAP)
    assert pooled._replace(layers=others) == unpooled != pooled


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
    read = read_idx(images, labels).scaled_to(16)
    assert read.labels.tolist() == [7, 3]
    assert read.images[1].mean(axis=1) == pytest.approx([1] * 8 + [0] * 8)
    with pytest.raises(InputError, match="labels is not an IDX file of images"):
        read_idx(labels, images)
    with pytest.raises(InputError, match="has 2 images; the limit is 1"):
        read_idx(images, labels, 1)
    images.write_bytes(gzip.compress(header + pixels.tobytes()[1:]))
    with pytest.raises(InputError, match="not as long as its 2 images need"):
        read_idx(images, labels)
    whole = gzip.compress(header + pixels.tobytes())
    images.write_bytes(whole[:-12])
    with pytest.raises(InputError, match=r"images\.gz is cut short"):
        read_idx(images, labels)
    images.write_bytes(whole[:-8] + bytes(8))
    with pytest.raises(InputError, match=r"images\.gz is damaged"):
        read_idx(images, labels)
    (misnamed := tmp_path / "images").write_bytes(whole)
    assert read_idx(misnamed, labels).labels.tolist() == [7, 3]
