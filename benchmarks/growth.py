"""How time and memory grow with ten times the work. Runs for some minutes."""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.command import ROOT, seconds, snakemake
from model.architectures import layered
from model.tlearn.cf_reading import read_cf
from model.tlearn.cf_writing import format_cf
from model.tlearn.results import format_wts, read_wts
from patterns.reading import read_patterns
from patterns.task import Task
from patterns.tlearn_data import format_rows, read_rows

LONG = "patterns={length: 12, train: {with_target: %d, without_target: %d}}"
XOR = f"projects={{xor: {{files: '{ROOT}/examples/xor/xor', sweeps: 8000, seeds: %d}}}}"
STUDIES = (
    "studies={methods: {epochs: %(n)d}, stuck: {epochs: %(n)d}, recipe: {epochs: %(n)d}, "
    "letters: {epochs: %(n)d}, shapes: {epochs: %(n)d}}"
)
PAIRS = {
    "seeds: 10,000 and 100,000": ("lab", "seeds=10000", "seeds=100000"),
    "patterns: 32 and 320": ("lab", LONG % (12, 20), LONG % (120, 200)),
    "hidden units: 6 and 60": ("lab", "shift={hidden: 6}", "shift={hidden: 60}"),
    "survey sets: 128 and 1,280": ("lab", "survey={sets: 128}", "survey={sets: 1280}"),
    "xor seeds: 10,000 and 100,000": ("projects", XOR % 10_000, XOR % 100_000),
    "study epochs: 100 and 1,000": ("studies", STUDIES % {"n": 100}, STUDIES % {"n": 1000}),
}


def whole_run(target: str, setting: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return seconds(snakemake(setting, target=target), Path(folder))


def reading(scale: int) -> dict[str, float]:
    bits = np.random.default_rng(0).integers(0, 2, (1000 * scale, 100), np.uint8)
    network = layered([100, 100 * scale, 10])
    files: dict[str, tuple[str, Callable[[Path], object]]] = {
        "CSV: 200 and 2,000 patterns": (
            "\n".join(",".join(map(str, row)) for row in bits[: 200 * scale, :48]),
            partial(read_patterns, task=Task(48, "111")),
        ),
        ".data: 100,000 and 1,000,000 values": (format_rows(bits), partial(read_rows, width=100)),
        ".cf: 11,000 and 110,000 connections": (format_cf(network), read_cf),
        ".wts: 23,000 and 1,100,000 lines": (
            format_wts(network, np.ones(len(network.parameters)), 0),
            partial(read_wts, network=network),
        ),
    }
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for label, (text, read) in files.items():
            (path := Path(folder, "file")).write_text(text)
            start = time.perf_counter()
            read(path)
            times[label] = time.perf_counter() - start
    return times


def show(label: str, small: float, large: float, note: str = "") -> None:
    print(f"{label:38} {small:6.2f} s {large:6.2f} s {large / small:5.1f}×  {note}", flush=True)


def main() -> None:
    for label, (target, *settings) in PAIRS.items():
        small, large = (whole_run(target, setting) for setting in settings)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        show(label, small, large, f"largest process so far {megabytes:.0f} MB")
    larger = reading(10)
    for label, small in reading(1).items():
        show(label, small, larger[label])


if __name__ == "__main__":
    main()
