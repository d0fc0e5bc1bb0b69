"""`python -m report.trial` sets a page of the characters on its input, and names those missing."""

import json
import sys

from report.pdf import typeset
from report.rendering import write_sample


def main() -> None:
    asked = json.load(sys.stdin)
    _, in_text = typeset(write_sample(" ".join(sorted(set(asked["in_text"])))))
    in_figures = ""
    if asked["in_figures"]:
        from report.typefaces import spare_fonts  # Matplotlib is slow to import.

        in_figures = spare_fonts(asked["in_figures"]).missing
    json.dump({"in_text": in_text, "in_figures": in_figures}, sys.stdout)


if __name__ == "__main__":
    main()
