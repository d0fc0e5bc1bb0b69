"""Snakemake's own options, and running as cluster jobs."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.helpers import ROOT, configure, snakemake, summary
from workflow.parameters.shared import NETWORKS_PER_JOB


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--dry-run", "--forceall"], "survey"),
        (["--list-target-rules"], "studies (Eight studies"),
        (["--rulegraph"], 'label = "cluster"'),
        (["--lint"], "Congratulations"),
    ],
)
def test_options_that_only_look(tmp_path, options, expected):
    assert expected in snakemake(tmp_path, *options)
    assert not (tmp_path / "work").exists() and not (tmp_path / "results").exists()


def test_the_shipped_examples_can_be_planned():
    assert "project_train" in snakemake(ROOT, "projects", "--dry-run", "--forceall")


def test_later_sources_of_settings_win(tmp_path):
    configure(tmp_path, {"seeds": 3, "patterns": {"length": 9}})
    (tmp_path / "more.yaml").write_text("seeds: 4\npatterns: {target: 011}")
    options = ["--configfile", "more.yaml", "--config", "seeds=5"]
    printed = snakemake(tmp_path, "--dry-run", "--printshellcmds", *options)
    (line,) = (line for line in printed.splitlines() if '["workflow.jobs.lab.summary"]' in line)
    settings = json.loads(shlex.split(line)[-3])["order"]["settings"]["settings"]
    assert (settings["seeds"], *list(settings["patterns"].values())[:2]) == (5, 9, "011")


def test_blocks_on_a_cluster_give_the_local_summary(tmp_path):
    settings = {"seeds": NETWORKS_PER_JOB + 5, "shift": {"epochs": 2}, "shift2": {"epochs": 2}}
    settings |= {
        "survey": {"sets": 0},
        "patterns": {"train": {"with_target": 3, "without_target": 3}},
    }
    local, cluster = (configure(tmp_path / name, settings) for name in ("local", "cluster"))
    snakemake(local, "--until", "summary")
    declared = "{rule} {threads} {resources.mem_mb} {resources.runtime}"
    submit = f"sh -c 'echo {declared} >> jobs; sh $0 >/dev/null 2>&1 & echo $!'"
    executor = [
        "--executor",
        "cluster-generic",
        "--cluster-generic-submit-cmd",
        submit,
        "--jobs",
        "8",
    ]
    polling = ["--seconds-between-status-checks", "1"]
    run = subprocess.run(
        [sys.executable, "-m", "snakemake", "-s", str(ROOT / "Snakefile"), *executor, *polling],
        cwd=cluster,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stderr
    assert (cluster / "jobs").read_text().count("train 4 ") == 4
    (expected,) = local.glob("work/summary/*/publish/summary.json")
    assert (cluster / "results/summary.json").read_bytes() == expected.read_bytes()
    assert summary(cluster)["shift"]["seeds"] == NETWORKS_PER_JOB + 5
