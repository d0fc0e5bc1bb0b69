"""Why does the shared network get stuck?"""

from patterns.arrays import Json
from report.plots import interval_line, share_map
from report.studies.pictures import lists_of_patterns
from report.style import BLUE, COLOURS, GREY, Chart, as_percent, panels
from report.tables import columns_of


def rate_maps(findings: Json) -> Chart:
    figure, axes = panels(48, 1, 1)
    views = (
        ("shift2", "learned", "a  Learns its training set"),
        ("shift2", "perfect", "b  Finds the rule"),
    )
    for panel, (name, measure, title) in zip(axes, views, strict=True):
        shares = {
            (cell["learning_rate"], cell["momentum"]): cell[measure]["share"]
            for cell in findings["maps"][name]
        }
        share_map(panel, shares, COLOURS[name])
        panel.set(title=title, xlabel="learning rate")
    axes[0].set_ylabel("momentum")
    cells = [{"network": name} | cell for name, own in findings["maps"].items() for cell in own]
    return Chart(figure, columns_of(cells))


def remedies(findings: Json) -> Chart:
    figure, axes = panels(56, 1, 1, 0.9, 1.3, sharey=True)
    series: list[tuple[int, str, list[Json], Json]] = [
        (0, "weight_limit", findings["by_weight_limit"], {}),
        (1, "set_size", findings["by_set_size"], {}),
        (2, "temperature", findings["by_temperature"], {}),
    ]
    for own, colour in zip(findings["by_restarts"], (BLUE, GREY), strict=True):
        style = {"color": colour, "label": f"start ±{own['weight_limit']:g}"}
        series.append((3, f"restarts_from_{own['weight_limit']:g}", own["points"], style))
    for panel, _, points, style in series:
        labels = [f"{point['value']:g}" for point in points]
        interval_line(
            axes[panel], labels, [p["perfect"] for p in points], **{"color": BLUE, **style}
        )
    axes[0].set(title="a  Start weights", xlabel="within ±", ylabel="finds the rule", ylim=(0, 1.2))
    axes[0].set_yticks([0, 0.25, 0.5, 0.75, 1])
    axes[1].set(title="b  Training set", xlabel="patterns")
    axes[2].set(title="c  Annealing", xlabel="first temperature")
    axes[3].set(title="d  Trying again", xlabel="tries to choose from")
    axes[3].legend(loc="upper left", ncols=2, handlelength=1, columnspacing=0.6)
    as_percent(axes[0].yaxis)
    rows = [{"varied": name} | point for _, name, points, _ in series for point in points]
    return Chart(figure, columns_of(rows))


def stuck_patterns(findings: Json) -> Chart:
    return lists_of_patterns(findings["examples"])


FIGURES = (stuck_patterns, rate_maps, remedies)
