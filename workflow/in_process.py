"""The lab's rules, run one after another inside this process.

A class needs a whole lab for each student. As Snakemake jobs, most of their time would go on
starting Python, so the classroom's job reads the same rules and performs their orders itself.
"""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr
from io import StringIO
from pathlib import Path
from typing import Any

from snakemake.api import SnakemakeApi
from snakemake.settings.enums import Quietness
from snakemake.settings.types import OutputSettings, ResourceSettings

from workflow import ROOT, job
from workflow.store import folder_of


def requests(*pdfs: str) -> dict[Path, Any]:
    """What each job behind these documents would be told, by its folder, inputs first.

    The settings are those of the working folder. Nothing is run.
    """
    with SnakemakeApi(OutputSettings(quiet={Quietness.ALL})) as api:
        loaded = api.workflow(ResourceSettings(cores=1), snakefile=ROOT / "Snakefile")
        run = loaded._workflow.globals["this_run"]
    for pdf in pdfs:
        run.results.made_by(run.results.documents[pdf])
    return {
        folder: json.loads(json.dumps(request, default=str))
        for folder, request in run.naming.requests.items()
    }


@contextmanager
def built_lab(config: str, reusable: Iterable[Path]) -> Iterator[dict[str, Path]]:
    """The lab's files by their names. `reusable` are files in work/ that it would make again."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "config.yaml").write_text(config, "utf-8")
        for folder in map(folder_of, reusable):
            shutil.copytree(folder, home / "work" / folder.parent.name / folder.name)
        with chdir(home), redirect_stderr(StringIO()):
            for folder, request in requests("report.pdf").items():
                if not folder.exists():
                    job.perform(request, 1, Path("log"))
        files = home.glob("work/*/*/publish/**/*.*")
        yield {path.name: path for path in files if path.parent.name != "unix"}
