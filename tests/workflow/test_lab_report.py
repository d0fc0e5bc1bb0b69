"""The default lab through the real command. test_lab_prose.py has other settings."""

import csv
import re

import numpy as np
import pypdf
import pytest
from markupsafe import Markup

from model.engine.training import activations
from model.lab.fields import unpack
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import read_wts
from patterns.errors import InputError
from report.lab.names import FIGURE_NAMES
from report.rendering import write_html
from report.wording import decimal, share
from tests.helpers import ROOT, merged, pdf_text, squeezed, summary
from tests.prose import prose

SAID = [
    "picked because it gives the chapter’s result at the book’s settings",
    "it answers “absent” at every position",
    "close to a weighted vote",
    "linearly separable",
    "This is the book’s solution.",
    "that output is between 0.50 and 0.66",
    "turns on for 000 and 010",
    "counts gaps",
    "trained on all 256 inputs, none of the 64 runs did",
    "One change largely cures it",
]


@pytest.fixture
def defaults(built):
    return built("defaults", {})


def table(folder, name):
    return list(csv.DictReader((folder / f"results/tables/{name}.csv").read_text().splitlines()))


def test_the_pdf_states_the_verdicts_and_the_numbers_in_the_tables(defaults):
    facts, text = summary(defaults), pdf_text(defaults / "results/report.pdf")
    verdicts = [answer["verdict"] for answer in facts["answers"].values()]
    assert verdicts == ["nearly_all", "fails", "nearly_all", "generalises", "book"]
    assert [phrase for phrase in SAID if squeezed(phrase) not in text] == []
    abstract = text.partition("Table1.")[0]
    for name in "shift", "shift2":
        rows = table(defaults, f"{name}_seeds")
        for key in "learned", "novel_perfect", "all_inputs_perfect":
            assert sum(int(row[key]) for row in rows) == facts[name][key]
            assert f"{facts[name][key]:,}of{len(rows):,}" in text
        assert squeezed(share(facts[name]["held_out_accuracy"])) in abstract
    typical = np.mean([float(row["held_out_accuracy"]) for row in table(defaults, "survey_sets")])
    assert f"and{share(typical)}" in abstract


def test_the_defaults_reproduce_the_chapter_within_the_budget(defaults):
    facts = summary(defaults)
    assert facts["shift"]["learned"] >= 900 and facts["shift"]["all_inputs_perfect"] == 0
    assert facts["shift2"]["second_attempt"] is None
    weights = facts["shift2"]["median_weights"]
    assert np.hstack(list(weights.values())) == pytest.approx([14, -5, -5, -5, -8, 43], rel=0.25)
    assert facts["survey"]["sets"] == 128 and 5 not in facts["survey"]["reproducing_pattern_seeds"]
    printed = (defaults / "printed.txt").read_text("utf-8").splitlines()
    lines = [line for line in printed if not line.endswith("%")]
    assert len(lines) < 20 and lines[-6].endswith("report.pdf")
    assert [line.split()[0] for line in lines[-5:]] == ["7.1", "7.2", "7.3", "7.4", "7.5"]
    reader = pypdf.PdfReader(defaults / "results/report.pdf")
    assert len(reader.pages) <= 9 and reader.outline
    assert sum(len(page.extract_text().split()) for page in reader.pages) <= 4200
    (column,) = re.findall(r"sort -t, -k(\d+)", (ROOT / "docs/snakemake.md").read_text("utf-8"))
    headings = (defaults / "results/tables/shift_seeds.csv").read_text().partition("\n")[0]
    assert headings.split(",")[int(column) - 1] == "held_out_accuracy"
    readme = (ROOT / "README.md").read_text("utf-8")
    assert f"{facts['shift2']['all_inputs_perfect']} of 1,000" in readme


@pytest.mark.parametrize(("name", "sweeps"), [("shift", 6400), ("shift2", 64000)])
def test_the_unix_files_give_the_novel_outputs_that_the_pdf_prints(defaults, name, sweeps):
    tlearn, text = defaults / "results/tlearn", pdf_text(defaults / "results/report.pdf")
    network = read_cf(tlearn / f"unix/nov{name}.cf")
    weights = read_wts(tlearn / f"{name}.{sweeps}.wts", network)
    inputs = np.loadtxt(tlearn / f"unix/nov{name}.data", skiprows=2)
    outputs = activations(network, weights[None], inputs, network.outputs).ravel()
    printed = text.partition("Novelpattern")[2]
    for bits, output in zip(inputs.astype(int), outputs, strict=True):
        row = printed.partition("".join(map(str, bits)))[2]
        assert decimal(output) in "%".join(row.split("%")[:2])


def test_each_figures_table_has_one_kind_of_row(defaults):
    for figure in (defaults / "results/figures").iterdir():
        rows = table(defaults, figure.stem)
        gaps = {key for row in rows for key, cell in row.items() if not cell}
        assert rows and gaps <= {"joins_next_at", "accuracy"}, figure.stem


def test_a_set_from_the_survey_gives_the_result_alone_and_with_fewer_seeds(defaults, tmp_path):
    seed = summary(defaults)["survey"]["reproducing_pattern_seeds"][0]
    answers = prose(tmp_path, {"seeds": 4, "patterns": {"seed": seed}}).facts["answers"]
    assert answers["7.2"]["agrees"] and answers["7.4"]["agrees"]
    one = prose(tmp_path, {"seeds": 1}).files
    for name in "tlearn/shift.6400.wts", "tlearn/shift2.64000.wts", "tlearn/shift2.err":
        assert (defaults / "results" / name).read_text() == one[name].read_text()


def test_the_network_kept_is_saved(tmp_path):
    report = prose(tmp_path, {"seeds": 1, "patterns": {"target": "101"}})
    network = read_cf(report.files["tlearn/shift2.cf"])
    saved = unpack(network, read_wts(report.files["tlearn/shift2.kept.wts"], network))
    stated = report.facts["shift2"]["second_attempt"]["weights"]["field"]
    assert saved.field == pytest.approx(stated, abs=1e-5)


def with_front_matter(facts):
    report = {"title": "", "author": "", "course": "", "paper": "A4"}
    return facts | {"command": "", "notes": [], "report": report}


@pytest.mark.parametrize(
    ("changes", "said", "unsaid"),
    [
        (
            {"solution": {"kind": "graded", "sums": None, "detector": {"switches": False}}},
            "without a detector for 111 alone: a hidden unit is least active for 111",
            "book’s solution",
        ),
        ({"solution": {"kind": "mirror"}}, "turns partly on", "turns partly off"),
        ({"vote": {"missed": None}}, "close to a weighted vote", "collects"),
        ({"survey": {"start": {"sign_matters": False}}}, "largely cures", "likely reason"),
        ({"shift": {"all_inputs_perfect": 1}}, "usually not in the way", "but not in the way"),
        ({"patterns": {"positions": 1}}, "cannot move", "Nothing in its wiring"),
    ],
)
def test_findings_that_few_runs_give(defaults, changes, said, unsaid):
    facts = with_front_matter(merged(summary(defaults), changes))
    text = Markup(write_html("lab", facts, dict.fromkeys(FIGURE_NAMES, "")).html).striptags()
    assert said in text and unsaid not in text


def test_a_survey_with_no_larger_sets_says_nothing_of_them(defaults):
    facts = with_front_matter(summary(defaults))
    del facts["survey"]["sizes"][1:]
    html = write_html("lab", facts, dict.fromkeys(FIGURE_NAMES, "")).html
    assert "in a trap" in html and "more examples" not in html and "How many examples" not in html


def test_a_missing_figure_fails_the_build(defaults):
    facts, figures = with_front_matter(summary(defaults)), dict.fromkeys(FIGURE_NAMES, "")
    del figures["vote"]
    with pytest.raises(InputError, match="needs the figure vote"):
        write_html("lab", facts, figures)
