"""How numbers are written, in the text and in the figures."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

if TYPE_CHECKING:  # Wording a report takes no NumPy, which is slow to import.
    from model.estimates import Mean, Range, Rate

MAX_LABEL = 48
SETTINGS = {
    "hidden": "number of hidden units",
    "epochs": "number of epochs",
    "sweeps": "number of sweeps",
    "update_every": "number of sweeps between updates",
    "weight_limit": "size of the start weights",
    "order": "order of the patterns",
    "field": "width of the field",
    "maps": "number of maps",
    "train": "number of examples",
    "never_at": "position left out",
}
SMALL_NUMBERS = (
    *("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("ten", "eleven", "twelve"),
)


def whole(value: float) -> str:
    return f"{value:,.0f}"


def decimal(value: float, places: int = 2) -> str:
    text = f"{value:z.{places}f}" if abs(value) < 1e6 else f"{value:.1e}"
    return text.replace("-", "−")


def term(value: float, places: int = 1) -> str:
    """In a sum, after the first."""
    return f"{'−' if value < 0 else '+'}\u00a0{decimal(abs(value), places)}"


def spelt(count: int) -> str:
    return SMALL_NUMBERS[count] if count < len(SMALL_NUMBERS) else whole(count)


def plain(value: Any) -> str:
    """A setting as the user would type it."""
    if isinstance(value, list):
        return ", ".join(map(plain, value))
    if isinstance(value, float) and 1e-7 < value < 1e-4:
        return f"{value:.12f}".rstrip("0")
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def percent(share: float) -> str:
    """Never rounds to 0% or 100% what is not."""
    if share in (0, 1) or 0.095 <= share < 0.985:
        return f"{share:.0%}"
    if 0.0005 <= share < 0.9995:
        return f"{share:.1%}".replace(".0%", "%")
    return "<0.1%" if share < 0.5 else ">99.9%"


def fine_percent(share: float) -> str:
    """Small error rates keep a decimal, so that they can be compared."""
    return f"{share:.1%}" if 0 < share < 0.0995 else percent(share)


def share(value: float) -> str:
    """A percentage within a sentence."""
    return percent(value).replace(">", "over ").replace("<", "under ")


def in_words(setting: str) -> str:
    return SETTINGS.get(setting, setting.replace("_", " "))


def points(share: float) -> str:
    """Percentage points."""
    return decimal(100 * share, 1)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def out_of(rate: Rate, noun: str = "") -> str:
    total = counted(rate["total"], noun) if noun else whole(rate["total"])
    return f"{rate['count']:,} of {total}"


def some_of(rate: Rate, noun: str) -> str:
    """The subject of a sentence in the past tense."""
    count, total = rate["count"], rate["total"]
    if total == 1:
        return f"the one {noun}" if count else f"no {noun}"
    if count == total:
        return f"both {noun}s" if total == 2 else f"all {total:,} {noun}s"
    return f"{whole(count) if count else 'none'} of the {total:,} {noun}s"


def interval(estimate: Rate | Mean) -> Markup:
    low, high = percent(estimate["low"]), percent(estimate["high"])
    text = f"{low[:-1]}–{high}" if low[0].isdigit() and high[0].isdigit() else f"{low} to {high}"
    return Markup('<span class="tight">{}</span>').format(low if low == high else text)


def tally(rate: Rate, noun: str = "network") -> Markup:
    parts = out_of(rate, noun), percent(rate["share"]), interval(rate)
    return Markup("{} ({}; 95%&nbsp;interval {})").format(*parts)


def span(values: Range, places: int = 2) -> str:
    low, high = decimal(values["low"], places), decimal(values["high"], places)
    return low if low == high else f"between {low} and {high}"


def listing(items: Iterable[Any], last: str = "and") -> Markup:
    *head, tail = [escape(item) for item in items]
    return Markup(f"{', '.join(head)} {last} {tail}") if head else tail


def ranges(numbers: Iterable[int]) -> list[str]:
    """1, 2, 3, 5 as "1 to 3" and "5"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda k: k[1] - k[0]))
    return [
        text
        for run in runs
        for text in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))
    ]


def shortened(label: str, most: int = MAX_LABEL) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"


def code(text: Any) -> Markup:
    return Markup("<code>{}</code>").format(text)


FILTERS = (
    whole,
    decimal,
    term,
    spelt,
    some_of,
    ranges,
    plain,
    percent,
    fine_percent,
    share,
    in_words,
    points,
    counted,
    times,
    out_of,
    interval,
    tally,
    span,
    listing,
    shortened,
    code,
)
