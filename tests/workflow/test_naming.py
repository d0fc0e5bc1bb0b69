"""Which jobs an edit reruns. A job reruns exactly when its folder's name is new."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from report.nesting import flattened
from tests.helpers import ROOT, configure, merged, orders
from workflow import fingerprint
from workflow.schema import describe_key
from workflow.settings import Settings

END = {"summary", "figures", "document"}
BOTH = ("train", "probe", "diagnose", "featured")
SHIFT = {f"{rule} shift" for rule in (*BOTH, "cluster", "dendrogram")} | END | {"export"}
SHIFT2 = {f"{rule} shift2" for rule in (*BOTH, "weights", "second_attempt")} | END | {"export"}
LAYERS = ["patterns", "model", "report", "workflow"]
JOBS = ROOT / "workflow/jobs"


def reruns(before, after):
    names = ((folder.parent.name, folder.name.partition("-")[0]) for folder in after - before)
    return {f"{rule} {label}" if "shift" in label else rule for rule, label in names}


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("report: {author: Ada}", {"document"}),
        ("clustering: {linkage: single}", {"cluster shift", "dendrogram shift", "export"} | END),
        ("shift: {learning_rate: 0.2}", SHIFT | {"survey shift"}),
        ("shift: {hidden: 3}", SHIFT | {"network shift", "survey shift"}),
        ("shift2: {learning_rate: 0.2}", SHIFT2 | {"survey shift2", "variants shift2"}),
        (
            "survey: {seeds: 4}",
            {"survey shift", "survey shift2", "variants shift2", "export"} | END,
        ),
        ("shift2: {second_attempt: no}", {"second_attempt shift2"} | END),
        ("seeds: 10", SHIFT | SHIFT2),
        ("patterns: {seed: 15}", SHIFT | SHIFT2 | {"train_patterns", "novel_patterns"}),
        (
            "patterns: {novel: {with_target: 5}}",
            (SHIFT | SHIFT2 | {"novel_patterns"}) - {"train shift", "train shift2"},
        ),
        ("# a comment\ntolerance: 0.30\nshift: {weight_limit: 1}\nseeds: 1000.0", set()),
        ("shift: {featured_seed: 3}", {"featured shift", "dendrogram shift", "export"} | END),
        ("patterns: {try: [00111000]}", {"try_inputs"} | END),
        ("shift: {hidden: [6, 2]}", {"cell shift", "experiment shift", "export"} | END),
        ("studies: {shapes: {seeds: 2}}", set()),
    ],
)
def test_an_edit_reruns_only_what_depends_on_it(tmp_path, edit, expected):
    before = orders(tmp_path, "report.pdf").keys()
    (tmp_path / "config.yaml").write_text(edit)
    assert reruns(before, orders(tmp_path, "report.pdf").keys()) == expected


@pytest.mark.parametrize(
    ("library", "expected"),
    [
        ("weasyprint", {"document"}),
        ("snakemake", {"document"}),  # which prints its version
        ("matplotlib", {"figures", "document"}),
        ("scipy", {"cluster shift", "dendrogram shift", "export"} | END),
    ],
)
def test_upgrading_a_library_redoes_only_its_users(tmp_path, monkeypatch, library, expected):
    before, real = orders(tmp_path, "report.pdf").keys(), fingerprint._version
    monkeypatch.setattr(fingerprint, "_version", lambda name: real(name) + "+1" * (name == library))
    assert reruns(before, orders(tmp_path, "report.pdf").keys()) == expected


BASE = {"projects": {"xor": {"files": "xor/xor"}}}
FILES = {
    "train_file": "bits.txt",
    "novel_file": "bits.txt",
    "files": "other/xor",
    "test_files": ["xor/xor.data"],
    "start_weights": "bits.txt",
    "labels": "bits.txt",
    "target": "101",
    "notes": "bits.txt",
    "try": ["00111000"],
    "featured_seed": 2,
    "classes": "bits.txt",
    "codes": "bits.txt",
    "input_names": ["a", "b"],
    "output_names": ["c"],
    "output_groups": {"all": "1"},
    "order": "shuffled",
    "stop_below": 0.1,
    "save_every": 100,
    "weight_decay": 0.1,
}


def another_value(key, value):
    if key[-1] in FILES:
        return FILES[key[-1]]
    if choices := describe_key(key).get("enum"):
        return next(choice for choice in choices if choice != value)
    if isinstance(value, list | str):
        return value + type(value)([0.5] if isinstance(value, list) else "x")
    if isinstance(value, bool):
        return not value
    return value + 1 if isinstance(value, int) else value / 2


def told(folder, settings):
    """What the jobs are told, less what is passed on only to be printed."""
    pdfs = "report.pdf", "studies.pdf", "projects/xor/report.pdf"
    found = orders(configure(folder, settings), *pdfs)
    for order in found.values():
        order["settings"].get("facts", {}).pop("command", None)
    return [order["settings"] for at, order in found.items() if at.parent.name != "summary"]


def test_every_setting_reaches_a_stage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "xor", "other":
        shutil.copytree(ROOT / "examples/xor", name)
    Path("bits.txt").write_text("11100000\n00000000")
    base, before = Settings.model_validate(BASE), told(tmp_path, BASE)
    # test_classroom.py covers the two that are left out.
    values = base.model_dump(exclude={"classroom": True, "patterns": {"screened_as"}})
    for name, value in flattened(values):
        if name.endswith(("_images", "_labels")):
            continue  # They go in pairs; see test_studies_report.py.
        key = tuple(name.split("."))
        change = another_value(key, value)
        for part in reversed(key):
            change = {part: change}
        assert told(tmp_path, merged(BASE, change)) != before, name


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    forbidden = {*LAYERS[LAYERS.index(layer) + 1 :], "benchmarks", "tests"}
    forbidden |= {"snakemake"} if layer != "workflow" else set()
    for path in (ROOT / layer).rglob("*.py"):
        assert not {name.partition(".")[0] for name in fingerprint.imports(path)} & forbidden, path


def test_a_jobs_code_is_all_that_python_loads_for_it():
    jobs = [".".join(p.relative_to(ROOT).with_suffix("").parts) for p in JOBS.rglob("[a-z]*.py")]
    script = """
import importlib, json, sys
loaded = {}
for job in sys.argv[1:]:
    ours = lambda: [name for name in sys.modules if name.partition(".")[0] in LAYERS]
    for name in ours():
        del sys.modules[name]
    importlib.import_module(job)
    loaded[job] = [sys.modules[name].__file__ for name in ours()]
print(json.dumps(loaded))
""".replace("LAYERS", repr(LAYERS))
    printed = subprocess.check_output([sys.executable, "-c", script, *jobs], cwd=ROOT)
    for job, files in json.loads(printed).items():
        assert set(map(Path, files)) <= fingerprint.sources(job), job


@pytest.mark.parametrize(
    "line",
    [
        "import model.x",
        "import os, model.x as y",
        "from model import x",
        "from . import x",
        "def f():\n    if 1: from model.x import (\n  # a comment)\n  a)",
    ],
)
def test_every_form_of_import_is_followed(tmp_path, monkeypatch, line):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/job.py").write_text(line)
    (tmp_path / "model/x.py").touch()
    monkeypatch.setattr(fingerprint, "ROOT", tmp_path)
    monkeypatch.setattr(fingerprint, "_files_of", fingerprint._files_of.__wrapped__)
    assert tmp_path / "model/x.py" in fingerprint.sources.__wrapped__("model.job")
