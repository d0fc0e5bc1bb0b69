"""What other settings do: a curve for one list of values, and a map for two."""

from patterns.arrays import Json
from report.plots import interval_line, share_map
from report.style import COLOURS, Chart, as_percent, panels
from report.tables import columns_of
from report.wording import in_words, plain

TITLES = {
    "learned": "a  Networks that learn",
    "all_inputs_perfect": "b  That find the rule",
    "accuracy": "c  Unseen inputs right",
}
MAX_LABELS_LEVEL = 5


def experiment(name: str, summary: Json) -> Chart:
    found = summary["experiments"][name]
    # The longer list runs down the side of a map, where there is more room.
    across, *down = sorted(found["varied"], key=lambda key: len(found["varied"][key]))
    rows = len(found["varied"][down[0]]) if down else 0
    figure, axes = panels(min(max(50, 18 + 5 * rows), 200), 1, 1, 1, sharey=True)
    cells = sorted(found["cells"], key=lambda cell: cell["settings"][across])
    labels = [plain(value) for value in found["varied"][across]]
    for panel, (measure, title) in zip(axes, TITLES.items(), strict=True):
        if down:
            shares = {
                (cell["settings"][across], cell["settings"][down[0]]): cell[measure]["share"]
                for cell in cells
            }
            share_map(panel, shares, COLOURS[name])
        else:
            interval_line(panel, labels, [cell[measure] for cell in cells], color=COLOURS[name])
            panel.set_ylim(-0.03, 1.03)
            as_percent(panel.yaxis)
        panel.set(title=title, xlabel=in_words(across))
        panel.tick_params("x", labelrotation=90 * (len(labels) > MAX_LABELS_LEVEL))
    axes[0].set_ylabel(in_words(down[0]) if down else "share")
    return Chart(figure, columns_of(cells))
