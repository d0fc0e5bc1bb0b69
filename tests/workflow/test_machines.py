"""The machines that students really have."""

import errno
import os
import shutil
import subprocess
import sys
import time
import tomllib
from types import SimpleNamespace

import pytest

from patterns.errors import InputError
from tests.helpers import ROOT, SMALL, configure, pdf_text, perform, requests, results, snakemake
from workflow import interpreter, job, preflight, typesetter
from workflow.parameters.cost import Cost
from workflow.parameters.lab import LabParameters
from workflow.settings import Settings

LONG_RULES = {"train", "probe", "featured", "cluster", "survey", "variants", "diagnose"}
LONG_RULES |= {"second_attempt"}
FOR_OTHER_WORK = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "MATPLOTLIBRC": __file__,
    "HOME": "/dev/null/home",
    "LC_ALL": "C",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONIOENCODING": "ascii",
}


def test_the_users_environment_changes_nothing(both, original):
    shutil.rmtree(both / "work")
    (both / "results/report.pdf").unlink()
    printed = snakemake(both, "results/figures/overview.svg", env=os.environ | FOR_OTHER_WORK)
    assert results(both) == results(original)
    assert "7.5 " in printed and "atplotlib" not in printed


def test_time_stamps_in_the_future_and_names_in_hebrew(both):
    later = time.time() + 5 * 3600
    for path in both.rglob("*"):
        os.utime(path, (later, later))
    configure(both, SMALL | {"report": {"author": "דנה לוי", "course": "9.66 Cognitive Science"}})
    assert "Training" not in snakemake(both)
    text = pdf_text(both / "results/report.pdf")
    assert "9.66CognitiveScience" in text and "9.66" not in text.partition("·")[0]


def test_labels_are_drawn_or_else_refused_before_training(both):
    labels = both / "xor/xor.lab"
    labels.write_text("ʃɪp\nθɪŋk\n\nשלום\n\U0010fffd\n", "utf-8")
    printed = snakemake(both, "projects", "--config", "projects={xor: {seeds: 5}}", ok=False)
    assert "xor/xor.lab, line 5: no font" in printed and "U+10FFFD" in printed
    assert "Training" not in printed
    labels.write_text("ʃɪp\nθɪŋk\nשלום\nʤʌmp\n", "utf-8")
    snakemake(both, "projects")
    assert "ʤʌmp" in pdf_text(both / "results/projects/xor/report.pdf")


def test_a_character_without_a_font_is_named_by_its_key(tmp_path):
    printed = snakemake(configure(tmp_path, {"report": {"course": "A\U0010fffd"}}), ok=False)
    assert "report.course: no font" in printed and "Training" not in printed


def test_the_bundled_fonts_have_what_needs_no_trial():
    from report.typefaces import BUNDLED, _covered

    letters = {letter for letter in typesetter.PLAIN if letter.isprintable()} | set("ʃɪθŋæʤʌ")
    regular = [str(path) for path in BUNDLED if "Regular" in path.name]
    assert set().union(*(_covered(path, letters) for path in regular)) == letters


@pytest.mark.parametrize(
    ("version", "error", "cure"),
    [
        (0, "OSError('cannot load library libgobject')", "Pango, which sets the PDF's text, is"),
        (14203, "AttributeError('pango_context_set_round')", "1.44 or later(.|\n)*conda env"),
    ],
)
def test_a_system_that_cannot_render_is_told_the_cure(tmp_path, monkeypatch, version, error, cure):
    (tmp_path / "weasyprint.py").write_text(f"raise {error}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(typesetter, "_pango_version", lambda: version)
    with pytest.raises(InputError, match=cure):
        typesetter.require_typesetter([])


def test_only_a_lock_that_is_held_blocks(tmp_path, monkeypatch):
    (tmp_path / ".lock").write_text("left by a run that was killed")
    preflight.lock(tmp_path)
    with pytest.raises(InputError, match="Another run"):
        preflight.lock(tmp_path)

    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    preflight.lock(tmp_path)


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 14, 0)])
def test_a_python_outside_the_range_is_refused(monkeypatch, version):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert (
        declared["requires-python"] == f">=3.{interpreter.OLDEST[1]},<3.{interpreter.NEWEST[1] + 1}"
    )
    monkeypatch.setattr(interpreter, "sys", SimpleNamespace(version_info=version, exit=sys.exit))
    with pytest.raises(SystemExit, match=f"3.11 to 3.13, and this is 3.{version[1]}"):
        interpreter.require_tested_python()


def test_make_report_installs_no_tools_for_development():
    def plan(target):
        return subprocess.check_output(["make", "-nB", target], cwd=ROOT, text=True)

    assert "[dev]" in plan("test") and "[dev]" not in plan("report")
    assert "--requirement" not in plan("report")


def test_declared_time_and_memory_follow_the_network():
    small, large = Cost(100, 1e6, 9), Cost(100, 1e6, 785 * 300 + 301 * 10)
    assert small.minutes < 15 and 27 < large.minutes < 27 * 8  # It takes about 27.
    assert large.memory_mb > small.memory_mb + 100 * large.connections * 4 / 1e6
    block = SimpleNamespace(network="shift", block="1to1000")
    narrow, wide = (
        LabParameters(Settings(shift={"hidden": hidden, "epochs": 100_000})) for hidden in (6, 200)
    )
    assert wide.minutes(block) > 2 * narrow.minutes(block)
    assert wide.memory_mb(block) > narrow.memory_mb(block)


def test_every_long_job_shows_progress_under_its_own_name(both, monkeypatch, capsys):
    monkeypatch.setattr(job, "SECONDS_BETWEEN_REPORTS", -1)
    monkeypatch.setattr(job, "NEARLY_DONE", 2)
    names = []
    failing = {"shift2": {"epochs": 20}, "survey": {"sets": 2}}
    configure(both, SMALL | failing | {"projects": {"xor": {"files": "xor/xor"}}})
    for folder, request in requests(both, "report.pdf", "projects/xor/report.pdf").items():
        rule = folder.parent.name.removeprefix("project_")
        if rule not in ("figures", "document"):
            perform(both, request)
        lines = capsys.readouterr().err.splitlines()
        if rule in LONG_RULES:
            (name,) = {line.rpartition(":")[0].strip() for line in lines if line.endswith("%")}
            assert name != folder.parent.name
            names.append(name)
    assert len(set(names)) == len(names) >= 14
