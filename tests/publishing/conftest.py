"""A project in a folder of its own, with a copy of the book `keep`."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "keep", tmp_path / "rules/keep")
    monkeypatch.chdir(tmp_path)
    return tmp_path
