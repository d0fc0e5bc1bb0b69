"""WeasyPrint, imported in half the time.

It asks for each of its libraries under the names of Windows first. On Linux, the search for a name
that does not exist starts a compiler and a linker.
"""

import ctypes.util
import re
import sys

NOT_ON_LINUX = re.compile(r"lib.*|.*-\d")  # The search adds the "lib" itself.

_search = ctypes.util.find_library
if sys.platform == "linux":
    ctypes.util.find_library = lambda name: None if NOT_ON_LINUX.fullmatch(name) else _search(name)
try:
    from weasyprint import HTML
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import FatalURLFetchingError, URLFetcher
finally:
    ctypes.util.find_library = _search

__all__ = ["HTML", "FatalURLFetchingError", "FontConfiguration", "URLFetcher"]
