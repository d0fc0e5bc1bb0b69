"""One of the lab's two networks, with its settings. Snakemake reads this, so it imports little."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from patterns.task import Task

if TYPE_CHECKING:
    from model.network import Network

PATIENCE = 5  # times the epochs, for the survey's runs that train for longer
NUDGED_SEEDS = 4  # on each set, at most, for the survey's runs from another start
CURVE_POINTS, ALL_CURVE_POINTS = 200, 20_000_000
TRAINING = ("epochs", "learning_rate", "momentum", "weight_limit", "order")
WIRING = ("field", "maps", "sharing", "pooling")


@dataclass(frozen=True)
class Setup:
    name: str  # shift or shift2
    task: Task
    tolerance: float
    epochs: int
    learning_rate: float
    momentum: float
    weight_limit: float
    order: str
    hidden: int = 0  # of `shift`. The rest are of `shift2`.
    field: int | None = None  # None is as wide as the target.
    maps: int = 1
    sharing: str = "all"
    pooling: str = "sum"

    @property
    def values(self) -> dict[str, Any]:
        """The settings under the network's name, by their keys, apart from the wiring."""
        keys = ("hidden", *TRAINING) if self.hidden else TRAINING
        return {key: getattr(self, key) for key in keys}

    @property
    def wiring(self) -> dict[str, Any]:
        chosen = self.field_width, self.maps, self.sharing, self.pooling
        return {} if self.hidden else dict(zip(WIRING, chosen, strict=True))

    @property
    def is_wired_as_in_book(self) -> bool:
        return tuple(self.wiring.values()) in ((), (self.task.width, 1, "all", "sum"))

    @property
    def field_width(self) -> int:
        return self.task.length if self.hidden else self.field or self.task.width

    @property
    def units_per_map(self) -> int:
        return self.task.length - self.field_width + 1

    @property
    def hidden_units(self) -> int:
        return self.hidden or self.maps * self.units_per_map

    @property
    def network(self) -> "Network":
        from model.architectures import layered, sliding_fields, with_fields

        length = self.task.length
        if self.hidden:
            return layered([length, self.hidden, 1], self.weight_limit)
        return with_fields(
            length,
            sliding_fields(length, self.field_width),
            self.weight_limit,
            maps=self.maps,
            shared=self.sharing != "none",
            shared_output=self.sharing == "all",
            max_pool=self.pooling == "max",
        )

    @property
    def connections(self) -> int:
        return self.hidden_units * (self.field_width + 2) + 1

    def curve_interval(self, seeds: int) -> int:
        """How many epochs one point of an error curve covers. All the curves must fit in memory."""
        return math.ceil(self.epochs / min(CURVE_POINTS, ALL_CURVE_POINTS // seeds))

    def work(self, patterns: int) -> int:
        """Sweeps × connections, which is what one run costs."""
        return self.epochs * patterns * self.connections


class PatternDraw(NamedTuple):
    seed: int
    with_target: int
    without_target: int
    never_at: int | None = None

    @property
    def total(self) -> int:
        return self.with_target + self.without_target


class Cell(NamedTuple):
    """One combination of the values listed in the settings."""

    setup: Setup
    draw: PatternDraw

    @property
    def values(self) -> dict[str, Any]:
        seed, with_target, without_target, never_at = self.draw
        train = f"{with_target}+{without_target}"
        patterns = {"pattern_seed": seed, "train": train, "never_at": never_at}
        return self.setup.values | self.setup.wiring | patterns
