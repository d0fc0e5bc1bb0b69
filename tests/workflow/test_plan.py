"""Which jobs an edit reruns. A job reruns exactly when its folder's name is new."""

import ast
import shutil
from pathlib import Path

import pytest

from report.nesting import flattened
from tests.helpers import ROOT, merged
from workflow.config import load_settings
from workflow.fingerprint import sources
from workflow.plans.lab import plan_lab
from workflow.plans.projects import plan_project
from workflow.plans.studies import plan_studies
from workflow.schema import describe_key
from workflow.settings import Settings

END = {"summary", "figures", "document"}
SHIFT = {"train shift", "probe shift", "cluster shift"} | END
SHIFT2 = {"train shift2", "probe shift2", "weights shift2"} | END
LAYERS = ["patterns", "model", "report", "workflow"]


def reruns(before, after):
    old = {job.folder for job in plan_lab(before).jobs}
    names = (
        (job.stage, job.label.partition("-")[0])
        for job in plan_lab(after).jobs
        if job.folder not in old
    )
    return {f"{stage} {label}" if "shift" in label else stage for stage, label in names}


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("report: {author: Ada}", {"document"}),
        ("clustering: {linkage: single}", {"cluster shift"} | END),
        ("shift: {learning_rate: 0.2}", SHIFT),
        ("shift: {hidden: 3}", SHIFT | {"network shift"}),
        ("shift2: {learning_rate: 0.2}", SHIFT2 | {"survey"}),
        ("survey: {seeds: 4}", {"survey"} | END),
        ("seeds: 10", SHIFT | SHIFT2),
        ("patterns: {seed: 15}", SHIFT | SHIFT2 | {"train_patterns", "novel_patterns"}),
        (
            "patterns: {novel: {with_target: 5}}",
            (SHIFT | SHIFT2 | {"novel_patterns"}) - {"train shift", "train shift2"},
        ),
        ("# a comment\ntolerance: 0.30\nshift: {weight_limit: 1}\nseeds: 1000.0", set()),
        ("studies: {shapes: {seeds: 2}}", set()),
    ],
)
def test_an_edit_reruns_only_what_depends_on_it(tmp_path, edit, expected):
    (tmp_path / "config.yaml").write_text(edit)
    assert reruns(Settings(), load_settings([tmp_path / "config.yaml"], {})) == expected


BASE = {"projects": {"xor": {"files": "xor/xor"}}}
FILES = {
    "train_file": "bits.txt",
    "novel_file": "bits.txt",
    "files": "other/xor",
    "test_files": ["xor/xor.data"],
    "start_weights": "bits.txt",
    "labels": "bits.txt",
    "target": "101",
}


def another_value(key, value):
    if key[-1] in FILES:
        return FILES[key[-1]]
    if choices := describe_key(key).get("enum"):
        return next(choice for choice in choices if choice != value)
    if isinstance(value, list | str):
        return value + type(value)([0.5] if isinstance(value, list) else "x")
    return value + 1 if isinstance(value, int) else value / 2


def told(settings):
    """What the jobs are told, less what is passed on only to be printed."""
    products = plan_lab(settings), plan_studies(settings), plan_project(settings, "xor")
    return [
        ({k: v for k, v in job.settings.items() if k != "command" and job.stage != "summary"})
        for product in products
        for job in product.jobs
    ]


def test_every_setting_reaches_a_stage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "xor", "other":
        shutil.copytree(ROOT / "examples/xor", name)
    Path("bits.txt").write_text("11100000\n00000000")
    base = Settings.model_validate(BASE)
    for name, value in flattened(base.model_dump()):
        key = tuple(name.split("."))
        change = another_value(key, value)
        for part in reversed(key):
            change = {part: change}
        assert told(Settings.model_validate(merged(BASE, change))) != told(base), name


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    forbidden = {*LAYERS[LAYERS.index(layer) + 1 :], "benchmarks", "tests"}
    forbidden |= {"snakemake"} if layer != "workflow" else set()
    for path in (ROOT / layer).rglob("*.py"):
        assert not {name.partition(".")[0] for name in imported(path)} & forbidden, path


def test_a_stages_fingerprint_covers_all_that_it_imports():
    for stage in (ROOT / "workflow/jobs").glob("[a-z]*.py"):
        covered = sources(f"workflow.jobs.{stage.stem}")
        for name in {name for path in covered for name in imported(path)}:
            module = ROOT / f"{name.replace('.', '/')}.py"
            assert module in covered or not module.exists(), (stage, name)
