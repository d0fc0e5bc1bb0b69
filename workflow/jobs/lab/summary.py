"""Gather every number and verdict that the lab report states."""

import numpy as np

from model.book import BOOK
from model.description import describe_network
from model.lab.marks import Clusters, Marks, Recording
from model.lab.outcomes import outcome
from model.lab.overview import describe_patterns
from model.lab.patterns import LabPatterns
from model.lab.survey import other_sets, summarise_survey
from model.lab.verdicts import grouping, verdicts
from model.records import Runs, Trained
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns, of_network
from workflow.jobs.records import joined, load
from workflow.store import read_json, write_json


def run(job: Job, settings: Json, defaults: Json, versions: Json) -> None:
    patterns = load_patterns(job, {key: settings["patterns"][key] for key in ("length", "target")})
    solution = read_json(job.input("solution"))
    summary = {
        "patterns": describe_patterns(patterns, settings["patterns"], defaults["patterns"])
        | {"novel_trained_on": read_json(job.input("trained_on"))},
        "shift": _architecture(job, "shift", settings, patterns),
        "shift2": _architecture(job, "shift2", settings, patterns)
        | {"median_weights": solution.pop("median_weights")},
        "clusters": grouping(joined(Clusters, job.inputs["clusters"]))
        | {
            "featured": read_json(job.input("tree")),
            "untrained": grouping(joined(Clusters, job.inputs["untrained"])),
        },
        "solution": solution,
        "survey": _survey(job, patterns, settings["patterns"]),
        "book": BOOK.as_json(),
        "settings": settings,
        "defaults": defaults,
        "versions": versions,
    }
    write_json(job.outputs["summary"], {"answers": verdicts(summary), **summary})


def _architecture(job: Job, name: str, settings: Json, patterns: LabPatterns) -> Json:
    (cf,), (portrait,), (recorded,) = (
        of_network(job, kind, name) for kind in ("cf", "portrait", "recording")
    )
    network, recording = read_cf(cf), load(Recording, recorded)
    marks = joined(Marks, of_network(job, "marks", name))
    curves = joined(Trained, of_network(job, "trained", name)).errors
    rescued = np.concatenate([np.load(path) for path in of_network(job, "rescued", name)])
    result = outcome(network, marks, rescued, curves, settings[name]["epochs"], patterns)
    result["featured"] |= read_json(portrait)
    description = describe_network(network, recording.weights.astype(float))
    return result | {"sweeps": recording.sweeps, "network": description}


def _survey(job: Job, patterns: LabPatterns, settings: Json) -> Json:
    if not job.inputs["survey"]:
        return {"sets": 0, "reproducing_pattern_seeds": []}
    own = None if settings["train_file"] else settings["seed"]
    (cf,) = of_network(job, "cf", "shift2")
    runs = other_sets(joined(Runs, job.inputs["survey"]), own)
    return summarise_survey(read_cf(cf), runs, patterns.task)
