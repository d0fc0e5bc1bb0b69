"""tlearn's .data and .teach files."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from patterns.arrays import Bits, Flags, Floats
from patterns.errors import InputError, brief
from patterns.text import Line, read_lines

LAYOUTS = ("distributed", "localist")
MAX_VALUES = 20_000_000
LARGEST = 1e6


class Rows(NamedTuple):
    values: Floats  # [pattern, unit]; NaN stands for *
    lines: list[Line]  # where each pattern starts


def is_tlearn(lines: list[Line]) -> bool:
    return bool(lines) and "".join(lines[0].cells()[:1]).lower() in LAYOUTS


def read_rows(path: Path, width: int, *, teach: bool = False) -> Rows:
    lines = read_lines(path)
    if not lines:
        raise InputError(f"{path} is empty.")
    if not is_tlearn(lines):
        raise lines[0].error(f"expected 'distributed' or 'localist', found {brief(lines[0].text)}.")
    layout, *rest = lines[0].cells()
    header = 1 if rest or len(lines) == 1 else 2
    count_line, body = lines[header - 1], lines[header:]
    stated = " ".join(rest or count_line.cells())
    if not re.fullmatch(r"[0-9]{1,18}", stated) or not int(stated):
        raise count_line.error(f"expected the number of patterns, found {brief(stated)}.")
    if max(int(stated), len(body) * (layout.lower() == "localist")) * width > MAX_VALUES:
        raise count_line.error(f"the file would hold more than the limit of {MAX_VALUES:,} values.")

    localist = layout.lower() == "localist"
    rows = [(line, line.cells(decimal_commas=not localist)) for line in body]
    if teach:
        rows = _without_time_tags(rows, None if localist else width)
    if not localist:
        rows = list(_whole_patterns(rows, width))
    if len(rows) != int(stated):
        raise count_line.error(f"the header says {int(stated)} patterns, but {len(rows)} follow.")
    values = np.zeros((len(rows), width))
    for row, (line, cells) in zip(values, rows, strict=True):
        if not localist:
            row[:] = [_number(cell, line, teach) for cell in cells]
        elif teach and cells == ["*"]:
            row[:] = math.nan
        else:
            row[[_unit(cell, line, width) for cell in cells]] = 1
    return Rows(values, [line for line, _ in rows])


def format_rows(values: Floats | Bits | Flags) -> str:
    """The book's layout: distributed, without time tags."""
    rows = values.reshape(len(values), -1).astype(float).tolist()
    lines = [
        " ".join("*" if math.isnan(x) else repr(x).removesuffix(".0") for x in row) for row in rows
    ]
    return "\n".join(["distributed", str(len(lines)), *lines, ""])


Cells = list[tuple[Line, list[str]]]


def _without_time_tags(rows: Cells, width: int | None) -> Cells:
    """Unix tlearn numbers the rows from 0. No localist unit is called 0."""
    first = rows[0][1] if rows else []
    if first[:1] != ["0"] or len(first) < 2:
        return rows
    if rows[0][0].text.split()[0] != "0" or (width and len(first) != width + 1):
        if len(rows) > 2 and all(cells[:1] == [str(time)] for time, (_, cells) in enumerate(rows)):
            raise rows[0][0].error(
                f"the first column looks like time tags, but a space and {width or 'the'} targets "
                "do not follow. If it holds targets, write the first as 0.0."
            )
        return rows
    for time, (line, cells) in enumerate(rows):
        if cells[:1] != [str(time)]:
            raise line.error(f"expected the time tag {time}, found {brief(line.text)}.")
    return [(line, cells[1:]) for line, cells in rows]


def _whole_patterns(rows: Cells, width: int) -> Iterator[tuple[Line, list[str]]]:
    """A pattern may run over several lines, as a grid does, but must end where a line ends."""
    pending: Cells = []
    filled = 0
    for line, cells in rows:
        if len(cells) == 1 and len(cells[0]) == width and not cells[0].strip("01"):
            cells = list(cells[0])
        elif width == 1 and len(cells) == 2 and line.text.count(",") == 1:
            cells = [line.text.replace(",", ".")]
        pending.append((line, cells))
        filled += len(cells)
        if filled > width:
            break
        if filled == width:
            yield pending[0][0], [cell for _, part in pending for cell in part]
            pending, filled = [], 0
    if pending:
        line, cells = pending[0]
        raise line.error(f"expected {width} values, found {len(cells)}.")


def _number(cell: str, line: Line, teach: bool) -> float:
    if teach and cell == "*":
        return math.nan
    try:
        if abs(value := float(cell)) <= LARGEST and "_" not in cell:
            return value
    except ValueError:
        pass
    raise line.error(f"expected a number within ±{LARGEST:,.0f}, found {brief(cell)}.")


def _unit(cell: str, line: Line, width: int) -> int:
    if re.fullmatch(r"[0-9]{1,9}", cell) and 1 <= int(cell) <= width:
        return int(cell) - 1
    raise line.error(f"expected a unit from 1 to {width}, found {brief(cell)}.")
