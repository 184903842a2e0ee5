"""No build loses or hides anything of the user's."""

import json
import os
import shutil
from pathlib import Path

import pytest
import rulewright
from rulewright.source.folder import LOCAL, MANIFEST

PAGE = Path("generated/docs/demo/README.md")
SAGE = "    sage: {cost: 3, requires: scholar}\n"


def refused(project, *arguments):
    before = project.files(".")
    done = project.run(*arguments)
    assert (done.exit_code, project.files(".")) == (2, before)
    return done.stderr


@pytest.mark.parametrize("has_local", [True, False])
@pytest.mark.parametrize("damage", [None, "", "<<<<<<< ours", "[]"])
@pytest.mark.parametrize("mine", ["docs/house/README.md", "site/house/index.html"])
def test_a_lost_manifest_gives_no_right_to_a_file(project, mine, damage, has_local):
    rulewright.build()
    for manifest in Path("generated").rglob(MANIFEST):
        manifest.unlink() if damage is None else manifest.write_text(damage)
    if not has_local:
        shutil.rmtree(f"generated/{LOCAL}")
    project.write("rules/house/rulebook.yaml", "extends: demo")
    project.write(f"generated/{mine}", "mine")
    assert "in the way" in refused(project, "build")


@pytest.mark.parametrize("path", ["docs/demo/README.md", "site/demo/index.html"])
def test_each_edit_to_an_output_is_kept_and_reported(project, path):
    rulewright.build()
    output = Path("generated", path)
    built = output.read_bytes()
    for edit in ("first", "second"):
        output.write_text(edit)
        status, answer = project.json("build")
        assert (status, output.read_bytes()) == (0, built)
        assert [(it["code"], it["file"]) for it in answer["problems"]] == [
            ("edited_output", str(output))
        ]
    assert sorted(project.files("generated/edited").values()) == [b"first", b"second"]
    assert Path("generated/edited", path).read_text() == "first"


def test_an_edited_output_that_is_no_longer_built_stays(project):
    rulewright.build()
    project.write("generated/site/demo/entries/feat/sage.html", "mine")
    project.edit(SAGE, "")
    assert [problem.code for problem in rulewright.build().problems] == ["edited_output"]
    assert rulewright.build().problems == ()
    assert Path("generated/site/demo/entries/feat/sage.html").read_text() == "mine"


def test_line_ends_that_git_changed_are_no_edit(project):
    rulewright.build()
    PAGE.write_bytes(PAGE.read_bytes().replace(b"\n", b"\r\n"))
    assert rulewright.build().problems == ()


@pytest.mark.parametrize("make", [Path.mkdir, lambda path: path.symlink_to("../../../ash.yaml")])
def test_a_folder_or_link_in_an_outputs_place_stays(project, make):
    rulewright.build()
    PAGE.unlink()
    make(PAGE)
    assert "in the way" in refused(project, "build")


def test_a_file_in_a_folders_place_stops_the_build_before_it_writes(project):
    project.write("generated/schemas", "mine")
    assert "needs a folder" in refused(project, "build")


def test_a_pull_that_brings_only_some_outputs_leaves_nothing_stale(project):
    rulewright.build()
    project.edit("sage:", "wizard:")
    rulewright.build(out="theirs")
    for committed in (MANIFEST, "bundles/demo.json"):
        shutil.copy(f"theirs/{committed}", f"generated/{committed}")
    project.edit("wizard:", "witch:")
    assert rulewright.build().problems == ()
    rulewright.build(out="fresh")
    assert project.files() == project.files("fresh")


def test_the_output_of_release_0_1_is_taken_over(project):
    rulewright.build()
    shutil.rmtree(f"generated/{LOCAL}")
    for manifest in Path("generated").rglob(MANIFEST):
        data = json.loads(manifest.read_text())
        del data["covers"][""]
        data["files"] = {owner: list(files) for owner, files in data["files"].items()}
        manifest.write_text(json.dumps(data))
    project.edit("sage:", "wizard:")
    assert rulewright.build().problems == ()
    rulewright.build(out="fresh")
    assert project.files() == project.files("fresh")


def test_a_name_that_changes_only_in_case_is_written_after_the_old_one_goes(project):
    """A hard link stands in for a disk on which both spellings are one file."""
    rulewright.build()
    for manifest in (f"generated/{MANIFEST}", f"generated/{LOCAL}/output.json"):
        project.edit("docs/demo/README.md", "docs/demo/readme.md", manifest)
    twin = PAGE.with_name("readme.md")
    if not twin.exists():
        os.link(PAGE, twin)
    result = rulewright.build()
    assert (result.removed, result.changed, PAGE.exists()) == ((twin,), (PAGE,), True)


@pytest.mark.parametrize("command", ["build", "serve"])
@pytest.mark.parametrize("book", ["demo", "house.yaml", "other.yaml"])
@pytest.mark.parametrize("out", ["rules/demo/more", "rules/demo/more/deep", "link"])
def test_no_folder_that_a_book_reads_becomes_output(project, command, book, out):
    project.write("rules/demo/more/deep/feats.yaml", "entries: {feat: {hermit: {cost: 1}}}")
    project.write("house.yaml", "extends: demo")
    project.write("other.yaml", "title: Other")
    Path("link").symlink_to("rules/demo/more")
    assert "would hide `more/deep/feats.yaml`" in refused(project, command, book, "--out", out)


@pytest.mark.parametrize("home", ["site", "docs", "docs/demo", "js/src"])
def test_output_above_a_book_does_not_reach_into_it(project, home):
    project.write(f"{home}/rulebook.yaml", "title: Mine")
    assert "holds a rulebook" in refused(project, "build", "rules/demo", "--out", ".")


def test_rules_that_are_put_in_an_output_folder_are_reported(project):
    assert rulewright.build(out="rules/demo/public").ok
    assert rulewright.check() == ()
    project.write("rules/demo/public/docs/more.yaml", "formulas: {a: 1}")
    [problem] = rulewright.check()
    assert (problem.code, problem.place.file.path) == (
        "stray_file",
        "rules/demo/public/docs/more.yaml",
    )
