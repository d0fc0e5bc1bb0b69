"""Runs one job: `python -m workflow.job THREADS LOG`, with its order on standard input."""

import gc
import importlib
import os
import sys
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from patterns.errors import InputError
from workflow import ROOT
from workflow.process import serve
from workflow.store import building, digest, file_digest, folder_of, not_in_the_future

SECONDS_BETWEEN_REPORTS, NEARLY_DONE = 5, 0.99
Digests = Mapping[str, str | None]


class Order(TypedDict):
    """All that a job's result depends on."""

    modules: list[str]  # the one with `run`, and any plugin
    wildcards: dict[str, str]
    settings: dict[str, Any]
    inputs: dict[str, list[str]]
    files: Digests  # the user's
    code: Digests
    libraries: dict[str, str]


@dataclass
class Job:
    """What a `run` function gets besides its settings: the files that its rule names."""

    wildcards: dict[str, str]
    inputs: dict[str, list[Path]]
    outputs: dict[str, Path]  # in a scratch folder, until the job has succeeded
    threads: int
    log: Path
    name: str  # what its progress is shown under
    folder: Path  # the scratch folder, beside those of this rule's other jobs
    made_with: str  # a digest of its code and libraries
    _done: float = 0
    _reported: float = field(default_factory=time.monotonic)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def input(self, name: str) -> Path:
        (path,) = self.inputs[name]
        return path

    def write(self, output: str, text: str, name: str = "") -> None:
        """Write an output or, if that is a folder, the file with this name in it."""
        path = self.outputs[output] / name
        for folder in reversed(Path(name).parents):
            (self.outputs[output] / folder).mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="")

    def announce(self, name: str) -> None:
        self.name = name
        self.say(name)

    def say(self, text: str) -> None:
        sys.stderr.write(text + "\n")
        with self.log.open("a", encoding="utf-8") as log:
            log.write(text + "\n")

    def progress(self, share: float) -> None:
        with self._lock:
            self._done += share
            if (
                time.monotonic() - self._reported > SECONDS_BETWEEN_REPORTS
                and self._done < NEARLY_DONE
            ):
                self._reported = time.monotonic()
                self.say(f"  {self.name}: {self._done:.0%}")


def require_unchanged(files: Digests, code: Digests) -> None:
    changed = [name for name, known in files.items() if file_digest(Path(name)) != known]
    changed += [name for name, known in code.items() if file_digest(ROOT / name) != known]
    if changed:
        raise InputError(f"{', '.join(changed)} changed during the run. Run again.")


def perform(request: dict[str, Any], threads: int, log: Path) -> None:
    order: Order = request["order"]
    inputs = {name: list(map(Path, paths)) for name, paths in order["inputs"].items()}
    outputs = {name: Path(path) for name, path in request["outputs"].items()}
    folder = folder_of(next(iter(outputs.values())))
    not_in_the_future(path for paths in inputs.values() for path in paths)
    with building(folder) as scratch:
        outputs = {name: scratch / path.relative_to(folder) for name, path in outputs.items()}
        for path in outputs.values():
            path.parent.mkdir(parents=True, exist_ok=True)
        module, *plugins = map(importlib.import_module, order["modules"])
        threads = min(threads, _usable_cores())
        rule, made_with = folder.parent.name, digest([order["code"], order["libraries"]])
        job = Job(order["wildcards"], inputs, outputs, threads, log, rule, scratch, made_with)
        module.run(job, *plugins, **order["settings"])
        require_unchanged(order["files"], order["code"])


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _perform_in_new_process(request: dict[str, Any], threads: int, log: Path) -> None:
    gc.disable()  # Imports make millions of objects and no garbage.
    for module in request["order"]["modules"]:
        importlib.import_module(module)
    gc.freeze()
    gc.set_threshold(200_000)
    gc.enable()
    perform(request, threads, log)


if __name__ == "__main__":
    serve(_perform_in_new_process)
