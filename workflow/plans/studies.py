"""The studies: each section under `studies:` has a rule, a module, a figure and a template."""

from pathlib import Path

from workflow.config import rebuild_command
from workflow.fingerprint import versions
from workflow.plan import FONTS, Job, Product, check_sweeps, templates
from workflow.settings import Settings

# About how many of shift2's sweeps one epoch costs, per set and per seed or restart.
SWEEPS_PER_EPOCH = {"methods": 1200, "stuck": 2400, "recipe": 250, "letters": 150, "shapes": 25_000}


def plan_studies(settings: Settings) -> Product:
    studies, figures = [], []
    for name, own in settings.studies.model_dump().items():
        networks = own.get("sets", 1) * own.get("seeds", own.get("restarts"))
        sweeps = networks * own["epochs"] * SWEEPS_PER_EPOCH.get(name, 1000)
        check_sweeps(f"studies.{name}", sweeps)
        study = Job(
            "study",
            name,
            own,
            sweeps=sweeps,
            memory_mb=2000,
            message=f"Study: {name}",
            plugin=f"model.studies.{name}",
            rule=f"study_{name}",
        )
        plugin = f"report.study_figures.{name}"
        studies.append(study)
        figures.append(
            Job("study_figure", name, {}, {"study": [study]}, assets=FONTS, plugin=plugin)
        )
    summary = Job("study_summary", "all", {"versions": versions()}, {"studies": studies})
    sections = {"studies": True, "report": {"author", "course", "paper"}}
    front_matter = {
        "report": settings.report.model_dump(exclude={"title"}),
        "command": rebuild_command(settings, "studies", sections),
    }
    document = Job(
        "document",
        "studies",
        {"templates": "studies", "name": "studies", **front_matter},
        {"summary": [summary], "figures": figures},
        assets=templates("studies"),
        message="Setting the studies",
    )
    return Product(
        "studies", Path(), "studies.pdf", document, [summary, *figures, document], sections
    )
