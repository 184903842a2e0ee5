"""Code generated for the rules that no shipped book has meets the standard of `make lint` too."""

import subprocess
import sys
from pathlib import Path

import pytest
from rulewright.codegen.package import python_package
from rulewright.emit.python_lookups import lookup_files
from rulewright.project.book import compiled

ROOT = Path(__file__).parents[2]
GAMES = {
    "caravan": "js/games/caravan.yaml",
    "faces": "js/games/faces.yaml",
    "skirmish": "language/skirmish.yaml",
}
RUFF = ["ruff", "check", "--no-cache", "--config", ROOT / "pyproject.toml"]
MYPY = ["mypy", "--strict"]


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "generated"
    for game, file in GAMES.items():
        rules = compiled(ROOT / "tests" / file).model.rules
        lookups = {
            f"{game}_rules/{path}": text for path, text in lookup_files(rules, b"{}").items()
        }
        for path, text in (python_package(rules) | lookups).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


@pytest.mark.parametrize("tool", [RUFF, MYPY], ids=["ruff", "mypy"])
def test_it_finds_nothing(packages, tool):
    command = [sys.executable, "-m", *tool, *(f"generated/{game}_rules" for game in GAMES)]
    done = subprocess.run(command, cwd=packages.parent, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
