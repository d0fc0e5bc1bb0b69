"""Write a project's tables, and its featured network's tlearn files."""

from model.project.files import Cases
from model.project.marks import ProjectMarks, ProjectRecording
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import format_err, format_probe, format_wts
from patterns.arrays import Floats, Json
from report.tables import format_csv
from workflow.job import Job
from workflow.jobs.project.files import load_sets
from workflow.jobs.records import joined, load
from workflow.store import read_json


def run(job: Job, training: Json) -> None:
    name, sweeps = job.wildcards["project"], training["sweeps"]
    marks = joined(ProjectMarks, job.inputs["marks"])
    per_seed: Json = {
        "seed": marks.seeds,
        "learned": marks.learned,
        "diverged": marks.diverged,
        "training_error": marks.error,
    }
    recording = load(ProjectRecording, job.input("recording"))
    if not marks.diverged[recording.seed - 1]:
        network, sets = read_cf(job.input("cf")), load_sets(job)
        labels = read_json(job.input("labels"))
        job.write("files", format_wts(network, recording.weights, sweeps), f"{name}.{sweeps}.wts")
        job.write("files", format_err(recording.errors), f"{name}.err")
        for k, (outputs, probed) in enumerate(recording.by_set(sets)):
            stem = f"{name}.test{k}" if k else name
            job.write("files", format_probe(outputs), f"{stem}.outputs")
            job.write("files", format_probe(probed), f"{stem}.hidden")
            job.write("files", _table(sets[k], labels[k], outputs), f"tables/{stem}_outputs.csv")
            per_seed[f"{f'test{k}' if k else 'training'}_within_tolerance"] = marks.within[:, k]
    job.write("files", format_csv(per_seed), "tables/seeds.csv")


def _table(cases: Cases, labels: list[str], outputs: Floats) -> str:
    columns: Json = {"label": labels}
    for unit, (target, output) in enumerate(zip(cases.targets.T, outputs.T, strict=True), 1):
        columns |= {f"target_{unit}": target, f"output_{unit}": output}
    return format_csv(columns)
