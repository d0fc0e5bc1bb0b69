"""The real command, and what its PDF says under settings that change the story."""

import csv
import re
from copy import deepcopy

import pypdf
import pytest
from markupsafe import Markup

from report.rendering import write_html
from report.wording import decimal, percent
from tests.helpers import DATA, ROOT, configure, pdf_text, snakemake, squeezed, summary

HOSTILE = DATA / "tlearn-rates/hostile"
FEWER = {"seeds": 64, "survey": {"sets": 16, "seeds": 8}}
ODD = 'Zoë "Z" O\'Neil <b>{{ 7*7 }}</b> $(x)'
SCENARIOS = {
    "defaults": (
        {},
        ["nearly_all", "fails", "nearly_all", "generalises", "book"],
        ["was picked because it reproduces the chapter", "This is the book’s solution."],
        ["differs"],
    ),
    "hostile": (
        FEWER
        | {"patterns": {f"{r}_file": str(HOSTILE / f"{r}.txt") for r in ("train", "novel")}}
        | {"report": {"author": ODD, "title": ODD, "paper": "Letter"}},
        ["nearly_all", "fails", "none", "unlearned", "wrong_rule"],
        [
            "set patterns.seed to 5 and patterns.train_file to null",
            "the error has levelled off",
            ODD,
        ],
        ["not the book’s", "was picked", "This is the book’s solution"],
    ),
    "one epoch": (
        FEWER | {"shift": {"epochs": 1}, "shift2": {"epochs": 1}},
        ["none", "unlearned", "none", "unlearned", "idle"],
        ["no network learned the training set", "too short to show a trend", "After 1 epoch ("],
        ["The first to do so", "levelled off"],
    ),
    "one seed": (
        {"seeds": 1, "survey": {"sets": 0}},
        ["nearly_all", "fails", "nearly_all", "generalises", "book"],
        ["1 of 1 network learned", "survey of other training sets was left out"],
        ["1 networks", "How much depends"],
    ),
    "target 101": (
        FEWER | {"patterns": {"target": "101"}},
        ["nearly_all", "fails", "none", "unlearned", "wrong_rule"],
        ["in place of 101", "for its own task, 111 in 8 bits"],
        ["was picked because", "This is the book’s solution"],
    ),
    "12 bits": (
        FEWER | {"patterns": {"length": 12, "target": "1101"}},
        ["nearly_all", "fails", "none", "unlearned", "wrong_rule"],
        ["all 4,096 inputs", "55 connections and 7 free parameters, against 85"],
        ["all 256"],
    ),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folders = {}

    def build(name):
        if name not in folders:
            folder = configure(tmp_path_factory.mktemp("lab"), SCENARIOS[name][0])
            folders[name] = folder, snakemake(folder)
        return folders[name]

    return build


@pytest.mark.parametrize("name", SCENARIOS)
def test_verdicts_and_wording(built, name):
    folder, _ = built(name)
    _, verdicts, said, unsaid = SCENARIOS[name]
    text = pdf_text(folder / "results/report.pdf")
    assert [answer["verdict"] for answer in summary(folder)["answers"].values()] == verdicts
    assert [phrase for phrase in said if squeezed(phrase) not in text] == []
    first_page = squeezed(pypdf.PdfReader(folder / "results/report.pdf").pages[0].extract_text())
    assert [p for p in unsaid if squeezed(p) in (first_page if p == "differs" else text)] == []
    assert not re.search(
        r"(?<![a-zA-Z])(nan|inf|None|Undefined)(?![a-z])", text.replace("(None", "")
    )


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_pdf_states_the_numbers_in_the_summary_and_the_tables(built, name):
    folder, _ = built(name)
    facts, text = summary(folder), pdf_text(folder / "results/report.pdf")
    for network in "shift", "shift2":
        own = facts[network]
        with (folder / f"results/tables/{network}_seeds.csv").open() as file:
            rows = list(csv.DictReader(file))
        for key in "learned", "novel_perfect", "all_inputs_perfect":
            assert sum(int(row[key]) for row in rows) == own[key]
            noun = "network" if len(rows) == 1 else "networks"
            assert f"{own[key]:,}of{len(rows):,}{noun}({percent(own[key] / len(rows))};" in text
        assert f"meanaccuracyis{percent(own['held_out_accuracy'])}" in text
        first = next((row for row in rows if row["learned"] == "1"), None)
        best = first or min(rows, key=lambda row: float(row["training_error"]))
        assert int(best["seed"]) == own["featured_seed"]
    assert f"Itsbiasis{decimal(facts['solution']['weights']['output_bias'], 1)}" in text


def test_the_defaults_reproduce_the_chapter(built):
    folder, printed = built("defaults")
    facts = summary(folder)
    assert facts["shift"]["learned"] >= 900 and facts["shift"]["all_inputs_perfect"] == 0
    assert facts["shift2"]["all_inputs_perfect"] >= 900
    weights = facts["shift2"]["median_weights"]
    found = [
        weights["hidden_bias"],
        *weights["field"],
        weights["hidden_to_output"],
        weights["output_bias"],
    ]
    assert found == pytest.approx([14, -5, -5, -5, -8, 43], rel=0.25)
    assert facts["survey"]["sets"] == 128 and 5 not in facts["survey"]["reproducing_pattern_seeds"]
    lines = printed.splitlines()
    assert len(lines) < 20 and lines[-6].endswith("report.pdf")
    assert [line.split()[0] for line in lines[-5:]] == ["7.1", "7.2", "7.3", "7.4", "7.5"]
    reader = pypdf.PdfReader(folder / "results/report.pdf")
    assert 10 <= len(reader.pages) <= 14 and reader.outline
    readme = (ROOT / "README.md").read_text("utf-8")
    assert f"{facts['shift2']['all_inputs_perfect']} of 1,000" in readme


def test_a_seed_does_not_depend_on_how_many_run(built):
    many, one = (built(name)[0] / "results" for name in ("defaults", "one seed"))
    for name in "tlearn/shift.6400.wts", "tlearn/shift2.64000.wts", "tlearn/shift2.err":
        assert (many / name).read_text() == (one / name).read_text()


@pytest.mark.parametrize(
    ("exercise", "verdict", "sentence"),
    [
        ("7.2", "novel_only", "These happen to be ones that the network’s own rule gets right"),
        ("7.2", "generalises", "which expects the network to fail"),
        ("7.4", "novel_only", "it does not single out the rule"),
        ("7.5", "mirror", "the book’s solution with the signs reversed"),
        ("7.5", "graded", "adds up degrees of activation"),
        ("7.5", "miscounts", "the output unit misreads the hidden units"),
    ],
)
def test_rarer_verdicts_have_their_own_words(built, exercise, verdict, sentence):
    folder, _ = built("defaults")
    facts = deepcopy(summary(folder))
    facts["answers"][exercise] = {"verdict": verdict, "agrees": False}
    facts["solution"]["kind"] = facts["answers"]["7.5"]["verdict"]
    facts |= {"report": {"title": "", "author": "", "course": "", "paper": "A4"}, "command": ""}
    figures = {path.stem: path for path in (folder / "results/figures").iterdir()}
    assert sentence in Markup(write_html("lab", facts, figures).html).striptags()
    del figures["hinton"]
    with pytest.raises(Exception, match="needs the figure hinton"):
        write_html("lab", facts, figures)
