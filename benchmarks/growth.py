"""Time and memory through the command: `python -m benchmarks.growth [NAME]`.

Each case runs from nothing: with a usual size and ten times that, or at a limit.
"""

import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import inputs
from benchmarks.command import seconds, snakemake
from model.architectures import layered
from model.images import Full, Maps, image_network

NO_SURVEY = "survey={sets: 0}"
MOMENTA = [k / 10 for k in range(9, -1, -1)]


class Case(NamedTuple):
    name: str
    sizes: Sequence[int]
    settings: Callable[[Path, int], str]  # for a size, a line each. It may write files too.
    target: str = "lab"


def _lab(name: str, sizes: Sequence[int], *settings: str) -> Case:
    """N stands for the size."""
    return Case(name, sizes, lambda _, size: "\n".join(settings).replace("N", str(size)))


def _project(name: str, sizes: Sequence[int], layers: str, patterns: str, settings: str) -> Case:
    def write(folder: Path, size: int) -> str:
        shape, count, keys = (text.replace("N", str(size)) for text in (layers, patterns, settings))
        return inputs.project(folder, layered([*map(int, shape.split("-"))], 0.1), int(count), keys)

    return Case(f"{layers}, {name}", sizes, write, "projects")


def _convolution(folder: Path, seeds: int) -> str:
    network = image_network(13, (Maps(6, 4), Full(10)), 0.1).network
    return inputs.project(folder, network, 500, f"seeds: {seeds}, sweeps: 1000000")


WIDEST = "patterns={length: 48, train: {with_target: N, without_target: N}}"
BRIEF = "shift={hidden: 200, epochs: 5}", "shift2={field: 12, maps: 8, epochs: 5}"
BOOK, PATTERNS = (
    "report={answers: false}",
    "{length: 12, train: {with_target: N, without_target: N}",
)
HASTY = "shift={epochs: 40}", "shift2={epochs: 40, second_attempt: false}"
CASES = [
    _lab("seeds", (1000, 10_000), "seeds=N"),
    _lab("seeds of a lab book", (1000, 10_000), "seeds=N", BOOK),
    _lab("patterns of each class", (16, 160), f"patterns={PATTERNS}}}"),
    _lab(
        "those with a second attempt", (16, 160), f"patterns={PATTERNS}, target: 101}}", NO_SURVEY
    ),
    _lab("hidden units, which the live page shows", (6, 60), "shift={hidden: N}"),
    _lab("maps", (1, 8), "shift2={maps: N, pooling: max}"),
    _lab("survey sets", (128, 1280), "survey={sets: N}"),
    Case("wirings", (1, 5), lambda _, n: f"shift2={{maps: [1, 2], field: {[3, 2, 4, 5, 6][:n]}}}"),
    Case("momenta", (1, 10), lambda _, n: f"shift2={{momentum: {MOMENTA[:n]}}}"),
    Case("formulas in notes", (50, 500), inputs.formulas),
    Case("students", (3, 30), inputs.roster, "classroom"),
    Case(
        "seeds of xor, with a stopping rule",
        (1000, 10_000),
        lambda _, n: f"projects={{xor: {{seeds: {n}, stop_below: 0.05}}}}",
        "projects",
    ),
    _project("patterns", (5000, 50_000), "10-500-2", "N", "seeds: 4, sweeps: 100000"),
    _project("seeds", (6, 128), "784-30-10", "500", "seeds: N, sweeps: 300000"),
    Case("13 × 13 convolution, seeds", (6, 128), _convolution, "projects"),
    _lab("limit: seeds", [500_000], "seeds=N", *HASTY, NO_SURVEY),
    _lab("limit: survey", [10_000], "survey={sets: N, seeds: 100}", *HASTY),
    _lab("limit: widest lab", [1000], "seeds=100", WIDEST, *BRIEF, NO_SURVEY),
    Case("limit: formulas", [2300], inputs.formulas),
    Case("limit: photographs", [10], inputs.photographs),
    Case("limit: pixels across", [12_000], inputs.blank_picture),
    _project("limit: patterns", [1_000_000], "20-25-5", "N", "seeds: 2, sweeps: 100000"),
    _project("limit: values", [25_000], "784-30-10", "N", "seeds: 2, sweeps: 25000"),
    _project("limit: nodes", [12_500], "10-1998-2", "N", "seeds: 2, sweeps: 50000"),
    _project("limit: connections", [2000], "500-410-100", "N", "seeds: 64, sweeps: [2000, 1000]"),
    _project("limit: saves", [300], "784-100-10", "100", "seeds: 2, sweeps: N, save_every: 1"),
    Case("examples", [0], lambda *_: "", "projects"),
    Case("studies", [0], lambda *_: "", "studies"),
    Case(
        "limit: students",
        [2000],
        lambda *where: "\n".join([inputs.roster(*where), "seeds=8", *HASTY]),
        "classroom",
    ),
]


def measure(case: Case, size: int) -> str:
    """Memory is the most that all the run's processes held at once."""
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as pool:
        folder, memory = Path(name), 0
        command = snakemake(*case.settings(folder, size).splitlines(), target=case.target)
        taken = pool.submit(seconds, command, folder)
        while not wait([taken], timeout=0.1).done:
            with suppress(psutil.Error):
                running = psutil.Process().children(recursive=True)
                memory = max(memory, sum(process.memory_info().rss for process in running))
        disk = sum(file.stat().st_size for file in folder.glob("[rw]*/**/*"))
        return f"{size:9,} {taken.result():6.1f} s {memory / 1e6:6.0f} MB {disk / 1e6:6.0f} MB"


if __name__ == "__main__":
    print(f"{'':42} {'size':>9} {'time':>8} {'memory':>9} {'disk':>9}")
    for case in CASES:
        for size in case.sizes if "".join(sys.argv[1:]) in case.name else ():
            print(f"{case.name:42} {measure(case, size)}", flush=True)
