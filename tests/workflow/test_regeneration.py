"""Never stale: after any history, results/ equals what a fresh folder builds."""

import json
import os
import random
import shutil

import pytest

from tests.helpers import (
    DATA,
    ROOT,
    SMALL,
    configure,
    merged,
    pdf_text,
    results,
    snakemake,
    summary,
)

SOURCE = ["Snakefile", "environment.yaml", "patterns", "model", "report", "workflow", "profiles"]
SETS = DATA / "tlearn-rates"


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "lab")


def fresh(folder):
    """Under an awkward name, with other cores, and run from elsewhere."""
    other = folder.with_name("fraîche {copy} it's")
    shutil.copytree(folder, other, ignore=shutil.ignore_patterns("work", "results", ".snakemake"))
    snakemake(folder.parent, "--directory", str(other), cores=3)
    return of_the_lab(other)


def of_the_lab(folder):
    """Its files, and its entry in the ledger."""
    files = {name: data for name, data in results(folder).items() if "projects/" not in name}
    return files | {".published.json": json.loads(files[".published.json"])["report.pdf"]}


def test_swapped_values_and_going_back(folder, original):
    configure(folder, merged(SMALL, {"shift": {"learning_rate": 0.9, "momentum": 0.3}}))
    shutil.rmtree(folder / ".snakemake")
    printed = snakemake(folder)
    assert "shift.learning_rate: 0.3 -> 0.9" in printed and "Results moved" in printed
    assert "Training shift," in printed and "Training shift2" not in printed
    assert summary(folder)["shift"]["curves"] != summary(original)["shift"]["curves"]
    configure(folder, SMALL)
    assert "Training" not in snakemake(folder)
    assert results(folder) == results(original)


def test_a_replaced_pattern_file_with_an_older_time_stamp(folder):
    configure(
        folder, merged(SMALL, {"patterns": {"train_file": "own.txt", "novel_file": "new.txt"}})
    )
    shutil.copy(SETS / "friendly/train.txt", folder / "own.txt")
    (folder / "new.txt").write_text("11101101\n00000001\n")
    snakemake(folder, "--until", "summary")
    shutil.copy(SETS / "hostile/train.txt", folder / "own.txt")
    os.utime(folder / "own.txt", (0, 0))
    assert "not counted as novel: 11101101" in snakemake(folder)
    patterns = summary(folder)["patterns"]
    assert patterns["train"]["bits"] == (folder / "own.txt").read_text().split()
    assert patterns["novel"]["bits"] == ["00000001"]


def test_edits_to_the_code_and_a_failure_between(folder, tmp_path):
    root, pdf = tmp_path / "code", folder / "results/report.pdf"
    root.mkdir()
    for name in SOURCE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy2)(ROOT / name, root / name)

    def edit(name, old, new):
        text = (root / name).read_text("utf-8")
        assert old in text
        (root / name).write_text(text.replace(old, new), "utf-8")
        os.utime(root / name, (0, 0))

    edit("report/lab/method.html", "The task.", "The chore.")
    assert "Drawing" not in snakemake(folder, root=root)
    assert "Thechore." in pdf_text(pdf)
    edit("report/page/print.css", "content: counter(page)", 'content: "Leaf" counter(page)')
    snakemake(folder, root=root)
    assert "Leaf1" in pdf_text(pdf)

    good = results(folder)
    edit("model/lab/outcomes.py", "BINS = 50", "BINS = 50 // 0")
    printed = snakemake(folder, root=root, ok=False)
    assert "ZeroDivisionError" in printed and "out of date" in printed.splitlines()[-1]
    assert results(folder) == good
    edit("model/lab/outcomes.py", "BINS = 50 // 0", "BINS = 10")
    assert "Training" not in snakemake(folder, root=root)
    assert len(summary(folder)["shift"]["accuracy_histogram"]) == 10


def test_damaged_outputs_are_restored_and_the_users_files_are_kept(folder, original):
    (folder / "results/report.pdf").unlink()
    (folder / "results/tlearn/shift.cf").write_text("edited")
    next(folder.glob("work/network/shift-*/publish/tlearn/shift.cf")).write_text("edited")
    (folder / "results/.published.json").unlink()
    names = "results/tables/mine.csv", "work/train/mine.txt", "work/notes/draft-2026101512300000"
    mine = [folder / name for name in names]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    assert "it is now set-aside/1/tlearn/shift.cf" in snakemake(folder)
    assert (folder / "set-aside/1/tlearn/shift.cf").read_text() == "edited"
    assert [path.read_text() for path in mine] == ["mine"] * 3
    mine[0].unlink()
    assert results(folder) == results(original)


def test_an_input_among_the_results_is_refused(folder):
    printed = snakemake(
        folder, "--config", "patterns={train_file: results/tlearn/shift.data}", ok=False
    )
    assert "Copy it elsewhere" in printed and "Training" not in printed


def test_random_edits_end_where_a_fresh_build_does(folder):
    generator, settings = random.Random(7), SMALL
    edits = [
        {"shift2": {"epochs": 100}},
        {"survey": {"sets": 3, "seeds": 2}},
        {"patterns": {"seed": 2}},
        {"tolerance": 0.1},
        {"clustering": {"metric": "cityblock"}},
        {"shift": {"order": "shuffled", "epochs": 20}},
    ]
    generator.shuffle(edits)
    for first, second in zip(edits[::2], edits[1::2], strict=True):
        configure(folder, settings := merged(merged(settings, first), second))
        shutil.rmtree(generator.choice([folder / ".snakemake", *sorted(folder.glob("work/*/*/"))]))
        snakemake(folder, cores=generator.randint(1, 4))
    assert of_the_lab(folder) == fresh(folder)
    assert len(list(folder.glob("work/document/lab-*/"))) <= 3
