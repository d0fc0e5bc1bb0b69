"""The whole command on two cores, as multiples of S: Snakemake's own time with nothing to do."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
ROUNDS = 5
ONE_RULE = 'rule only:\n    output: "Snakefile"\n    shell: "true"\n'
RATE, AUTHOR = "shift2={learning_rate: 0.25}", "report={author: A. Student}"
NOTES = "report={author: A. Student, notes: notes.md}"
EDITS = {  # Each follows the one before, in the same folder.
    "defaults from nothing": (),
    "after changing shift2.learning_rate": (RATE,),
    "after changing the author": (RATE, AUTHOR),
    "after adding notes": (RATE, NOTES),
    "nothing changed": (RATE, NOTES),
}


def seconds(command: list[str], folder: Path) -> float:
    environment = dict(os.environ)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def snakemake(*settings: str, target: str = "lab", source: Path = ROOT) -> list[str]:
    command = [sys.executable, "-m", "snakemake", target, "-s", str(source / "Snakefile")]
    return [*command, "--cores", "2", *(["--config", *settings] if settings else [])]


def one_round(idle: Path, lab: Path) -> dict[str, tuple[float, float]]:
    """Each run's seconds, with the S measured just before and after it."""
    yardstick, times = snakemake(target="only", source=idle), {}
    before = seconds(yardstick, idle)
    for label, settings in EDITS.items():
        taken, after = seconds(snakemake(*settings), lab), seconds(yardstick, idle)
        times[label], before = (taken, (before + after) / 2), after
    return times


def main() -> None:
    rounds: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as idle, tempfile.TemporaryDirectory() as lab:
            Path(idle, "Snakefile").write_text(ONE_RULE)
            shutil.copy(ROOT / "examples" / "notes.md", lab)
            for label, pair in one_round(Path(idle), Path(lab)).items():
                rounds[label].append(pair)
    for label, pairs in rounds.items():
        ratios = [taken / yardstick for taken, yardstick in pairs]
        spread = f"{min(ratios):.1f} to {max(ratios):.1f}"
        print(f"{label:38} {median(t for t, _ in pairs):5.1f} s {median(ratios):5.2f} S ({spread})")


if __name__ == "__main__":
    main()
