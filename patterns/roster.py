"""A class list, as a spreadsheet or a course system exports it."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from patterns.errors import InputError, brief
from patterns.text import Line, read_text

MAX_STUDENTS, MAX_ID, MAX_NAME, MAX_HEADINGS = 2000, 64, 300, 100_000
# Headings, without case, spaces or punctuation. Where a file has several, the earliest here wins.
IDS = ("id", "studentid", "idnumber", "studentnumber", "studentno", "userid", "username")
NAMES = ("name", "fullname", "studentname", "student")
FIRST_NAMES = ("firstname", "givenname", "forename")
LAST_NAMES = ("lastname", "surname", "familyname")
NOT_STUDENTS = ("Points Possible",)  # a row under Canvas's headings
KEPT_AS_TEXT = re.compile(r"""^="(.*)"$|^'(.*)""")  # how spreadsheets protect leading zeros


class Student(NamedTuple):
    id: str
    name: str
    line: int

    @property
    def file_name(self) -> str:
        """The id, with _ for whatever is not safe in a path."""
        return re.sub(r"[^\w@.+-]|^[.-]|\.$", "_", self.id)


def read_roster(path: Path) -> list[Student]:
    lines = [Line(path, *numbered) for numbered in enumerate(read_text(path).splitlines(), 1)]
    first, separator, id_column, name_columns = _headings(path, lines)
    students: dict[str, Student] = {}
    for line, cells in _rows(lines[first - 1 :], separator):
        name = " ".join(filter(None, (cells[column] for column in name_columns)))
        student = Student(cells[id_column], name, line.number)
        if any(cells) and name not in NOT_STUDENTS:
            _check(student, line)
            if earlier := students.get(student.file_name.casefold()):
                likeness = "is already" if earlier.id == student.id else "is too like the one"
                raise line.error(f"the id {brief(student.id)} {likeness} on line {earlier.line}.")
            students[student.file_name.casefold()] = student
    if not 0 < len(students) <= MAX_STUDENTS:
        raise InputError(f"{path} lists {len(students):,} students; 1 to {MAX_STUDENTS:,} can be.")
    return list(students.values())


def _headings(path: Path, lines: list[Line]) -> tuple[int, str, int, list[int]]:
    """Where the students start, the separator, and the columns of the id and the name."""
    for index, line in enumerate(lines):
        for separator in ",;\t|":
            cells = next(
                csv.reader([line.text[:MAX_HEADINGS]], delimiter=separator, skipinitialspace=True),
                [],
            )
            headings = [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]
            ids, names, firsts, lasts = (
                [headings.index(known) for known in kind if known in headings][:1]
                for kind in (IDS, NAMES, FIRST_NAMES, LAST_NAMES)
            )
            if ids and (names or firsts or lasts):
                return index + 1, separator, ids[0], names or firsts + lasts
    raise InputError(f"{path} needs a row of headings with an id and a name, such as: id,name")


def _rows(lines: list[Line], separator: str) -> Iterator[tuple[Line, list[str]]]:
    """The rows after the headings, each as wide as those. A quoted cell may span lines."""
    texts = (line.text.rstrip(" ") + "\n" for line in lines)
    rows = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        width = len(next(rows))
        for row in rows:
            line, cells = lines[rows.line_num - 1], [_clean(cell) for cell in row]
            if any(cells[width:]):
                raise line.error(f"more cells than headings. Quote any that holds {separator!r}.")
            yield line, cells + [""] * width
    except csv.Error:
        raise lines[rows.line_num - 1].error("a quotation mark is not closed, or stray.") from None


def _clean(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())
    return KEPT_AS_TEXT.sub(r"\1\2", text) if text.lstrip("='\"")[:1].isdigit() else text


def _check(student: Student, line: Line) -> None:
    if "\N{REPLACEMENT CHARACTER}" in student.id + student.name:
        raise line.error("this is not UTF-8. Save the file again as CSV UTF-8.")
    if not student.id or not student.name:
        raise line.error(f"there is no {'name' if student.id else 'id'}.")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
        raise line.error(f"a spreadsheet rounded the id to {student.id}. Format it as text.")
    if len(student.id.encode()) > MAX_ID or len(student.name) > MAX_NAME:
        raise line.error(f"an id may have {MAX_ID} characters, and a name {MAX_NAME}.")
