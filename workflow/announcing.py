"""What a successful run prints: where the PDF is, what it says, and what changed."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from report.nesting import flattened
from workflow.plan import RESULTS, Product
from workflow.settings import Settings
from workflow.store import WORK, read_json, remembered, write_json

LAST_RUN = WORK / "last-run.json"
MAX_CHANGES = 12


def announce(product: Product, settings: Settings) -> Iterator[str]:
    digest = read_json(product.document.folder / "digest.json")
    values = dict(flattened(settings.model_dump(include=product.settings)))
    now = {"settings": values, "headlines": digest["headlines"]}
    record = remembered(LAST_RUN)
    if (before := record.get(product.name, now)) != now:
        if changed := _changes(before["settings"], values, partial(json.dumps, ensure_ascii=False)):
            yield from ["Settings changed:", *changed]
        moved = _changes(before["headlines"], now["headlines"], str)
        yield from ["Results moved:", *moved] if moved else ["The headline results did not move."]
    write_json(LAST_RUN, record | {product.name: now})
    yield str((RESULTS / product.name).resolve())
    yield from (f"  {answer}" for answer in digest["answers"])


def _changes(old: Mapping[str, Any], new: Mapping[str, Any], show: Any) -> list[str]:
    lines = [
        f"  {key}: {show(old.get(key))} -> {show(new.get(key))}"
        for key in {**old, **new}
        if old.get(key) != new.get(key)
    ]
    rest = len(lines) - MAX_CHANGES
    return lines[:MAX_CHANGES] + [f"  ... and {rest} more"] * (rest > 0)
