"""Write a project's tables, and its featured network's tlearn files."""

import numpy as np

from model.project.marks import ProjectMarks, ProjectRecording
from model.project.naming import Naming
from model.project.runs import watch
from model.tlearn.results import format_err, format_wts, write_probe
from patterns.arrays import Floats, Json
from report.tables import format_csv
from workflow.job import Job
from workflow.jobs.project.files import load_cells, load_project
from workflow.jobs.records import load
from workflow.store import read_json


def run(job: Job, training: Json) -> None:
    project, (marks,) = load_project(job, training), load_cells(job, 1)
    naming = Naming(project, read_json(job.input("words")))
    recording = load(ProjectRecording, job.input("recording"))
    job.write("files", format_csv(_per_seed(naming, marks)), "tables/seeds.csv")
    if marks.diverged[recording.seed - 1]:
        return
    name, network = job.wildcards["project"], project.network
    saved = dict(zip(recording.saved_at.tolist(), recording.saved, strict=True))
    for sweeps, weights in (saved | {int(recording.sweeps): recording.weights}).items():
        job.write("files", format_wts(network, weights, sweeps), f"{name}.{sweeps}.wts")
    job.write("files", format_err(recording.errors), f"{name}.err")
    for number in range(len(project.sets)):
        stem, folder = f"{name}.test{number}" if number else name, job.outputs["files"]
        outputs, probed = (
            watch(project, recording.weights[None], number, slots)[0]
            for slots in (network.outputs, project.probed)
        )
        write_probe(folder / f"{stem}.outputs", outputs)
        write_probe(folder / f"{stem}.hidden", probed)
        table = _per_pattern(naming, number, outputs, int(recording.seed))
        job.write("files", format_csv(table), f"tables/{stem}_outputs.csv")


def _per_seed(naming: Naming, marks: ProjectMarks) -> Json:
    columns: Json = {
        "seed": marks.seeds,
        "learned": marks.learned,
        "diverged": marks.diverged,
        "sweeps": marks.sweeps,
        "training_error": marks.errors[:, 0],
    }
    for exam, right in zip(naming.project.exams, marks.right.T, strict=True):
        columns[f"{exam.role}{exam.set or ''}_right"] = right
    return columns


def _per_pattern(naming: Naming, number: int, outputs: Floats, seed: int) -> Json:
    project, cases = naming.project, naming.project.sets[number]
    right = project.judge_of(number).right(outputs, cases.targets)
    columns: Json = {"label": naming.labels(number)}
    for unit, (target, output) in enumerate(zip(cases.targets.T, outputs.T, strict=True), 1):
        columns |= {f"target_{unit}": target, f"output_{unit}": output}
    columns["right"] = np.where(cases.marked, right, np.nan)
    if project.held_out and not number:
        columns["held_out"] = project.asked(project.exams[1], np.array([seed]))[0]
    classes = naming.words["sets"][number]["classes"]
    return columns | {f"class_{way}": own for way, own in classes.items()}
