"""The record of which files in results/ are ours, and of what each document was made from."""

from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict

from workflow.store import file_digest, remembered, write_json


class Entry(TypedDict):
    files: dict[str, str]  # name under results/: digest
    made_by: NotRequired[str]  # a digest of the paths in work/ that the files came from
    answers: NotRequired[list[str]]  # for the terminal
    headlines: NotRequired[dict[str, str]]


@dataclass(frozen=True)
class Ledger:
    home: Path  # holds results/ and work/: the working folder, or a module's prefix

    @property
    def results(self) -> Path:
        return self.home / "results"

    @property
    def copies(self) -> tuple[Path, Path]:
        """Either is enough."""
        return self.results / ".published.json", self.home / "work" / "published.json"

    def read(self) -> dict[str, Entry]:
        """By the name of each document's PDF. Names that lead out of results/ are ignored."""
        entries = remembered(self.copies[0]) or remembered(self.copies[1])
        return {
            pdf: entry | {"files": {n: d for n, d in entry["files"].items() if _is_inside(n)}}  # type: ignore[misc]
            for pdf, entry in entries.items()
            if isinstance(entry, dict) and isinstance(entry.get("files"), dict)
        }

    def write(self, entries: dict[str, Entry]) -> None:
        for copy in self.copies:
            write_json(copy, dict(sorted(entries.items())))

    def is_current(self, pdf: str, made_by: str) -> bool:
        """Whether the document was made from these inputs, and all its files are as they were."""
        entry = self.read().get(pdf)
        if not entry or entry.get("made_by") != made_by or not self.copies[0].exists():
            return False
        return all(file_digest(self.results / n) == known for n, known in entry["files"].items())


def _is_inside(name: str) -> bool:
    return not Path(name).is_absolute() and ".." not in Path(name).parts
