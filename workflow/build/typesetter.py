"""Whether this machine can set a document: found out before training, not after."""

import ctypes
import json
import platform
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress

from patterns.errors import InputError
from workflow.build.plan import UserText
from workflow.build.process import job_environment

OLDEST_PANGO = 14400  # 1.44, as pango_version() writes it
INSTALL = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0",
    "fedora": "sudo dnf install pango",
    "suse": "sudo zypper install libpango-1_0-0",
    "arch": "sudo pacman -S pango",
    "darwin": "brew install pango",
}
WITH_CONDA = "conda env create -f environment.yaml && conda activate shiftlab"
# The bundled fonts have all of these, so text made of them needs no trial.
PLAIN = frozenset(map(chr, [*b"\t\n\r", *range(0x20, 0x7F), *range(0xA0, 0x180)])) | set("’“”–—")


def require_typesetter(texts: Iterable[UserText]) -> None:
    unusual = [passage for passage in texts if not PLAIN.issuperset(passage.text)]
    if not unusual and _pango_version() >= OLDEST_PANGO:
        return  # A trial takes a second.
    missing = _missing_in_trial(
        in_text="".join(passage.text for passage in unusual),
        in_figures="".join(passage.text for passage in unusual if passage.in_figures),
    )
    for passage in unusual:
        absent = missing["in_text"] + (missing["in_figures"] if passage.in_figures else "")
        if character := next((letter for letter in passage.text if letter in absent), None):
            raise InputError(
                f"{passage.place}: no font on this machine has the character {character!r} "
                f"(U+{ord(character):04X}). Install a font that has it, such as Noto, or remove it."
            )


def _pango_version() -> int:
    """0 where only WeasyPrint knows how to find the library, as on macOS."""
    with suppress(OSError):
        return int(ctypes.CDLL("libpangoft2-1.0.so.0").pango_version())
    return 0


def _missing_in_trial(**characters: str) -> dict[str, str]:
    """In a process of its own, which too old a Pango may crash."""
    trial = subprocess.run(
        [sys.executable, "-Pm", "report.trial"],
        input=json.dumps(characters).encode(),
        env=job_environment(),
        capture_output=True,
    )
    if b"cannot load library" in trial.stderr:
        raise InputError(f"Pango, which sets the PDF's text, is missing. Run:\n  {_install_line()}")
    if trial.returncode or 0 < _pango_version() < OLDEST_PANGO:
        cause = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(
            f"This system cannot set a PDF, which takes Pango 1.44 or later. {cause}\n"
            f"To get one from conda-forge, run this in shiftlab's folder:\n  {WITH_CONDA}"
        )
    missing: dict[str, str] = json.loads(trial.stdout)
    return missing


def _install_line() -> str:
    names = [sys.platform]
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        names += [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((INSTALL[name] for name in names if name in INSTALL), WITH_CONDA)
