"""Predicting a word by counting: trigrams, backing off to bigrams and then to single words."""

import numpy as np

from patterns.arrays import Floats, Ints


def trigram_chances(contexts: Ints, following: Ints, words: int, discount: float) -> Floats:
    """[word before last, last word, next word], from [case, 2] and [case].

    Each count gives up `discount`, which is shared among the words never seen in that context as
    the shorter context would share it (Katz's scheme, with absolute discounting).
    """
    counts = np.zeros((words,) * 3)
    np.add.at(counts, (*contexts.T, following), 1)
    single = counts.sum(axis=(0, 1)) + 1
    pairs = _backed_off(counts.sum(axis=0), single / single.sum(), discount)
    return _backed_off(counts, pairs, discount)


def _backed_off(counts: Floats, shorter: Floats, discount: float) -> Floats:
    seen = np.maximum(counts - discount, 0) / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    unseen = shorter * (counts == 0)
    spare = 1 - seen.sum(axis=-1, keepdims=True)
    return np.asarray(seen + spare * unseen / unseen.sum(axis=-1, keepdims=True))
