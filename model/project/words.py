"""The user's names for a project's patterns, inputs and outputs, and its classes of patterns."""

import csv
import re
from collections import Counter
from itertools import dropwhile
from pathlib import Path
from typing import TypedDict

from model.tlearn.cf_reading import read_cf
from patterns.errors import InputError, brief
from patterns.text import Line, read_lines
from patterns.tlearn_data import read_count

MAX_CLASSES, MAX_WAYS = 50, 8
MAX_LINE, SYMBOL = 10_000, 2  # characters
REMARKS = re.compile(r"(remark|comment|note)s?", re.IGNORECASE)


class SetFiles(TypedDict):
    data: Path
    labels: Path | None
    classes: Path | None


class SetWords(TypedDict):
    name: str
    labels: list[str]  # by pattern; empty without a .lab file
    classes: dict[str, list[str]]  # for each way of classing them, the class of each pattern


class Words(TypedDict):
    """Whatever the user did not name is empty."""

    inputs: list[str]
    outputs: list[str]
    groups: dict[str, list[int]]  # outputs, from 0
    codes: list[tuple[str, list[float]]]  # what the outputs of a group spell
    sets: list[SetWords]


class NameSettings(TypedDict):
    """As in the settings. Names come as a list, or in a file."""

    key: str  # of the project, for messages
    inputs: list[str] | Path
    outputs: list[str] | Path
    groups: dict[str, str]
    codes: Path | None


def read_words(cf: Path, names: NameSettings, sets: list[SetFiles]) -> Words:
    network, key = read_cf(cf), names["key"]
    outputs = len(network.outputs)
    groups = {
        name: _outputs_listed(f"{key}.output_groups.{name}", text, outputs)
        for name, text in names["groups"].items()
    }
    widths = {len(group) for group in groups.values()} or {outputs}
    return Words(
        inputs=_names(f"{key}.input_names", names["inputs"], network.inputs),
        outputs=_names(f"{key}.output_names", names["outputs"], outputs),
        groups=dict(sorted(groups.items(), key=lambda group: group[1])),
        codes=_codes(names["codes"], widths) if names["codes"] else [],
        sets=[
            _set_words(name, files, sets[0]["classes"])
            for name, files in zip(
                _told_apart([files["data"] for files in sets]), sets, strict=True
            )
        ],
    )


def _told_apart(paths: list[Path]) -> list[str]:
    """Each file's name, with as many of its folders as it takes to differ from the others."""
    names = []
    for number, path in enumerate(paths):
        endings = (path.parts[-count:] for count in range(1, len(path.parts) + 1))
        others = [other.parts for other in paths if other != path]
        unique = (end for end in endings if all(parts[-len(end) :] != end for parts in others))
        name, times = Path(*next(unique, path.parts)).as_posix(), paths[1 : number + 1].count(path)
        names.append(f"{name} ({times})" if times > 1 else name)
    return names


def _text_lines(path: Path) -> list[Line]:
    lines = read_lines(path, comments=False)
    for line in lines:
        if "\N{REPLACEMENT CHARACTER}" in line.text:
            raise line.error("this line is not UTF-8. Save the file again as UTF-8.")
    return lines


def _one_per_line(path: Path) -> list[str]:
    """Without the quotes around each, or the comma after all, that a program may have saved."""
    texts = [" ".join(line.text.split()) for line in _text_lines(path)]
    if all(text.endswith((",", ";")) for text in texts[:-1] or texts):
        texts = [text.rstrip(",; ") or text for text in texts]
    return [_unquoted(text) for text in texts]


def _unquoted(text: str) -> str:
    return match[1].replace('""', '"') if (match := re.fullmatch(r'["“](.+)["”]', text)) else text


def _names(key: str, source: list[str] | Path, count: int) -> list[str]:
    names = source if isinstance(source, list) else _one_per_line(source)
    if source and len(names) != count:
        place = key if isinstance(source, list) else f"{source} ({key})"
        raise InputError(f"{place} has {len(names)} name(s), but the .cf file calls for {count}.")
    return names


def _outputs_listed(key: str, text: str, outputs: int) -> list[int]:
    listed: list[int] = []
    for item in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split() or [""]:
        match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", item)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= outputs:
            raise InputError(f"{key}: expected outputs within 1-{outputs}, found {brief(item)}.")
        listed += range(int(match[1]) - 1, int(match[2] or match[1]))
    return list(dict.fromkeys(listed))


def _codes(path: Path, widths: set[int]) -> list[tuple[str, list[float]]]:
    """A name and then its values, on each line. The first line may hold headings."""
    codes = []
    for number, line in enumerate(_text_lines(path)):
        name, *rest = re.split(r"(?<=.)[\s,;]+", line.text, maxsplit=1)
        cells = line._replace(text="".join(rest)).cells()
        if all(re.fullmatch(r"[01]+", cell) for cell in cells):
            cells = list("".join(cells))
        numeric = all(re.fullmatch(r"[-+]?([0-9]{1,9}\.?[0-9]*|\.[0-9]+)", c) for c in cells)
        if numeric and len(cells) in widths:
            codes.append((_unquoted(name), [float(cell) for cell in cells]))
        elif number or (numeric and cells and not _counts_up(cells)):
            expected = " or ".join(map(str, sorted(widths)))
            raise line.error(
                f"expected a name and then {expected} value(s), found {brief(line.text)}."
            )
    if not codes:
        raise InputError(f"{path} holds no codes. Expected lines such as: b 1 0 1 0 0 1")
    return codes


def _counts_up(cells: list[str]) -> bool:
    return cells == [str(k + 1) for k in range(len(cells))]


def _set_words(name: str, files: SetFiles, training_classes: Path | None) -> SetWords:
    count, labels = read_count(files["data"]), []
    if files["labels"] and len(labels := _one_per_line(files["labels"])) != count:
        raise InputError(
            f"{files['labels']} has {len(labels)} labels, but {name} has {count} patterns."
        )
    classes: dict[str, list[str]] = {}
    if files["classes"]:
        classes = _classes(files["classes"], name, count, labels)
    elif training_classes and labels:  # Its table may cover a test's labels too.
        headings, *rows = (cells for _, cells in _table(training_classes))
        known = {row[0]: row for row in rows}
        if len(headings) > 1 and known.keys() >= set(labels):
            classes = _by_way(headings[1:], [known[label][1:] for label in labels])
    return SetWords(name=name, labels=labels, classes=classes)


def _table(path: Path) -> list[tuple[Line, list[str]]]:
    """Titles above a table and columns of remarks are skipped. One headed "label" comes first."""
    lines = [line for line in _text_lines(path) if line.text.strip(",;\t ")]
    if not lines:
        raise InputError(f"{path} is empty.")
    separator = next((mark for mark in "\t;," if mark in lines[-1].text.strip(",;")), "\0")
    rows = []
    for line in lines:
        text = line.text[:MAX_LINE].rstrip(",;")
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        rows.append((line, [" ".join(cell.split()) for cell in cells]))
    rows = _without_remarks(rows)
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    rows = list(dropwhile(lambda row: len(row[1]) != width, rows))
    for line, cells in rows:
        if len(cells) != width or not all(cells):
            raise line.error(f"expected {width} filled columns, found {brief(line.text)}.")
    at = next((k for k, heading in enumerate(rows[0][1]) if heading.lower() == "label"), 0)
    return [(line, [cells[at], *cells[:at], *cells[at + 1 :]]) for line, cells in rows]


def _without_remarks(rows: list[tuple[Line, list[str]]]) -> list[tuple[Line, list[str]]]:
    """The headings are the first row of several cells. Remarks are headed as such, or are few."""
    top = next((k for k, (_, cells) in enumerate(rows) if len(cells) > 1), 0)
    headings = rows[top][1]
    remarks = {k for k, heading in enumerate(headings) if k and REMARKS.fullmatch(heading)}
    for k in range(1, len(headings)):
        filled = sum(any(cells[k : k + 1]) for _, cells in rows[top + 1 :])
        if 2 * filled < len(rows) - top - 1:
            remarks.add(k)
    return [(line, [c for k, c in enumerate(cells) if k not in remarks]) for line, cells in rows]


def _classes(path: Path, name: str, count: int, labels: list[str]) -> dict[str, list[str]]:
    """A class on each line, or a table with headings whose first column holds labels."""
    (first, headings), *rows = table = _table(path)
    if len(headings) == 1:
        if len(table) != count + (headings[0].lower() in ("class", "classes")):
            raise InputError(f"{path} has {len(table)} classes, but {name} has {count} patterns.")
        classes = _by_way(["class"], [cells for _, cells in table[-count:]])
    elif headings[0] in labels and headings[0].lower() != "label":
        raise first.error("expected a row of headings first, such as: label,class")
    elif len(set(headings[1:])) < len(headings) - 1 or len(headings) > MAX_WAYS + 1:
        raise first.error(f"expected at most {MAX_WAYS} headings after the first, all different.")
    else:
        classes = _by_way(headings[1:], _looked_up(path, rows, name, labels))
    for way, by_pattern in classes.items():
        if len(set(by_pattern)) > MAX_CLASSES:
            raise InputError(
                f"{path}: {brief(way)} has more than the limit of {MAX_CLASSES} values."
            )
    return classes


def _looked_up(
    path: Path, rows: list[tuple[Line, list[str]]], name: str, labels: list[str]
) -> list[list[str]]:
    if not labels:
        raise InputError(f"{path} goes by labels, but {name} has no .lab file.")
    if [cells[0] for _, cells in rows] == labels:  # Then a label may come in several classes.
        return [cells[1:] for _, cells in rows]
    known: dict[str, list[str]] = {}
    for line, (label, *classes) in rows:
        if known.setdefault(label, classes) != classes:
            raise line.error(f"{brief(label)} is already in another class.")
    if missing := next((label for label in labels if label not in known), None):
        raise InputError(f"{path} has no row for {brief(missing)}, a label of {name}.")
    return [known[label] for label in labels]


def _by_way(ways: list[str], rows: list[list[str]]) -> dict[str, list[str]]:
    """Regular and regular are one class. Short names may be symbols, in which case matters."""
    spellings: dict[str, str] = {}
    return {
        way: [spellings.setdefault(n.lower(), n) if len(n) > SYMBOL else n for n in names]
        for way, names in zip(ways, zip(*rows, strict=True), strict=True)
    }
