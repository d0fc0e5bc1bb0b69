import shutil

import pytest

from tests.helpers import ROOT, SMALL, configure, snakemake

XOR = {"projects": {"xor": {"files": "xor/xor", "seeds": 4, "sweeps": 400}}}


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    folder = configure(tmp_path_factory.mktemp("both"), SMALL | XOR)
    shutil.copytree(ROOT / "examples/xor", folder / "xor")
    snakemake(folder, "lab", "projects")
    return folder


@pytest.fixture
def both(built_once, tmp_path):
    """A folder in which a small lab and a project have been built."""
    return shutil.copytree(built_once, tmp_path / "both")
