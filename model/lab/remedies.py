"""If most seeds fall short of what the book expects: other settings that do better."""

from dataclasses import replace
from typing import TypedDict

from model.estimates import Rate, most, rate
from model.lab.patterns import LabPatterns
from model.lab.setup import Setup
from model.lab.training import as_in_book, run
from model.records import Runs
from patterns.arrays import Flags

SEEDS = 32
LONGER = 10  # times the epochs
MAX_EPOCHS = 100_000  # the most that the settings allow
MAX_WORK = 4e8  # a few seconds


class Remedy(TypedDict):
    changes: dict[str, float | str]  # by the keys of the settings
    worked: Rate


def find_remedy(setup: Setup, patterns: LabPatterns, runs: Runs) -> Remedy | None:
    """The first candidate with which most seeds succeed on the same patterns."""
    if most(_goal(setup, runs)):
        return None
    for other in _candidates(setup, len(patterns.train)):
        changes = {key: value for key, value in other.values.items() if value != setup.values[key]}
        if changes and most(worked := _goal(setup, run(other, patterns, SEEDS).at(0))):
            return {"changes": changes, "worked": rate(worked)}
    return None


def _goal(setup: Setup, runs: Runs) -> Flags:
    return runs.learned if setup.name == "shift" else runs.perfect


def _candidates(setup: Setup, patterns: int) -> list[Setup]:
    """More epochs, and then the book's settings, if they are affordable."""
    book = as_in_book(setup)
    longer = replace(setup, epochs=min(max(LONGER * setup.epochs, book.epochs), MAX_EPOCHS))
    return [other for other in (longer, book) if other.work(patterns) <= MAX_WORK]
