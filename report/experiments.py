"""What other settings do: a curve for one list of values, and a map for two."""

from collections.abc import Mapping

from patterns.arrays import Json
from report.plots import interval_line, share_map
from report.style import Chart, as_percent, panels
from report.tables import columns_of
from report.wording import in_words, plain

MAX_LABELS_LEVEL = 5
MOST_DRAWN = 2  # More lists make a table.


def experiment_chart(found: Json, titles: Mapping[str, str], colour: str) -> Chart:
    """A panel for each measure that has a title."""
    # The longer list runs down the side of a map, where there is more room.
    across, *down = sorted(found["varied"], key=lambda key: len(found["varied"][key]))
    rows = len(found["varied"][down[0]]) if down else 0
    figure, axes = panels(min(max(50, 18 + 5 * rows), 200), *[1] * len(titles), sharey=True)
    cells = sorted(found["cells"], key=lambda cell: cell["settings"][across])
    labels = [plain(value) for value in found["varied"][across]]
    for panel, letter, (measure, title) in zip(axes, "abc", titles.items(), strict=False):
        if down:
            shares = {
                (cell["settings"][across], cell["settings"][down[0]]): cell[measure]["share"]
                for cell in cells
            }
            share_map(panel, shares, colour)
        else:
            interval_line(panel, labels, [cell[measure] for cell in cells], color=colour)
            panel.set_ylim(-0.03, 1.03)
            as_percent(panel.yaxis)
        panel.set(title=f"{letter}  {title}", xlabel=in_words(across))
        panel.tick_params("x", labelrotation=90 * (len(labels) > MAX_LABELS_LEVEL))
    axes[0].set_ylabel(in_words(down[0]) if down else "share")
    return Chart(figure, columns_of(cells))
