"""Gather what a project's report states, and write the featured network's tlearn files."""

from pathlib import Path

import numpy as np

from model.description import describe_network
from model.estimates import featured
from model.network import Network
from model.project.files import Cases, read_labels
from model.project.findings import answers, learning, probed_slots, representation
from model.project.runs import rerun
from model.tlearn_results import format_err, format_probe, format_wts
from model.training import activations
from patterns.arrays import Floats, Json
from report.tables import format_csv
from workflow.blocks import featured_block, joined
from workflow.job import Context
from workflow.project_files import load_project
from workflow.store import write_json


def run(job: Context, settings: Json, labels: list[str | None], versions: Json) -> None:
    network, sets, start = load_project(job.need("files"))
    names = [read_labels(Path(p) if p else None, c) for p, c in zip(labels, sets, strict=True)]
    blocks = job.needs["train"]
    runs = joined(blocks, "marks.npz")
    index = featured(runs["learned"], runs["error"])
    weights = np.load(blocks[featured_block(blocks)] / "candidate.npy")
    summary: Json = learning(runs, index, settings, len(sets[0].inputs)) | {
        "patterns": len(sets[0].inputs),
        "network": describe_network(network, weights),
        "free_parameters": network.free_parameters,
        "sets": [],
        "representation": None,
        "settings": settings,
        "versions": versions,
    }
    columns = {"seed": runs["seeds"], "learned": runs["learned"], "diverged": runs["diverged"]}
    columns["training_error"] = runs["error"]
    if not runs["diverged"][index]:
        name, sweeps = settings["name"], settings["sweeps"]
        again = rerun(network, sets[0], settings, int(runs["seeds"][index]), start)
        job.publish(f"{name}.{sweeps}.wts", format_wts(network, weights, sweeps))
        job.publish(f"{name}.err", format_err(again.errors[0]))
        for k, (cases, own) in enumerate(zip(sets, names, strict=True)):
            stem = f"{name}.test{k}" if k else name
            outputs, probed = _publish_probes(job, network, weights, cases, own, stem)
            counts = runs["within"][:, k], runs["chosen"][:, k]
            summary["sets"].append(answers(cases, own, outputs, *counts, settings["tolerance"]))
            columns[f"{f'test{k}' if k else 'training'}_within_tolerance"] = counts[0]
            if not k:
                summary["representation"] = representation(probed, own, **settings["clustering"])
    summary["probed"] = {"nodes": len(probed_slots(network)), "selected": bool(network.selected)}
    job.publish("tables/seeds.csv", format_csv(columns))
    write_json(job.published("summary.json"), summary)


def _publish_probes(
    job: Context, network: Network, weights: Floats, cases: Cases, labels: list[str], stem: str
) -> tuple[Floats, Floats]:
    outputs, probed = (
        activations(network, weights[None], cases.inputs, slots)[0]
        for slots in (network.outputs, probed_slots(network))
    )
    job.publish(f"{stem}.outputs", format_probe(outputs))
    job.publish(f"{stem}.hidden", format_probe(probed))
    columns: Json = {"label": labels}
    for unit, (target, output) in enumerate(zip(cases.targets.T, outputs.T, strict=True), 1):
        columns |= {f"target_{unit}": target, f"output_{unit}": output}
    job.publish(f"tables/{stem}_outputs.csv", format_csv(columns))
    return outputs, probed
