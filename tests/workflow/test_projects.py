import json
import shutil

import numpy as np
import pytest
import yaml

from model.project import runs
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import read_wts
from tests.helpers import DATA, ROOT, build, configure, pdf_text, snakemake, squeezed
from tests.projects import report_on
from workflow.project import summary

REFERENCE = DATA / "tlearn-runs"


@pytest.mark.parametrize("name", ["shift2", "mixed", "jordan", "resets", "loops", "chained"])
def test_the_files_that_we_write_match_tlearns(tmp_path, name):
    theirs = REFERENCE / name
    settings = yaml.safe_load((theirs / "settings.yaml").read_text())
    if name in ("jordan", "resets", "loops"):
        del settings["order"]  # A recurrent network is trained in sequence by default.
    start = str(theirs / "start.wts")
    said = report_on(tmp_path, files=str(theirs / name), start_weights=start, seeds=2, **settings)
    ours = said.files
    network = read_cf(theirs / f"{name}.cf")
    weights = read_wts(ours / f"p.{settings['sweeps']}.wts", network)
    assert weights == pytest.approx(read_wts(theirs / "expected.wts", network), abs=2e-3)
    for suffix in "err", "outputs", "hidden":
        expected = np.loadtxt(theirs / f"expected.{suffix}")
        assert np.loadtxt(ours / f"p.{suffix}") == pytest.approx(expected, abs=1.5e-3)
    assert "just one run" in said.text


def test_a_whole_report_with_a_grid_tests_and_awkward_labels(tmp_path):
    shutil.copytree(ROOT / "examples/xor", tmp_path / "mine")
    (tmp_path / "mine/xor.lab").write_text("<b>é</b>\n=1+1\n$x^$\nC# minor\n", "utf-8")
    (tmp_path / "mine/half.data").write_text("distributed\n1\n0.5 0.5\n")
    xor = {"files": "mine/xor", "seeds": 20, "learning_rate": [0.3, 0]}
    xor |= {"featured_seed": 7, "note": "A *fine* <i>net</i>"}
    xor["test_files"] = ["mine/half.data", "mine/xor.data"]
    files = build(configure(tmp_path, {"projects": {"xor": xor}}), "projects/xor/report.pdf")
    facts = json.loads(files["summary.json"].read_text("utf-8"))
    learning, frozen = (cell["learned"]["count"] for cell in facts["experiment"]["cells"])
    assert learning == facts["learned"]["count"] > 5 and frozen == 0
    text = pdf_text(files["report.pdf"])
    assert all(squeezed(said) in text for said in ("<b>é</b>", "C# minor", "has no targets"))
    assert facts["featured_seed"] == 7 and "seed7,whichtheauthorchose" in text
    assert "Afine<i>net</i>" in text
    assert "'=1+1" in files["tables/xor_outputs.csv"].read_text("utf-8")


@pytest.mark.parametrize(
    "settings",
    [
        {"sweeps": 1001, "held_out": 2, "featured_seed": 3},
        {"sweeps": 0},
        {"sweeps": 20_000, "learning_rate": 900, "momentum": 1},
    ],
)
def test_a_few_seeds_need_no_second_run_to_give_its_files(tmp_path, monkeypatch, settings):
    def written():
        files = report_on(tmp_path, files=str(REFERENCE / "mixed/mixed"), **settings).files
        return {path.name: path.read_bytes() for path in files.rglob("*.*")}

    monkeypatch.setattr(runs, "NUMBERS_AT_ONCE", 200)  # so that the seeds are trained in parts
    monkeypatch.setattr(summary, "has_live_page", lambda _: False)
    with monkeypatch.context() as without:
        without.delattr(runs, "_run_again")
        kept = written()
    monkeypatch.setattr(runs, "FEW_SEEDS", 0)
    assert "summary.json" in kept and kept == written()


def test_some_parts_of_the_seeds_may_stop_before_any_training(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "NUMBERS_AT_ONCE", 1)  # one seed at a time
    said = report_on(tmp_path, files=str(ROOT / "examples/xor/xor"), sweeps=8, stop_below=0.51)
    table = np.genfromtxt(said.files / "tables/seeds.csv", delimiter=",", names=True)
    assert table["sweeps"].min() == 0 < table["sweeps"].max()


def test_runs_that_blow_up_are_failures(tmp_path):
    wild = {"learning_rate": 900, "momentum": 1, "sweeps": 20_000, "stop_below": 0.1}
    said = report_on(tmp_path, files=str(REFERENCE / "mixed/mixed"), seeds=3, **wild)
    assert (said.facts["diverged"], said.facts["stopped"]["count"]) == (3, 0)
    assert "blew up in 3 runs" in said.text and not list(said.files.glob("*.wts"))
    assert not (said.files / "explore.html").exists()


def test_saved_weights_can_be_tested_without_training(tmp_path):
    xor = str(ROOT / "examples/xor/xor.cf")
    trained = report_on(tmp_path, files=xor)
    saved = str(trained.files / "p.4000.wts")
    loaded = report_on(tmp_path, files=xor, sweeps=0, start_weights=saved)
    assert "1 of 1 network learned" in loaded.terminal[0]
    assert (loaded.files / "p.outputs").read_text() == (trained.files / "p.outputs").read_text()


def test_labels_that_do_not_fit_are_refused_before_any_job(tmp_path):
    shutil.copytree(ROOT / "examples/xor", tmp_path / "mine")
    (tmp_path / "mine/xor.lab").write_text("one\ntwo\n")
    configure(tmp_path, {"projects": {"xor": {"files": "mine/xor"}}})
    printed = snakemake(tmp_path, "projects", ok=False)
    assert "xor.lab has 2 labels" in printed and "Training" not in printed
