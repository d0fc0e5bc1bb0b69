"""What the lab report says of real runs of each kind."""

import random

import pytest

from report.lab.figures import lab_figures
from report.lab.names import FIGURE_NAMES
from report.style import to_svg
from tests.helpers import DATA, merged
from tests.prose import prose

SURVEY = {"survey": {"sets": 12, "seeds": 4}}
SLOW, WILD = {"learning_rate": 0.001}, {"learning_rate": 1000, "momentum": 1}
BRIEF = {"shift": {"epochs": 1}, "shift2": {"epochs": 1}}
ONE_UNIT = {"shift": {"hidden": 1}}
# Settings; what the report or the terminal must say; what neither may say.
KINDS = {
    "still learning": (
        {"shift": SLOW, "shift2": SLOW},
        ["so they were still learning", "Try shift.epochs: "],
        ["stuck", "levelled off"],
    ),
    "undertrained": (
        {"shift2": {"learning_rate": 0.03}},
        ["then got every input right", "Try shift2.epochs: "],
        ["does not single out"],
    ),
    "stuck": (
        SURVEY | {"patterns": {"target": "101"}},
        [
            "were stuck",
            "from a second attempt got all 256 inputs right",
            "mirror image",
            "wrong turn",
        ],
        ["were still learning", "Try shift2.epochs", "was picked because"],
    ),
    "wrong rule": (
        {
            "patterns": {"seed": 1, "target": "0001", "length": 12},
            "shift2": {"second_attempt": False},
        },
        ["had settled on a wrong rule", "no second attempt was made"],
        ["A second attempt"],
    ),
    "blew up": (
        {"shift": WILD, "shift2": WILD},
        ["32 runs the weights blew up"],
        ["falling", "stuck"],
    ),
    "frozen": (
        {"shift2": {"learning_rate": 0}},
        ["no weight ever changes", "Try shift2.learning_rate: 0.3."],
        ["Try shift2.epochs", "stuck"],
    ),
    "a second attempt that fails": (
        {"patterns": {"target": "1011", "train": {"with_target": 1, "without_target": 1}}},
        ["A second attempt failed too", "and again at the second attempt"],
        ["found a detector"],
    ),
    "own patterns": (
        SURVEY | {"patterns": {"train_file": str(DATA / "tlearn-rates/hostile/train.txt")}},
        ["Try patterns.seed: 5, patterns.train_file: null", "come from the file train.txt"],
        ["not the book’s:", "was picked because"],
    ),
    "one epoch": (BRIEF, ["After 1 epoch (", "barely change the output"], ["stuck"]),
    "one hidden unit": (ONE_UNIT, [], ["match after a shift"]),
    "one hidden unit, by cosine": (
        ONE_UNIT | {"clustering": {"metric": "cosine"}},
        ["cosine distance says nothing"],
        ["branches", "Too little varies"],
    ),
    "a lone target that is missed": (
        {
            "seeds": 1,
            "patterns": {"length": 48, "target": "1", "train": {"without_target": 1}}
            | {"novel": {"without_target": 0}},
        },
        ["misses it in all 48 positions"],
        ["7.4 Does it generalise? Yes"],
    ),
    "mostly present": (
        {"patterns": {"length": 12, "target": "101", "seed": 20417}},
        ["always answering “present” would score 74%"],
        ["always answering “absent”"],
    ),
    "long inputs": (
        {"seeds": 4, "patterns": {"length": 48, "target": "11"}},
        ["inputs tested"],
        [],
    ),
    "one position": (
        {
            "patterns": {"length": 12, "target": "1" * 12, "train": {"with_target": 1}}
            | {"novel": {"with_target": 0}}
        },
        ["has nowhere to move"],
        ["1 position"],
    ),
    "enough examples": (
        {
            "patterns": {
                "length": 5,
                "target": "1",
                "train": {"with_target": 28, "without_target": 1},
            }
            | {"novel": {"with_target": 2, "without_target": 0}}
        },
        ["The book expects this network to fail"],
        ["follow instead"],
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Shared, so that what two cases have in common is trained once."""
    return tmp_path_factory.mktemp("prose")


def check_consistency(report):
    facts, text = report.facts, report.text
    shift2, attempt = facts["shift2"], facts["shift2"]["second_attempt"]
    works = 2 * shift2["all_inputs_perfect"] >= shift2["seeds"]
    assert report.faults() == []
    assert facts["answers"]["7.4"]["agrees"] == works
    assert ("sharing weights was" in text) != works
    assert bool(attempt) == (not works and facts["settings"]["shift2"]["second_attempt"])
    assert ("attempt failed too" in text) == bool(attempt and not attempt["all_inputs_perfect"])
    for network in facts["shift"]["featured"], shift2["featured"]:
        if network["all_inputs_perfect"]:
            assert network["moving"]["found"] == facts["patterns"]["positions"]
            assert not network["novel_wrong"]
    for name in "shift", "shift2":
        assert facts[name]["all_inputs_perfect"] <= facts[name]["novel_perfect"]
        assert facts[name]["all_inputs_perfect"] <= facts[name]["rates"]["lone_always"]["count"]
    assert facts["patterns"]["baseline"] >= 0.5
    assert set(lab_figures(facts)) <= set(FIGURE_NAMES)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_run(folder, kind):
    settings, said, unsaid = KINDS[kind]
    report = prose(folder, settings)
    words = "\n".join([report.text, *report.terminal])
    assert [phrase for phrase in said if phrase not in words] == []
    assert [phrase for phrase in unsaid if phrase in words] == []
    check_consistency(report)


@pytest.mark.parametrize("kind", ["undertrained", "frozen"])
def test_the_advice_works(folder, kind):
    settings = KINDS[kind][0]
    before = prose(folder, settings)
    key, value = before.terminal[5].removeprefix("Try shift2.").partition(". ")[0].split(": ")
    after = prose(folder, merged(settings, {"shift2": {key: value}}))
    assert [report.facts["answers"]["7.4"]["agrees"] for report in (before, after)] == [False, True]
    assert len(after.terminal) == 5


def test_the_survey_and_a_sets_own_report_agree(folder):
    sizes = {"seeds": 4, "survey": {"sets": 15, "seeds": 4}}
    survey = prose(folder, sizes).facts["survey"]
    assert survey["reproducing_pattern_seeds"]
    for seed in 1, *survey["reproducing_pattern_seeds"]:
        answers = prose(folder, {"seeds": 4, "patterns": {"seed": seed}}).facts["answers"]
        gives = answers["7.2"]["agrees"] and answers["7.4"]["agrees"]
        assert gives == (seed in survey["reproducing_pattern_seeds"])


def random_settings(seed):
    pick = random.Random(seed).choice

    def training(epochs):
        return {
            "epochs": pick([1, epochs // 10, epochs, epochs]),
            "learning_rate": pick([0.1, 0.3, 0.3, 0.3, 3, 50]),
            "momentum": pick([0, 0.9, 0.9, 1]),
            "weight_limit": pick([0, 0.1, 1, 3]),
            "order": pick(["random", "shuffled", "sequential"]),
        }

    return {
        "seeds": pick([1, 2, 9]),
        "tolerance": pick([0.01, 0.3, 0.3, 0.5]),
        "patterns": {
            "length": pick([7, 8, 10]),
            "target": pick(["11", "00", "111", "010", "110", "1001", "0111"]),
            "seed": seed,
            "train": {"with_target": pick([1, 4, 12]), "without_target": pick([1, 5, 20])},
            "novel": {"with_target": pick([1, 2, 4]), "without_target": pick([0, 1, 4])},
        },
        "shift": training(200) | {"hidden": pick([1, 2, 6])},
        "shift2": training(1000) | {"second_attempt": pick([True, True, False])},
        "clustering": {"metric": pick(["euclidean", "cosine", "correlation"])},
        "survey": {"sets": pick([0, 1, 9]), "seeds": pick([1, 2])},
    }


@pytest.mark.parametrize("seed", range(12))
def test_random_settings_give_whole_and_consistent_sentences(folder, seed):
    report = prose(folder, random_settings(seed))
    check_consistency(report)
    name = random.Random(seed).choice(sorted(figures := lab_figures(report.facts)))
    assert "<path" in to_svg(figures[name]())


def test_the_check_on_sentences_can_fail(folder):
    report = prose(folder, BRIEF)
    for sentence in "Mean accuracy is nan%.", "In 1 networks.", "With one, it is", "It is  ().":
        assert report._replace(blocks=[sentence]).faults()
