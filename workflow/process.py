"""A job as a process: the command that starts it, and what it says when it fails."""

import errno
import json
import logging
import os
import re
import shlex
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from patterns.errors import InputError
from workflow import ROOT

OUR_COMMAND = "-Pm workflow."  # tells our jobs from those of a user's rules
FAILED = "The job failed:"
# Set for a notebook or for other work, these would break a job or change its result.
NOT_FOR_JOBS = re.compile(r"MPL(?!CONFIGDIR).*|MATPLOTLIB.*|PYTHONWARNINGS")


def command(module: str, request: Any) -> str:
    """To be followed by the threads and the log. The request arrives as JSON on standard input."""
    unset = [word for name in os.environ if NOT_FOR_JOBS.fullmatch(name) for word in ("-u", name)]
    start = ["env", *unset, f"PYTHONPATH={_python_path()}", sys.executable, "-Pm", module]
    return f"{shlex.join(start)} <<< {shlex.quote(json.dumps(request, default=str))}"


def job_environment() -> dict[str, str]:
    """What `command` leaves of the environment."""
    kept = {name: value for name, value in os.environ.items() if not NOT_FOR_JOBS.fullmatch(name)}
    return kept | {"PYTHONPATH": _python_path()}


def _python_path() -> str:
    return os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))


def serve(perform: Callable[[Any, int, Path], None]) -> NoReturn:
    """Call `perform` with what `command` was given, the threads and the log."""
    # Die at once on Ctrl-C: Python can swallow a KeyboardInterrupt, and nothing needs tidying.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Results must not depend on the number of cores.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # It does without a cache, but says so.
    request, threads, log = json.load(sys.stdin), int(sys.argv[1]), Path(sys.argv[2])
    status = 0
    try:
        log.write_text(json.dumps(request, indent=1) + "\n", "utf-8")
        perform(request, threads, log)
    except Exception as error:
        status = 1
        print(explain(error) or _crash(error, log), file=sys.stderr, flush=True)
        with log.open("a", encoding="utf-8") as file:
            print(FAILED, traceback.format_exc(), file=file)
    finally:
        sys.stderr.flush()
        os._exit(status)  # All is saved, and unloading the libraries takes a third of a second.


def explain(error: Exception) -> str | None:
    """The cause in a line, if it is one that the user can put right."""
    if isinstance(error, InputError):
        return str(error)
    if not isinstance(error, OSError) or not error.strerror:
        return None
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full. Free some space and run again."
    return f"{str(error.filename2 or error.filename or 'Cannot write')[:200]}: {error.strerror}."


def _crash(error: Exception, log: Path) -> str:
    cause = traceback.format_exception_only(error)[-1].strip()
    return f"A job failed: {cause}\nDetails: {log}"
