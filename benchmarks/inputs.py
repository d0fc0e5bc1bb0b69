"""Made-up files of any size, for the benchmarks that go through the command."""

from pathlib import Path

import numpy as np
from PIL import Image

from model.network import Network
from model.tlearn.cf_writing import format_cf

FORMULA = r"A step is $\Delta w_{%d} = \eta \sum_j \frac{\partial E}{\partial w_j}$, as we saw."


def project(folder: Path, network: Network, patterns: int, settings: str) -> str:
    """Writes the network and random patterns. Like the others, it returns the setting."""
    generator = np.random.default_rng(0)
    (folder / "net.cf").write_text(format_cf(network))
    inputs = generator.random((patterns, network.inputs))
    targets = inputs[:, np.arange(len(network.outputs)) % network.inputs] > 0.5
    for suffix, values, form in ("data", inputs, "%.3f"), ("teach", targets, "%d"):
        header = f"distributed\n{patterns}"
        np.savetxt(folder / f"net.{suffix}", values, form, header=header, comments="")
    return f"projects={{net: {{files: net, learning_rate: 0.02, {settings}}}}}"


def roster(folder: Path, students: int) -> str:
    rows = "".join(f"{number},Student {number}\n" for number in range(students))
    (folder / "class.csv").write_text(f"id,name\n{rows}")
    return "classroom={roster: class.csv}"


def formulas(folder: Path, count: int) -> str:
    return _notes(folder, [FORMULA % number for number in range(count)])


def photographs(folder: Path, count: int) -> str:
    """Of 19 MB each."""
    for number in range(count):
        pixels = np.random.default_rng(number).integers(0, 256, (2500, 2500, 3), np.uint8)
        Image.fromarray(pixels).save(folder / f"{number}.png", compress_level=0)
    return _notes(folder, [f"![]({number}.png)" for number in range(count)])


def blank_picture(folder: Path, side: int) -> str:
    Image.new("RGBA", (side, side), "white").save(folder / "blank.png")
    return _notes(folder, ["![](blank.png)"])


def _notes(folder: Path, paragraphs: list[str]) -> str:
    (folder / "notes.md").write_text("# 7.1\n\n" + "\n\n".join(paragraphs))
    return "report={notes: notes.md}"
