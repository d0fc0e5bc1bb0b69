"""The experiment on why the shared network fails: the survey again, with one thing changed."""

from functools import partial
from typing import Any

import numpy as np

from model.engine.streams import start_weights
from model.engine.training import scaled
from model.lab.coding import PLAIN, SWAPPED
from model.lab.fields import pack, unpack
from model.lab.marks import NUDGE, VARIANTS, Variants
from model.lab.schedule import PATIENCE, Learning
from model.many_sets import DrawnSets, train_on_sets
from model.network import Network
from model.records import Progress, Runs
from patterns.arrays import Floats, Ints

MOST_SEEDS = 8  # per set and variant
CODINGS = {"plain": PLAIN, "swapped": SWAPPED}
SIGNS = {"free": 0, "positive": 1, "negative": -1}


def train_variants(
    network: Network,
    drawn: DrawnSets,
    seeds: int,
    learning: Learning,
    progress: Progress,
    **options: Any,
) -> Variants:
    """The first variant, which changes nothing, is the survey's own and is not run again."""
    seeds, patterns = min(seeds, MOST_SEEDS), drawn.sets.shape[1]
    part = scaled(progress, 1 / len(VARIANTS))

    def run(coding: str, sign: str) -> Runs:
        start = nudged(network, drawn.seeds(seeds), SIGNS[sign])
        trainer = partial(CODINGS[coding].train, start=start)
        how = learning.options(patterns)
        return train_on_sets(network, drawn, seeds, how, trainer=trainer, progress=part, **options)

    runs = [run(coding, sign) for coding, sign in VARIANTS[1:]]
    longer = learning._replace(epochs=learning.epochs * PATIENCE).options(patterns)
    trained_on = train_on_sets(network, drawn, 1, longer, progress=part, **options)
    return Variants(
        pattern_seeds=trained_on.pattern_seeds,
        perfect=np.stack([own.perfect for own in runs], axis=1),
        positive=np.stack([unpack(network, own.weights).hidden_to_output > 0 for own in runs], 1),
        learned_later=trained_on.learned[:, 0],
    )


def nudged(network: Network, seeds: Ints, sign: int) -> Floats:
    """The output's bias makes up for the nudge, so that the first outputs are as they were."""
    start = unpack(network, start_weights(network, seeds))
    if sign:
        start = start._replace(
            hidden_to_output=np.full(len(seeds), sign * NUDGE),
            output_bias=start.output_bias - sign * NUDGE * len(network.selected) / 2,
        )
    return pack(network, start)
