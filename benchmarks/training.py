"""The kernel against JAX and NumPy, on one core: `python -m benchmarks.training`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.peers import Dense, Shared, Style, trainer
from model.architectures import layered, sliding_fields, with_fields
from model.book import BOOK
from model.engine.options import TrainingOptions
from model.engine.training import train
from model.project.files import read_cases
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Bits, Floats
from patterns.bits import contains
from patterns.draw import training_set
from patterns.task import Task

FAMILY = Path(__file__).parent.parent / "examples" / "family"
REPEATS = 5
SAME_WITHIN = 1e-3  # of the largest weight


class Work(NamedTuple):
    name: str
    peer: Dense | Shared
    data: tuple[Bits, Bits]
    seeds: int
    sweeps: int
    library: str = "jax"


def _dense(*sizes: int) -> Dense:
    layers = [range(a, b) for a, b in pairwise(np.cumsum([1, *sizes]))]
    return Dense(layered(sizes), list(pairwise(layers)))


def _shared(length: int, width: int, maps: int) -> Shared:
    return Shared(with_fields(length, sliding_fields(length, width), 0.1, maps=maps), width, maps)


def _drawn(task: Task) -> tuple[Bits, Bits]:
    patterns = training_set(task, 5, 12, 20)
    return patterns, contains(patterns, task.target)[:, None].astype(np.uint8)


def workloads() -> Iterator[Work]:
    book, shift2 = _drawn(BOOK.task), _shared(8, 3, 1)
    yield Work("shift2, against NumPy", shift2, book, 1024, 3200, "numpy")
    yield Work("shift2", shift2, book, 1024, 16_000)
    yield Work("shift", _dense(8, 6, 1), book, 1024, 6400)
    yield Work("16 bits, 5-wide, 3 maps", _shared(16, 5, 3), _drawn(Task(16, "11011")), 1024, 2000)
    network = read_cf(FAMILY / "family.cf")
    _, inputs, targets = read_cases(network, FAMILY / "family.data", FAMILY / "family.teach")
    ends = [(1, 25, 37, 43), (25, 37, 43, 49), (37, 49, 49, 61), (49, 61, 61, 67), (61, 67, 67, 91)]
    family = Dense(network, [(range(a, b), range(c, d)) for a, b, c, d in ends])
    yield Work("family trees", family, (inputs.astype("u1"), targets.astype("u1")), 1024, 500)
    yield Work("shift2, one seed, short", shift2, book, 1, 640_000)
    noise = np.random.default_rng(0).integers(0, 2, (200, 110), np.uint8)
    yield Work(
        "100-50-10, one seed", _dense(100, 50, 10), (noise[:, :100], noise[:, 100:]), 1, 20_000
    )


def _seconds(function: Callable[[], Floats]) -> float:
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def compare(work: Work) -> str:
    seeds, options = np.arange(1, work.seeds + 1), TrainingOptions(work.sweeps, 0.05, 0.5)
    packable = sum(part.shape[1] for part in work.data) < 32
    choices = (False, True), {False, packable}, {1, 4 if work.seeds == 1 else 1}
    styles = [Style(*choice) for choice in product(*choices)]
    peers = {s: trainer(work.library, s, work.peer, work.data, seeds, options) for s in styles}

    def ours() -> Floats:
        return train(work.peer.network, *work.data, seeds, options).weights

    expected = ours()
    allowed = SAME_WITHIN * max(np.abs(expected).max(), 1)
    for style, peer in peers.items():  # This also compiles them.
        if (gap := np.median(np.abs(peer() - expected).max(axis=1))) > allowed:
            sys.exit(f"{work.name}: {style} ends {gap} away from the kernel's weights.")
    best = min(peers, key=lambda style: _seconds(peers[style]))
    rounds = [(_seconds(ours), _seconds(peers[best])) for _ in range(REPEATS)]
    own, other = np.min(rounds, axis=0) / work.seeds / work.sweeps * 1e9
    return f"{work.name:26} {own:8.1f} {other:8.1f} {other / own:6.2f}×  {best}"


if __name__ == "__main__":
    if sys.platform == "linux":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"{'ns per sweep per network':26} {'kernel':>8} {'peer':>8} {'ratio':>7}  fastest peer")
    for each in workloads():
        print(compare(each), flush=True)
