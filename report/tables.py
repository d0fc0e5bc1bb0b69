"""CSV files that a spreadsheet opens without changing their meaning."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from report.nesting import flattened

ROWS_AT_ONCE = 100


def format_csv(columns: Mapping[str, Any], space_bits: bool = True) -> str:
    """Without `space_bits`, text such as 0011 is taken for a name and not for a pattern."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_cells(list(columns), space_bits))
    writer.writerows(zip_longest(*(_cells(column, space_bits) for column in columns.values())))
    return text.getvalue()


def columns_of(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    rows = [dict(flattened(row)) for row in rows]
    return {
        key: [row.get(key) for row in rows] for key in dict.fromkeys(k for r in rows for k in r)
    }


def _cells(column: Any, space_bits: bool) -> Iterator[Any]:
    """Beside a label such as 9 or 12, 10 is a number and not a pattern."""
    if hasattr(column, "dtype") and column.dtype.kind in "biuf":
        # As Python's numbers, the whole of a large table would take too much memory.
        parts = (column[at : at + ROWS_AT_ONCE] for at in range(0, len(column), ROWS_AT_ONCE))
        return (_cell(value, False) for part in parts for value in part.tolist())
    values = column.tolist() if hasattr(column, "tolist") else list(column)
    numbered = any(isinstance(x, str) and x.isdecimal() and x.strip("01") for x in values)
    return (_cell(value, space_bits and not numbered) for value in values)


def _cell(value: Any, space_bits: bool) -> Any:
    if isinstance(value, float):
        return f"{value:.7g}" if math.isfinite(value) else None
    if isinstance(value, bool):
        return int(value)
    if space_bits and isinstance(value, str) and re.fullmatch(r"[01]{2,}", value):
        return " ".join(value)  # As a number, it would lose its leading zeros.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"  # Otherwise it would run as a formula.
    return value
