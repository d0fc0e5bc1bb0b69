"""From a self-contained HTML page to the PDF."""

import logging
import os

import weasyprint
from weasyprint.urls import FatalURLFetchingError, URLFetcher

from patterns.errors import InputError
from report.floats import lay_out


def write_pdf(html: str) -> bytes:
    pdf, missing = typeset(html)
    if missing:
        raise InputError(f"No font has the character {missing[0]!r}. Install a font that does.")
    return pdf


def typeset(html: str) -> tuple[bytes, str]:
    """The PDF, and the characters that no font has.

    WeasyPrint only logs a figure that it cannot draw, as an error. Its warnings are harmless, but
    for the one about a missing glyph.
    """
    os.environ["SOURCE_DATE_EPOCH"] = "0"  # Embedded fonts carry a time stamp.
    records: list[logging.LogRecord] = []

    def collect(record: logging.LogRecord) -> bool:
        records.append(record)
        return False

    logger = logging.getLogger("weasyprint")
    logger.addFilter(collect)
    fetcher = URLFetcher(allowed_protocols={"data"}, fail_on_errors=True)
    try:
        document = lay_out(
            html, lambda page: weasyprint.HTML(string=page, url_fetcher=fetcher).render()
        )
        pdf: bytes = document.write_pdf(pdf_tags=True)
    except FatalURLFetchingError as error:
        raise InputError(f"The report may use only its own files: {error}"[:300]) from None
    finally:
        logger.removeFilter(collect)
    for error_text in (record.getMessage() for record in records if record.levelname == "ERROR"):
        cause = f"{error_text[:60]} ... {error_text[-200:]}" if error_text[300:] else error_text
        raise InputError(f"The PDF could not be set as written: {cause}")
    glyphs = (record.getMessage() for record in records if ".notdef" in record.msg)
    return pdf, "".join(chr(int(text.rpartition("U+")[2].rstrip(")"), 16)) for text in glyphs)
