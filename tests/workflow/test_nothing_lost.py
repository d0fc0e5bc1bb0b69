"""A run changes only what it was asked for, and a run that fails changes nothing."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.helpers import SMALL, command, configure, merged, pdf_text, results, snakemake, summary
from workflow import publishing
from workflow.ledger import Ledger
from workflow.store import file_digest

AUTHOR = "--config", "report={author: Ada}"
SEEDS = "--config", "seeds=7"


def of_project(folder):
    return {name: data for name, data in results(folder).items() if name.startswith("projects/")}


@pytest.mark.parametrize("gone", ["", "xor", "work"])
def test_other_reports_stay_and_are_named(both, gone):
    if gone:
        shutil.rmtree(both / gone)
        (both / "results/projects/xor/xor.err").rename(both / "moved.err")
    before = of_project(both)
    printed = snakemake(both, *AUTHOR)
    assert "Ada" in pdf_text(both / "results/report.pdf") and of_project(both) == before
    assert "out of date" in printed.splitlines()[-1]
    assert printed.splitlines()[-1].endswith(": results/projects/xor/report.pdf")


def test_touch_and_until_delete_nothing_and_hide_nothing(both):
    before = results(both)
    assert "out of date" in snakemake(both, "--until", "train", *SEEDS).splitlines()[-1]
    snakemake(both, "--touch", *SEEDS)
    assert results(both) == before
    snakemake(both, *SEEDS)
    assert summary(both)["shift"]["seeds"] == 7


@pytest.mark.parametrize(
    ("target", "file", "old", "new", "named"),
    [
        ("projects", "xor/xor.teach", "0\n", "1\n", "xor/xor.teach changed during the run"),
        ("lab", "config.yaml", "seeds: 8", "seeds: 9", "changed during the run: seeds"),
    ],
)
def test_an_edit_during_the_run_fails_it(both, target, file, old, new, named):
    before = results(both)
    changes = "--config", "shift={epochs: 51}", "projects={xor: {sweeps: 404}}"
    run = subprocess.Popen(command(target, *changes), cwd=both, stderr=subprocess.PIPE, text=True)
    assert any("Training" in line for line in run.stderr)
    (both / file).write_text((both / file).read_text().replace(old, new))
    assert named in run.communicate(timeout=120)[1] and run.returncode == 1
    assert results(both) == before


def test_a_project_that_fails_keeps_the_lab_from_publishing(both):
    before = results(both)
    (both / "xor/xor.lab").write_text("too few\n")
    printed = snakemake(both, "lab", "projects", *AUTHOR, ok=False)
    assert "has 1 labels" in printed and results(both) == before


@pytest.mark.parametrize("name", ["work", "results/tables"])
def test_a_file_in_a_folders_place_is_named_before_training(tmp_path, name):
    configure(tmp_path, SMALL)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    printed = snakemake(tmp_path, ok=False)
    assert f"{name} is a file, where a folder is needed. Move or rename it." in printed
    assert "Training" not in printed and "kept" not in printed


@pytest.mark.skipif(not Path("/dev/shm").is_dir(), reason="needs a second file system")
def test_a_folder_of_results_on_another_file_system(both):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as other:
        shutil.move(both / "results/figures", other)
        (both / "results/figures").symlink_to(Path(other, "figures"))
        before = (both / "results/figures/overview.svg").read_bytes()
        snakemake(both, *SEEDS)
        assert Path(other, "figures/overview.svg").read_bytes() != before


def test_a_failed_run_claims_no_report_that_is_not_there(both):
    shutil.rmtree(both / "results")
    assert "kept" not in snakemake(both, "--config", "seeds=0", ok=False)
    assert "kept" not in snakemake(both, "--config", "patterns={train_file: no.txt}", ok=False)


def test_a_publication_that_fails_at_any_step_is_undone(tmp_path, monkeypatch):
    def publish(**texts):
        sources = {name.replace("__", "/"): tmp_path / text for name, text in texts.items()}
        for path in sources.values():
            path.write_text(path.name)
        entry = {"files": {name: file_digest(path) for name, path in sources.items()}}
        publishing.publish(Ledger(tmp_path), "pdf", entry, sources)

    (tmp_path / "work").mkdir()
    publish(pdf="old pdf", tables__a="old a", tables__b="old b")
    (tmp_path / "results/tables/a").write_text("edited")
    before, real_open, real_rename, real_replace = results(tmp_path), open, os.rename, os.replace
    for failing in range(1, 100):
        calls = iter(range(1, 1000))

        def fragile(real, calls=calls, failing=failing):
            def call(*arguments, **options):
                if next(calls) == failing:
                    raise RuntimeError("as if the folder were read-only")
                return real(*arguments, **options)

            return call

        with monkeypatch.context() as patched:
            patched.setattr("builtins.open", fragile(real_open))
            patched.setattr(os, "rename", fragile(real_rename))
            patched.setattr(os, "replace", fragile(real_replace))
            try:
                publish(pdf="new pdf", tables__a="new a", figures__c="new c")
                break
            except RuntimeError:
                pass
        assert results(tmp_path) == before, failing
    assert failing > 10
    assert set(results(tmp_path)) == {".published.json", "pdf", "tables/a", "figures/c"}
    assert (tmp_path / "set-aside/1/tables/a").read_text() == "edited"


def test_a_folder_with_the_first_releases_records_upgrades(both):
    """That release wrote no answers in the ledger, and named its folders in other ways."""
    (both / "results/tlearn/shift.1.wts").write_text("an output that this run does not make")
    (both / "results/report.html").write_text("as that release worded it")
    ledger = json.loads((both / "results/.published.json").read_text())
    ledger["report.pdf"]["files"]["tlearn/shift.1.wts"] = ""
    old = {
        pdf: {
            "made_by": "lab-0123456789abcdef",
            "files": {name: file_digest(both / "results" / name) for name in entry["files"]},
        }
        for pdf, entry in ledger.items()
    }
    for copy in "results/.published.json", "work/published.json":
        (both / copy).write_text(json.dumps(old))
    before = of_project(both)
    configure(both, merged(SMALL, {"projects": {"xor": {"files": "xor/xor"}}}))
    assert snakemake(both).splitlines()[-1].endswith("results/projects/xor/report.pdf")
    assert not (both / "set-aside").exists() and of_project(both) == before
    assert not (both / "results/tlearn/shift.1.wts").exists()
