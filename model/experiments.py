"""What changing the settings does: every combination of the values listed, and what mattered."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations

import numpy as np

from model.estimates import rate
from patterns.arrays import Floats, Json

MATTERS = 0.1  # a change in a share of networks, or of patterns that are right


def experiment(settings: list[Json], results: list[Mapping[str, np.ndarray]]) -> Json:
    """For each combination, each measure is [seed]: a flag, or a share of patterns."""
    varied = {key: list(dict.fromkeys(own[key] for own in settings)) for key in settings[0]}
    varied = {key: sorted(values) for key, values in varied.items() if len(values) > 1}
    rows = [
        {"settings": own}
        | {name: rate(x) if x.dtype == bool else _mean(x) for name, x in measures.items()}
        for own, measures in zip(settings, results, strict=True)
    ]
    return {
        "varied": varied,
        "cells": rows,
        "effects": {key: {name: _effect(rows, key, name) for name in results[0]} for key in varied},
        "matters_from": MATTERS,
    }


def _mean(accuracy: Floats) -> Json:
    """Shaped like a rate. One seed says nothing of the spread."""
    mean = float(accuracy.mean())
    half = 2 * accuracy.std(ddof=1) / len(accuracy) ** 0.5 if len(accuracy) > 1 else 1
    return {"share": mean, "low": max(mean - half, 0), "high": min(mean + half, 1)}


def _effect(rows: list[Json], key: str, measure: str) -> Json:
    """The largest change that this setting makes with the others held still; a clear one first."""
    alike = defaultdict(list)
    for row in rows:
        alike[tuple(value for name, value in row["settings"].items() if name != key)].append(row)

    def size(pair: tuple[Json, Json]) -> tuple[bool, float]:
        worse, better = (row[measure] for row in pair)
        change = better["share"] - worse["share"]
        return change >= MATTERS and better["low"] > worse["high"], change

    def rises(pair: tuple[Json, Json]) -> bool:
        return bool(pair[0]["settings"][key] < pair[1]["settings"][key])

    def ends(pair: tuple[Json, Json]) -> Json:
        return {
            end: {"settings": row["settings"], "share": row[measure]["share"]}
            for end, row in zip(("worst", "best"), pair, strict=True)
        }

    pairs = [pair for own in alike.values() for pair in permutations(own, 2)]
    largest = max(pairs, key=size)
    opposite = max((pair for pair in pairs if rises(pair) != rises(largest)), key=size)
    clear, change = size(largest)
    return ends(largest) | {
        "verdict": "little" if change < MATTERS else "matters" if clear else "unclear",
        "reversal": ends(opposite) if size(opposite)[0] else None,
    }
