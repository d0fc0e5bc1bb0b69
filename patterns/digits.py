"""Handwritten digits: the 5,000 from MNIST that come with shiftlab, or a user's IDX files."""

import gzip
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patterns.arrays import Floats, Ints
from patterns.errors import InputError

BUNDLED = Path(__file__).parent / "mnist" / "mnist_5k.csv.gz"
ORIGINAL, SIDE = 28, 16  # pixels; LeCun's images had 16
MAX_DIGITS, MAX_TEST_DIGITS = 70_000, 12_000
IMAGES, LABELS = b"\0\0\x08\x03", b"\0\0\x08\x01"  # how IDX files of bytes begin
GZIP = b"\x1f\x8b"


class Digits(NamedTuple):
    images: Floats  # [digit, row, column], from 0 for paper to 1 for ink
    labels: Ints

    def among(self, which: np.ndarray) -> "Digits":
        return Digits(self.images[which], self.labels[which])


class Scans(NamedTuple):
    """Digits as their files have them, in a quarter of the memory."""

    pixels: NDArray[np.uint8]  # [digit, row, column]
    labels: Ints

    def among(self, which: np.ndarray) -> "Scans":
        return Scans(self.pixels[which], self.labels[which])

    def scaled_to(self, side: int) -> Digits:
        """Each new pixel is the mean of the area that it covers."""
        covers = np.eye(ORIGINAL).repeat(side, axis=0).reshape(side, ORIGINAL, ORIGINAL)
        covers = covers.mean(axis=1).astype(np.float32)
        return Digits(covers @ self.pixels @ covers.T / 255, self.labels)


def bundled() -> Scans:
    rows = np.loadtxt(BUNDLED, np.uint8, delimiter=",")
    return Scans(rows[:, :-1].reshape(-1, ORIGINAL, ORIGINAL), rows[:, -1].astype(int))


def read_idx(images: Path, labels: Path, most: int = MAX_DIGITS) -> Scans:
    pixels, digits = _idx(images, IMAGES, "images", most), _idx(labels, LABELS, "labels", most)
    if pixels.shape[1:] != (ORIGINAL, ORIGINAL):
        raise InputError(f"{images}: expected images of {ORIGINAL} × {ORIGINAL} pixels.")
    if len(pixels) != len(digits):
        raise InputError(
            f"{labels} has {len(digits):,} labels, but {images} has {len(pixels):,} images."
        )
    if digits.max() > 9:
        raise InputError(f"{labels}: expected labels from 0 to 9, found {digits.max()}.")
    return Scans(pixels, digits.astype(int))


def shifted(images: Floats, down: int, right: int) -> Floats:
    """Ink that moves past the edge is lost."""
    reach = max(abs(down), abs(right))
    padded = np.pad(images, ((0, 0), (reach, reach), (reach, reach)))
    return padded[:, reach - down :, reach - right :][:, :SIDE, :SIDE]


def _idx(path: Path, start: bytes, kind: str, most: int) -> np.ndarray:
    largest = 16 + most * ORIGINAL**2
    with path.open("rb") as file:
        zipped = file.read(len(GZIP)) == GZIP
    try:
        with (gzip.open if zipped else open)(path, "rb") as file:
            data = file.read(largest + 1)
    except EOFError:
        raise InputError(f"{path} is cut short. Download it again.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise InputError(f"{path} is damaged. Download it again.") from None
    header = 4 + 4 * start[-1]
    if not data.startswith(start) or len(data) <= header:
        raise InputError(f"{path} is not an IDX file of {kind}.")
    shape = np.frombuffer(data[4:header], ">u4").tolist()
    if shape[0] > most:
        raise InputError(f"{path} has {shape[0]:,} {kind}; the limit is {most:,}.")
    if len(data) - header != np.prod(shape, dtype=float):
        raise InputError(
            f"{path} is not as long as its {shape[0]:,} {kind} need. Download it again."
        )
    return np.frombuffer(data, np.uint8, offset=header).reshape(shape)
