"""The lab's task as two lessons: the target on the left, and then on the right."""

import numpy as np

from model.architectures import layered
from model.book import BOOK
from model.curves import checkpoints
from model.engine.training import Learners, Lessons, activations
from model.estimates import difference, mean_interval, rounded
from model.exam import PRESENT_ABOVE
from model.network import Network
from model.studies.effort import book_options, field_network
from patterns.arrays import Bits, Floats, Ints, Json
from patterns.bits import every_pattern, matches

EPOCHS_PER_LIST_EPOCH, CHECKS = 10, 20  # The shared network learns far more slowly than the lists.


def draw_lessons(seeds: Ints) -> Bits:
    """[seed, side, pattern, bit]. Those with the target come first, and none is in both lessons."""
    every = every_pattern(BOOK.task.length)
    left, right = (
        half.any(axis=1) for half in np.split(matches(every, BOOK.task.target), 2, axis=1)
    )
    lessons = []
    for seed in seeds.tolist():
        generator = np.random.default_rng(seed)
        absent = generator.choice(
            every[~left & ~right], (2, BOOK.train.without_target), replace=False
        )
        present = [
            generator.choice(every[side], BOOK.train.with_target, replace=False)
            for side in (left & ~right, right & ~left)
        ]
        lessons.append(np.concatenate([present, absent], axis=1))
    return np.array(lessons)


def left_then_right(seeds: Ints, list_epochs: int, options: Json) -> Json:
    count, epochs = len(seeds), list_epochs * EPOCHS_PER_LIST_EPOCH
    lessons, each = draw_lessons(seeds), epochs * BOOK.train.total
    inputs = 1 - lessons  # Swapped, or the shared network would seldom learn even the first.
    own = np.arange(count)  # Each network has lessons of its own.
    present = np.arange(BOOK.train.total) < BOOK.train.with_target
    targets = np.broadcast_to(present[:, None], (count, len(present), 1))
    times = checkpoints(epochs, CHECKS)

    def found(network: Network) -> Floats:
        """[time, side, seed]: the share of a lesson's targets that it reports."""
        learners = Learners(network, seeds, book_options(2 * epochs), **options)
        first, second = (Lessons(network, inputs[:, side], targets, own) for side in (0, 1))
        learners.teach(first, each)
        shown = inputs[:, :, present].reshape(count, -1, BOOK.task.length)
        shares = []
        for done in times.tolist():
            learners.teach(second, each + done * BOOK.train.total)
            outputs = activations(network, learners.weights, shown, network.outputs, set_of=own)
            shares.append((outputs.reshape(count, 2, -1) > PRESENT_ABOVE).mean(axis=2).T)
        return np.array(shares)

    shapes = {"shift": layered([BOOK.task.length, BOOK.shift.hidden, 1]), "shift2": field_network()}
    results = {name: found(network) for name, network in shapes.items()}
    lost = {name: shares[0, 0] - shares[-1, 0] for name, shares in results.items()}
    return {
        "epochs": epochs,
        "times": times,
        "example": lessons[0, :, :4],
        "networks": {
            name: {
                "left": rounded(shares[:, 0].mean(axis=1)),
                "right": rounded(shares[:, 1].mean(axis=1)),
                "kept": mean_interval(shares[-1, 0]),
            }
            for name, shares in results.items()
        },
        "shared_loses": difference(lost["shift2"], lost["shift"])["sign"],
    }
