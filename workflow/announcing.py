"""A run's last lines: where each PDF is, what it says, what changed, and what is out of date."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from patterns.errors import InputError
from workflow.documents import Document
from workflow.ledger import Entry, Ledger
from workflow.results import Results
from workflow.store import remembered, write_json

MAX_CHANGES = 12


def last_lines(results: Results, failed: bool) -> Iterator[str]:
    ledger = results.ledger
    entries, current = ledger.read(), []
    for pdf in results.asked_for:
        if _succeeds(results.is_current, results.documents[pdf]):
            current.append(pdf)
            if not failed:
                yield from _announce(results.documents[pdf], entries[pdf], ledger)
    stale = [
        pdf
        for pdf, entry in entries.items()
        if pdf not in current
        and (ledger.results / pdf).is_file()
        and (pdf in results.asked_for or not _matches(results, pdf, entry))
    ]
    yield from closing(ledger, stale, failed)


def closing(ledger: Ledger, stale: list[str], failed: bool) -> Iterator[str]:
    names = ", ".join(str(ledger.results / pdf) for pdf in stale)
    if failed and stale:
        yield f"The run failed. What earlier runs wrote is kept, but out of date: {names}"
    elif failed:
        yield "The run failed."
    elif stale:
        yield f"Kept, but out of date until you build them again: {names}"


def _matches(results: Results, pdf: str, entry: Entry) -> bool:
    def same_inputs(document: Document) -> bool:
        return results.made_by(document) == entry.get("made_by")

    return pdf in results.documents and _succeeds(same_inputs, results.documents[pdf])


def _succeeds(test: Any, document: Document) -> bool:
    """A document whose files cannot be read any more is not current."""
    with suppress(InputError, OSError):
        return bool(test(document))
    return False


def _announce(document: Document, entry: Entry, ledger: Ledger) -> Iterator[str]:
    last_run = ledger.home / "work" / "last-run.json"
    now: dict[str, Any] = {"settings": document.settings, "headlines": entry["headlines"]}
    record = remembered(last_run)
    if (before := record.get(document.pdf, now)) != now:
        show = partial(json.dumps, ensure_ascii=False)
        if changed := _changes(before["settings"], now["settings"], show):
            yield from ["Settings changed:", *changed]
        if moved := _changes(before["headlines"], now["headlines"], str):
            yield from ["Results moved:", *moved]
        elif now["headlines"]:
            yield "The headline results did not move."
    with suppress(OSError):
        write_json(last_run, record | {document.pdf: now})
    yield str((ledger.results / document.pdf).resolve())
    yield from (f"  {answer}" for answer in entry["answers"])


def _changes(old: Mapping[str, Any], new: Mapping[str, Any], show: Any) -> list[str]:
    """A key that only one side has comes from another version, not from an edit."""
    lines = [
        f"  {key}: {show(old[key])} -> {show(new[key])}"
        for key in new
        if key in old and old[key] != new[key]
    ]
    rest = len(lines) - MAX_CHANGES
    return lines[:MAX_CHANGES] + [f"  ... and {rest} more"] * (rest > 0)
