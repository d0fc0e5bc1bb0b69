"""Whatever stops a run, the plain command carries on."""

import os
import resource
import signal
import subprocess

from tests.helpers import command, results, snakemake


def start_a_long_run(folder):
    run = subprocess.Popen(
        command("--config", "seeds=5000", "shift2={epochs: 100000}"),
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    assert any("Training shift2, seeds" in line for line in run.stderr)
    return run


def test_recovery_after_ctrl_c_kill_and_a_write_that_fails(both):
    folder, good = both, results(both)

    run = start_a_long_run(folder)
    try:
        assert "Another run is working in this folder" in snakemake(folder, ok=False)
    finally:
        os.killpg(run.pid, signal.SIGINT)
    printed = run.communicate(timeout=60)[1]
    assert "Traceback" not in printed and "out of date" in printed.splitlines()[-1]

    run = start_a_long_run(folder)
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate(timeout=60)
    assert results(folder) == good

    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    (folder / "results/report.html").unlink()
    printed = snakemake(folder, ok=False, preexec_fn=small_files_only)
    assert "File too large" in printed and "out of date" in printed.splitlines()[-1]
    assert (folder / "results/report.pdf").read_bytes() == good["report.pdf"]

    snakemake(folder)
    assert results(folder) == good
    assert not list(folder.glob("work/*/.partial-*"))
