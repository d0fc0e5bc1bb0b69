"""Cluster the hidden activations of one block of seeds."""

import numpy as np

from model.estimates import featured
from model.lab.clustering import Comparison
from patterns.bits import contains
from workflow.job import Context
from workflow.lab_files import load_patterns
from workflow.store import write_json


def run(job: Context, target: str, linkage: str, metric: str) -> None:
    patterns, marks = load_patterns(job.need("patterns")), np.load(job.need("probe") / "marks.npz")
    probed = np.load(job.need("probe") / "hidden.npz")
    hidden = probed["hidden"]
    comparison = Comparison(patterns, contains(patterns, target), linkage, metric)
    np.savez(job.out / "clusters.npz", allow_pickle=False, **comparison.over_seeds(hidden))
    np.savez(
        job.out / "untrained.npz", allow_pickle=False, **comparison.over_seeds(probed["untrained"])
    )
    candidate = hidden[featured(marks["learned"], marks["error"])]
    write_json(job.out / "candidate.json", comparison.of_one(candidate))
