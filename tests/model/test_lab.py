import re
from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.stats import binomtest, pearsonr

from model.book import BOOK
from model.estimates import NEARLY_ALL, featured, rate
from model.evaluation import outputs_of
from model.lab.clustering import Comparison, target_branches
from model.lab.examples import near_miss
from model.lab.fields import Shared, book_weights, logistic, templates
from model.lab.patterns import LabPatterns
from model.lab.similarity import find_lure, shifted_distances
from model.lab.solution import explain
from model.lab.verdicts import generalisation
from model.many_sets import DrawnSets, train_on_sets
from model.studies.effort import book_options, field_network
from patterns.bits import among, contains, every_pattern, from_strings, matches, to_strings, windows
from patterns.task import Task
from workflow.settings import DEFAULT_PATTERN_SEED


@pytest.mark.parametrize(("count", "total"), [(0, 1), (1, 1), (3, 10), (996, 1000), (0, 500)])
def test_intervals_are_wilsons(count, total):
    ours = rate(np.arange(total) < count)
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert (ours["low"], ours["high"]) == pytest.approx(tuple(expected), abs=1e-6)


def test_seeds_that_share_a_set_count_once():
    sets = np.arange(20) < 5
    one, many = rate(sets), rate(np.repeat(sets[:, None], 16, axis=1))
    assert (many["low"], many["high"], many["total"]) == (one["low"], one["high"], 320)


def test_the_featured_seed_is_the_first_to_learn_or_else_the_best():
    errors = np.array([0.4, 0.2, 0.1])
    assert featured(np.array([False, True, True]), errors) == 1
    assert featured(np.array([False, False, False]), errors) == 2


def test_the_default_pattern_seed_is_the_lowest_that_works():
    drawn = DrawnSets(BOOK.task, range(DEFAULT_PATTERN_SEED + 1), same_seeds=True)
    runs = train_on_sets(field_network(), drawn, 128, book_options(2000))
    covers = matches(drawn.sets, "111").any(axis=1).all(axis=1)
    works = covers & (runs.perfect.mean(axis=1) >= NEARLY_ALL)
    assert np.flatnonzero(works).tolist() == [DEFAULT_PATTERN_SEED]
    right = (
        outputs_of(field_network(), runs.weights[1], drawn.exam.inputs) > 0.5
    ) == drawn.exam.present
    assert runs.accuracy[1] == pytest.approx(
        right[:, ~among(drawn.exam.inputs, drawn.sets[1])].mean(1)
    )


def test_shifted_distance_against_brute_force():
    patterns = every_pattern(5)
    numbers = [int(bits, 2) for bits in to_strings(patterns)]
    expected = [
        [min(((a << 5) ^ (b << shift)).bit_count() for shift in range(11)) for b in numbers]
        for a in numbers
    ]
    assert shifted_distances(patterns).tolist() == expected


def test_branches_by_hand():
    tree = linkage(np.array([[0.0], [1], [10], [11], [30]]), "average")
    assert target_branches(tree, np.array([1, 1, 0, 0, 0], bool)) == 1
    assert target_branches(tree, np.array([1, 1, 1, 0, 1], bool)) == 3
    identical = linkage(np.zeros((5, 1)), "average")
    assert target_branches(identical, np.array([1, 1, 1, 0, 0], bool)) == 3


def test_correlations_against_scipy():
    patterns = every_pattern(5)
    present, hidden = contains(patterns, "11"), np.random.default_rng(0).random((1, 32, 4))
    pairs = [(a, b) for a in range(32) for b in range(a) if present[a] == present[b]]
    expected = pearsonr(
        [np.linalg.norm(hidden[0, a] - hidden[0, b]) for a, b in pairs],
        [(patterns[a] != patterns[b]).sum() for a, b in pairs],
    )
    lab = LabPatterns(Task(5, "11"), patterns, patterns[:0])
    found = Comparison(lab, "average", "euclidean").over_seeds(hidden)
    assert found.r_position[0] == pytest.approx(expected.statistic)


def test_the_lure_is_nearer_to_the_wrong_class():
    train, novel = from_strings(["11100", "00011"]), from_strings(["11110", "00111"])
    lure = find_lure(train, novel, novel, "111")
    assert (lure["bits"], lure["neighbour"], lure["to_own_class"]) == ("00111", "00011", 4)
    assert find_lure(train, novel[:1], novel[:1], "111") is None


def test_templates_cover_exactly_what_a_field_detects():
    generator, every = np.random.default_rng(0), every_pattern(4)
    for _ in range(300):
        found = every @ generator.normal(size=4) > generator.normal()
        pattern = "|".join(templates(found, 4)).replace("*", ".") or "never"
        assert [bool(re.fullmatch(pattern, bits)) for bits in to_strings(every)] == found.tolist()


def test_the_worked_example_has_and_lacks_the_target():
    for width, length in product(range(1, 5), (4, 9)):
        for target in to_strings(every_pattern(width)):
            assert [target in bits for bits in near_miss(Task(length, target))] == [True, False]


def shared(*values):
    return Shared(*(np.array(value, float) for value in values))


@pytest.mark.parametrize(
    ("weights", "kind", "detects"),
    [
        (book_weights(), "book", ["111"]),
        (shared(-14, [5, 5, 5], 8, -5), "mirror", ["111"]),
        (shared(14, [-5, -5, -5], -8, 30), "miscounts", ["111"]),
        (shared(9, [-6, -6, 0], -8, 43), "wrong_rule", ["11*"]),
        (shared(0, [0.1, 0, 0], 0.1, 0), "idle", []),
    ],
)
def test_kinds_of_solution(weights, kind, detects):
    inputs = every_pattern(8)
    hidden = logistic(weights.hidden_bias + windows(inputs, 3) @ weights.field)
    outputs = logistic(weights.output_bias + weights.hidden_to_output * hidden.sum(axis=1))
    perfect = np.array_equal(outputs > 0.5, contains(inputs, "111"))
    found = explain(weights, BOOK.task, inputs, outputs, perfect)
    assert (found["kind"], found["detects"]["templates"]) == (kind, detects)
    rows = [int(bits, 2) for bits in found["forward"]["inputs"]]
    assert found["forward"]["output"] == pytest.approx(outputs[rows], abs=1e-5)


@pytest.mark.parametrize(
    ("learned", "novel", "perfect", "verdict"),
    [
        (10, 10, 9, "generalises"),
        (10, 10, 0, "novel_only"),
        (10, 2, 1, "sometimes"),
        (10, 0, 0, "fails"),
        (0, 6, 0, "unlearned"),
    ],
)
def test_generalisation_verdicts(learned, novel, perfect, verdict):
    counts = {"learned": learned, "novel_perfect": novel, "all_inputs_perfect": perfect}
    rates = {name: rate(np.arange(10) < count) for name, count in counts.items()}
    assert generalisation(counts | {"rates": rates}) == verdict
