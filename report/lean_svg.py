"""Matplotlib's SVG, less what costs time to typeset and draws nothing."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from report.typefaces import MONO, SERIF

SVG = "http://www.w3.org/2000/svg"
NAMESPACES = {"": SVG, "xlink": "http://www.w3.org/1999/xlink"}
SPARE_DIGITS = re.compile(r"(?<=\.\d{3})\d+")  # A thousandth of a point is finer than any printer.
ROUND_MARKER = re.compile(r"M 0 ([\d.]+) +C")  # Its curves would be read again at every use.
PANEL_LETTER = re.compile(r"(?<=^[a-z])  ")
DEFAULTS = {"stroke-linejoin": "round"}  # what Matplotlib's stylesheet sets


def lean(svg: str) -> str:
    for prefix, namespace in NAMESPACES.items():  # Importing WeasyPrint registers others.
        ElementTree.register_namespace(prefix, namespace)
    root = ElementTree.fromstring(svg)
    root.attrib |= DEFAULTS
    root[:] = list(_kept(root))
    return ElementTree.tostring(root, "unicode") + "\n"


def _kept(parent: Element) -> Iterator[Element]:
    """Its children, with groups that only carry a name dissolved."""
    for element in parent:
        tag = element.tag.removeprefix(f"{{{SVG}}}")
        if tag in ("metadata", "style") or element.get("style") == "fill: none":
            continue
        element[:] = list(_kept(element))
        if tag == "g" and element.attrib.keys() <= {"id"}:
            yield from element
        elif len(element) or tag != "defs":
            _simplify(element, tag)
            yield element


def _simplify(element: Element, tag: str) -> None:
    """Attributes are read much faster than a style."""
    for declaration in filter(None, element.attrib.pop("style", "").split("; ")):
        name, _, value = declaration.partition(": ")
        element.set(name, _page_font(value) if name == "font-family" else value)
    if element.get("transform", "").startswith("rotate(-0 "):
        del element.attrib["transform"]
    if circle := "id" in element.attrib and ROUND_MARKER.match(element.get("d", "")):
        element.tag, element.attrib["r"] = f"{{{SVG}}}circle", circle[1]
        del element.attrib["d"]
    if outline := element.get("d"):
        element.set("d", SPARE_DIGITS.sub("", outline))
    if tag == "text":  # Plain spaces would be merged.
        element.text = PANEL_LETTER.sub("\u00a0\u00a0", element.text or "")
    element.tail = "\n"


def _page_font(families: str) -> str:
    """The page's name for the font comes first. WeasyPrint allows no spaces after the commas."""
    if families.startswith(f"'{MONO}'"):
        return f"'Report Mono','{MONO}',monospace"
    return f"'Report Serif','{SERIF}',serif"
