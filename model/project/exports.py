"""A project's tables, and its featured network's files as tlearn would write them."""

from pathlib import Path
from typing import Any

import numpy as np

from model.project.marks import ProjectMarks, ProjectRecording
from model.project.naming import Naming
from model.project.project import Project
from model.project.runs import watch
from model.tlearn.results import format_err, format_wts, write_probe


def seed_table(project: Project, marks: ProjectMarks) -> dict[str, Any]:
    columns = {name: getattr(marks, name) for name in ("learned", "diverged", "sweeps")}
    columns = {"seed": marks.seeds, **columns, "training_error": marks.errors[:, 0]}
    for (role, file), right in zip(project.scored_sets, marks.right.T, strict=True):
        columns[f"{role}{file or ''}_right"] = right
    return columns


def pattern_table(naming: Naming, recording: ProjectRecording, file: int) -> dict[str, Any]:
    project, cases = naming.project, naming.project.sets[file]
    outputs = watch(project, recording.weights[None], file, project.network.outputs)[0]
    right = project.judge_of(file).right(outputs, cases.targets)
    columns: dict[str, Any] = {"label": naming.labels(file)}
    for unit, (target, output) in enumerate(zip(cases.targets.T, outputs.T, strict=True), 1):
        columns |= {f"target_{unit}": target, f"output_{unit}": output}
    columns["right"] = np.where(cases.marked, right, np.nan)
    if project.held_out and not file:
        columns["held_out"] = project.asked("held_out", 0, np.array([recording.seed]))[0]
    classes = naming.words["sets"][file]["classes"]
    return columns | {f"class_{way}": names for way, names in classes.items()}


def write_tlearn_files(project: Project, recording: ProjectRecording, roots: list[Path]) -> None:
    """`roots` has a path without a suffix for each set."""
    network, saved = project.network, recording.saved | {recording.sweeps: recording.weights}
    for sweeps, weights in saved.items():
        Path(f"{roots[0]}.{sweeps}.wts").write_bytes(format_wts(network, weights, sweeps).encode())
    Path(f"{roots[0]}.err").write_bytes(format_err(recording.errors).encode())
    for file, root in enumerate(roots):
        for suffix, slots in ("outputs", network.outputs), ("hidden", project.probed):
            activity = watch(project, recording.weights[None], file, slots)[0]
            write_probe(Path(f"{root}.{suffix}"), activity)
