"""WeasyPrint needs the Pango library. Find out before training, not after."""

import ctypes
import platform
import subprocess
import sys
from contextlib import suppress

from patterns.errors import InputError

INSTALL = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "suse": "sudo zypper install libpango-1_0-0",
    "arch": "sudo pacman -S pango",
    "alpine": "sudo apk add pango",
    "darwin": "brew install pango",
}
ANYWHERE = "conda env create -f environment.yaml"


def require_pango() -> None:
    with suppress(OSError):
        ctypes.CDLL("libpangoft2-1.0.so.0")  # Saves half a second where it works.
        return
    trial = subprocess.run([sys.executable, "-c", "import weasyprint"], capture_output=True)
    if b"cannot load library" in trial.stderr:
        raise InputError(f"Pango, which sets the PDF's text, is missing. Run:\n  {install_line()}")


def install_line() -> str:
    names = [sys.platform]
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        names += [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((INSTALL[name] for name in names if name in INSTALL), ANYWHERE)
