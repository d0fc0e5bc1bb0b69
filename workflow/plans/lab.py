"""The lab report: patterns → train → probe → cluster, weights → summary → figures → PDF."""

from pathlib import Path
from typing import Any

from patterns.task import Task
from workflow.config import rebuild_command
from workflow.fingerprint import versions
from workflow.plan import (
    FONTS,
    NETWORKS_PER_JOB,
    Job,
    Product,
    blocks,
    check_sweeps,
    templates,
    user_file,
)
from workflow.settings import Patterns, Settings, Shift, Shift2

SECTIONS = {"seeds", "patterns", "shift", "shift2", "tolerance", "clustering", "survey"}
NUMBERS_PER_JOB = 40_000_000  # hidden activations or weights, held in memory at once
FIGURE_JOBS = 2


def plan_lab(settings: Settings) -> Product:
    task = settings.patterns.model_dump(include={"length", "target"})
    train = Job("train_patterns", "lab", {"task": task, **_source(settings.patterns, "train")})
    source = _source(settings.patterns, "novel")
    novel = Job("novel_patterns", "lab", {"task": task, **source}, {"train": [train]})
    needs = {"train_patterns": [train], "novel_patterns": [novel]}
    for name in "shift", "shift2":
        needs |= _architecture(settings, name, task, train, novel)
    needs["cluster"] = [
        Job(
            "cluster",
            probe.label,
            {"target": task["target"], **settings.clustering.model_dump()},
            {"probe": [probe], "patterns": [train]},
        )
        for probe in needs["shift_probe"]
    ]
    sources = {"network": needs["shift2_network"], "probe": needs["shift2_probe"]}
    needs["weights"] = [Job("weights", "shift2", {"task": task}, sources)]
    needs["survey"] = _survey(settings, task, needs["shift2_network"])

    facts = {
        "settings": _shown(settings),
        "defaults": _shown(Settings()),
        "versions": versions(),
    }
    summary = Job("summary", "lab", facts, needs)
    figures = [
        Job(
            "figures",
            f"part{part + 1}",
            {"part": part, "parts": FIGURE_JOBS},
            {"summary": [summary]},
            assets=FONTS,
            message="" if part else "Drawing the figures",
        )
        for part in range(FIGURE_JOBS)
    ]
    sections = SECTIONS | {"report"}
    document = Job(
        "document",
        "lab",
        {
            "templates": "lab",
            "name": "report",
            "report": settings.report.model_dump(),
            "command": rebuild_command(settings, "", sections),
        },
        {"summary": [summary], "figures": figures},
        assets=templates("lab"),
        message="Setting the report",
    )
    networks = [*needs["shift_network"], *needs["shift2_network"]]
    publishers = [train, novel, *networks, summary, *figures, document]
    return Product("lab", Path(), "report.pdf", document, publishers, sections)


def _shown(settings: Settings) -> dict[str, Any]:
    """A file goes by its name alone, so that the report is the same in any folder."""
    values = settings.model_dump(include=SECTIONS)
    for key in "train_file", "novel_file":
        values["patterns"][key] = values["patterns"][key] and Path(values["patterns"][key]).name
    return values


def _source(patterns: Patterns, role: str) -> dict[str, Any]:
    """Own patterns are read now, so a bad file stops the run early and a comment reruns nothing."""
    if not (name := getattr(patterns, f"{role}_file")):
        return {"seed": patterns.seed, **getattr(patterns, role).model_dump()}
    from patterns.bits import to_numbers  # NumPy is slow to import.
    from patterns.reading import read_patterns, read_training_set

    read = read_training_set if role == "train" else read_patterns
    bits = read(user_file(f"patterns.{role}_file", name), Task(patterns.length, patterns.target))
    return {"numbers": to_numbers(bits).tolist()}


def _size(source: dict[str, Any]) -> int:
    return len(source.get("numbers", ())) or source["with_target"] + source["without_target"]


def _learning(settings: Settings, name: str) -> dict[str, Any]:
    section: Shift | Shift2 = getattr(settings, name)
    return section.model_dump(exclude={"hidden", "weight_limit"})


def _architecture(
    settings: Settings, name: str, task: Any, train: Job, novel: Job
) -> dict[str, list[Job]]:
    shape = getattr(settings, name).model_dump(include={"hidden", "weight_limit"})
    shape |= {"width": len(task["target"])} if name == "shift2" else {}
    network = Job("network", name, {"name": name, "length": task["length"], **shape})
    learning, size = _learning(settings, name), _size(dict(train.settings))
    sweeps = learning["epochs"] * size
    check_sweeps(f"seeds × {name}.epochs × patterns", settings.seeds * sweeps)
    per_seed = max(size, task["length"]) * shape.get("hidden", task["length"])
    needs = {"network": [network], "patterns": [train]}
    trained, probes = [], []
    parts = blocks(settings.seeds, min(NETWORKS_PER_JOB, NUMBERS_PER_JOB // per_seed))
    for first, count in parts:
        label, seeds = f"{name}-from{first}", f"seeds {first:,} to {first + count - 1:,}"
        trained.append(
            Job(
                "train",
                label,
                {"first": first, "count": count, "learning": learning},
                needs,
                sweeps=count * sweeps,
                message=f"Training {name}, {seeds if settings.seeds > 1 else 'seed 1'}",
            )
        )
        tests = {"task": task, "learning": learning, "tolerance": settings.tolerance}
        probes.append(
            Job(
                "probe",
                label,
                tests | {"keep_hidden": name == "shift"},
                needs | {"train": trained[-1:], "novel": [novel]},
                sweeps=count * sweeps,
                message=f"Testing {name}, {seeds}" * (len(parts) > 1),
            )
        )
    return {f"{name}_network": [network], f"{name}_train": trained, f"{name}_probe": probes}


def _survey(settings: Settings, task: Any, network: list[Job]) -> list[Job]:
    """One set more than asked: the summary drops the lab's own, so a new seed retrains none."""
    survey = settings.survey
    learning, counts = _learning(settings, "shift2"), settings.patterns.train.model_dump()
    sweeps = learning["epochs"] * _size(counts)
    total = survey.sets * survey.seeds * sweeps
    check_sweeps("survey.sets × survey.seeds × shift2.epochs × patterns", total)
    shared = {
        "task": task,
        "counts": counts,
        "seeds": survey.seeds,
        "learning": learning,
        "tolerance": settings.tolerance,
    }
    parts = blocks(survey.sets + 1, NETWORKS_PER_JOB // survey.seeds) if survey.sets else []
    return [
        Job(
            "survey",
            f"from{first}",
            shared | {"first": first, "count": count},
            {"network": network},
            sweeps=count * survey.seeds * sweeps,
            message="Training shift2 on other sets" + f", part {number}" * (len(parts) > 1),
        )
        for number, (first, count) in enumerate(parts, 1)
    ]
