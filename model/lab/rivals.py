"""Simple rules that a network might follow in place of the true one (exercise 7.2.1).

Each is fitted to the training set alone, and knows nothing of any network.
"""

import numpy as np

from model.exam import PRESENT_ABOVE
from model.lab.similarity import nearest_of_each_class
from patterns.arrays import Bits, Flags, Floats, Json
from patterns.bits import to_strings

RIVALS = ("absent", "present", "count", "likeness", "vote")  # from the simplest up


class Rivals:
    def __init__(self, train: Bits, taught: Flags) -> None:
        self.train, self.taught = train, taught
        self.usual = bool(taught.mean() > 0.5)
        solved = np.linalg.lstsq(np.column_stack([np.ones(len(train)), train]), taught * 1.0)[0]
        self.votes: Floats = solved[1:].round(9)
        self.votes_needed = round(PRESENT_ABOVE - float(solved[0]), 9)
        ones = train.sum(axis=1)
        counts = [(least, many) for many in (True, False) for least in range(1, train.shape[1] + 1)]
        # "Present" for at least this many 1s or, if not `many`, for fewer.
        self.least, self.many = max(
            counts, key=lambda c: (((ones >= c[0]) == c[1]) == taught).sum()
        )

    def answers(self, inputs: Bits) -> Flags:
        """[rival, input]: whether it says "present"."""
        to_present, to_absent = nearest_of_each_class(inputs, self.train, self.taught)
        return np.array(
            [
                np.zeros(len(inputs), bool),
                np.ones(len(inputs), bool),
                (inputs.sum(axis=1) >= self.least) == self.many,
                np.where(to_present == to_absent, self.usual, to_present < to_absent),
                self.vote(inputs),
            ]
        )

    def vote(self, inputs: Bits) -> Flags:
        return np.asarray(inputs @ self.votes > self.votes_needed)

    def as_json(self, lone: Bits) -> Json:
        """With an example: the lone target that collects the fewest votes."""
        ones = [self.train[own].sum(axis=1).mean() for own in (self.taught, ~self.taught)]
        weakest = int((lone @ self.votes).argmin())
        return {
            "usual_is_present": self.usual,
            "all_votes_positive": bool(self.votes.min() > 0 and ones[0] > ones[1]),
            "mean_ones": dict(zip(("with_target", "without_target"), ones, strict=True)),
            "count": {
                "least": self.least,
                "many": self.many,
                "idle": bool(np.ptp((self.train.sum(axis=1) >= self.least) * 1) == 0),
            },
            "votes": self.votes,
            "votes_needed": self.votes_needed,
            "weakest_lone": {
                "index": weakest,
                "bits": to_strings(lone)[weakest],
                "total": lone[weakest] @ self.votes,
                "passes": self.vote(lone)[weakest],
            },
        }
