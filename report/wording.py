"""How numbers are written, in the text and in the figures."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup, escape

from model.estimates import Mean, Range, Rate

MAX_LABEL = 48


def whole(value: float) -> str:
    return f"{value:,.0f}"


def decimal(value: float, places: int = 2) -> str:
    text = f"{value:z.{places}f}" if abs(value) < 1e6 else f"{value:.1e}"
    return text.replace("-", "−")


def plain(value: Any) -> str:
    """A setting as the user would type it."""
    if isinstance(value, list):
        return ", ".join(map(plain, value))
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def percent(share: float) -> str:
    """Never rounds to 0% or 100% what is not."""
    if share in (0, 1) or 0.095 <= share < 0.985:
        return f"{share:.0%}"
    if 0.0005 <= share < 0.9995:
        return f"{share:.1%}".replace(".0%", "%")
    return "<0.1%" if share < 0.5 else ">99.9%"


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


def shortened(label: str) -> str:
    return label if len(label) <= MAX_LABEL else label[: MAX_LABEL - 1] + "…"


def code(text: Any) -> Markup:
    return Markup("<code>{}</code>").format(text)


FILTERS = (
    whole,
    decimal,
    plain,
    percent,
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
