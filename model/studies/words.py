"""Next words: counting against Bengio's network and Elman's, on combinations never seen."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from model.engine.options import TrainingOptions
from model.engine.training import activations, train
from model.estimates import difference, mean_interval, rounded
from model.network import Network
from model.studies.effort import Effort
from model.studies.trigram import trigram_chances
from model.studies.word_networks import CONTEXT, FEATURES, HIDDEN, bengio_network, elman_network
from patterns.arrays import Flags, Floats, Ints, Json
from patterns.grammar import FOUR_WORDS

GRAMMAR, START = FOUR_WORDS, "(start)"
WORDS = [*GRAMMAR.words, START]
PLACES = ("subject", "verb", "object", "manner")
SCORED = slice(2, None)  # A pair that was kept out of training makes its own verb unlikely.
SUBJECTS, VERBS = (
    [
        word
        for kind in dict.fromkeys(frame[place] for frame in GRAMMAR.frames)
        for word in GRAMMAR.kinds[kind]
    ]
    for place in (0, 1)
)
DRAWN = 2000  # sentences, before those with a pair that is kept back are dropped
DISCOUNTS = (0.01, 0.1, 0.5, 0.9)
SETTINGS = np.array(list(product((0.003, 0.01, 0.03), (0.0, 1e-5))))  # learning rates and decays
VALIDATING_SEEDS, FIRST_VALIDATION_SEED = 4, 100_001

Sentence = tuple[str, ...]


class Text(NamedTuple):
    """Every field starts with [word], and each sentence has one word for each place."""

    contexts: Ints  # [word, 2]: the two before it
    words: Ints
    starts: Flags


def role_of(sentence: Sentence) -> str:
    """Each subject has one verb kept back for the test, and another kind for validation."""
    gap = (VERBS.index(sentence[1]) - SUBJECTS.index(sentence[0])) % len(VERBS)
    return {0: "test", 3: "validation"}.get(gap, "training")


def text_of(sentences: list[Sentence]) -> Text:
    numbers = np.array([[WORDS.index(word) for word in (START, START, *own)] for own in sentences])
    contexts = np.stack([numbers[:, :-2], numbers[:, 1:-1]], axis=-1).reshape(-1, 2)
    return Text(contexts, numbers[:, 2:].ravel(), np.arange(len(contexts)) % len(PLACES) == 0)


def true_chances(sentences: list[Sentence]) -> Floats:
    """[word]: its probability under the grammar, given the whole sentence so far."""
    begun: dict[Sentence, float] = defaultdict(float)
    for sentence, chance in GRAMMAR.chances().items():
        for length in range(len(PLACES) + 1):
            begun[sentence[:length]] += chance
    places = range(len(PLACES))
    return np.array([begun[own[: k + 1]] / begun[own[:k]] for own in sentences for k in places])


def _inputs(network: Network, text: Text) -> Floats:
    """The last word for Elman's network, and the last two for Bengio's."""
    return np.eye(len(WORDS))[text.contexts].reshape(len(text.words), -1)[:, -network.inputs :]


def _trained(
    network: Network, text: Text, seeds: Ints, epochs: int, settings: Floats, how: Json
) -> Floats:
    rate, decay = settings.T
    options = TrainingOptions(
        epochs * len(text.words), rate, 0.0, "sequential", "cross_entropy", 1, decay, sum_tied=True
    )
    data = _inputs(network, text), np.eye(len(WORDS))[text.words]
    trained = train(network, data[0], data[1], seeds, options, resets=text.starts, **how)
    return trained.weights


def _predictions(network: Network, weights: Floats, text: Text) -> Floats:
    """[seed, word, possible word]"""
    return activations(
        network, weights, _inputs(network, text), network.outputs, resets=text.starts
    )


def surprise(predictions: Floats, text: Text) -> Floats:
    """[seed, place]: the mean of −log₂ of the probability given to the word that came."""
    chances = predictions[:, np.arange(len(text.words)), text.words].astype(float)
    return np.asarray(-np.log2(chances).reshape(len(chances), -1, len(PLACES)).mean(axis=1))


def _scored(predictions: Floats, text: Text) -> Floats:
    """[seed]"""
    return np.asarray(surprise(predictions, text)[:, SCORED].mean(axis=1))


def _best_settings(
    network: Network, taught: Text, validation: Text, epochs: int, how: Json
) -> Floats:
    seeds = np.tile(FIRST_VALIDATION_SEED + np.arange(VALIDATING_SEEDS), len(SETTINGS))
    pilots = _trained(
        network, taught, seeds, epochs, SETTINGS.repeat(VALIDATING_SEEDS, axis=0), how
    )
    scores = _scored(_predictions(network, pilots, validation), validation)
    return np.asarray(SETTINGS[scores.reshape(len(SETTINGS), -1).mean(axis=1).argmin()])


def run(effort: Effort, seeds: int, epochs: int) -> Json:
    drawn = [own for own in map(tuple, GRAMMAR.sample(DRAWN, 0)) if role_of(own) == "training"]
    every = {
        role: [own for own in GRAMMAR.chances() if role_of(own) == role]
        for role in ("training", "validation", "test")
    }
    taught, texts = text_of(drawn), {role: text_of(own) for role, own in every.items()}

    def counted(discount: float, text: Text) -> Floats:
        table = trigram_chances(taught.contexts, taught.words, len(WORDS), discount)
        return table[None, *text.contexts.T]

    validation, numbers = texts["validation"], np.arange(1, seeds + 1)
    discount = min(DISCOUNTS, key=lambda own: _scored(counted(own, validation), validation)[0])
    predictions = {"trigram": {role: counted(discount, text) for role, text in texts.items()}}
    facts: Json = {"trigram": {"discount": discount}}
    networks = {"bengio": bengio_network(len(WORDS)), "elman": elman_network(len(WORDS))}
    weights = {}
    for name, network in networks.items():
        best = _best_settings(network, taught, validation, epochs, effort.part(0.3))
        weights[name] = _trained(network, taught, numbers, epochs, best, effort.part(0.2))
        predictions[name] = {r: _predictions(network, weights[name], t) for r, t in texts.items()}
        facts[name] = {"learning_rate": best[0], "decay": best[1]}
        facts[name]["free_parameters"] = network.free_parameters

    scores_of = {
        name: {role: surprise(own[role], texts[role]) for role in ("training", "test")}
        for name, own in predictions.items()
    }
    counting = scores_of["trigram"]["test"][:, SCORED].mean()
    for name, own in scores_of.items():
        unseen = own["test"][:, SCORED].mean(axis=1)
        facts[name] |= {role: rounded(by_place.mean(axis=0)) for role, by_place in own.items()}
        facts[name] |= {
            "unseen": mean_interval(unseen),
            "against_trigram": difference(unseen, np.full(len(unseen), counting))["sign"],
        }
    entropy = -np.log2(true_chances(every["test"])).reshape(-1, len(PLACES)).mean(axis=0)
    return {
        "seeds": seeds,
        "epochs": epochs,
        "grammar": {"kinds": GRAMMAR.kinds, "frames": GRAMMAR.frames, "words": len(GRAMMAR.words)},
        "places": PLACES,
        "training_sentences": len(drawn),
        "test_sentences": len(every["test"]),
        "constants": {"features": FEATURES, "hidden": HIDDEN, "context": CONTEXT}
        | {"validating_seeds": VALIDATING_SEEDS},
        "entropy": rounded(entropy),
        "least": float(entropy[SCORED].mean()),
        "models": facts,
        "example": _example(
            every["test"][0], {n: own["test"][0, 2] for n, own in predictions.items()}
        ),
        "features": _features(networks["bengio"], weights["bengio"]),
    }


def _example(sentence: Sentence, predictions: dict[str, Floats]) -> Json:
    """What each model expects after the first pair of the test."""
    allowed = next(words for words in GRAMMAR.kinds.values() if sentence[2] in words)
    shares = {
        name: float(sum(own[WORDS.index(w)] for w in allowed)) for name, own in predictions.items()
    }
    return {"sentence": sentence, "allowed": allowed, "shares": shares}


def _features(network: Network, weights: Floats) -> Json:
    """Whether a subject's or a verb's nearest neighbour in the table is of its own kind."""
    words = SUBJECTS + VERBS
    kinds = np.array([next(k for k, own in GRAMMAR.kinds.items() if word in own) for word in words])
    numbers = [WORDS.index(word) for word in words]
    lookups = np.eye(network.inputs)[numbers]
    tables = activations(network, weights, lookups, network.selected[:FEATURES]).astype(float)
    distances = np.array([squareform(pdist(table)) for table in tables])
    nearest = (distances + np.diag([np.inf] * len(words))).argmin(axis=2)
    same = kinds[:, None] == kinds
    return {
        "words": words,
        "kinds": kinds,
        "table": rounded(tables[0]),
        "tree": hierarchy.linkage(tables[0], "average"),
        "nearest_alike": mean_interval((kinds[nearest] == kinds).mean(axis=1)),
        "by_chance": float((same.sum(axis=1) - 1).mean() / (len(words) - 1)),
    }
