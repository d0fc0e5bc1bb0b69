"""The files that pass between the lab's stages."""

from pathlib import Path

from model.cf_reading import read_cf
from model.network import Network
from patterns.arrays import Bits, Floats
from patterns.bits import contains, from_strings, to_strings
from patterns.task import Task
from patterns.tlearn_data import format_rows, read_rows
from workflow.job import PUBLISH, Context


def save_patterns(job: Context, patterns: Bits, task: Task, *names: str) -> None:
    (job.out / "patterns.txt").write_text("\n".join(to_strings(patterns)) + "\n")
    for name in names:
        job.publish(f"tlearn/{name}.data", format_rows(patterns))
        job.publish(f"tlearn/{name}.teach", format_rows(contains(patterns, task.target)))


def load_patterns(folder: Path) -> Bits:
    return from_strings((folder / "patterns.txt").read_text().split())


def load_targets(folder: Path) -> Floats:
    return read_rows(folder / PUBLISH / "tlearn" / "shift.teach", 1, teach=True).values


def load_network(folder: Path) -> Network:
    (path,) = folder.glob(f"{PUBLISH}/tlearn/*.cf")
    return read_cf(path)
