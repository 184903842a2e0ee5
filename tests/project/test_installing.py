"""The package as users get it. These tests use the package index.

The long run fetches all that the package needs. The quick one borrows what is declared from here.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from thoroughness import sized

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PACKAGED = {"compiler/rulewright": "", "schemas": "schemas", "rules": "rules"}


def run(*arguments, cwd=None):
    done = subprocess.run([*map(str, arguments)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def link_dependencies(requirements, packages, extra=""):
    """Lends these distributions and all that they need, which pip then does not fetch."""
    for need in map(Requirement, requirements):
        if need.marker is None or need.marker.evaluate({"extra": extra}):
            found = metadata.distribution(need.name)
            for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
                if not (packages / top).exists():
                    (packages / top).symlink_to(found.locate_file(top))
            for wanted in ("", *need.extras):
                link_dependencies(found.requires or (), packages, wanted)


def install(what, folder, lent=()):
    """A new environment with only `what` in it, and the folder of its commands."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder})
    link_dependencies(lent, Path(paths["purelib"]))
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", what)
    return Path(paths["scripts"])


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for folder in PACKAGED:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, copy)
    return copy


def whole_wheel(checkout, out):
    [wheel] = out.glob("*.whl")
    wanted = {
        Path("rulewright", inside, path.relative_to(checkout / folder)).as_posix()
        for folder, inside in PACKAGED.items()
        for path in (checkout / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert wanted - set(zipfile.ZipFile(wheel).namelist()) == set()
    return wheel


def test_pip_makes_a_whole_wheel_of_a_git_url(checkout, tmp_path):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in ("init", "add .", "commit --no-gpg-sign --no-verify --message Test"):
        run(*git, *step.split(), cwd=checkout)
    url = f"git+{checkout.as_uri()}"
    backend = sized(["--no-build-isolation", "--check-build-dependencies"], [])
    run(sys.executable, "-m", "pip", "wheel", *backend, "--no-deps", "--wheel-dir", tmp_path, url)
    assert whole_wheel(checkout, tmp_path)


def test_the_installed_package_does_the_main_job_in_an_empty_folder(checkout, tmp_path):
    backend = sized(["--no-isolation"], [])
    run(sys.executable, "-m", "build", *backend, "--outdir", tmp_path / "dist", checkout)
    wheel = whole_wheel(checkout, tmp_path / "dist")
    lent = sized(PROJECT["dependencies"], [])
    command = install(wheel, tmp_path / "environment", lent) / "rulewright"
    (empty := tmp_path / "empty").mkdir()
    run(command, "build", "ninja", cwd=empty)
    assert (empty / "generated/site/ninja/index.html").is_file()
    assert (empty / "generated/bundles/ninja.json").is_file()
    shutil.copy(ROOT / "rules/ninja/sheets/akira.yaml", empty)
    assert "akira.yaml: valid" in run(command, "validate", "ninja", "akira.yaml", cwd=empty)


def test_the_generated_validator_installs_and_needs_nothing_else(project, tmp_path):
    assert project.run("build").exit_code == 0
    python = install(tmp_path / "generated/python", tmp_path / "environment") / "python"
    assert sorted(path.name for path in (tmp_path / "generated/python").iterdir()) == [
        "demo_rules",
        "pyproject.toml",
    ]
    sheet = {"rulebook": "demo", "creation": {"feats": ["sage"]}}
    program = f"import demo_rules; print(demo_rules.validate({sheet}).problems[0].path)"
    assert run(python, "-I", "-c", program) == "creation.feats.0\n"
    program = "import demo_rules; print(demo_rules.entry('feat', 'Sage')['fields'])"
    assert run(python, "-I", "-c", program) == "{'cost': 3}\n"
