"""The files that pass between the lab's rules."""

from pathlib import Path

from model.lab.patterns import LabPatterns
from patterns.arrays import Bits, Json
from patterns.bits import contains, from_strings, to_strings
from patterns.task import Task
from patterns.tlearn_data import format_rows
from workflow.job import Job
from workflow.store import folder_of, read_json


def save_patterns(job: Job, patterns: Bits, task: Task, *names: str) -> None:
    job.write("patterns", "".join(f"{bits}\n" for bits in to_strings(patterns)))
    for name in names:
        job.write("tlearn", format_rows(patterns), f"{name}.data")
        job.write("tlearn", format_rows(contains(patterns, task.target)), f"{name}.teach")


def load_bits(path: Path) -> Bits:
    return from_strings(path.read_text("utf-8").split())


def load_patterns(job: Job, task: Json) -> LabPatterns:
    train = load_bits(job.input("train"))
    novel = load_bits(job.input("novel")) if "novel" in job.inputs else train[:0]
    return LabPatterns(Task(**task), train, novel)


def of_network(job: Job, name: str, network: str) -> list[Path]:
    """Those files of an input that are this network's, going by the names of their folders."""
    return [path for path in job.inputs[name] if folder_of(path).name.startswith(f"{network}-")]


def read_experiments(job: Job) -> Json:
    """By network."""
    return {k: v for path in job.inputs["experiments"] for k, v in read_json(path).items()}


def seeds_in_words(job: Job) -> str:
    first, last = map(int, job.wildcards["block"].split("to"))
    return f"seeds {first:,} to {last:,}" if last > first else f"seed {first:,}"
