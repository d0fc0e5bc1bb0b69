"""Make results/ match the current settings, touching only files that the workflow put there."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from workflow.fingerprint import file_digest
from workflow.job import PUBLISH
from workflow.plan import RESULTS, Product
from workflow.store import MANIFEST, discard, intact, read_json, remembered, write_json

LEDGER = RESULTS / ".published.json"  # product: the job that made it, and its files' digests
STAGING = RESULTS / ".staging"


def published() -> list[str]:
    return [name for name in remembered(LEDGER) if name and (RESULTS / name).is_file()]


def publish(products: Iterable[Product], built: Iterable[Product]) -> list[str]:
    """Publish what was built, keep what is still current, and name what had to be withdrawn."""
    before, fresh = remembered(LEDGER), {product.name for product in built}
    after: dict[str, Any] = {}
    copies: dict[str, Path] = {}
    for product in products:
        entry = before.get(product.name, {})
        current = entry.get("made_by") == product.document.folder.name
        if current and all(file_digest(RESULTS / n) == d for n, d in entry["files"].items()):
            after[product.name] = entry
        elif product.name in fresh or (entry and all(intact(j.folder) for j in product.publishers)):
            files = _files(product)
            digests = {name: digest for name, (_, digest) in sorted(files.items())}
            after[product.name] = {"made_by": product.document.folder.name, "files": digests}
            copies |= {n: at for n, (at, d) in files.items() if file_digest(RESULTS / n) != d}
    after = dict(sorted(after.items()))
    discard(STAGING)
    if after != before or copies:
        _replace(copies, _names(before) - _names(after))
        write_json(LEDGER, after)
    return [name for name in before if name and name not in after]


def _files(product: Product) -> dict[str, tuple[Path, str]]:
    """Name under results/: (where it lies in work/, its digest)."""
    return {
        (product.folder / Path(name).relative_to(PUBLISH)).as_posix(): (job.folder / name, digest)
        for job in product.publishers
        for name, digest in read_json(job.folder / MANIFEST).items()
        if Path(name).is_relative_to(PUBLISH)
    }


def _names(ledger: dict[str, Any]) -> set[str]:
    names = {name for entry in ledger.values() for name in entry.get("files", ())}
    return {name for name in names if not Path(name).is_absolute() and ".." not in Path(name).parts}


def _replace(copies: dict[str, Path], withdrawn: set[str]) -> None:
    """All that needs disk space happens before the first result is touched."""
    STAGING.mkdir(parents=True)
    try:
        for number, (name, source) in enumerate(copies.items()):
            shutil.copyfile(source, STAGING / str(number))
            (RESULTS / name).parent.mkdir(parents=True, exist_ok=True)
        # Should we be killed halfway, the next run must know that these files are ours.
        ledger = remembered(LEDGER)
        write_json(LEDGER, ledger | {"": {"files": sorted(_names(ledger) | set(copies))}})
        for number, name in enumerate(copies):
            (STAGING / str(number)).replace(RESULTS / name)
        for name in withdrawn:
            (RESULTS / name).unlink(missing_ok=True)
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):
                    (RESULTS / folder).rmdir()
    finally:
        discard(STAGING)
