"""The jobs that give students a training set, a handout and a key, and gather the class's files."""

import gc
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from model.book import Counts
from model.classroom.handout import drawn_patterns, tlearn_files
from model.classroom.key import work_through
from model.classroom.marking import marking_columns
from model.lab.clustering import Comparison
from model.lab.screening import Screen
from model.lab.setup import Setup
from patterns.roster import Student
from report.binding import bind
from report.classroom import worksheet_and_key
from report.notes.questions import read_questions
from report.tables import columns_of, format_csv
from report.wording import counted
from workflow.build.job import Answers, Job
from workflow.settings import Settings

CONFIG_HEADER = "# Your own training set. Run shiftlab in this folder to work with it.\n"


class Issued(NamedTuple):
    marks: dict[str, Any]  # the student's row of marking.csv
    worksheet: bytes
    key: bytes


def hand_out(
    job: Job,
    students: list[Student],
    settings: dict[str, Any],
    setups: tuple[Setup, Setup],
    attached: dict[str, Path],  # the instructor's questions and their pictures
) -> list[Issued]:
    job.announce(f"Handouts and keys, {job.block_in_words('student')}")
    train, novel = (Counts(**settings["patterns"][role]) for role in ("train", "novel"))
    screen, questions, issued = Screen(train, *setups), read_questions([*attached.values()]), []
    for student in students:
        seed, passed = screen.pattern_seed(student.id)
        config = _config(settings, student, seed, passed)
        patterns = drawn_patterns(setups[0].task, seed, train, novel)
        comparison = Comparison(patterns, **settings["clustering"])
        key = work_through(patterns, passed, setups, settings["seeds"], comparison)
        sheet, key_pdf = worksheet_and_key(student.id, key, config, questions)

        folder, files = f"handouts/{student.file_name}", tlearn_files(patterns, setups)
        files["config.yaml"] = CONFIG_HEADER + yaml.safe_dump(config, allow_unicode=True)
        for name, text in (files | {"notes.md": questions.blank_notes()}).items():
            job.write(f"{folder}/{name}", text)
        for name, path in attached.items():
            shutil.copyfile(path, job.result_file(f"{folder}/{name}"))
        job.result_file(f"{folder}/worksheet.pdf").write_bytes(sheet)
        job.result_file(f"keys/{student.file_name}.pdf").write_bytes(key_pdf)
        issued.append(Issued(marking_columns(student, seed, key), sheet, key_pdf))
        gc.collect()  # A document's pages refer to each other, and would pile up.
        job.progress(1 / len(students))
    return issued


def _config(settings: dict[str, Any], student: Student, seed: int, passed: bool) -> dict[str, Any]:
    """Every setting is written out, so that no later change of a default departs from the key."""
    values = settings | {
        "report": settings["report"] | {"author": student.name},
        "patterns": settings["patterns"] | {"seed": seed},
    }
    if passed:
        values["patterns"]["screened_as"] = Settings.model_validate(values).patterns.description
    return values


def gather(job: Job, issued: list[Issued], roster: list[str]) -> Answers:
    """`roster` says how that file was read."""
    rows = [one.marks for one in issued]
    job.write("marking.csv", format_csv(columns_of(rows), space_bits=False))
    titles = [f"{row['name']} ({row['id']})" for row in rows]
    bind(job.result_file("worksheets.pdf"), titles, [one.worksheet for one in issued])
    gc.collect()  # Or that book would still be in memory beside the next.
    bind(job.result_file("keys.pdf"), titles, [one.key for one in issued])
    students = counted(len(rows), "student")
    lines = [f"{students}: see handouts/ and keys/, or print worksheets.pdf and keys.pdf.", *roster]
    if unscreened := sum(not row["gives_chapters_result"] for row in rows):
        lines.append(f"For {unscreened:,}, no set gave the chapter's result. Their keys say so.")
    return Answers(lines, {})
