"""Runs one job: `python -m workflow.job ORDER.json THREADS LOG`."""

import errno
import gc
import importlib
import os
import signal
import sys
import threading
import time
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from patterns.errors import InputError
from workflow.fingerprint import code_digest, file_digest
from workflow.store import building, read_json

PUBLISH = "publish"
SECONDS_BETWEEN_REPORTS = 5


@dataclass
class Context:
    """What a stage's `run` function gets besides its settings."""

    out: Path
    needs: dict[str, list[Path]]
    threads: int
    log: Path
    message: str
    _done: float = 0
    _reported: float = field(default_factory=time.monotonic)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def need(self, name: str) -> Path:
        (folder,) = self.needs[name]
        return folder

    def published(self, name: str) -> Path:
        """Where to write a file that belongs at `name` among the results."""
        path = Path(PUBLISH, name)
        for folder in reversed(path.parents[:-1]):  # Never `out` itself: a pruned job must fail.
            (self.out / folder).mkdir(exist_ok=True)
        return self.out / path

    def publish(self, name: str, text: str) -> None:
        self.published(name).write_text(text, "utf-8", newline="")

    def say(self, text: str) -> None:
        sys.stderr.write(text + "\n")
        with self.log.open("a", encoding="utf-8") as log:
            log.write(text + "\n")

    def progress(self, share: float) -> None:
        with self._lock:
            self._done += share
            if time.monotonic() - self._reported > SECONDS_BETWEEN_REPORTS and self._done < 0.99:
                self._reported = time.monotonic()
                self.say(f"  {self.message}: {self._done:.0%}")


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _perform(order_file: Path, threads: int, log: Path) -> None:
    order = read_json(order_file)
    needs = {name: [Path(folder) for folder in group] for name, group in order["needs"].items()}
    log.write_text(f"Working on {order_file}\n", "utf-8")
    with building(order_file.with_suffix("")) as out:
        context = Context(out, needs, min(threads, _usable_cores()), log, order["message"])
        if context.message:
            context.say(context.message)
        gc.disable()  # Imports make millions of objects and no garbage.
        stage, *plugins = map(importlib.import_module, order["modules"])
        gc.freeze()
        gc.set_threshold(200_000)
        gc.enable()
        stage.run(context, *plugins, **order["settings"])
        edited = [
            name for name, known in order["files"].items() if file_digest(Path(name)) != known
        ]
        if edited or code_digest(order["modules"], order["assets"], fresh=True) != order["code"]:
            raise InputError(
                f"{', '.join(edited) or 'The code'} changed during the run. Run again."
            )


def main(order_file: str, threads: str, log: str) -> int:
    # Die at once on Ctrl-C: Python can swallow a KeyboardInterrupt, and nothing needs tidying.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Results must not depend on the number of cores.
    try:
        _perform(Path(order_file), int(threads), Path(log))
    except Exception as error:
        if isinstance(error, InputError):
            print(error, file=sys.stderr)
        elif isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            print("The disk is full. Free some space and run again.", file=sys.stderr)
            return 1
        else:
            cause = traceback.format_exception_only(error)[-1].strip()
            print(f"A job failed: {cause}\nDetails: {log}", file=sys.stderr)
        with Path(log).open("a", encoding="utf-8") as file:
            traceback.print_exc(file=file)
        return 1
    return 0


if __name__ == "__main__":
    status = main(*sys.argv[1:4])
    sys.stderr.flush()
    os._exit(status)  # Everything is saved, and unloading the libraries takes a third of a second.
