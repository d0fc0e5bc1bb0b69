"""Gather what a project's report states."""

from model.description import describe_network, drawing_limits
from model.project.findings import answers, learning, representation
from model.project.marks import ProjectMarks, ProjectRecording, probed_slots
from model.tlearn.cf_reading import read_cf
from patterns.arrays import Json
from workflow.job import Job
from workflow.jobs.project.files import load_sets
from workflow.jobs.records import joined, load
from workflow.store import read_json, write_json


def run(job: Job, settings: Json, versions: Json) -> None:
    network, sets = read_cf(job.input("cf")), load_sets(job)
    labels, marks = read_json(job.input("labels")), joined(ProjectMarks, job.inputs["marks"])
    recording = load(ProjectRecording, job.input("recording"))
    summary: Json = learning(marks, int(recording.seed) - 1, settings, len(sets[0].inputs)) | {
        "patterns": len(sets[0].inputs),
        "network": describe_network(network, recording.weights),
        "drawing_limits": drawing_limits(network),
        "free_parameters": network.free_parameters,
        "sets": [],
        "representation": None,
        "settings": settings,
        "versions": versions,
        "probed": {"nodes": len(probed_slots(network)), "selected": bool(network.selected)},
    }
    if not marks.diverged[recording.seed - 1]:
        for k, (outputs, probed) in enumerate(recording.by_set(sets)):
            counts = marks.within[:, k], marks.chosen[:, k]
            tested = answers(sets[k], labels[k], outputs, *counts, settings["tolerance"])
            summary["sets"].append(tested)
            if not k:
                clustering = settings["clustering"]
                summary["representation"] = representation(probed, labels[k], **clustering)
    write_json(job.outputs["summary"], summary)
