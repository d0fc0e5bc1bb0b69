"""The jobs that cluster, and that write the summary and the tables."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from model.book import BOOK
from model.estimates import rounded
from model.evaluation import number_right
from model.experiments import experiment
from model.lab import summary
from model.lab.clustering import Clusters, Comparison
from model.lab.fields import unpack
from model.lab.measurements import measurements
from model.lab.outcomes import Entrant
from model.lab.patterns import LabPatterns
from model.lab.setup import Cell, Setup
from model.lab.survey import Variants, chapters_result, other_sets, summarise_survey
from model.records import Runs
from patterns.arrays import Flags, Floats, Json
from report.tables import columns_of, format_csv
from workflow.build.job import Job, to_json
from workflow.lab.experiments import Measures, table_row
from workflow.lab.follow_up import FollowUp
from workflow.lab.plan import OtherSets


def cluster(job: Job, patterns: LabPatterns, hidden: Floats, linkage: str, metric: str) -> Clusters:
    job.name = f"Clustering {job.block_in_words('seed')}"
    return Comparison(patterns, linkage, metric).over_seeds(hidden, job.progress)


def strategy(
    _job: Job,
    patterns: LabPatterns,
    runs: Runs,
    clusters: Clusters,
    setup: Setup,
    seed: int | None,
    **clustering: str,
) -> summary.Strategy:
    comparison = Comparison(patterns, **clustering)
    return summary.strategy_of(Entrant(setup, runs, seed), patterns, comparison, clusters)


def summarise(
    job: Job,
    patterns: LabPatterns,
    runs: Mapping[str, Runs],  # by network, as are the next three
    follow_ups: Mapping[str, FollowUp],
    tried: Mapping[str, Mapping[str, Measures]],  # and then by cell, from the second
    cells: dict[str, dict[str, Cell]],
    clusters: Clusters,
    strategy: summary.Strategy,
    survey: Mapping[str, Runs],  # by network
    variants: Variants | None,
    others: OtherSets,
    settings: Json,
    versions: dict[str, str],
    answers: bool,
) -> Any:
    chosen, experiments, facts = settings["patterns"], {}, None
    rows: list[dict[str, Any]] = []
    patterns = replace(patterns, tried=chosen["try"])
    grid = {name: list(by_digest.values()) for name, by_digest in cells.items()}
    shift, shift2 = (
        Entrant(
            grid[name][0].setup, runs[name], settings[name]["featured_seed"], follow_ups[name][0]
        )
        for name in grid
    )
    for name, entrant in ("shift", shift), ("shift2", shift2):
        job.write(f"tables/{name}_seeds.csv", format_csv(_per_seed(entrant, patterns, clusters)))
        if tried[name]:
            first = Measures.of(entrant.runs, _on_other_sets(survey[name], others))
            results = [first, *tried[name].values()]
            values = [cell.values for cell in grid[name]]
            experiments[name] = experiment(values, [measures.taken() for measures in results])
            rows += map(table_row, grid[name], results)
    if rows:
        job.write("tables/experiments.csv", format_csv(columns_of(rows)))
    if sets := settings["survey"]["sets"]:
        kept = other_sets(sets + 1, None if chosen["train_file"] else chosen["seed"])
        facts = summarise_survey(kept, survey, variants, shift2.setup, grid["shift"][0].draw.total)
        job.write("tables/survey_sets.csv", format_csv(_per_set(kept, survey)))
    attempt = follow_ups["shift2"][1]
    findings = summary.summarise(
        patterns, chosen["origin"], shift, shift2, strategy, attempt, facts, experiments
    )
    context = {"book": BOOK.as_json(), "settings": settings, "versions": versions}
    whole = json.loads(to_json({**findings, **context}))
    job.write_json("summary.json", whole if answers else measurements(whole))
    return whole


def _per_seed(entrant: Entrant, patterns: LabPatterns, clusters: Clusters) -> dict[str, Any]:
    runs, network = entrant.runs, entrant.setup.network
    novel_right = number_right(network, runs.weights, patterns.novel_exam)
    columns = {
        "seed": runs.seeds,
        "learned": runs.learned,
        "diverged": runs.diverged,
        "training_error": rounded(runs.error),
        "novel_right": novel_right,
        "novel_perfect": novel_right == len(patterns.novel),
        "all_inputs_perfect": runs.perfect,
        "held_out_accuracy": runs.accuracy,
    }
    if entrant.setup.name == "shift":
        return columns | clusters._asdict()
    if not entrant.setup.is_wired_as_in_book:
        return columns
    shared = unpack(network, rounded(runs.weights))._asdict()
    return columns | {f"field_{k}": w for k, w in enumerate(shared.pop("field").T, 1)} | shared


def _on_other_sets(survey: Runs | None, others: OtherSets) -> Flags:
    if not survey:
        return np.zeros((0, others.seeds), bool)
    return survey.perfect[np.array(others.pattern_seeds) - 1, : others.seeds]


def _per_set(kept: Flags, survey: Mapping[str, Runs]) -> dict[str, Any]:
    shift, shift2 = survey["shift"].at(kept), survey["shift2"].at(kept)
    return {
        "pattern_seed": np.flatnonzero(kept) + 1,
        "seeds_learned": shift2.learned.sum(axis=1),
        "seeds_all_inputs_perfect": shift2.perfect.sum(axis=1),
        "held_out_accuracy": shift2.accuracy.mean(axis=1),
        "shift_seeds_learned": shift.learned.sum(axis=1),
        "shift_seeds_all_inputs_perfect": shift.perfect.sum(axis=1),
        "gives_chapters_result": chapters_result(shift, shift2),
    }
