import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import rulewright
from rulewright.project.locate import SHIPPED
from rulewright.source.folder import MANIFEST
from thoroughness import sized

COMMAND = [sys.executable, "-m", "rulewright"]
SAGE = "    sage: {cost: 3, requires: scholar}\n"


def fresh(project):
    """What a first build of the present rules gives."""
    shutil.rmtree("fresh", ignore_errors=True)
    assert rulewright.build(out="fresh").ok
    return project.files("fresh")


def test_a_second_build_touches_nothing(project):
    assert rulewright.build().changed
    stamps = {path: path.stat().st_mtime_ns for path in Path("generated").rglob("*")}
    again = rulewright.build()
    assert (again.ok, again.changed, again.removed) == (True, (), ())
    assert stamps == {path: path.stat().st_mtime_ns for path in Path("generated").rglob("*")}


def test_the_same_rules_give_the_same_bytes_anywhere(project):
    """`make current` holds every shipped book to its digests, apart from the site."""
    shutil.copytree(SHIPPED, "far é away")
    book = sized("lantern_road", "ranma_critical")
    settings = [
        (book, {"PYTHONHASHSEED": "1", "TZ": "Asia/Tokyo"}),
        (f"far é away/{book}", {"PYTHONHASHSEED": "2", "LC_ALL": "C", "PYTHONUTF8": "0"}),
    ]
    for number, (place, environment) in enumerate(settings):
        arguments = [*COMMAND, "build", place, "--out", f"out{number}"]
        subprocess.run(arguments, env=os.environ | environment, check=True)
    first, second = project.files("out0"), project.files("out1")
    assert [path for path in first | second if first.get(path) != second.get(path)] == []


def test_one_price_changes_the_verdict_the_page_and_the_bundle(project):
    rulewright.build()
    before, spent = project.files(), rulewright.validate("demo", "ash.yaml").budgets["points"].spent
    project.edit("scholar: {cost: 2", "scholar: {cost: 4")
    rulewright.build()
    changed = {path for path, content in project.files().items() if before[path] != content}
    assert {"bundles/demo.json", "site/demo/entries/feat/scholar.html"} < changed
    assert {path.split("/")[0] for path in changed} >= {"python", "docs"}
    assert rulewright.validate("demo", "ash.yaml").budgets["points"].spent == spent + 2


def test_broken_rules_leave_the_last_output(project):
    rulewright.build()
    before = project.files()
    project.edit("cost: 2", "cost: 4")
    project.write("rules/other/rulebook.yaml", "formulas: {a: nothing}")
    assert project.run("build").exit_code == 1
    assert project.files() == before


def test_check_says_what_is_out_of_date_and_writes_nothing(project):
    assert project.run("build", "--check").exit_code == 1
    assert not Path("generated").exists()
    rulewright.build()
    shutil.rmtree("generated/site")
    assert project.json("build", "--check") == (0, {"problems": []})
    Path("generated/python/pyproject.toml").write_text("edited")
    status, answer = project.json("build", "--check")
    assert status == 1
    assert [problem["file"] for problem in answer["problems"]] == [
        "generated/python/pyproject.toml"
    ]


def test_our_stale_files_go_and_other_files_stay(project):
    theirs = ["notes.txt", "docs/demo/mine.md", "site/demo/entries/feat/mine.html", "site/CNAME"]
    for path in theirs:
        project.write(f"generated/{path}", "mine")
    rulewright.build()
    project.edit(SAGE, "")
    assert Path("generated/site/demo/entries/feat/sage.html") in rulewright.build().removed
    assert project.files() == fresh(project) | dict.fromkeys(theirs, b"mine")


def test_a_file_of_someone_elses_is_not_overwritten(project):
    project.write("generated/python/pyproject.toml", "mine")
    done = project.run("build")
    assert (done.exit_code, project.files()) == (2, {"python/pyproject.toml": b"mine"})
    assert "in the way" in done.stderr


def test_building_one_book_keeps_the_others(project):
    project.write("rules/house/rulebook.yaml", "extends: demo")
    rulewright.build("demo")
    rulewright.build("house")
    assert project.files() == fresh(project)
    shutil.rmtree("rules/house")
    rulewright.build()
    assert project.files() == fresh(project)
    assert not Path("generated/python/house_rules").exists()


def test_two_books_cannot_share_an_id(project):
    project.write("rules/other/rulebook.yaml", "id: demo")
    assert "duplicate_id" in [problem.code for problem in rulewright.build().problems]


def test_a_book_can_be_the_project_and_hold_its_output(project, monkeypatch):
    monkeypatch.chdir("rules/demo")
    assert rulewright.build().books == ("demo",)
    assert rulewright.build(check=True).ok
    assert project.run("build", "--out", ".").exit_code == 2


def test_a_manifest_cannot_point_outside_its_folder(project):
    project.write("outside/keep.txt", "mine")
    listed = ["../outside/keep.txt", os.path.abspath("outside/keep.txt"), "link/keep.txt"]
    project.write(f"generated/{MANIFEST}", json.dumps({"files": {"": listed}, "covers": {}}))
    Path("generated/link").symlink_to("../outside")
    assert rulewright.build().ok
    assert project.files("outside") == {"keep.txt": b"mine"}


@pytest.mark.parametrize("name", ["python", "site"])
def test_a_build_follows_no_link(project, name):
    Path("outside").mkdir()
    Path("generated").mkdir()
    Path("generated", name).symlink_to("../outside")
    assert project.run("build").exit_code == 2
    assert project.files("outside") == {}


@pytest.mark.parametrize(
    "damage", ["<<<<<<< ours", "[]", '{"files": {"a": [1]}}', '{"files": {"a": []}, "covers": {}}']
)
def test_a_damaged_manifest_is_written_anew(project, damage):
    rulewright.build()
    project.write(f"generated/{MANIFEST}", damage)
    project.write(f"generated/site/{MANIFEST}", damage)
    project.edit("cost: 2", "cost: 4")
    assert rulewright.build("demo").ok
    assert project.files() == fresh(project)


KILLED_AT_A_RENAME = """
import itertools, os, sys, rulewright
rename, renames = os.replace, itertools.count()
def dying(draft, target):
    if "generated" in str(target) and next(renames) == int(sys.argv[1]):
        os._exit(9)
    rename(draft, target)
os.replace = dying
rulewright.build()
"""


@pytest.mark.parametrize("renames", [0, 3, 15])
def test_a_killed_build_leaves_whole_files_and_the_next_repairs_them(project, renames):
    rulewright.build()
    old = project.files()
    project.edit("sage:", "wizard:")
    new = fresh(project)
    assert subprocess.run([sys.executable, "-c", KILLED_AT_A_RENAME, str(renames)]).returncode == 9
    for path, content in project.files().items():
        assert ".rulewright" in path or content in (old.get(path), new.get(path))
    project.edit("wizard:", "witch:")
    rulewright.build()
    assert project.files() == fresh(project)


@pytest.mark.parametrize("renames", [3, 9])
def test_a_first_build_that_is_killed_is_finished_by_the_next(project, renames):
    assert subprocess.run([sys.executable, "-c", KILLED_AT_A_RENAME, str(renames)]).returncode == 9
    project.edit("sage:", "wizard:")
    assert rulewright.build().ok
    assert project.files() == fresh(project)


def test_a_full_disk_leaves_the_last_output(project):
    resource = pytest.importorskip("resource")
    rulewright.build()
    before = project.files()
    project.edit("sage:", "wizard:")
    done = subprocess.run(
        [*COMMAND, "build"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, project.files()) == (2, before)
    assert done.stderr.startswith("error[cannot_write]")


def test_racing_builds_lose_nothing_of_each_other(project):
    for name in ("one", "two"):
        project.write(f"rules/{name}/rulebook.yaml", "extends: demo")
    # Otherwise the winner of the race would name the Python distribution.
    project.write(".rulewright.toml", 'main_book = "demo"')
    racers = [subprocess.Popen([*COMMAND, "build", name]) for name in ("one", "two", "demo")]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert project.files() == fresh(project)
