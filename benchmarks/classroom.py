"""A class from nothing: `python -m benchmarks.classroom [STUDENTS]`."""

import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.command import seconds, snakemake


def main(students: int = 30) -> None:
    with tempfile.TemporaryDirectory() as name:
        rows = "".join(f"{number},Student {number}\n" for number in range(students))
        Path(name, "class.csv").write_text(f"id,name\n{rows}", "utf-8")
        taken = seconds(snakemake("classroom={roster: class.csv}", target="classroom"), Path(name))
    largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{students} students: {taken:.0f} s, and no process above {largest:.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
