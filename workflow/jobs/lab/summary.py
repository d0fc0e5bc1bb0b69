"""Gather every number and verdict that the lab report states."""

from model.book import BOOK
from model.description import describe_network
from model.lab.marks import Clusters, Marks, Recording, Variants
from model.lab.outcomes import outcome
from model.lab.overview import describe_patterns
from model.lab.patterns import LabPatterns
from model.lab.schedule import Learning
from model.lab.survey import explain_failures, other_sets, summarise_survey
from model.lab.verdicts import grouping, verdicts
from model.records import Runs, Trained
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.lab.files import load_patterns, of_network, read_experiments
from workflow.jobs.records import joined, load
from workflow.store import read_json, write_json


def run(job: Job, settings: Json, defaults: Json, versions: Json) -> None:
    patterns = load_patterns(job, {key: settings["patterns"][key] for key in ("length", "target")})
    solution = read_json(job.input("solution"))
    trained, untrained = (
        grouping(
            joined(Clusters, job.inputs[name]),
            settings["clustering"]["metric"],
            settings["shift"]["hidden"],
        )
        for name in ("clusters", "untrained")
    )
    summary = {
        "patterns": describe_patterns(patterns, settings["patterns"], defaults["patterns"])
        | {"novel_trained_on": read_json(job.input("trained_on"))},
        "shift": _architecture(job, "shift", settings, patterns),
        "shift2": _architecture(job, "shift2", settings, patterns)
        | {
            "median_weights": solution.pop("median_weights"),
            "second_attempt": read_json(job.input("attempt")),
        },
        "clusters": trained | {"featured": read_json(job.input("tree")), "untrained": untrained},
        "solution": solution,
        "survey": _survey(job, settings),
        "experiments": read_experiments(job),
        "tried": [row for path in job.inputs["tried"] for row in read_json(path)],
        "book": BOOK.as_json(),
        "settings": settings,
        "defaults": defaults,
        "versions": versions,
    }
    write_json(job.outputs["summary"], {"answers": verdicts(summary), **summary})


def _architecture(job: Job, name: str, settings: Json, patterns: LabPatterns) -> Json:
    (cf,), (portrait,), (recorded,), (diagnosis,) = (
        of_network(job, kind, name) for kind in ("cf", "portrait", "recording", "diagnosis")
    )
    network, recording = read_cf(cf), load(Recording, recorded)
    marks = joined(Marks, of_network(job, "marks", name))
    curves = joined(Trained, of_network(job, "trained", name)).errors
    featured, epochs = int(recording.seed) - 1, settings[name]["epochs"]
    result = outcome(network, marks, featured, curves, epochs, patterns)
    result["featured"] |= read_json(portrait)
    return result | {
        "diagnosis": read_json(diagnosis),
        "sweeps": recording.sweeps,
        "network": describe_network(network, recording.weights.astype(float)),
    }


def _survey(job: Job, settings: Json) -> Json:
    if not job.inputs["survey"]:
        return {"sets": 0, "reproducing_pattern_seeds": []}
    own = None if settings["patterns"]["train_file"] else settings["patterns"]["seed"]
    network = read_cf(of_network(job, "cf", "shift2")[0])
    shift, shift2 = (
        other_sets(joined(Runs, of_network(job, "survey", name)), own)
        for name in ("shift", "shift2")
    )
    variants = other_sets(joined(Variants, job.inputs["variants"]), own)
    learning = Learning._make(settings["shift2"][key] for key in Learning._fields)
    size = sum(settings["patterns"]["train"].values())
    return summarise_survey(shift, shift2) | {
        "why": explain_failures(network, shift2, variants, learning, size)
    }
