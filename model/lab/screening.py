"""Find a student a training set that gives the chapter's result."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from model.engine.widths import WIDE
from model.estimates import NEARLY_ALL
from model.lab.schedule import Learning
from model.many_sets import DrawnSets, train_on_sets
from model.network import Network
from model.records import Runs
from patterns.task import Task

CANDIDATES = 4 * WIDE  # With the book's task, one set in twenty passes.
FIRST_SEED, SEEDS = 10**6, 10**9 - 10**6  # of patterns: clear of the survey's


@dataclass(frozen=True)
class Screen:
    task: Task
    counts: dict[str, int]  # of training patterns with and without the target
    networks: dict[str, tuple[Network, Learning]]
    seeds: int
    tolerance: float

    def pattern_seed(self, student: str) -> tuple[int, bool]:
        """The first of the student's own candidates that passes, or else the very first."""
        candidates = [_candidate(student, number) for number in range(CANDIDATES)]
        for first in range(0, CANDIDATES, WIDE):
            # Seed 1 is the network that the key shows, and a quick way to rule most sets out.
            quick = self._runs("shift2", candidates[first : first + WIDE], 1)
            for seed in quick.pattern_seeds[quick.perfect[:, 0] & quick.learned[:, 0]].tolist():
                if self._passes(seed):
                    return seed, True
        return candidates[0], False

    def _passes(self, seed: int) -> bool:
        """Nine seeds in ten, so that the key's own, larger count cannot fall below half."""
        shift, shift2 = (self._runs(name, [seed], min(self.seeds, WIDE)) for name in self.networks)
        as_in_chapter = shift.learned & ~shift.perfect & shift2.learned & shift2.perfect
        return bool(as_in_chapter.mean() >= NEARLY_ALL)

    def _runs(self, name: str, pattern_seeds: Sequence[int], seeds: int) -> Runs:
        network, learning = self.networks[name]
        drawn = DrawnSets(self.task, pattern_seeds, **self.counts, same_seeds=True)
        options = learning.options(sum(self.counts.values()))
        return train_on_sets(network, drawn, seeds, options, tolerance=self.tolerance)


def _candidate(student: str, number: int) -> int:
    hashed = hashlib.sha256(f"{number} {student}".encode()).digest()
    return FIRST_SEED + int.from_bytes(hashed) % SEEDS
