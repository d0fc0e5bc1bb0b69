import shutil

import pytest
from filelock import FileLock

from tests.helpers import ROOT, SMALL, configure, snakemake

XOR = {"projects": {"xor": {"files": "xor/xor", "seeds": 4, "sweeps": 400}}}


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Builds a named folder once for all tests and workers. printed.txt has what the run said."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent

    def build(name, settings, *targets):
        folder = shared / name
        with FileLock(shared / f"{name}.lock"):
            if not (folder / "printed.txt").exists():
                shutil.copytree(ROOT / "examples/xor", folder / "xor", dirs_exist_ok=True)
                printed = snakemake(configure(folder, settings), *targets)
                (folder / "printed.txt").write_text(printed, "utf-8")
        return folder

    return build


@pytest.fixture(scope="session")
def original(built):
    """A folder in which a small lab and a project have been built. Not to be changed."""
    return built("both", SMALL | XOR, "lab", "projects")


@pytest.fixture
def both(original, tmp_path):
    return shutil.copytree(original, tmp_path / "both")
