"""A tlearn project's report: read → train → summary → figures → PDF."""

from pathlib import Path

from patterns.errors import InputError
from patterns.text import beside
from workflow.fingerprint import versions
from workflow.plan import (
    FONTS,
    NETWORKS_PER_JOB,
    Job,
    Product,
    blocks,
    check_sweeps,
    home_expanded,
    templates,
    user_file,
    with_teacher,
)
from workflow.settings import Settings

CORE = (".cf", ".data", ".teach")
RULE = {"sweeps", "learning_rate", "momentum", "order", "error", "update_every", "tolerance"}


def plan_project(settings: Settings, name: str) -> Product:
    project, key = settings.projects[name], f"projects.{name}"
    root = home_expanded(project.files)
    if not root.name:
        raise InputError(f"{key}.files must name the .cf file, as in examples/xor/xor.")
    root = root.with_suffix("") if root.suffix.lower() in CORE else root
    core = [user_file(f"{key}.files", beside(root, suffix)) for suffix in CORE]
    tests = [user_file(f"{key}.test_files", file) for file in project.test_files]
    start = [user_file(f"{key}.start_weights", file) for file in [project.start_weights] if file]
    paths = {"core": core, "tests": tests, "start": start}
    read = Job(
        "project_files",
        name,
        {role: list(map(str, group)) for role, group in paths.items()},
        files=[*core, *start, *(file for test in tests for file in with_teacher(test))],
    )

    cells = len(project.learning_rate) * len(project.momentum)
    check_sweeps(f"{key}: seeds × sweeps × grid cells", project.seeds * project.sweeps * cells)
    trained = [
        Job(
            "project_train",
            f"{name}-from{first}",
            {"first": first, "count": count, **project.model_dump(include=RULE)},
            {"files": [read]},
            sweeps=10 * count * cells * max(project.sweeps, 1),  # The network may be a large one.
            memory_mb=2000,
            message=f"Training {name}, seeds {first:,} to {first + count - 1:,}",
        )
        for first, count in blocks(project.seeds, NETWORKS_PER_JOB // cells)
    ]

    own = user_file(f"{key}.labels", project.labels) if project.labels else beside(root, ".lab")
    labels = [own, *(beside(test.with_suffix(""), ".lab") for test in tests)]
    shown = project.model_dump(include=RULE | {"seeds"}) | {
        "name": name,
        "start_weights": start[0].name if start else None,
        "clustering": settings.clustering.model_dump(),
    }
    summary = Job(
        "project_summary",
        name,
        {
            "settings": shown,
            "labels": [str(path) if path.is_file() else None for path in labels],
            "versions": versions(),
        },
        {"files": [read], "train": trained},
        files=[path for path in labels if path.is_file()],
        memory_mb=2000,
    )
    figures = Job("project_figures", name, {}, {"summary": [summary]}, assets=FONTS)
    sections = {"projects": {name}, "clustering": True, "report": {"author", "course", "paper"}}
    front_matter = {
        "report": settings.report.model_dump(exclude={"title"}),
        "note": project.note,
    }
    document = Job(
        "document",
        f"project-{name}",
        {"templates": "project", "name": "report", **front_matter},
        {"summary": [summary], "figures": [figures]},
        assets=templates("project"),
    )
    publishers = [summary, figures, document]
    return Product("projects", Path("projects", name), "report.pdf", document, publishers, sections)
