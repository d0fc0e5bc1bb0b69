"""Cut a .cf file into its statements. For tlearn, line breaks mean nothing."""

import re
from collections.abc import Iterator
from pathlib import Path

from patterns.text import Line, read_lines

NODES = r"[0-9]+(?: ?[-,] ?[0-9]+)*+"  # such as 9, 11-16
KEYWORD = (
    r"(?:nodes|connections|special) ?:|output ?nodes? ?(?:is|are|=)|weight[_ -]?limit"
    r"|(?:nodes|inputs|outputs|groups|selected|linear|bipolar|binary|delayed|layer|slab) ?="
)
# A word that leaves a statement unfinished, and one that cannot begin a statement.
OPEN_END = re.compile(r"(?:[-=&]|\b(?:from|is|are|group|output|output ?nodes?|^[0-9 ,-]+,))$")
CARRIES_ON = re.compile(r"[-=&,:]|(?:from|is|are|fixed|one[- _]*to)\b")
HEADING = re.compile(r"(?:nodes|connections|special) ?(?::|$)")
START = re.compile(rf"(?<= )(?:{KEYWORD}|group ?{NODES} ?=|{NODES} ?from)")


def statements(path: Path) -> Iterator[Line]:
    """In lower case with single spaces, each under the number of the line where it starts."""
    joined: list[tuple[Line, list[str]]] = []
    for line in read_lines(path):
        text = " ".join(line.text.lower().replace("–", "-").replace("−", "-").split())
        if joined and _continues(joined[-1][1], text):
            joined[-1][1].append(text)
        else:
            joined.append((line, [text]))
    for line, parts in joined:
        yield from (line._replace(text=text) for text in _split(" ".join(parts)))


def _continues(parts: list[str], text: str) -> bool:
    before = " ".join(parts[-2:])[-200:]
    if HEADING.match(text) or (
        parts[0].startswith(("layer", "slab")) and START.match(f" {text}", 1)
    ):
        return before.endswith("output")  # as in "output nodes"
    starts = START.match(f" {text}", 1) or re.match(r"[0-9 ,-]+from", text)
    list_goes_on = before.endswith(",") and not starts
    return bool(list_goes_on or OPEN_END.search(before) or CARRIES_ON.match(text))


def _split(text: str) -> Iterator[str]:
    first = 0
    for start in START.finditer(text):
        before = text[first : start.start()].strip()
        only_nodes = re.fullmatch(r"(\w+ ?: )?[0-9 ,-]+", before)  # as in 1 2 3 from 0
        joins_a_group = re.search(r"from.*fixed$", before) and start[0].startswith("group")
        joins_a_group = joins_a_group and "group" not in text[: start.start()]
        if not (
            only_nodes or joins_a_group or before.endswith(",") or OPEN_END.search(before[-200:])
        ):
            yield before
            first = start.start()
    yield text[first:]
