"""What the studies share: the cores, the progress report and the book's way of training."""

from dataclasses import dataclass, replace
from typing import Any

from model.architectures import sliding_fields, with_fields
from model.network import Network
from model.training import Progress, Recipe, scaled
from patterns.task import Task

BOOK = Task()
SET_SIZE = 32


@dataclass(frozen=True)
class Effort:
    threads: int = 1
    progress: Progress = lambda _: None

    def part(self, share: float) -> dict[str, Any]:
        """Options for a training call that is this share of the study."""
        return {"threads": self.threads, "progress": scaled(self.progress, share)}


def book_recipe(epochs: int, **changes: Any) -> Recipe:
    return replace(Recipe(epochs * SET_SIZE, learning_rate=0.3, momentum=0.9), **changes)


def field_network(weight_limit: float = 0.1, **options: Any) -> Network:
    fields = sliding_fields(BOOK.length, BOOK.width)
    return with_fields(BOOK.length, fields, weight_limit, **options)
