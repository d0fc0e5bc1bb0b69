"""Whatever happens to a file, a reader either reads it or raises its own short error."""

import random
from functools import partial

import pytest

from model.book import BOOK
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import read_wts
from patterns.errors import InputError
from patterns.reading import read_training_set
from patterns.tlearn_data import read_rows
from tests.helpers import DATA

MIXED = DATA / "tlearn-runs/mixed"
READERS = {
    "tlearn-runs/mixed/mixed.cf": read_cf,
    "tlearn-runs/shift2/shift2.cf": read_cf,
    "tlearn-runs/mixed/start.wts": lambda path: read_wts(path, read_cf(MIXED / "mixed.cf")),
    "tlearn-runs/mixed/mixed.teach": partial(read_rows, width=2, teaching=10),
    "tlearn-runs/encoder/encoder.teach": partial(read_rows, width=8, teaching=8),
    **{
        f"pattern-files/accepted/{name}": partial(read_training_set, task=BOOK.task)
        for name in ("book.data", "spreadsheet.csv", "semicolons.csv", "notepad.txt")
    },
}
PIECES = [
    *(bytes([byte]) for byte in b"\n\r\t ,;-=&*#019ie.\"'()\x00\xff\x0c"),
    *(text.encode() for text in ("²", "٣", "nan", "1e999", "9" * 5000, "from", "group", "fixed")),
]


@pytest.mark.parametrize("name", READERS)
def test_mangled_input_meets_only_our_own_errors(tmp_path, name):
    generator, original, path = random.Random(name), (DATA / name).read_bytes(), tmp_path / "file"
    refused = []
    for _ in range(400):
        data = bytearray(original)
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(min(len(data), generator.choice([40, 9999])) + 1)
            data[at : at + generator.choice([0, 1, 1, 8, 2000])] = generator.choice([b"", *PIECES])
        path.write_bytes(data)
        try:
            READERS[name](path)
        except InputError as error:
            refused.append(str(error))
    assert 40 < len(refused) < 400
    assert all(str(path) in message and len(message) < len(str(path)) + 220 for message in refused)
