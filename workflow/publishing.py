"""Make results/ match the current settings, without losing a file that someone else put there."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from workflow.fingerprint import file_digest
from workflow.job import PUBLISH
from workflow.plan import RESULTS, Product
from workflow.store import MANIFEST, WORK, discard, intact, read_json, remembered, write_json

# For each product: the job that made it, and its files' digests. Either copy is enough.
LEDGERS = RESULTS / ".published.json", WORK / "published.json"
UNDER_WAY = "(under way)"  # the entry for files that a publication is about to write
STAGING, SET_ASIDE = RESULTS / ".staging", Path("set-aside")


def ledger() -> dict[str, Any]:
    return remembered(LEDGERS[0]) or remembered(LEDGERS[1])


def is_current(product: Product, entries: dict[str, Any]) -> bool:
    entry = entries.get(product.name, {})
    return entry.get("made_by") == product.document.folder.name and all(
        file_digest(RESULTS / name) == digest for name, digest in entry["files"].items()
    )


def publish(products: Iterable[Product], built: Iterable[Product]) -> list[str]:
    """Publish what was built, keep what is still current, and say what had to go."""
    before, fresh = ledger(), {product.name for product in built}
    after: dict[str, Any] = {}
    copies: dict[str, Path] = {}
    for product in sorted(products, key=lambda product: product.name):
        if is_current(product, before):
            after[product.name] = before[product.name]
        elif product.name in fresh or (
            product.name in before and all(intact(job.folder) for job in product.publishers)
        ):
            files = _files(product)
            digests = {name: digest for name, (_, digest) in sorted(files.items())}
            after[product.name] = {"made_by": product.document.folder.name, "files": digests}
            copies |= {n: at for n, (at, d) in files.items() if file_digest(RESULTS / n) != d}
    discard(STAGING)
    notes = [
        f"Removed {RESULTS / name}: it no longer matches the settings, the files or the code."
        for name in before
        if name not in after and (RESULTS / name).exists()
    ]
    if copies or any(remembered(copy) != after for copy in LEDGERS):
        notes += _replace(copies, before, after)
    return notes


def _files(product: Product) -> dict[str, tuple[Path, str]]:
    """Name under results/: (where it lies in work/, its digest)."""
    return {
        (product.folder / Path(name).relative_to(PUBLISH)).as_posix(): (job.folder / name, digest)
        for job in product.publishers
        for name, digest in read_json(job.folder / MANIFEST).items()
        if Path(name).is_relative_to(PUBLISH)
    }


def _digests(entries: dict[str, Any]) -> dict[str, set[str]]:
    known: dict[str, set[str]] = defaultdict(set)
    for entry in entries.values():
        for name, digest in entry.get("files", {}).items():
            if not Path(name).is_absolute() and ".." not in Path(name).parts:
                known[name].add(digest)
    return known


def _record(entries: dict[str, Any]) -> None:
    for copy in LEDGERS:
        write_json(copy, entries)


def _replace(
    copies: dict[str, Path], before: dict[str, Any], after: dict[str, Any]
) -> Iterator[str]:
    """All that needs disk space happens before the first result is touched."""
    ours = _digests(before)
    withdrawn = sorted(set(ours) - set(_digests(after)))
    STAGING.mkdir(parents=True)
    try:
        # PDFs go first, as the files that a viewer is most likely to have locked.
        names = sorted(copies, key=lambda name: not name.endswith(".pdf"))
        for number, name in enumerate(names):
            shutil.copyfile(copies[name], STAGING / str(number))
        coming = {name: file_digest(source) for name, source in copies.items()}
        _record(
            before | {UNDER_WAY: {"files": before.get(UNDER_WAY, {}).get("files", {}) | coming}}
        )
        for name in [*withdrawn, *names]:
            if (RESULTS / name).exists() and file_digest(RESULTS / name) not in ours[name]:
                yield f"{RESULTS / name} was not as a run left it, so it is now {_set_aside(name)}."
        for name in withdrawn:  # First, as a new name may differ from an old one in case alone.
            (RESULTS / name).unlink(missing_ok=True)
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):
                    (RESULTS / folder).rmdir()
        for number, name in enumerate(names):
            (RESULTS / name).parent.mkdir(parents=True, exist_ok=True)
            (STAGING / str(number)).replace(RESULTS / name)
        _record(after)
    finally:
        discard(STAGING)


def _set_aside(name: str) -> Path:
    places = (SET_ASIDE / str(number) / name for number in count(1))
    place = next(place for place in places if not place.exists())
    place.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(RESULTS / name, place))
