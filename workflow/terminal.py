"""A short terminal: our jobs say what they do and why they fail, so Snakemake need not."""

import logging
import re
import sys
from collections.abc import Callable
from pathlib import Path

from workflow.process import FAILED, OUR_COMMAND

SYSTEM_ERROR = re.compile(r"^OSError: \[Errno \d+\] (.*)", re.MULTILINE)


class BriefLog(logging.Filter):
    def __init__(self, wanted: Callable[[], bool]) -> None:
        super().__init__()
        self.wanted = wanted
        self.failed = False
        self._explained = False

    def filter(self, record: logging.LogRecord) -> bool:
        self.failed |= record.levelno >= logging.ERROR
        if not self.wanted():
            return True
        job_error = getattr(record, "event", "") == "job_error"
        text = str(getattr(record, "shellcmd", "")) if job_error else record.getMessage()
        if record.levelno >= logging.ERROR and OUR_COMMAND in text:
            self._explained = True
            for log in getattr(record, "log", []):
                _note_if_killed(Path(log))
            return False
        if cause := SYSTEM_ERROR.search(text):  # Such as a full disk, met by Snakemake itself.
            record.msg, record.args = f"Cannot write: {cause[1]}", ()
        return job_error or (record.levelno >= logging.WARNING and not self._explained)


def _note_if_killed(log: Path) -> None:
    if log.is_file() and (text := log.read_text("utf-8", "replace")) and FAILED not in text:
        print(
            f"The job {log.parent.name} was stopped, by Ctrl-C or lack of memory.", file=sys.stderr
        )
