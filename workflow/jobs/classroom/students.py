"""Give each of a few students a training set, a handout and a key."""

import gc
import shutil
from pathlib import Path

import yaml

from model.lab.networks import lab_network
from model.lab.schedule import Learning
from model.lab.screening import Screen
from patterns.arrays import Json
from patterns.task import Task
from report.pdf import write_pdf
from report.rendering import write_html
from workflow.in_process import built_lab
from workflow.job import Job
from workflow.settings import Settings
from workflow.store import read_json, write_json

PATTERN_FILES = ("shift.data", "shift.teach", "novshift.data")
CONFIG_HEADER = "# Your own training set. Run shiftlab in this folder to work with it.\n"


def run(job: Job, students: list[Json], settings: Json, networks: Json, versions: Json) -> None:
    """`versions` are those of the libraries behind a key, and serve only to name this job."""
    job.name = "Handouts and keys, students " + job.wildcards["block"].replace("to", " to ")
    job.announce(job.name)
    screen, rows = _screen(settings, networks), []
    found = [screen.pattern_seed(student["id"]) for student in students]
    if unlucky := [
        own["id"] for own, (_, passed) in zip(students, found, strict=True) if not passed
    ]:
        job.say(
            f"No training set reliably gave the chapter's result for {', '.join(unlucky)}. "
            "Where the shared network fails, their keys fall back on the second attempt."
        )
    shared = [*job.inputs["survey"], *job.inputs["variants"], *job.inputs["templates"]]
    for student, (seed, passed) in zip(students, found, strict=True):
        config = _config(settings, student["name"], seed, passed)
        with built_lab(config, shared) as files:
            summary = read_json(files["summary.json"])
            _hand_out(job, student, config, files, summary, settings["report"])
        rows.append(_marks(student, summary, passed))
        gc.collect()  # A document's pages refer to each other, and would pile up.
        job.progress(1 / len(students))
    write_json(job.outputs["marks"], rows)


def _screen(settings: Json, networks: Json) -> Screen:
    patterns = settings["patterns"]
    return Screen(
        Task(patterns["length"], patterns["target"]),
        patterns["train"],
        {
            name: (lab_network(**own["shape"]), Learning(**own["learning"]))
            for name, own in networks.items()
        },
        settings["seeds"],
        settings["tolerance"],
    )


def _config(settings: Json, name: str, seed: int, passed: bool) -> str:
    """Every setting is written out, so that no later change of a default alters the key."""
    own = settings | {
        "report": settings["report"] | {"author": name},
        "patterns": settings["patterns"] | {"seed": seed},
    }
    if passed:
        own["patterns"]["screened_as"] = Settings.model_validate(own).patterns.description
    return CONFIG_HEADER + yaml.safe_dump(own, allow_unicode=True, sort_keys=False)


def _hand_out(
    job: Job, student: Json, config: str, files: dict[str, Path], summary: Json, report: Json
) -> None:
    name = student["file_name"]
    job.write("files", config, f"handouts/{name}/config.yaml")
    handout, keys = job.outputs["files"] / "handouts" / name, job.outputs["files"] / "keys"
    for file in PATTERN_FILES:
        shutil.copyfile(files[file], handout / file)
    given = {key: summary[key] for key in ("patterns", "settings")}
    given |= {"student": student["id"], "report": report | {"author": student["name"]}}
    worksheet = write_html("worksheet", given, {}, job.inputs["templates"][-1])
    (handout / "worksheet.pdf").write_bytes(write_pdf(worksheet.html))
    keys.mkdir(exist_ok=True)
    shutil.copyfile(files["report.pdf"], keys / f"{name}.pdf")


def _marks(student: Json, summary: Json, passed: bool) -> Json:
    row = {
        "id": student["id"],
        "name": student["name"],
        "pattern_seed": summary["settings"]["patterns"]["seed"],
        "gives_chapters_result": passed,
        "seeds": summary["shift"]["seeds"],
    }
    for name in "shift", "shift2":
        own = summary[name]
        row |= {f"{name}_{key}": own[key] for key in ("learned", "all_inputs_perfect")}
        row[f"{name}_held_out_accuracy"] = own["held_out_accuracy"]
        row[f"{name}_featured_novel_right"] = own["featured"]["novel_right"]
        row[f"{name}_featured_lone_found"] = own["featured"]["moving"]["found"]
    attempt = summary["shift2"]["second_attempt"]
    solution = attempt["solution"] if attempt else summary["solution"]
    weights = dict(solution["weights"])
    row |= {"second_attempt_right": attempt and attempt["all_inputs_perfect"]}
    row |= {f"field_{k}": weight for k, weight in enumerate(weights.pop("field"), 1)}
    return row | weights | {"solution": solution["kind"], "files": student["file_name"]}
