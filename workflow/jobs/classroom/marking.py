"""Write the marking table."""

from collections import Counter

from report.tables import columns_of, format_csv
from report.wording import counted
from workflow.job import Job
from workflow.store import read_json, write_json


def run(job: Job) -> None:
    rows = [row for path in job.inputs["marks"] for row in read_json(path)]
    job.write("table", format_csv(columns_of(rows), space_bits=False))
    outcomes = Counter((row["gives_chapters_result"], row["second_attempt_right"]) for row in rows)
    unscreened = sum(count for (passed, _), count in outcomes.items() if not passed)
    lines = [
        f"{counted(len(rows), 'student')}: a handout in handouts/ and a key in keys/ for each."
    ]
    if unscreened:
        lines.append(
            f"For {unscreened}, no training set gave the chapter's result. "
            f"A second attempt found the rule for {outcomes[False, True]} of them."
        )
    write_json(job.outputs["answers"], {"answers": lines, "headlines": {}})
