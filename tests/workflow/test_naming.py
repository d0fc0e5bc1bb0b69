"""Which jobs an edit reruns. A job reruns exactly when its folder's name is new."""

import ast
import shutil
from functools import cache
from pathlib import Path

import pytest

from tests.helpers import ROOT, configure, merged, planned
from workflow.build import fingerprint
from workflow.build.store import as_json
from workflow.settings import Settings
from workflow.settings.schema import describe_key

LAYERS = ["patterns", "model", "report", "workflow"]
END = {"summary", "explore", "figures", "document"}


def trained_again(before, after):
    """The jobs that train, by rule and network, and whether anything at all is redone."""
    new = [at for at in after if at not in before]
    told = {
        at: after[at].arguments for at in new if at.parent.name in ("train", "survey", "experiment")
    }
    setups = {at: given.get("setup") or given["cell"].setup for at, given in told.items()}
    names = {f"{at.parent.name} {setup.name}" for at, setup in setups.items()}
    return names, {at.parent.name for at in new}


@pytest.fixture(scope="module")
def defaults(tmp_path_factory):
    return planned(tmp_path_factory.mktemp("defaults"), "report.pdf")


@pytest.mark.parametrize(
    ("edit", "trained", "all_redone"),
    [
        ("report: {author: Ada}", set(), {"document"}),
        ("clustering: {linkage: single}", set(), {"cluster", "strategy"} | END),
        ("shift: {hidden: 3}", {"train shift", "survey shift"}, None),
        ("shift2: {learning_rate: 0.2}", {"train shift2", "survey shift2"}, None),
        ("survey: {seeds: 4}", {"survey shift", "survey shift2"}, None),
        ("seeds: 10", {"train shift", "train shift2"}, None),
        ("patterns: {seed: 15}", {"train shift", "train shift2"}, None),
        ("patterns: {novel: {with_target: 5}}", set(), None),
        ("shift2: {second_attempt: no}", set(), None),
        ("shift: {featured_seed: 3}", set(), None),
        ("patterns: {try: [00111000]}", set(), END),
        ("shift: {hidden: [6, 2]}", {"experiment shift"}, {"experiment"} | END),
        ("# a comment\ntolerance: 0.30\nshift: {weight_limit: 1}\nseeds: 1000.0", set(), set()),
        ("studies: {shapes: {seeds: 2}}", set(), set()),
    ],
)
def test_an_edit_reruns_only_what_depends_on_it(defaults, tmp_path, edit, trained, all_redone):
    (tmp_path / "config.yaml").write_text(edit)
    training, redone = trained_again(defaults, planned(tmp_path, "report.pdf"))
    assert training == trained
    assert redone >= END if all_redone is None else redone == all_redone


@pytest.mark.parametrize(
    ("changed", "retrains"),
    [
        *(("report/page/print.css", False), ("report/style.py", False), ("weasyprint", False)),
        *(("model/engine/kernel.py", True), ("patterns/draw.py", True), ("numpy", True)),
    ],
)
def test_new_code_or_libraries_redo_their_users(defaults, tmp_path, monkeypatch, changed, retrains):
    for name in "_version", "file_digest":
        real = getattr(fingerprint, name)

        def altered(what, real=real):
            return "new" if what in (changed, ROOT / changed) else real(what)

        monkeypatch.setattr(fingerprint, name, altered)
    monkeypatch.setattr(
        "workflow.build.orders.fingerprint", cache(fingerprint.fingerprint.__wrapped__)
    )
    training, redone = trained_again(defaults, planned(tmp_path, "report.pdf"))
    assert bool(training) == retrains and redone >= END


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
    "questions": "bits.txt",
    "featured_seed": 2,
    "classes": "bits.txt",
    "codes": "bits.txt",
    "input_names": ["a", "b"],
    "output_names": ["c"],
    "output_groups": {"all": "1"},
    "order": "shuffled",
    "field": 4,
    "sharing": "none",
    "pooling": "max",
    "never_at": 2,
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


def told(folder, settings, pdf):
    """What the jobs are told, less what is passed on only to be printed."""
    orders = planned(configure(folder, settings), pdf)
    jobs = [order for at, order in orders.items() if at.parent.name != "summary"]
    arguments = [order.arguments | order.wildcards for order in jobs]
    for given in arguments:
        if "front" in given:
            given["front"] = given["front"]._replace(command="")
    return as_json(arguments)


def test_every_setting_reaches_a_stage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "xor", "other":
        shutil.copytree(ROOT / "examples/xor", name)
    Path("bits.txt").write_text("11100000\n00000000")
    pdfs = {"studies": "studies.pdf", "projects": "projects/xor/report.pdf", "": "report.pdf"}
    before = {pdf: told(tmp_path, BASE, pdf) for pdf in pdfs.values()}
    for name, value in Settings.model_validate(BASE).dotted().items():
        # These are tested with the class, the studies' files and the lab's summary.
        if name.endswith(("roster", "id_column", "screened_as", "_images", "_labels", ".try")):
            continue
        key = tuple(name.split("."))
        change, pdf = another_value(key, value), pdfs.get(key[0], pdfs[""])
        for part in reversed(key):
            change = {part: change}
        assert told(tmp_path, merged(BASE, change), pdf) != before[pdf], name


def imports(path):
    """Even those within functions, but not those that only a type checker follows."""
    tree = ast.parse(path.read_bytes())
    tree.body = [node for node in tree.body if not isinstance(node, ast.If)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            yield from (f"{module}.{name.name}" if module else name.name for name in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    forbidden = {*LAYERS[LAYERS.index(layer) + 1 :], "benchmarks", "tests"}
    forbidden |= {"snakemake"} if layer != "workflow" else set()
    for path in (ROOT / layer).rglob("*.py"):
        assert not {name.partition(".")[0] for name in imports(path)} & forbidden, path


def test_jobs_that_train_do_not_import_report(tmp_path):
    """Their digests leave it out."""
    configure(tmp_path, {"shift": {"hidden": [6, 2]}})
    orders = planned(tmp_path, "report.pdf", "studies.pdf", "projects/xor/report.pdf").values()
    modules = {order.function.partition(":")[0] for order in orders if not order.with_report}
    assert len(modules) >= 3
    for module in modules:
        path = ROOT.joinpath(*module.split(".")).with_suffix(".py")
        assert not [name for name in imports(path) if name.startswith("report")], module
