"""The machines that students really have."""

import ctypes
import errno
import os
import resource
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from model.architectures import layered
from model.tlearn.cf_writing import format_cf
from patterns.errors import InputError
from tests import in_process
from tests.helpers import ROOT, SMALL, build, configure, pdf_text, results, snakemake
from tests.workflow.toy.lab import Toy
from workflow.build import checks, interpreter, job, typesetter
from workflow.build.cost import Cost
from workflow.build.home import Home
from workflow.lab.plan import LabPlan
from workflow.settings import Settings

FOR_OTHER_WORK = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "MATPLOTLIBRC": str(ROOT / "Makefile"),
    "HOME": "/dev/null/home",
    "LC_ALL": "C",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONIOENCODING": "ascii",
}


def test_neither_the_environment_nor_the_folder_changes_a_result(original, tmp_path):
    """Under an awkward name, with other cores, and run from elsewhere."""
    other = tmp_path / "fraîche {copy} it's"
    shutil.copytree(original, other, ignore=shutil.ignore_patterns("work", "results", ".snakemake"))
    options = "results/tables/shift_seeds.csv", "projects", "--directory", str(other)
    printed = snakemake(tmp_path, *options, cores=3, env=os.environ | FOR_OTHER_WORK)
    assert results(other) == results(original)
    assert "7.5 " in printed and "atplotlib" not in printed


def test_names_in_hebrew(both):
    configure(both, SMALL | {"report": {"author": "דנה לוי", "course": "9.66 Cognitive Science"}})
    text = pdf_text(build(both, "report.pdf")["report.pdf"])
    assert "9.66CognitiveScience" in text and "9.66" not in text.partition("·")[0]


def test_labels_are_drawn_or_else_refused_before_training(both):
    labels = both / "xor/xor.lab"
    labels.write_text("ʃɪp\nθɪŋk\n\nשלום\n\U0010fffd\n", "utf-8")
    printed = snakemake(both, "projects", "--config", "projects={xor: {seeds: 5}}", ok=False)
    assert "xor/xor.lab, line 5: no font" in printed and "U+10FFFD" in printed
    assert "Training" not in printed
    labels.write_text("ʃɪp\nθɪŋk\nשלום\nʤʌmp\n", "utf-8")
    assert "ʤʌmp" in pdf_text(build(both, "projects/xor/report.pdf")["report.pdf"])


def test_a_character_without_a_font_is_named_by_its_key(tmp_path):
    printed = Toy(tmp_path, report={"course": "A\ue000"}).run(ok=False)
    assert "report.course: no font" in printed and "Training" not in printed


def test_work_past_the_limit_is_refused_by_key_before_training(tmp_path):
    (tmp_path / "p.cf").write_text(format_cf(layered([2, 2000 - 1, 1])))
    for suffix in "data", "teach":
        shutil.copy(ROOT / f"examples/xor/xor.{suffix}", tmp_path / f"p.{suffix}")
    configure(tmp_path, {"projects": {"p": {"files": "p", "seeds": 500, "sweeps": [10, 10**9]}}})
    printed = snakemake(tmp_path, "projects", ok=False)
    assert "projects.p: seeds × sweeps × connections" in printed and "Training" not in printed


def test_a_picture_from_the_results_is_refused(both):
    picture = next(both.glob("results/figures/*.svg")).relative_to(both)
    (both / "notes.md").write_text(f"![]({picture})")
    assert "Copy it elsewhere" in snakemake(both, "--config", "report={notes: notes.md}", ok=False)


def test_forbidden_executable_memory_is_named_before_training(tmp_path):
    def forbid():
        if sys.platform != "linux" or ctypes.CDLL(None).prctl(65, 1, 0, 0, 0):  # PR_SET_MDWE
            raise OSError

    try:
        printed = snakemake(configure(tmp_path, SMALL), ok=False, preexec_fn=forbid)
    except subprocess.SubprocessError:
        pytest.skip("needs Linux 6.3 or later")
    assert printed.count("forbids executable memory") == 1 and "Training" not in printed


def test_a_write_that_fails_is_named_and_changes_nothing(both):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    (both / "results/report.html").unlink()
    before = results(both)
    printed = snakemake(both, ok=False, preexec_fn=small_files_only)
    assert "File too large" in printed and "out of date" in printed.splitlines()[-1]
    assert results(both) == before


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
    checks.lock(tmp_path)
    with pytest.raises(InputError, match="Another run"):
        checks.lock(tmp_path)

    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    checks.lock(tmp_path)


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
    narrow, wide = (
        LabPlan(Settings(shift={"hidden": hidden, "epochs": 100_000})).cost("shift", "1to1000")
        for hidden in (6, 200)
    )
    assert wide.minutes > 2 * narrow.minutes and wide.memory_mb > narrow.memory_mb


def test_every_long_job_shows_progress_under_its_own_name(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(job, "SECONDS_BETWEEN_REPORTS", -1)
    monkeypatch.setattr(job, "NEARLY_DONE", 2)
    failing = {"shift2": {"epochs": 20}, "survey": {"sets": 2}, "projects": {"xor": {"seeds": 2}}}
    monkeypatch.chdir(configure(tmp_path, SMALL | failing))
    names = []
    for at, (order, outputs) in in_process.planned("report.pdf", "projects/xor/report.pdf").items():
        if not at.parent.name.endswith(("figures", "document")):
            job.perform(1, Path("log"), Home(Path()), order, outputs)
        lines = capsys.readouterr().err.splitlines()
        shown = {line.rpartition(":")[0].strip() for line in lines if line.endswith("%")}
        assert at.parent.name not in shown and (shown or order.with_report)
        names += shown
    assert len(set(names)) == len(names) >= 10
