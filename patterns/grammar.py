"""A small grammar: a sentence takes one of a few frames, whose places each want a kind of word."""

import random

NOUNS = {
    "human": ("man", "woman", "boy", "girl"),
    "animal": ("cat", "dog", "mouse", "fox"),
    "food": ("bread", "cheese", "cake"),
    "fragile": ("cup", "plate", "vase"),
}
VERBS = {
    "eat": ("eats", "tastes"),
    "chase": ("chases", "follows"),
    "break": ("breaks", "drops"),
    "please": ("pleases", "tempts"),
}
KINDS = NOUNS | VERBS
WORDS = [word for words in KINDS.values() for word in words]
STOP = "(end)"
FRAMES = (
    ("human", "eat", "food"),
    ("animal", "eat", "food"),
    ("human", "break", "fragile"),
    ("animal", "chase", "animal"),
    ("animal", "chase", "human"),
    ("human", "chase", "animal"),
    ("food", "please", "animal"),
    ("food", "please", "human"),
    ("fragile", "please", "human"),
)


def sentences(count: int, seed: int) -> list[list[str]]:
    """Every frame is as likely as the next, and so is every word of a kind."""
    generator = random.Random(f"sentences {seed}")
    frames = (generator.choice(FRAMES) for _ in range(count))
    return [[generator.choice(KINDS[kind]) for kind in frame] for frame in frames]
