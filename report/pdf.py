"""From a self-contained HTML page to the PDF."""

import logging
import os
import re

from patterns.errors import InputError
from report.floats import lay_out
from report.weasy import HTML, FatalURLFetchingError, FontConfiguration, URLFetcher

DATA_URL = re.compile(r'(?:(?<=src=")|(?<=url\("))data:[\w/+]+;base64,[\w+/=]*(?=")')


class EmbeddedFiles(URLFetcher):  # type: ignore[misc]
    """Holds a page's fonts and figures apart from it, as the HTML parser is slow over them."""

    def __init__(self) -> None:
        super().__init__(allowed_protocols={"data"}, fail_on_errors=True)
        self.urls: dict[str, str] = {}

    def taken_out_of(self, html: str) -> str:
        def short_name(url: re.Match[str]) -> str:
            self.urls[name := f"data:,{len(self.urls)}"] = url[0]
            return name

        return DATA_URL.sub(short_name, html)

    def fetch(self, url: str, headers: object = None) -> object:
        return super().fetch(self.urls.get(url, url), headers)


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
    embedded, fonts = EmbeddedFiles(), FontConfiguration()
    images: dict[str, object] = {}  # Like the fonts, they are read once for all layouts.

    def render(page: str) -> object:
        return HTML(string=page, url_fetcher=embedded).render(fonts, cache=images)

    try:
        document = lay_out(embedded.taken_out_of(html), render)
        pdf: bytes = document.write_pdf(pdf_tags=True)
    except FatalURLFetchingError as error:
        raise InputError(f"The report may use only its own files: {error}"[:300]) from None
    finally:
        logger.removeFilter(collect)
    for error_text in (record.getMessage() for record in records if record.levelname == "ERROR"):
        cause = (
            f"{error_text[:60]} ... {error_text[-200:]}" if len(error_text) > 300 else error_text
        )
        raise InputError(f"The PDF could not be set as written: {cause}")
    glyphs = (record.getMessage() for record in records if ".notdef" in record.msg)
    return pdf, "".join(chr(int(text.rpartition("U+")[2].rstrip(")"), 16)) for text in glyphs)
