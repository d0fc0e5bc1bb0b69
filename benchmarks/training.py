"""The kernel against JAX and NumPy, on one core: `python -m benchmarks.training [NAME]`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.image_peer import Image
from benchmarks.peers import Dense, Elman, Peer, Shared, Style, trainer
from model.architectures import layered, sliding_fields, with_fields
from model.book import BOOK
from model.engine.options import TrainingOptions
from model.engine.streams import start_weights
from model.engine.training import train
from model.images import LECUN_1989, Full, Maps, Pool
from model.project.files import read_cases
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Bits, Floats
from patterns.bits import contains
from patterns.draw import training_set
from patterns.task import Task

FAMILY = Path(__file__).parent.parent / "examples" / "family"
POOLED = (Maps(6, 5), Pool(2, 2, True), Maps(10, 3), Pool(2, 2, False), Full(20), Full(10))
REPEATS = 3
SAME_WITHIN = 1e-3  # of the largest weight
FEW_SEEDS = 4, 5, 8, 9, 17, 33, 65
FULL_BLOCKS = 128
FEWEST_SWEEPS = 1000  # or copying a large network's weights in and out would be what is timed


class Work(NamedTuple):
    name: str
    peer: Peer
    data: tuple[Any, Any]
    seeds: int
    sweeps: int
    library: str = "jax"

    @property
    def options(self) -> TrainingOptions:
        options = TrainingOptions(self.sweeps, 0.05, 0.5)
        if isinstance(self.peer, Image):
            return replace(options, learning_rate=0.005, sum_tied=True)
        return replace(options, order="sequential") if self.peer.memory else options

    def ours(self) -> Callable[[], Floats]:
        network, seeds = self.peer.network, np.arange(1, self.seeds + 1)
        start = start_weights(network, seeds)  # The peer is handed them too.
        return lambda: train(network, *self.data, seeds, self.options, start=start).weights

    def styles(self) -> list[Style]:
        """Those that could be the fastest."""
        by_seed = ("vmap", "map") if self.seeds > 1 else ("last",)
        if isinstance(self.peer, Image):
            ways = product(by_seed, ("gather", "slice", "convolve"))
            return [Style(seeds=seeds, fields=fields) for seeds, fields in ways]
        large = len(self.peer.network.parameters) > 5000
        packable = sum(part.shape[1] for part in self.data) < 32 and not self.peer.memory
        choices = {False, not large}, {False, packable}, {1, 4 if self.seeds <= 8 else 1}
        styles = [Style(*choice) for choice in product(*choices)]
        if self.library == "jax" and self.seeds > 1 and not isinstance(self.peer, Shared):
            styles += [Style(seeds=seeds) for seeds in by_seed]
        return styles


def _dense(*sizes: int) -> Dense:
    layers = [range(a, b) for a, b in pairwise(np.cumsum([1, *sizes]))]
    return Dense(layered(sizes, 1.0 if sizes[0] < 300 else 0.1), list(pairwise(layers)))


def _shared(length: int, width: int, maps: int) -> Shared:
    return Shared(with_fields(length, sliding_fields(length, width), 0.1, maps=maps), width, maps)


def _drawn(task: Task) -> tuple[Bits, Bits]:
    patterns = training_set(task, 5, 12, 20)
    return patterns, contains(patterns, task.target)[:, None].astype(np.uint8)


def _noise(inputs: int, outputs: int) -> tuple[Floats, Floats]:
    generator = np.random.default_rng(0)
    return generator.random((200, inputs)), generator.random((200, outputs)).round()


def workloads() -> Iterator[Work]:
    book, shift2 = _drawn(BOOK.task), _shared(8, 3, 1)
    yield Work("shift2, against NumPy", shift2, book, 1024, 3200, "numpy")
    yield Work("shift2", shift2, book, 1024, 32_000)
    yield Work("shift2", shift2, book, 1, 2_000_000)
    yield Work("shift", _dense(8, 6, 1), book, 1024, 12_800)
    yield Work("16 bits, 5-wide, 3 maps", _shared(16, 5, 3), _drawn(Task(16, "11011")), 1024, 4000)
    network = read_cf(FAMILY / "family.cf")
    inputs, targets, _ = read_cases(network, FAMILY / "family.data", FAMILY / "family.teach")
    ends = [(1, 25, 37, 43), (25, 37, 43, 49), (37, 49, 49, 61), (49, 61, 61, 67), (61, 67, 67, 91)]
    family = Dense(network, [(range(a, b), range(c, d)) for a, b, c, d in ends])
    yield Work("family trees", family, (inputs, targets), 1024, 1000)
    yield Work("100-50-10", _dense(100, 50, 10), _noise(100, 10), 1, 50_000)
    yield Work("784-30-10", _dense(784, 30, 10), _noise(784, 10), 1, 20_000)
    for seeds, sweeps in (1, 5000), (10, 2000):
        yield Work("784-400-70", _dense(784, 400, 70), _noise(784, 70), seeds, sweeps)
    yield Work("300-500-250-30", _dense(300, 500, 250, 30), _noise(300, 30), 1, 5000)
    for seeds, sweeps in (8, 200_000), (1024, 3000):
        yield Work("Elman 4-10-4", Elman(4, 10, 4), _noise(4, 4), seeds, sweeps)
    for seeds, sweeps in (8, 4000), (1024, 500):
        yield Work("Elman 29-150-29", Elman(29, 150, 29), _noise(29, 29), seeds, sweeps)
    yield Work("Elman 120-360-120", Elman(120, 360, 120), _noise(120, 120), 3, 3000)
    for name, image in {"LeCun 1989": Image(16, LECUN_1989), "pooled": Image(20, POOLED)}.items():
        for seeds, sweeps in (1, 10_000), (8, 2000), (64, 400):
            yield Work(name, image, _noise(image.side**2, 10), seeds, sweeps)


def _seconds(function: Callable[[], Floats]) -> float:
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def compare(work: Work) -> str:
    """A short run checks each style against the kernel, and finds the fastest."""
    seeds, short = np.arange(1, work.seeds + 1), work._replace(sweeps=work.sweeps // 10)
    expected, times = short.ours()(), {}
    allowed = SAME_WITHIN * max(np.abs(expected).max(), 1)
    for style in work.styles():
        peer = trainer(work.library, style, work.peer, work.data, seeds, short.options)
        if (gap := np.median(np.abs(peer() - expected).max(axis=1))) > allowed:
            sys.exit(f"{work.name}: {style} ends {gap} away from the kernel's weights.")
        times[style] = _seconds(peer)
    best = min(times, key=times.__getitem__)
    ours, peer = work.ours(), trainer(work.library, best, work.peer, work.data, seeds, work.options)
    rounds = [(_seconds(ours), _seconds(peer)) for _ in range(REPEATS + 1)]  # The first compiles.
    ours, other = np.min(rounds, axis=0) / work.seeds / work.sweeps * 1e9
    return f"{work.name:24} {work.seeds:5} {ours:9.1f} {other:9.1f} {other / ours:5.1f}×  {best}"


def cliff(work: Work) -> str:
    """What one network costs among a few, as a multiple of its cost in full blocks."""

    def cost(seeds: int) -> float:
        sweeps = int(3e9 / (len(work.peer.network.connections) + 50) / max(seeds, 16))
        sweeps = max(sweeps, FEWEST_SWEEPS)
        run = work._replace(seeds=seeds, sweeps=sweeps).ours()
        return min(_seconds(run) for _ in range(2)) / seeds / sweeps

    full = cost(FULL_BLOCKS)
    return f"{work.name:24}" + "".join(f"{cost(seeds) / full:6.1f}" for seeds in FEW_SEEDS)


if __name__ == "__main__":
    if sys.platform == "linux":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    chosen = [work for work in workloads() if "".join(sys.argv[1:]) in work.name]
    print(f"{'ns per sweep per network':24} seeds {'kernel':>9} {'peer':>9}  ratio  fastest peer")
    for work in chosen:
        print(compare(work), flush=True)
    print(f"\n{'cost with so many seeds':24}" + "".join(f"{seeds:6}" for seeds in FEW_SEEDS))
    for work in {work.name: work for work in chosen if work.library == "jax"}.values():
        print(cliff(work), flush=True)
