"""What would make a run fail at its end is checked before it trains."""

import os
from collections.abc import Iterable
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from patterns.errors import InputError


def lock(work: Path) -> BaseFileLock:
    """The operating system's lock, which ends with the process that holds it."""
    held = FileLock(work / ".lock", thread_local=False)
    try:
        held.acquire(blocking=False)
    except Timeout:
        raise InputError(
            "Another run is working in this folder. Try again when it has ended."
        ) from None
    return held


def require_folders(folders: Iterable[Path]) -> None:
    """Each must be a folder that can be written to, or be possible to make."""
    for folder in folders:
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            found = "a file" if nearest.exists() else "a link that leads nowhere"
            raise InputError(f"{nearest} is {found}, where a folder is needed. Move or rename it.")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(f"The folder {nearest.absolute()} is read-only. Allow writing to it.")
