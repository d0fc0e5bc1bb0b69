"""What the studies say, from real but small runs: a good one of each, and a failed one."""

import json
import re
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from markupsafe import Markup

from model.book import BOOK
from model.images import Full, Maps, Pool
from model.studies import digits, motor, shapes
from model.studies.drawing import search, teaching
from model.studies.effort import Effort
from patterns.digits import BUNDLED, bundled
from patterns.errors import InputError
from report.rendering import write_html
from report.style import to_svg
from report.wording import decimal, fine_percent, share
from workflow.settings import Settings
from workflow.studies.jobs import figures
from workflow.studies.plan import StudyPlan

GOOD = {
    "methods": {"sets": 8, "seeds": 1, "epochs": 1000},
    "stuck": {"sets": 8, "seeds": 2, "epochs": 1000, "restarts": 4},
    "recipe": {"sets": 8, "restarts": 32, "epochs": 1000},
    "letters": {"seeds": 16, "epochs": 10_000},
    "shapes": {"seeds": 8, "epochs": 4000},
    "digits": {"seeds": 1, "epochs": 5},
    "forgetting": {"seeds": 32, "epochs": 60},
    "words": {"seeds": 8, "epochs": 20},
    "motor": {"seeds": 1, "rounds": 6},
}
FAILED = {
    name: dict.fromkeys(settings, 1) | ({"sets": 2} if "sets" in settings else {})
    for name, settings in GOOD.items()
}
SMALL_FEATURES = Maps(6, 5), Pool(2, 2, True), Maps(24, 3)
SMALL_READERS = digits.READERS | {
    "pooled": digits.Reader((*SMALL_FEATURES, Pool(4, 1, True), Full(10)), 0.05),
    "unpooled": digits.Reader((*SMALL_FEATURES, Full(10)), 0.05),
    "lecun": digits.Reader((Maps(2, 5, 2, 2), Full(10)), 0.05),
}
BROKEN = r"\b(nan|inf|None(?! of)|True|False)\b| [.,;:)](?!\w)|\( |\b1 (run|epoch|network|set)s\b"


@cache
def few_digits():
    return bundled().among(np.arange(0, 5000, 16))


@contextmanager
def small_motor():
    """Few digits, small networks, short rounds and a short search."""
    rivals = dict.fromkeys(motor.RIVALS, digits.Reader((Full(10),), 0.1))
    with (
        patch.multiple(digits, bundled=few_digits, READERS=rivals),
        patch.multiple(teaching, HIDDEN=8, DRAWINGS=200),
        patch.object(search, "STEPS", 2),
        patch.multiple(motor, READS_BELOW=0.3, RIVAL_EPOCHS=1, MOST_FOLLOWED=5),
    ):
        yield


@cache
def findings_of(name, **settings):
    """As they come back from their file. The slow studies are cut down."""
    small_digits = patch.multiple(digits, READERS=SMALL_READERS, HELPS_BELOW=0.7)
    cut_down = small_motor() if name == "motor" else small_digits
    with cut_down, patch.object(shapes, "DECAYS", (0, 4e-5)):
        findings = import_module(f"model.studies.{name}").run(Effort(), **settings)
    return json.loads(json.dumps(findings, allow_nan=False))


def text_of(runs, *names):
    findings = {name: findings_of(name, **runs[name]) for name in names or runs}
    facts = findings | {"studies": list(findings), "book": BOOK.as_json(), "versions": {}}
    facts |= {"report": {"author": "", "course": "", "paper": "A4"}, "command": "snakemake"}
    html = write_html("studies", facts, dict.fromkeys(figures(findings), "")).html
    text = Markup(html.rpartition("</style>")[2]).striptags()
    assert not re.search(BROKEN, text)
    return text


@pytest.mark.parametrize("runs", [GOOD, FAILED], ids=["good", "failed"])
@pytest.mark.parametrize("name", GOOD)
def test_a_study_stands_alone_and_ends_with_one_of_its_settings(runs, name):
    text = text_of(runs, name)
    (setting,) = re.findall(rf"Your turn\. .*\?.* studies: {{{name}: {{(\w+): \d+}}}}", text)
    assert setting in runs[name]
    assert ("A network must say whether the target" in text) == ("sets" in runs[name])
    assert not re.search(r"[Ss]tudy \d", text)


def test_the_figures_of_failed_runs_can_be_drawn():
    drawings = figures({name: findings_of(name, **settings) for name, settings in FAILED.items()})
    assert all("</svg>" in to_svg(draw()) for draw in drawings.values())
    promised = StudyPlan(Settings()).documents[0].companions()
    assert {Path(file).stem for file in promised if file.endswith(".svg")} == set(drawings)


def test_the_first_three_state_the_task_once_and_share_one_baseline():
    methods, stuck, recipe = (findings_of(name, **GOOD[name]) for name in list(GOOD)[:3])
    baseline = methods["methods"]["shared"]["finds_rule"]
    assert baseline == stuck["baseline"]["finds_rule"] == recipe["targets"]["111"]["book"]
    text = text_of(GOOD)
    assert text.count("A network must say whether") == text.count("runs find the rule (") == 1
    assert text_of(GOOD | {"stuck": FAILED["stuck"]}).count("and so its own baseline") == 1


def test_runs_of_one_epoch_claim_nothing():
    text = text_of(FAILED)
    for verdict in [
        "No method does so reliably",
        "stopped before it had settled",
        "any target? Not in this run",
        "T from C? No.",
        "as the shapes were not learned",
        "as the first list was not learned",
    ]:
        assert verdict in text
    assert not re.search(r"stuck\.|stuck,|gaps|Restarts|\bSo (the|there)|same trick", text)
    assert list(findings_of("recipe", **FAILED["recipe"])["candidates"]) == [
        "wide_start",
        "max_pool",
    ]


def test_methods():
    results = findings_of("methods", **GOOD["methods"])["methods"]
    assert results["scanning"]["finds_rule"]["share"] == 1
    assert results["dense6"]["finds_rule"]["share"] == 0
    text = text_of(GOOD, "methods")
    assert text.startswith("Knowledge of the task that is built in. With nothing built in, no run")
    assert "Darker is a larger input" in text  # Broad tuning gives inputs of 2.


def test_stuck_runs_count_gaps():
    failure = findings_of("stuck", **GOOD["stuck"])["failure"]
    assert np.sign(failure["detector"]["field"]).tolist() == [-1, 1, -1]
    assert "111" in failure["missed"] and "111" not in failure["false_alarm"]
    text = text_of(GOOD, "stuck")
    assert text.startswith("It gets stuck, counting gaps.")
    assert "more data does not mend it" in text and "only with swapping 0s and 1s." in text


def test_the_recipe_stands_beside_the_books_settings_on_every_target():
    targets = findings_of("recipe", **GOOD["recipe"])["targets"]
    assert len(targets) == 8
    assert targets["101"]["book"]["share"] < 0.1 and targets["101"]["recipe"]["share"] == 1
    assert text_of(GOOD, "recipe").startswith("Yes, for every 3-bit target.")


def test_letters_are_told_apart_by_blank_fields():
    findings = findings_of("letters", **GOOD["letters"])
    assert findings["shared"]["elsewhere"]["mean"] == 1
    assert findings["dense"]["elsewhere"]["mean"] == pytest.approx(0.5, abs=0.05)
    assert "C leaves five fields blank and the sprawling T only four" in text_of(GOOD, "letters")


def test_decay_helps_with_the_shapes():
    assert text_of(GOOD, "shapes").startswith("In part.")


def test_rehearsal_relearns_and_sharpening_is_slower():
    rehearsal = findings_of("forgetting", **GOOD["forgetting"])["methods"]["rehearsal"]
    assert min(rehearsal["first"]) < 0.5 and rehearsal["kept"]["mean"] > 0.9
    text = text_of(GOOD, "forgetting")
    assert f"recall falls to {share(min(rehearsal['first']))}, and the list is then learned" in text
    assert "slower to relearn" in text and "the two lessons are one" in text


def test_new_pairs_are_judged_on_the_word_that_tests_them():
    models = findings_of("words", **GOOD["words"])["models"]
    trigram, bengio, elman = (model["new"]["mean"] for model in models.values())
    assert np.log2(3) < bengio < elman < trigram
    text = text_of(GOOD, "words")
    assert f"surprised by {decimal(bengio)} and Elman’s by {decimal(elman)}" in text
    assert (
        "Bengio’s network is less surprised" in text and "it does carry the subject along" in text
    )
    assert "carry the subject" not in text_of(FAILED, "words")


def test_pooling_is_credited_without_copies():
    findings = findings_of("digits", **GOOD["digits"])
    pooled = findings["networks"]["pooled"]["errors"]
    assert findings["also_trained_on"] == 0 and pooled[0]["mean"] < 0.12
    text = text_of(GOOD, "digits")
    assert text.startswith("Yes, once pooling is added.")
    assert f"which saw no copies, misreads {share(pooled[-1]['mean'])}" in text
    assert "so we use Karpathy’s" in text


def test_drawing_reads_digits_in_place_only():
    findings = findings_of("motor", **GOOD["motor"])
    assert findings["searches"]["pen"]["pixel_error"] < findings["pixel_error"]
    assert findings["pixel_error"] < findings["control_pixel_error"]
    text = text_of(GOOD, "motor")
    assert text.startswith("Yes, but far less well once they are moved.")
    assert f"weigh all 30 scores, and misreads {fine_percent(findings['error'])}" in text
    assert "nothing tells these models that position does not matter" in text
    assert "so the island spreads" not in text_of(FAILED, "motor")
    assert Settings().studies.digits.epochs == motor.RIVAL_EPOCHS


def idx_files(folder: Path, role, images, labels):
    files = {f"{role}_images": folder / f"{role}-pictures", f"{role}_labels": folder / role}
    headers = [0x803, *images.shape], [0x801, len(labels)]
    for path, header, values in zip(files.values(), headers, (images, labels), strict=True):
        path.write_bytes(np.array(header, ">u4").tobytes() + values.tobytes())
    return files


def test_a_users_digits_are_named_and_checked(tmp_path):
    rows = np.loadtxt(BUNDLED, np.uint8, delimiter=",")[::20]
    images, labels = rows[:, :-1].reshape(-1, 28, 28), rows[:, -1]
    settings = FAILED["digits"] | idx_files(tmp_path, "train", images, labels)
    images[5:] = images[5:].swapaxes(1, 2).copy()
    text = text_of({"digits": settings | idx_files(tmp_path, "test", images, labels)})
    assert text.startswith("This run cannot say: the test digits are unlike the training ones.")
    assert "250 digits in train-pictures, and is tested on 250 in test-pictures" in text
    assert "5 also appeared in training" in text
    assert "MNIST" not in text and "LeCun reported" not in text


def test_drawing_needs_every_digit_to_learn_from_but_not_to_read(tmp_path):
    rows = np.loadtxt(BUNDLED, np.uint8, delimiter=",")[::100]
    images, labels = rows[:, :-1].reshape(-1, 28, 28), rows[:, -1]
    settings = FAILED["motor"] | idx_files(tmp_path, "test", images[:2], labels[:2])
    with pytest.raises(
        InputError, match="at least 5 of every digit, and there are 4 of the digit 9"
    ):
        findings_of("motor", **settings, **idx_files(tmp_path, "train", images[:-1], labels[:-1]))
    text = text_of({"motor": settings | idx_files(tmp_path, "train", images, labels)})
    assert "50 digits in train-pictures, testing on 2 in test-pictures" in text
    assert "2 also appeared in training" in text and "of 7s" not in text
