import io

import numpy as np
import pytest

from model.book import BOOK
from patterns.bits import from_strings, to_strings
from patterns.errors import InputError
from patterns.reading import read_training_set
from patterns.tlearn_data import format_rows, read_resets, read_rows
from tests.helpers import DATA

FILES = DATA / "pattern-files"
TRUTH = (DATA / "tlearn-rates/friendly/train.txt").read_text().split()
LABELS = [int("111" in bits) for bits in TRUTH]


def read(tmp_path, text, encoding="utf-8", name="patterns.txt"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return to_strings(read_training_set(tmp_path / name, BOOK.task))


def rows(template, separator=","):
    return "".join(
        template.format(n=n, bits=separator.join(bits), label=label, word=bool(label)) + "\n"
        for n, (bits, label) in enumerate(zip(TRUTH, LABELS, strict=True), 1)
    )


def savetxt(**options):
    text = io.StringIO()
    np.savetxt(text, from_strings(TRUTH), **options)
    return text.getvalue()


@pytest.mark.parametrize("name", [p.name for p in FILES.glob("accepted/*") if p.suffix != ".teach"])
def test_accepted_files(name):
    assert to_strings(read_training_set(FILES / "accepted" / name, BOOK.task)) == TRUTH


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("short-row.txt", "line 5: has 7 bits, not 8"),
        ("letter-o.txt", "line 7: .*letter O"),
        ("leading-zeros-lost.csv", "leading zeros"),
        ("wrong-count.data", "says 32 patterns, but 31 follow"),
        ("wrong-label.csv", "line 3: .* is labelled 0"),
        ("one-class.txt", "no pattern contains the target"),
    ],
)
def test_refused_files(name, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_training_set(FILES / "refused" / name, BOOK.task)


FORMS = {
    "tabs": rows("{bits}\t{label}", "\t"),
    "packed with a label": rows("{bits},{word}", ""),
    "label first": "label,a,b,c,d,e,f,g,h\n" + rows("{label},{bits}"),
    "R": '"","V1","V2","V3","V4","V5","V6","V7","V8"\n' + rows('"{n}",{bits}'),
    "headings with spaces": "label,"
    + ",".join(f"bit {k}" for k in range(8))
    + "\n"
    + rows("{label},{bits}"),
    "numbered columns": "1,2,3,4,5,6,7,8\n" + rows("{bits}"),
    "titles": "Target 111, 8 bits\nLab 1, 2027-01-01\n\n" + rows("{bits}  # row {n}", " "),
    "Python lists": rows("[{bits}],", ", "),
    "Excel text": "sep=;\n" + rows("'{bits};;", ""),
    "savetxt": savetxt(header="my patterns"),
    "savetxt with commas": savetxt(delimiter=",", fmt="%.1f"),
    "names first": "name,a,b,c,d,e,f,g,h,label\n" + rows("item {n},{bits},{label}"),
    "remarks last": rows('{bits},"a hard one, I think, number {n} of them"'),
    "one remark": rows("{bits};{word};", "").replace(";\n", ";look at this\n", 1),
    "ids": rows("p{n} {bits}", ""),
    "capitals": " Distributed  32\n" + rows("{bits}", " ") + "\x1a",
}


@pytest.mark.parametrize("form", FORMS)
def test_ways_of_typing_the_same_set(tmp_path, form):
    assert read(tmp_path, FORMS[form]) == TRUTH


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac-roman"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, ending):
    assert read(tmp_path, ("Données\n" + rows("{bits}")).replace("\n", ending), encoding) == TRUTH


@pytest.mark.parametrize(
    "first",
    [
        "1100111x",
        "11OO1111",
        "1100111",
        "1 1 0 0 1 1 l 1",
        "1,1,0,0,1,1,1,2",
        "110",
        "1100 1x1y",
        "111,yes",
        "1.11E+07",
        "O111 OO1O",
    ],
)
def test_a_mistyped_first_row_is_not_a_header(tmp_path, first):
    with pytest.raises(InputError, match="line 1"):
        read(tmp_path, f"{first}\n" + rows("{bits}", ""))


def test_a_labelled_row_that_lost_a_bit_is_caught(tmp_path):
    with pytest.raises(InputError, match="line 33: has one value fewer"):
        read(tmp_path, rows("{bits},{label}") + "0,0,,0,0,0,0,0,0\n")


@pytest.mark.parametrize(
    ("first", "cause"),
    [("#DIV/0!,1,0,0,1,1,1,1", "line 1: .*#DIV"), ("i8,i7,i6,i5,i4,i3,i2,i1", "out of order")],
)
def test_spreadsheet_accidents(tmp_path, first, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, f"{first}\n" + rows("{bits}"))


def test_headings_settle_what_the_columns_are(tmp_path):
    pandas = ",0,1,2,3,4,5,6,7\n0,0,0,1,1,1,0,1,0\n1,0,1,0,0,1,1,0,0"
    assert read(tmp_path, pandas) == ["00111010", "01001100"]
    with pytest.raises(InputError, match="7 bits and a label"):
        read(tmp_path, "a,b,c,d,e,f,g,label\n0,1,1,0,0,1,1,1")


def test_time_tags_are_not_confused_with_targets(tmp_path):
    (path := tmp_path / "x.teach").write_text("distributed\n2\n0,0\n1,0")
    assert read_rows(path, 1, teaching=2).values.tolist() == [[0], [1]]
    path.write_text("distributed\n3\n0,0\n1,1\n2,1")
    with pytest.raises(InputError, match="looks like time tags"):
        read_rows(path, 1, teaching=3)
    path.write_text("distributed\n3\n0 1\n1 0\n2 1")
    with pytest.raises(InputError, match="looks like time tags"):
        read_rows(path, 2, teaching=3)


def test_the_teach_file_must_agree(tmp_path):
    (tmp_path / "SHIFT.TEACH").write_text(format_rows(1 - np.array(LABELS)))
    with pytest.raises(InputError, match=r"(?i)SHIFT.TEACH, line 3: .* labelled 0"):
        read(tmp_path, format_rows(from_strings(TRUTH)), name="shift.data")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("localist\n2\n1,3\n2", [[1, 0, 1], [0, 1, 0]]),
        ("LOCALIST\n2\n0 1, 3\n1 2", [[1, 0, 1], [0, 1, 0]]),
        ("distributed\n2\n0 1 * .5\n1 0 0 -1", [[1, np.nan, 0.5], [0, 0, -1]]),
        ("distributed\n2\n0 1\n0\n1,5 0 0", [[0, 1, 0], [1.5, 0, 0]]),
        ("distributed 2 0 1 0 1 0 0", [[0, 1, 0], [1, 0, 0]]),
        ("distributed\n2\n0 1\n0 1\n0 0", [[0, 1, 0], [1, 0, 0]]),
        ("localist\n2\n0 1 2\n1 2 3", [[1, 1, 0], [0, 1, 1]]),
        ("localist\n1\n1 2", [[1, 1, 0]]),  # A row is missing, and this is no time tag.
        ("localist 2 1,3 2", [[1, 0, 1], [0, 1, 0]]),
        ("localist\n2\n1 3\n2 3", [[1, 0, 1], [0, 1, 1]]),
        ("distributed\n1\n0 1 0 1", [[1, 0, 1], [1, 0, 1]]),  # A tagged row stays in force.
        ("localist\n1\n1 2,3", [[np.nan] * 3, [0, 1, 1]]),
    ],
)
def test_tlearn_layouts_and_reading_back(tmp_path, text, expected):
    (path := tmp_path / "x.teach").write_text(text)
    np.testing.assert_array_equal(values := read_rows(path, 3, teaching=2).values, expected)
    for time_tags in (False, True)[: len(values)]:
        path.write_text(format_rows(values, time_tags))
        np.testing.assert_array_equal(read_rows(path, 3, teaching=2).values, expected)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("0 0 1\n0 1\n1 1 1 0\n1 0 0\n0 0 0", "line 4: expected 3 values, found 2"),
        ("0 0 1 1\n0 1 0 0\n1 1 1 0\n1 0 0 0\n0 0 0 1", "line 3: each row has one value too many"),
        ("0 0 1 1\n1 1 0 0\n2 1 1 0\n3 0 0 0\n9 0 0 1", "line 7: expected a time tag below 5"),
    ],
)
def test_a_slip_is_not_taken_for_a_free_layout(tmp_path, body, cause):
    (path := tmp_path / "x.teach").write_text(f"distributed\n5\n{body}")
    with pytest.raises(InputError, match=cause):
        read_rows(path, 3, teaching=5)


def test_resets(tmp_path):
    (path := tmp_path / "x.reset").write_text("2 0\n3\n")
    assert read_resets(path, 4).tolist() == [True, False, False, True]
    with pytest.raises(InputError, match="line 2: expected a position from 0 to 1"):
        read_resets(path, 2)
    path.write_text("0\n3\n")
    with pytest.raises(InputError, match="says 0 resets, but 1 follow"):
        read_resets(path, 4)


def test_a_huge_count_is_refused(tmp_path):
    (path := tmp_path / "x.data").write_text("localist\n99999999999\n1")
    with pytest.raises(InputError, match=r"line 2: .*limit"):
        read_rows(path, 3)


def test_a_file_with_too_many_lines_or_too_long_a_one_is_refused(tmp_path, monkeypatch):
    (path := tmp_path / "p.data").write_text("distributed\n2\n\n0 1\n1 0   # a remark\n")
    monkeypatch.setattr("patterns.text.MAX_LINES", 4)
    assert read_rows(path, 2).values.tolist() == [[0, 1], [1, 0]]
    monkeypatch.setattr("patterns.text.MAX_LINES", 3)
    with pytest.raises(InputError, match="limit of 3 lines"):
        read_rows(path, 2)
    monkeypatch.setattr("patterns.text.MAX_LINE_LENGTH", 10)
    with pytest.raises(InputError, match="line 1: a line may have at most 10"):
        read_rows(path, 2)
