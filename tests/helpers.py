"""Running the real command, and reading what it wrote."""

import json
import re
import subprocess
import sys
import unicodedata
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pypdf
import yaml
from snakemake.api import SnakemakeApi
from snakemake.settings.types import ResourceSettings

from patterns.errors import InputError
from workflow import job, naming
from workflow.run import Run

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
RUNS = sorted(path.name for path in (DATA / "tlearn-runs").iterdir())
SMALL = {"seeds": 8, "shift": {"epochs": 50}, "survey": {"sets": 0}}


def command(*arguments, root=ROOT, cores=2):
    snakefile = str(root / "Snakefile")
    return [sys.executable, "-Pm", "snakemake", "-s", snakefile, "-c", str(cores), *arguments]


def snakemake(folder, *arguments, ok=True, root=ROOT, cores=2, **options):
    """Returns all that the run printed."""
    run = subprocess.run(
        command(*arguments, root=root, cores=cores),
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        **options,
    )
    assert (run.returncode == 0) == ok, run.stdout
    assert "Traceback" not in run.stdout, run.stdout
    return run.stdout


def requests(folder, *pdfs):
    """What each job behind these documents would be told, by its folder. Nothing is run."""
    named, real_digest = [], naming.digest

    def fail(_, cause):
        raise InputError(cause)

    def digest(order):
        named.append(order)
        return real_digest(order)

    with chdir(folder), patch.object(Run, "_stop", fail), patch.object(naming, "digest", digest):
        with SnakemakeApi() as api:
            loaded = api.workflow(ResourceSettings(cores=1), snakefile=ROOT / "Snakefile")
            run, rules = (loaded._workflow.globals[name] for name in ("this_run", "rules"))
        for pdf in pdfs:
            run.results.made_by(run.results.documents[pdf])
    found = {}
    for order in named:  # Each is named after its inputs.
        name = real_digest(order)
        (at,) = (at for at in run.folders if at.name.endswith(name))
        patterns = getattr(rules, at.parent.name).output.items()
        outputs = {
            key: str(path).format(**order["wildcards"], digest=name) for key, path in patterns
        }
        found[at] = json.loads(json.dumps({"order": order, "outputs": outputs}, default=str))
    return found


def orders(folder, *pdfs):
    return {at: request["order"] for at, request in requests(folder, *pdfs).items()}


def perform(folder, request):
    """A job, in this process."""
    with chdir(folder), patch.object(job, "gc"):
        job.perform(request, 1, Path("log"))


def merged(base, changes):
    return base | {
        key: merged(base.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }


def configure(folder, settings):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(settings), "utf-8")
    return folder


def results(folder):
    top = folder / "results"
    return {str(p.relative_to(top)): p.read_bytes() for p in top.rglob("*") if p.is_file()}


def summary(folder, name="summary.json"):
    return json.loads((folder / "results" / name).read_text("utf-8"))


def squeezed(text):
    """Without spaces and ligatures, which depend on where the lines happen to break."""
    return re.sub(r"\s+", "", unicodedata.normalize("NFKC", text))


def pdf_text(path):
    return squeezed("".join(page.extract_text() for page in pypdf.PdfReader(path).pages))
