"""A project's scores and names, against cases that can be worked out by hand."""

from itertools import product

import numpy as np
import pytest

from examples.generate import all_files
from model.project.ceiling import ceiling
from model.project.files import Cases
from model.project.judging import Judge
from model.project.words import read_words
from patterns.errors import InputError
from tests.helpers import ROOT

BITS = Judge((0, 1), 0.3)
XOR = ROOT / "examples/xor/xor"


@pytest.mark.parametrize(
    ("outputs", "target", "right"),
    [
        ([0.3, 0.2, 0.1], [1, 0, 0], True),  # The winner is enough where one output is on.
        ([0.3, 0.3, 0.1], [1, 0, 0], False),
        ([0.9, 0.4, 0.1], [1, 1, 0], False),
        ([0.9, 0.6, 0.6], [1, 1, 0], False),
        ([0.9, 0.6, 0.4], [1, 1, 0], False),  # Hovering near halfway is no answer.
        ([0.9, 0.8, 0.2], [1, 1, 0], True),
        ([0.2, 0.2, 0.2], [0, 0, 0], True),
        ([0.4, 0.1, 0.9], [1, 0, np.nan], True),
        ([0.4, 0.1, 0.1], [1, np.nan, np.nan], False),  # It has nothing to win against.
        ([0.4, 0.1, 0.1], [np.nan] * 3, False),
    ],
)
def test_a_pattern_is_judged_as_its_target_demands(outputs, target, right):
    assert BITS.right(np.array([outputs]), np.array([target])).tolist() == [right]


def test_other_targets_than_0_and_1():
    assert Judge.of(np.array([[-1.0], [1]]), 0.3).halfway == 0
    graded = Judge.of(np.array([[0.1], [0.2], [0.7]]), 0.3)
    assert graded.right(np.full((2, 1), 0.45), np.array([[0.1], [0.7]])).tolist() == [False, True]


@pytest.mark.parametrize("seed", range(20))
def test_no_constant_answer_beats_the_best(seed):
    targets = (np.random.default_rng(seed).random((12, 3)) < 0.4) * 1.0
    answers = np.array(list(product([0, 0.1, 0.2, 0.8, 0.9, 1], repeat=3)))
    assert BITS.best_constant(targets) == BITS.right(answers[:, None], targets).sum(axis=1).max()


def stream(text):
    units = np.eye(len(set(text)))[np.unique(list(text), return_inverse=True)[1]]
    return Cases(units, np.roll(units, -1, axis=0), np.zeros(len(text), bool))


def test_the_best_prediction_is_the_one_that_the_rule_allows():
    """A third of the letters is one of three at random, and the rest follow from the last three."""
    cases = stream("".join(np.random.default_rng(0).choice(["ba", "dii", "guuu"], 3000)))
    best = ceiling([cases], recurrent=True)
    average, likeliest = best.guesses[0]
    assert best.memory == 3
    assert BITS.right(likeliest, cases.targets).mean() == pytest.approx(7 / 9, abs=0.01)
    assert ((average - cases.targets) ** 2).sum(axis=1).mean() == pytest.approx(2 / 9, abs=0.01)
    assert ceiling([stream("baguuudii" * 50)], recurrent=True) is None  # Nothing is uncertain.


def test_coin_flips_are_not_found_predictable():
    flips = np.random.default_rng(0).choice(["h", "t"], (50, 60))
    assert not any(ceiling([stream("".join(own))], recurrent=True) for own in flips)


def test_equal_inputs_get_the_average_of_their_targets():
    cases = Cases(np.array([[0.0], [0], [0], [1]]), np.array([[1.0], [0], [1], [0]]), None)
    average, likeliest = ceiling([cases], recurrent=False).guesses[0]
    assert average.ravel() == pytest.approx([2 / 3] * 3 + [0])
    assert likeliest.ravel().tolist() == [1, 1, 1, 0]


def words(tmp_path, classes=None, codes=None, **names):
    (labels := tmp_path / "x.lab").write_text("a\nb\nb\nc\n")
    for name, text in {"classes": classes, "codes": codes}.items():
        (tmp_path / name).write_text(text or "")
    files = {"name": "x", "data": XOR.with_suffix(".data"), "labels": labels}
    files["classes"] = classes and tmp_path / "classes"
    given = {"key": "p", "inputs": [], "outputs": [], "groups": {}} | names
    given["codes"] = codes and tmp_path / "codes"
    return read_words(XOR.with_suffix(".cf"), given, [files])


@pytest.mark.parametrize(
    "text",
    [
        "even\nodd\nodd\neven",
        "Class\r\neven\r\nodd\r\n\r\nodd\r\neven\r\n",
        "My verbs\nclass,label\neven,a\nodd,b\nEven,c",
        "label,class\nc,even\nb,odd\na,even\nz,odd",
        'label;class;\n"a";even;\nb; odd;\nb;odd;\nc;even;\n;;',
    ],
)
def test_ways_of_giving_classes(tmp_path, text):
    assert words(tmp_path, text)["sets"][0]["classes"] == {"class": ["even", "odd", "odd", "even"]}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"classes": "even\nodd"}, "has 2 classes, but x has 4 patterns"),
        ({"classes": "a,even\nb,odd\nc,even"}, "line 1: expected a row of headings"),
        ({"classes": "label,class\na,even\nb,odd"}, "no row for 'c'"),
        ({"classes": "label,class\na,even\na,odd"}, "line 3: 'a' is already in another class"),
        ({"codes": "yes 1\nno 0 0"}, "line 2: expected a name and then 1 value"),
        ({"inputs": ["one"]}, "p.input_names has 1 name"),
        ({"groups": {"all": "1-2"}}, "p.output_groups.all: expected outputs within 1-1"),
    ],
)
def test_names_that_do_not_fit_are_refused(tmp_path, given, cause):
    with pytest.raises(InputError, match=cause):
        words(tmp_path, **given)


def test_the_examples_are_what_their_generator_writes():
    for name, text in all_files().items():
        assert (ROOT / "examples" / name).read_text("utf-8") == text, name
