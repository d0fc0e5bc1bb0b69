"""Many PDFs as one, for printing."""

import io
from collections.abc import Iterable
from pathlib import Path

from pypdf import PdfReader, PdfWriter


def bind(path: Path, titles: Iterable[str], pdfs: Iterable[bytes]) -> None:
    """Each gets a bookmark with its title, and starts a new sheet when printed on both sides."""
    book = PdfWriter()
    for title, pdf in zip(titles, pdfs, strict=True):
        if len(book.pages) % 2:
            book.add_blank_page()
        with PdfReader(io.BytesIO(pdf)) as reader:  # Left open, each would hold over a megabyte.
            pages = [book.add_page(page) for page in reader.pages]
        book.add_outline_item(title=title, page_number=pages[0])
    book.write(path)
