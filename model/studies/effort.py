"""What the studies share: the cores, the progress report and the book's way of training."""

from dataclasses import dataclass, replace
from typing import Any

from model.architectures import sliding_fields, with_fields
from model.book import BOOK
from model.engine.options import TrainingOptions
from model.engine.training import scaled
from model.network import Network
from model.records import Progress

BOOK_WEIGHT_LIMIT = BOOK.shift2.weight_limit or 0


@dataclass(frozen=True)
class Effort:
    threads: int = 1
    progress: Progress = lambda _: None

    def part(self, share: float) -> dict[str, Any]:
        """Options for a training call that is this share of the study."""
        return {"threads": self.threads, "progress": scaled(self.progress, share)}


def book_options(epochs: int, **changes: Any) -> TrainingOptions:
    book = BOOK.shift2
    options = TrainingOptions(epochs * BOOK.train.total, book.learning_rate, book.momentum)
    return replace(options, **changes)


def field_network(weight_limit: float = BOOK_WEIGHT_LIMIT, **options: Any) -> Network:
    fields = sliding_fields(BOOK.task.length, BOOK.task.width)
    return with_fields(BOOK.task.length, fields, weight_limit, **options)
