"""The names and the version under which the generated validators are installed and imported."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import rulewright


def distribution():
    project = tomllib.loads(Path("generated/python/pyproject.toml").read_text("utf-8"))["project"]
    return project["name"], project["version"]


@pytest.mark.parametrize(
    ("written", "version"),
    [("2.0rc1", "2.0rc1"), ("v1.2", "1.2"), ("1.10", "1.10"), ("1.0-beta", "1.0b0"), ("Red", "0")],
)
def test_the_books_version_reaches_pip(project, written, version):
    project.edit("kinds:", f"version: {written}\nkinds:")
    rulewright.build()
    assert distribution() == ("demo-rules", version)


def test_a_book_that_joins_does_not_rename_the_distribution(project):
    rulewright.build()
    project.write("rules/abbey/rulebook.yaml", "version: 9")
    for books in (["abbey"], []):
        assert rulewright.build(*books).ok
        assert distribution() == ("demo-rules", "0")
    shutil.rmtree("rules/demo")
    rulewright.build()
    assert distribution() == ("abbey-rules", "9")


def test_house_rules_do_not_name_a_first_build(project):
    project.write("rules/abbey/rulebook.yaml", "extends: demo")
    rulewright.build()
    assert distribution()[0] == "demo-rules"


def test_a_started_project_keeps_its_name_in_a_fresh_clone(project, monkeypatch):
    rulewright.init("zephyr")
    monkeypatch.chdir("zephyr")
    shutil.rmtree("generated")
    project.write("rules/abbey/rulebook.yaml", "title: Abbey")
    rulewright.build()
    assert distribution()[0] == "zephyr-rules"
    project.write(".rulewright.toml", "main_book = ")
    assert project.run("build").exit_code == 2


def test_every_id_gives_a_package_that_import_can_name(project):
    names = {"1984": "book_1984", "ﬁre": "fire", "x²": "x2", "a৴": "au9f4", "侍": "侍", "if": "if"}
    for number, id in enumerate(names):
        project.write(f"rules/b{number}/rulebook.yaml", f"id: {id}")
    assert rulewright.build().ok
    program = "; ".join(f"import {name}_rules" for name in names.values())
    subprocess.run([sys.executable, "-c", program], cwd="generated/python", check=True)


def test_two_books_cannot_share_a_package(project):
    for id in ("1984", "book_1984"):
        project.write(f"rules/{id}/rulebook.yaml", "title: A book")
    assert "would both write" in project.run("build").stderr
