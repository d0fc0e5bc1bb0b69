"""Write the tables with a row per seed or set, and the featured networks' tlearn files."""

import numpy as np

from model.estimates import rounded
from model.lab.fields import unpack
from model.lab.marks import Clusters, Marks, Recording
from model.lab.survey import chapters_result, other_sets
from model.network import Network
from model.records import Runs
from model.tlearn.cf_reading import read_cf
from model.tlearn.results import format_err, format_wts, write_probe
from patterns.arrays import Bits, Json
from patterns.bits import contains
from patterns.task import Task
from patterns.tlearn_data import format_rows
from report.tables import columns_of, format_csv
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns, of_network, read_experiments
from workflow.jobs.records import joined, load


def run(job: Job, task: Json, pattern_seed: int | None) -> None:
    patterns = load_patterns(job, task)
    _write_for_unix(job, "novshift", patterns.novel, patterns.task)
    for name in "shift", "shift2":
        (cf,), (recorded,) = of_network(job, "cf", name), of_network(job, "recording", name)
        network = read_cf(cf)
        _write_tlearn(job, name, network, load(Recording, recorded))
        _write_for_unix(job, name, patterns.train, patterns.task)
        job.write("tlearn", cf.read_text("utf-8"), f"unix/{name}.cf")
        job.write("tables", format_csv(_per_seed(job, name, network)), f"{name}_seeds.csv")
    if experiments := read_experiments(job):
        job.write("tables", format_csv(_per_cell(experiments)), "experiments.csv")
    if job.inputs["survey"]:
        shift, runs = (
            other_sets(joined(Runs, of_network(job, "survey", name)), pattern_seed)
            for name in ("shift", "shift2")
        )
        columns = {
            "pattern_seed": runs.pattern_seeds,
            "seeds_learned": runs.learned.sum(axis=1),
            "seeds_all_inputs_perfect": runs.perfect.sum(axis=1),
            "held_out_accuracy": runs.accuracy.mean(axis=1),
            "shift_seeds_learned": shift.learned.sum(axis=1),
            "shift_seeds_all_inputs_perfect": shift.perfect.sum(axis=1),
            "gives_chapters_result": chapters_result(shift, runs),
        }
        job.write("tables", format_csv(columns), "survey_sets.csv")


def _write_tlearn(job: Job, name: str, network: Network, recording: Recording) -> None:
    sweeps = int(recording.sweeps)
    job.write("tlearn", format_wts(network, recording.weights, sweeps), f"{name}.{sweeps}.wts")
    job.write("tlearn", format_err(recording.error_by_epoch), f"{name}.err")
    write_probe(job.outputs["tlearn"] / f"{name}.hidden", recording.train_hidden)


def _write_for_unix(job: Job, name: str, bits: Bits, task: Task) -> None:
    """Unix tlearn needs time tags, which the book's build would take for targets."""
    targets = contains(bits, task.target)
    job.write("tlearn", format_rows(bits), f"unix/{name}.data")
    job.write("tlearn", format_rows(targets, time_tags=True), f"unix/{name}.teach")


def _per_cell(experiments: Json) -> Json:
    rows = [
        {"network": name, "hidden": None, **cell["settings"], "seeds": cell["learned"]["total"]}
        | {key: cell[key]["count"] for key in ("learned", "all_inputs_perfect")}
        | {"held_out_accuracy": cell["accuracy"]["share"]}
        for name, found in experiments.items()
        for cell in found["cells"]
    ]
    return columns_of(rows)


def _per_seed(job: Job, name: str, network: Network) -> Json:
    marks = joined(Marks, of_network(job, "marks", name))
    columns = {
        "seed": marks.seeds,
        "learned": marks.learned,
        "learned_with_more_epochs": np.where(
            marks.learned | marks.retried, marks.learned | marks.rescued, np.nan
        ),
        "diverged": marks.diverged,
        "training_error": rounded(marks.error),
        "novel_right": marks.novel_right,
        "novel_perfect": marks.novel_perfect,
        "all_inputs_perfect": marks.perfect,
        "held_out_accuracy": marks.accuracy,
    }
    if name == "shift":
        return columns | joined(Clusters, job.inputs["clusters"])._asdict()
    shared = unpack(network, marks.weights).as_json()
    return columns | {f"field_{k}": w for k, w in enumerate(shared.pop("field").T, 1)} | shared
