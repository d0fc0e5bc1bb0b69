"""tlearn's .data, .teach and .reset files."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from patterns.arrays import Bits, Flags, Floats
from patterns.errors import InputError, brief
from patterns.text import Line, each_line, read_lines

LAYOUTS = ("distributed", "localist")
MAX_VALUES = 20_000_000
LARGEST = 1e6
REMEMBERED = 100_000  # cells, as most files repeat a few numbers
WHOLE = re.compile(r"[0-9]{1,18}")
HEADER = re.compile(r"\W*(?:[a-z]+\W*)?(?:[0-9]+[\"']?[\s,;|]*)?", re.IGNORECASE)

# Each row with the line where it starts. As text, a large file's cells would not all fit in memory.
Cells = Iterable[tuple[Line, list[str]]]
Sizes = list[tuple[Line, int]]  # how many values each line has


class Rows(NamedTuple):
    values: Floats  # [pattern, unit]; NaN stands for *
    lines: list[Line]  # where each pattern starts


class Header(NamedTuple):
    localist: bool
    count: int  # type: ignore[assignment]
    line: Line  # that gives the count
    body: list[Line]


def is_tlearn(lines: list[Line]) -> bool:
    return bool(lines) and "".join(lines[0].cells()[:1]).lower() in LAYOUTS


def read_count(path: Path) -> int:
    """How many patterns the file says that it has."""
    return _header(path, list(islice(each_line(path), 2))).count


def _header(path: Path, lines: list[Line]) -> Header:
    if not lines:
        raise InputError(f"{path} is empty.")
    if not is_tlearn(lines):
        raise lines[0].error(f"expected 'distributed' or 'localist', found {brief(lines[0].text)}.")
    layout, *rest = lines[0].cells(decimal_commas=False)
    at = 0 if rest or len(lines) == 1 else 1
    stated = "".join((rest or lines[at].cells(decimal_commas=False))[:1])
    if not WHOLE.fullmatch(stated) or not int(stated):
        raise lines[at].error(f"expected the number of patterns, found {brief(stated)}.")
    remainder = lines[at]._replace(text=HEADER.sub("", lines[at].text, count=1))
    body = [remainder, *lines[at + 1 :]] if remainder.cells() else lines[at + 1 :]
    return Header(layout.lower() == "localist", int(stated), lines[at], body)


def read_rows(path: Path, width: int, *, teaching: int = 0) -> Rows:
    """For a .teach file, `teaching` is the number of patterns in its .data file."""
    header = _header(path, read_lines(path))
    if max(header.count, teaching, len(header.body) if header.localist else 0) * width > MAX_VALUES:
        raise header.line.error(
            f"the file would hold more than the limit of {MAX_VALUES:,} values."
        )
    split = _localist_rows if header.localist else _distributed_rows
    rows, tagged = split(header, width, teaching)
    values, lines, firsts = np.zeros((header.count, width)), [], []
    number = lru_cache(REMEMBERED)(_target if teaching else _number)
    for row, (line, cells) in zip(values, rows := iter(rows), strict=False):
        lines.append(line)
        firsts += ["".join(cells[:1])] if tagged else []
        try:
            if not header.localist:
                row[:] = list(map(number, cells[tagged:]))
            elif teaching and cells[tagged:] == ["*"]:
                row[:] = math.nan
            else:
                row[[_unit(cell, width) for cell in cells[tagged:]]] = 1
        except InputError as problem:
            raise line.error(str(problem)) from None
    if (count := len(lines) + sum(1 for _ in rows)) != header.count:
        raise header.line.error(f"the header says {header.count} patterns, but {count} follow.")
    listed = Rows(values, lines)
    return _at_every_time(listed, _times(firsts), teaching) if tagged else listed


def read_resets(path: Path, patterns: int) -> Flags:
    """[pattern]: those before which the network forgets. tlearn never comes to a reset after the
    last pattern, so that one may be listed, and counted or not.
    """
    cells = [(line, cell) for line in read_lines(path) for cell in line.cells(decimal_commas=False)]
    if not cells:
        raise InputError(f"{path} is empty. Expected a count, and then that many positions.")
    for k, (line, cell) in enumerate(cells):
        if not WHOLE.fullmatch(cell) or (k and int(cell) > patterns):
            expected = f"a position from 0 to {patterns - 1}" if k else "the number of resets"
            raise line.error(f"expected {expected}, found {brief(cell)}.")
    count, *positions = (int(cell) for _, cell in cells)
    if count not in (len(positions), len(positions) - positions.count(patterns)):
        raise cells[0][0].error(f"the count says {count} resets, but {len(positions)} follow.")
    return np.isin(np.arange(patterns), positions)


def format_rows(values: Floats | Bits | Flags, time_tags: bool = False) -> str:
    """Distributed. The book's tlearn reads a .teach file without time tags, and Unix's with."""
    rows = values.reshape(len(values), -1).astype(float).tolist()
    lines = [
        " ".join("*" if math.isnan(x) else repr(x).removesuffix(".0") for x in row) for row in rows
    ]
    if time_tags:
        lines = [f"{time} {line}" for time, line in enumerate(lines)]
    return "\n".join(["distributed", str(len(lines)), *lines, ""])


def _distributed_rows(header: Header, width: int, teaching: int) -> tuple[Cells, bool]:
    """The rows, and whether each begins with a time tag. The count of values settles that."""
    lines = [(line, len(_values_on(line, width))) for line in header.body]
    numbered = bool(teaching) and _counts_from_0(header.body)
    total = sum(size for _, size in lines)
    if teaching and total == header.count * (width + 1):
        firsts = [cells[0] for _, cells in _cut(lines, width, width + 1)]
        if WHOLE.fullmatch(firsts[0]) and (_times(firsts) or firsts[0] == "0"):
            return _cut(lines, width, width + 1), True
    if total % width or (total != header.count * width and len(lines) == header.count):
        _blame_a_line(lines, width + (numbered and width == 1))
    if numbered:
        raise header.body[0].error(
            f"the first column looks like time tags, but a space and {width} targets "
            "do not follow. If it holds targets, write the first as 0.0."
        )
    return _cut(lines, width, width), False


def _values_on(line: Line, width: int) -> list[str]:
    cells = line.cells()
    if len(cells) == 1 and len(cells[0]) == width and not cells[0].strip("01"):
        return list(cells[0])
    if width == 1 and len(cells) == 2 and re.fullmatch(r"\S+,\S+", line.text):
        return [line.text.replace(",", ".")]
    return cells


def _cut(lines: Sizes, width: int, size: int) -> Cells:
    """Line breaks mean nothing, unless most lines hold one row. Then an odd line is a slip."""
    if 2 * sum(count == size for _, count in lines) > len(lines):
        _blame_a_line(lines, size)
    cells: list[str] = []
    for line, _ in lines:
        if not cells:
            start = line
        cells += _values_on(line, width)
        whole = len(cells) - len(cells) % size
        for at in range(0, whole, size):
            yield start, cells[at : at + size]
            start = line
        del cells[:whole]


def _blame_a_line(lines: Sizes, size: int) -> None:
    """Raises, unless every line holds whole rows or ends a row that earlier lines began."""
    begun: Sizes = []
    filled = 0
    for line, count in lines:
        begun.append((line, count))
        filled += count
        if filled == size or (filled % size == 0 and len(begun) == 1):
            begun, filled = [], 0
        elif filled > size:
            break
    for line, count in begun[:1]:
        raise line.error(f"expected {size} values, found {count}.")


def _localist_rows(header: Header, width: int, teaching: int) -> tuple[Cells, bool]:
    """A row is a word such as 3,7. On a line of its own, spaces may stand for the commas."""
    words = [
        (line, line._replace(text=word).cells(decimal_commas=False))
        for line in header.body
        for word in re.sub(r"\s*,\s*", ",", line.text).split()
    ]
    if teaching and len(words) == 2 * header.count and all(len(c) == 1 for _, c in words[::2]):
        pairs = zip(words[::2], words[1::2], strict=True)
        rows = [(line, tag + units) for (line, tag), (_, units) in pairs]
        # Otherwise these could be rows of two units each. No unit is called 0.
        times = _times("".join(cells[:1]) for _, cells in rows)
        unlike_units = any(len(cells) > 2 for _, cells in rows) or max(times, default=0) > width
        if rows[0][1][0] == "0" or (times and unlike_units and header.count != teaching):
            return rows, True
    if len(header.body) != header.count == len(words):
        return words, False
    rows = [(line, line.cells(decimal_commas=False)) for line in header.body]
    return rows, bool(teaching and rows and header.body[0].text.startswith(("0 ", "0\t")))


def _counts_from_0(lines: list[Line]) -> bool:
    return len(lines) > 2 and all(line.cells()[:1] == [str(k)] for k, line in enumerate(lines))


def _times(firsts: Iterable[str]) -> list[int]:
    """The rows' first cells if they are whole numbers that rise, and otherwise nothing."""
    times = [int(first) if WHOLE.fullmatch(first) else -1 for first in firsts]
    return times if all(a < b for a, b in pairwise([-1, *times])) else []


def _at_every_time(rows: Rows, times: list[int], patterns: int) -> Rows:
    """A tagged row stays in force until the next. Before the first there is no target."""
    if not times:
        raise rows.lines[0].error(
            "each row has one value too many. If the first is a time tag, the tags must rise."
        )
    if times[-1] >= patterns:
        raise rows.lines[-1].error(f"expected a time tag below {patterns}, found {times[-1]}.")
    in_force = np.searchsorted(times, np.arange(patterns), "right") - 1
    values = np.where(in_force[:, None] < 0, np.nan, rows.values[in_force])
    return Rows(values, [rows.lines[max(row, 0)] for row in in_force])


def _target(cell: str) -> float:
    return math.nan if cell == "*" else _number(cell)


def _number(cell: str) -> float:
    try:
        if abs(value := float(cell)) <= LARGEST and "_" not in cell:
            return value
    except ValueError:
        pass
    raise InputError(f"expected a number within ±{LARGEST:,.0f}, found {brief(cell)}.")


def _unit(cell: str, width: int) -> int:
    if WHOLE.fullmatch(cell) and 1 <= int(cell) <= width:
        return int(cell) - 1
    raise InputError(f"expected a unit from 1 to {width}, found {brief(cell)}.")
