"""Put blocks of seeds back together."""

from pathlib import Path

import numpy as np

from model.estimates import featured


def joined(blocks: list[Path], file: str, *names: str) -> dict[str, np.ndarray]:
    """The named arrays, or all of them, end to end over the blocks."""
    parts = [np.load(block / file) for block in blocks]
    return {
        name: np.concatenate([part[name] for part in parts]) for name in names or parts[0].files
    }


def featured_block(blocks: list[Path]) -> int:
    """The block whose candidate is the featured network."""
    marks = joined(blocks, "marks.npz", "learned", "error", "seeds")
    seed = marks["seeds"][featured(marks["learned"], marks["error"])]
    return next(
        k for k, block in enumerate(blocks) if seed in np.load(block / "marks.npz")["seeds"]
    )
