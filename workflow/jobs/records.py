"""Named tuples of arrays as .npz files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

Record = TypeVar("Record", bound=tuple[Any, ...])


def save(path: Path, record: Any) -> None:
    np.savez(path, allow_pickle=False, **record._asdict())


def load(kind: type[Record], path: Path) -> Record:
    return kind(**np.load(path))


def joined(kind: type[Record], blocks: Iterable[Path]) -> Record:
    """Blocks of seeds, end to end."""
    parts = [np.load(path) for path in blocks]
    return kind(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0].files})
