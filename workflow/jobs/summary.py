"""Gather every number that the lab report states, and the tables with one row per seed."""

import numpy as np

from model.description import describe_network
from model.lab.fields import unpack
from model.lab.outcomes import outcome, per_seed
from model.lab.overview import describe_patterns
from model.lab.survey import other_sets, summarise_survey
from model.lab.verdicts import grouping, verdicts
from model.tlearn_results import format_err, format_probe, format_wts
from patterns.arrays import Json
from patterns.task import Task
from report.tables import format_csv
from workflow.blocks import featured_block, joined
from workflow.job import Context
from workflow.lab_files import load_network, load_patterns
from workflow.store import read_json, write_json


def run(job: Context, settings: Json, defaults: Json, versions: Json) -> None:
    task = Task(settings["patterns"]["length"], settings["patterns"]["target"])
    train, novel = (load_patterns(job.need(f"{role}_patterns")) for role in ("train", "novel"))
    exam = read_json(job.needs["shift_probe"][0] / "exam.json")
    patterns = describe_patterns(
        task, train, novel, exam, settings["patterns"], defaults["patterns"]
    )
    patterns["novel_trained_on"] = read_json(job.need("novel_patterns") / "trained_on.json")
    clusters = joined(job.needs["cluster"], "clusters.npz")
    tree = job.needs["cluster"][featured_block(job.needs["shift_probe"])] / "candidate.json"
    untrained = grouping(joined(job.needs["cluster"], "untrained.npz"))
    solution = read_json(job.need("weights") / "solution.json")
    summary = {
        "patterns": patterns,
        "shift": _architecture(job, "shift", settings, patterns, exam, clusters),
        "shift2": _architecture(job, "shift2", settings, patterns, exam, {}),
        "clusters": grouping(clusters) | {"featured": read_json(tree), "untrained": untrained},
        "solution": solution,
        "survey": _survey(job, task, settings["patterns"]),
        "settings": settings,
        "defaults": defaults,
        "versions": versions,
    }
    summary["shift2"]["median_weights"] = solution.pop("median_weights")
    write_json(job.published("summary.json"), {"answers": verdicts(summary), **summary})


def _architecture(
    job: Context, name: str, settings: Json, patterns: Json, exam: Json, extra_columns: Json
) -> Json:
    network, blocks = load_network(job.need(f"{name}_network")), job.needs[f"{name}_probe"]
    marks, epochs = joined(blocks, "marks.npz"), settings[name]["epochs"]
    curves = joined(job.needs[f"{name}_train"], "trained.npz", "errors")["errors"]
    result = outcome(network, marks, curves, epochs, exam["sizes"], patterns["novel"]["present"])
    candidate = read_json(blocks[featured_block(blocks)] / "candidate.json")
    weights, sweeps = np.array(candidate.pop("weights")), epochs * patterns["train"]["count"]
    job.publish(f"tlearn/{name}.{sweeps}.wts", format_wts(network, weights, sweeps))
    job.publish(f"tlearn/{name}.err", format_err(candidate.pop("error_by_epoch")))
    job.publish(f"tlearn/{name}.hidden", format_probe(np.array(candidate.pop("train_hidden"))))

    columns = per_seed(marks, exam["sizes"]) | extra_columns
    if name == "shift2":
        shared = unpack(network, marks["weights"]).as_json()
        columns |= {f"field_{k}": w for k, w in enumerate(shared.pop("field").T, 1)} | shared
    job.publish(f"tables/{name}_seeds.csv", format_csv(columns))
    result["featured"] |= candidate
    return result | {"sweeps": sweeps, "network": describe_network(network, weights)}


def _survey(job: Context, task: Task, patterns: Json) -> Json:
    if not job.needs["survey"]:
        return {"sets": 0, "reproducing_pattern_seeds": []}
    own = None if patterns["train_file"] else patterns["seed"]
    runs = other_sets(joined(job.needs["survey"], "survey.npz"), own)
    columns = {
        "pattern_seed": runs["pattern_seeds"],
        "seeds_learned": runs["learned"].sum(axis=1),
        "seeds_all_inputs_perfect": runs["perfect"].sum(axis=1),
        "held_out_accuracy": runs["accuracy"].mean(axis=1),
    }
    job.publish("tables/survey_sets.csv", format_csv(columns))
    return summarise_survey(load_network(job.need("shift2_network")), runs, task)
