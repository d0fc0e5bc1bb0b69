"""Keeping the terminal short, and the last word of a run that fails."""

import logging
import os
import sys
from collections.abc import Iterable
from typing import NoReturn

from workflow.plan import RESULTS, Product
from workflow.publishing import UNDER_WAY, is_current, ledger

REPEATS = (
    "returned non-zero exit status 1.",
    "Signals.SIGINT",
    "job execution failed",
    "did not complete",
)


def is_news(record: logging.LogRecord) -> bool:
    """Jobs say what they do and why they fail, so Snakemake need not say it again."""
    repeats = any(text in record.getMessage() for text in REPEATS)
    job_error = getattr(record, "event", "") == "job_error"
    return record.levelno >= logging.WARNING and not repeats and not job_error


def failure_line(products: Iterable[Product]) -> str:
    entries = ledger()
    if UNDER_WAY in entries:
        return f"The run failed while updating {RESULTS}/, which is out of date. Run it again."
    current = {product.name for product in products if is_current(product, entries)}
    if stale := ", ".join(str(RESULTS / name) for name in entries if name not in current):
        return f"The run failed. What the last good run wrote is kept, but out of date: {stale}"
    return "The run failed, and no new report was written."


def stop(message: str) -> NoReturn:
    """Snakemake would wrap any exception in a traceback. Call this only while no job runs."""
    sys.stdout.flush()
    print(message, file=sys.stderr, flush=True)
    os._exit(1)
