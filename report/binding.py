"""Many PDFs as one, for printing."""

import io
from collections.abc import Iterable

from pypdf import PdfReader, PdfWriter


def bound(titles: Iterable[str], pdfs: Iterable[bytes]) -> bytes:
    """Each gets a bookmark with its title, and starts a new sheet when printed on both sides."""
    book = PdfWriter()
    for title, pdf in zip(titles, pdfs, strict=True):
        if len(book.pages) % 2:
            book.add_blank_page()
        with PdfReader(io.BytesIO(pdf)) as reader:  # Left open, each would hold over a megabyte.
            book.append(reader, title, import_outline=False)
    book.write(whole := io.BytesIO())
    return whole.getvalue()
