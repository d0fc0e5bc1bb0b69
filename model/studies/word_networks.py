"""Two networks that predict the next word, each with a softmax over the vocabulary."""

from dataclasses import replace
from itertools import product

from model.architectures import elman
from model.network import BIAS, Connection, Network, Unit

FEATURES, HIDDEN, CONTEXT = 6, 20, 30
WEIGHT_LIMIT = 0.3


def bengio_network(words: int) -> Network:
    """Both words look up their features in one table. Those feed the outputs directly too."""
    features = range(2 * words + 1, 2 * words + 1 + 2 * FEATURES)
    hidden = range(features.stop, features.stop + HIDDEN)
    outputs = range(hidden.stop, hidden.stop + words)
    table = [
        Connection(
            1 + place * words + word, features[place * FEATURES + k], 1 + word * FEATURES + k
        )
        for place, word, k in product(range(2), range(words), range(FEATURES))
    ]
    rest = [*product((BIAS, *features), hidden), *product((BIAS, *features, *hidden), outputs)]
    units = [Unit.LINEAR] * len(features) + [Unit.BIPOLAR] * HIDDEN + [Unit.SOFTMAX] * words
    connections = (*table, *(Connection(*link) for link in rest))
    return Network(
        2 * words, tuple(units), tuple(outputs), tuple(features), connections, WEIGHT_LIMIT
    )


def elman_network(words: int) -> Network:
    network = elman(words, CONTEXT, words, WEIGHT_LIMIT)
    units = [Unit.BIPOLAR] * CONTEXT + [Unit.SOFTMAX] * words + [Unit.LINEAR] * CONTEXT
    return replace(network, units=tuple(units))
