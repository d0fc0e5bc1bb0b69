"""A recipe that works."""

from patterns.arrays import Json
from report.plots import interval_bars
from report.studies.names import STUDY_NAMES
from report.studies.pictures import lists_of_patterns
from report.style import BLUE, GREY, INK, Chart, as_percent, legend_below, panels
from report.tables import columns_of


def recipes(findings: Json) -> Chart:
    figure, (axes,) = panels(60)
    tried = {STUDY_NAMES["recipes"][n]: own["perfect"] for n, own in findings["candidates"].items()}
    fresh = {
        f"the chosen recipe, target {own['target']}": own["perfect"] for own in findings["fresh"]
    }
    rows = [*range(len(tried)), *(len(tried) + 0.5 + k for k in range(len(fresh)))]
    interval_bars(
        axes, rows[: len(tried)], list(tried.values()), color=GREY, label="sets used to choose"
    )
    interval_bars(
        axes, rows[len(tried) :], list(fresh.values()), color=BLUE, marker="D", label="fresh sets"
    )
    axes.axvline(findings["goal"], color=INK, lw=0.8, ls="--", label="the goal")
    axes.set_yticks(rows, [*tried, *fresh])
    axes.set(
        xlabel="share of sets on which it finds the rule",
        xlim=(0, 1.01),
        ylim=(rows[-1] + 0.6, -0.6),
    )
    axes.grid(axis="y", color="#eeeeee", lw=0.5)
    as_percent(axes.xaxis)
    legend_below(figure)
    return Chart(
        figure, columns_of([{"recipe": name} | own for name, own in (tried | fresh).items()])
    )


def recipe_patterns(findings: Json) -> Chart:
    return lists_of_patterns(findings["examples"])


FIGURES = (recipe_patterns, recipes)
