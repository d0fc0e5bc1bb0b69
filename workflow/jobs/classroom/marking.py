"""Write the marking table."""

from report.tables import columns_of, format_csv
from report.wording import counted
from workflow.job import Job
from workflow.store import read_json, write_json


def run(job: Job) -> None:
    rows = [row for path in job.inputs["marks"] for row in read_json(path)]
    job.write("table", format_csv(columns_of(rows), space_bits=False))
    unscreened = sum(not row["gives_chapters_result"] for row in rows)
    retried = [
        row["second_attempt_right"] for row in rows if row["second_attempt_right"] is not None
    ]
    lines = [
        f"{counted(len(rows), 'student')}: a handout in handouts/ and a key in keys/ for each."
    ]
    if unscreened:
        lines.append(f"For {unscreened}, no training set reliably gave the chapter's result.")
    if retried:
        lines.append(f"A second attempt found the rule for {sum(retried)} of {len(retried)}.")
    write_json(job.outputs["answers"], {"answers": lines, "headlines": {}})
