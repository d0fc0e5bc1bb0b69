"""Users' text files as numbered lines and cells."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import webencodings

from patterns.errors import InputError

MAX_BYTES, MAX_LINES, MAX_LINE_LENGTH = 200_000_000, 1_100_000, 10_000_000
LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|\Z)")
# A spreadsheet's #N/A or #DIV/0! is a broken cell, and must not hide its row as a comment would.
COMMENT = re.compile(r"#(?!N/A|NV\b|[¡¿]?[A-Z/0]+[!?]|#+[,;\t]).*|//.*|^\s*%.*")
PADDING = str.maketrans(dict.fromkeys("\"'“”‘’[](){}\x1a\ufeff\u200b", " ") | {"−": "-"})  # noqa: RUF001
DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(e[-+]?\d+)?", re.IGNORECASE)


class Line(NamedTuple):
    path: Path
    number: int
    text: str

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.path}, line {self.number}: {problem}")

    def cells(self, decimal_commas: bool = True) -> list[str]:
        """Split at spaces, tabs, semicolons, bars, and commas that are not decimal points."""
        cells = self.text.translate(PADDING).replace(";", " ").replace("|", " ").split()
        if "," not in self.text:
            return cells
        with_comma = [cell for cell in cells if "," in cell]
        if decimal_commas and len(cells) > 1 and all(map(DECIMAL_COMMA.fullmatch, with_comma)):
            return [cell.replace(",", ".") for cell in cells]
        return " ".join(cells).replace(",", " ").split()


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
        text: str = webencodings.decode(path.read_bytes(), "utf-8")[0]
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if "\0" in text:
        raise InputError(f"{path} is not plain text. Save it as text or CSV, in UTF-8.")
    return text


def read_lines(path: Path, comments: bool = True) -> list[Line]:
    lines = list(islice(each_line(path, comments), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"{path} has more than the limit of {MAX_LINES:,} lines.")
    return lines


def each_line(path: Path, comments: bool = True) -> Iterator[Line]:
    """The lines that hold something, without their comments."""
    filler = "\x1a\ufeff"
    if comments:
        filler += " \t,;|\"'[]"  # Empty spreadsheet rows keep their commas.
    for number, match in enumerate(LINE.finditer(read_text(path)), 1):
        line = Line(path, number, (COMMENT.sub("", match[1]) if comments else match[1]).strip())
        if len(line.text) > MAX_LINE_LENGTH:
            raise line.error(f"a line may have at most {MAX_LINE_LENGTH:,} characters.")
        if line.text.strip(filler):
            yield line


def beside(path: Path, suffix: str) -> Path:
    """The file with the same name and this suffix; DOS wrote names in capitals."""
    wanted = path.with_name(path.name + suffix)
    if wanted.exists() or not wanted.parent.is_dir():
        return wanted
    alike = (
        file for file in sorted(wanted.parent.iterdir()) if file.name.lower() == wanted.name.lower()
    )
    return next(alike, wanted)


def teacher_of(path: Path) -> Path | None:
    """The .teach file that goes with a .data file, if there is one."""
    teach = beside(path.with_suffix(""), ".teach")
    return teach if path.suffix.lower() == ".data" and teach.is_file() else None


def with_teacher(path: Path) -> list[Path]:
    return [path, teach] if (teach := teacher_of(path)) else [path]
