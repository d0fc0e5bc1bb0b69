"""What a figure can hold, for the captions that say so. Apart, as Matplotlib is slow to import."""

from typing import Any

MAX_LEAVES = 40
MAX_LINES, MAX_TIED_LINES, MAX_ROW, MAX_LAYERS = 100, 1500, 60, 8
MAX_WEIGHTS_DRAWN = 1000
ALL_LAYERS_UP_TO = 300  # connections; past that, only the weights into the probed nodes are drawn


def drawn_unit_by_unit(network: Any) -> bool:
    """More lines are worth drawing where their colours show which weights are tied."""
    links, layers = network["connections"], network["layers"]
    most = MAX_TIED_LINES if any(group for _, _, group in links) else MAX_LINES
    return len(links) <= most and max(layers) <= MAX_ROW and len(layers) <= MAX_LAYERS


def weights_drawn(network: Any) -> bool:
    """More than this would make a grey blur."""
    layers = network["layers"]
    few = len(network["connections"]) <= (MAX_LINES if network["recurrent"] else MAX_WEIGHTS_DRAWN)
    return few and max(layers) <= MAX_ROW and len(layers) <= MAX_LAYERS and sum(layers) <= 150
