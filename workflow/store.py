"""The work/ folder: one subfolder per job, named after all that went into it.

A folder appears whole or not at all, with a manifest of its files, and never changes afterwards.
"""

import json
import re
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from workflow.fingerprint import file_digest

WORK = Path("work")
MANIFEST = "manifest.json"
RUNS_KEPT = 3
OURS = re.compile(r"[\w.-]+-[0-9a-f]{16}(\.log|\.json)?|\.partial-[0-9a-f]{32}")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))


def remembered(path: Path) -> dict[str, Any]:
    """A record of an earlier run; one that is missing or damaged counts as empty."""
    try:
        record = read_json(path)
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def write_json(path: Path, value: Any) -> None:
    """Atomically. NumPy values become plain ones, and NaN is an error."""
    text = json.dumps(
        value, indent=1, ensure_ascii=False, allow_nan=False, default=lambda item: item.tolist()
    )
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text + "\n", "utf-8")
    partial.replace(path)


def intact(folder: Path) -> bool:
    manifest = remembered(folder / MANIFEST)
    return bool(manifest) and all(file_digest(folder / n) == d for n, d in manifest.items())


def _scratch(beside: Path) -> Path:
    return beside.with_name(f".partial-{uuid.uuid4().hex}")


def discard(path: Path) -> None:
    """Rename first, so that nothing can see or finish a half-deleted folder."""
    with suppress(FileNotFoundError):
        if path.is_dir():
            shutil.rmtree(path.rename(_scratch(path)), ignore_errors=True)
        else:
            path.unlink()


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    scratch = _scratch(folder)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        files = sorted(path for path in scratch.rglob("*") if path.is_file())
        manifest = {path.relative_to(scratch).as_posix(): file_digest(path) for path in files}
        write_json(scratch / MANIFEST, manifest)
        if not intact(folder):  # A job that outlived a killed run may have got there first.
            discard(folder)
            scratch.rename(folder)
    finally:
        discard(scratch)


def prune(current: Collection[Path]) -> None:
    """Keep what this run and the last few need, so that going back is instant."""
    record, now = WORK / "recent.json", sorted(map(str, current))
    runs = [now, *(run for run in remembered(record).get("runs", []) if run != now)]
    kept = {folder for run in runs[:RUNS_KEPT] for folder in run}
    for stage in {Path(folder).parent.name for run in runs for folder in run}:
        for path in list((WORK / stage).glob("*")):
            folder = str(path).removesuffix(".log").removesuffix(".json")
            if OURS.fullmatch(path.name) and folder not in kept:
                discard(path)
    write_json(record, {"runs": runs[:RUNS_KEPT]})
