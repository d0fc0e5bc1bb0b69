"""How the lab trains. It counts in epochs; the trainer counts in sweeps."""

from typing import NamedTuple

from model.book import BOOK, Training
from model.curves import curve_interval
from model.engine.options import TrainingOptions

PATIENCE = 5  # A run may be called stuck after this many times the book's amount of training.


class Learning(NamedTuple):
    epochs: int
    learning_rate: float
    momentum: float
    order: str

    def options(self, patterns: int) -> TrainingOptions:
        return TrainingOptions(
            self.epochs * patterns, self.learning_rate, self.momentum, self.order
        )

    def sweeps_per_point(self, patterns: int) -> int:
        return curve_interval(self.epochs) * patterns

    def epochs_to_be_sure(self, book: Training, patterns: int) -> float:
        """After this many, small steps are no excuse for not having learned."""
        if not self.learning_rate:
            return float("inf")
        slowness = book.learning_rate / self.learning_rate
        slowness *= (1 - self.momentum) / (1 - book.momentum)
        # The fully connected network gets at least as long as the book gives the shared one.
        at_books_pace = max(PATIENCE * book.epochs, BOOK.shift2.epochs)
        return max(2 * self.epochs, round(at_books_pace * slowness * BOOK.train.total / patterns))
