"""Reading work/, which has a folder for each job, named after all that went into it.

A folder appears whole or not at all, with a manifest of its files, and never changes afterwards.
"""

import hashlib
import json
import pickle
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

MANIFEST = "manifest.json"
PUBLISH = "publish"  # the part of a job's folder that is bound for results/

Digests = Mapping[str, str | None]  # of files, by name; None for one that is missing
# Where an input lies: in one file, in a file for each block, or by the values of a wildcard.
Paths = str | list[str] | dict[str, "Paths"]


def as_json(value: Any, indent: int | None = None) -> str:
    def plain(item: Any) -> Any:
        return str(item) if isinstance(item, Path) else asdict(item)

    return json.dumps(value, default=plain, indent=indent)


def digest(value: Any) -> str:
    return hashlib.sha256(as_json(value).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def remembered(path: Path) -> dict[str, Any]:
    """A record of an earlier run; one that is missing or damaged counts as empty."""
    try:
        record = json.loads(path.read_text("utf-8"))
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def intact(folder: Path) -> bool:
    manifest = remembered(folder / MANIFEST)
    return bool(manifest) and all(
        file_digest(folder / name) == known for name, known in manifest.items()
    )


def files_to_publish(folder: Path) -> dict[str, Path]:
    """By their names, counted from the folder of the document's PDF."""
    names = [name for name in remembered(folder / MANIFEST) if name.startswith(f"{PUBLISH}/")]
    return {name.removeprefix(f"{PUBLISH}/"): folder / name for name in names}


def each_path(paths: Paths) -> list[str]:
    if isinstance(paths, dict):
        return [path for inner in paths.values() for path in each_path(inner)]
    return [paths] if isinstance(paths, str) else paths


def load(paths: Paths) -> Any:
    """What earlier jobs returned. Blocks are laid end to end, and no blocks give None."""
    if isinstance(paths, dict):
        return LoadedOnUse(paths)
    if isinstance(paths, str):
        with Path(paths).open("rb") as file:
            return pickle.load(file)
    return _end_to_end([load(path) for path in paths]) if paths else None


def _end_to_end(blocks: Sequence[Any]) -> Any:
    """Lists, arrays, or records of these."""
    if isinstance(blocks[0], list):
        return [item for block in blocks for item in block]
    if isinstance(blocks[0], tuple):
        return type(blocks[0])(*map(_end_to_end, zip(*blocks, strict=True)))
    import numpy as np  # Slow to import, and Snakemake's own process has no need of it.

    return np.concatenate(blocks)


class LoadedOnUse(Mapping[str, Any]):
    """A hundred experiments need not all be in memory at once."""

    def __init__(self, paths: dict[str, Paths]) -> None:
        self.paths = paths

    def __getitem__(self, key: str) -> Any:
        return load(self.paths[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)
