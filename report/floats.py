"""Let text flow past a figure that does not fit, as a typesetter would. CSS cannot do this."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

BLOCK = re.compile(r"^(?=<(?:p|h2|h3|ol|ul|pre|figure|div)\b)", re.MULTILINE)
FLOATS, HEADINGS = ("<figure", '<div class="table'), ("<h2", "<h3")
LARGEST_GAP = 0.25  # of the text's height
LEAVES_SECTION = 0.38  # of the page's: only a larger gap sends a figure into the next section
MARGIN_PX = 80  # near enough, on either paper
MAX_LAYOUTS = 8


def lay_out(html: str, render: Callable[[str], Any]) -> Any:
    """`render` gives a WeasyPrint document. The first layout is usually the last."""
    head, *blocks = BLOCK.split(html)
    blocks = [_named(block, f"block{number}") for number, block in enumerate(blocks)]
    moved: set[str] = set()
    for _ in range(MAX_LAYOUTS):
        document = render(head + "".join(blocks))
        if not _fill_first_gap(blocks, document.pages, moved):
            break
    return document


def _named(block: str, name: str) -> str:
    """WeasyPrint tells where an element landed only if it has an id."""
    tag, _, rest = block.partition(">")
    return block if " id=" in tag else f'{tag} id="{name}">{rest}'


def _name(block: str) -> str:
    return block.partition(' id="')[2].partition('"')[0]


def _fill_first_gap(blocks: list[str], pages: list[Any], moved: set[str]) -> bool:
    names = [_name(block) for block in blocks]
    heights = {name: box[3] - box[1] for page in pages for name, box in page.anchors.items()}
    for page, following in pairwise(pages):
        gap = page.height - MARGIN_PX - max((box[3] for box in page.anchors.values()), default=0)
        first = next((k for k, name in enumerate(names) if name in following.anchors), None)
        if gap < LARGEST_GAP * (page.height - 2 * MARGIN_PX) or first is None:
            continue
        if not blocks[first].startswith(FLOATS) or names[first] in moved:
            continue
        text = []  # The blocks to bring forward. Figures and tables keep their order.
        for index in range(first, len(blocks) - 1):
            if blocks[index].startswith(FLOATS):
                continue
            if blocks[index].startswith("<h2") and gap < LEAVES_SECTION * page.height:
                break
            text.append(index)
            gap -= heights.get(names[index], 0)
            if gap < MARGIN_PX and not blocks[index].startswith(HEADINGS):
                break
        moved.add(names[first])
        while text and blocks[text[-1]].startswith(HEADINGS):
            text.pop()
        if text:
            passed = [k for k in range(first, text[-1]) if k not in text]
            blocks[first : text[-1] + 1] = [blocks[k] for k in text + passed]
            return True
    return False
