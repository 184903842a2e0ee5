"""Expansions together with the other things that a publisher uses."""

import json
import shutil

import pytest
import rulewright
from harbour import in_node, in_python, sheet
from linking import link_scripts
from playwright.sync_api import expect

LORE = "Taught on the quay by those who have lost a finger or two to the ropes, and charge for it."
CORE = f"""
version: "1.0"
kinds: {{skill: {{}}, feat: {{fields: {{lore: optional text}}}}}}
entries:
  skill: {{rigging: {{}}, whaling: {{retired: true}}}}
  feat:
    knots: {{text: They hold., lore: "{LORE}"}}
    parrot: {{retired: true}}
sections: {{skills: {{rate: skill}}, feats: {{pick: feat}}}}
stages: {{creation: {{buy: {{skills: {{}}, feats: {{}}}}}}}}
"""
OWN_PAGES = "site: {bases: {core: ../core}, republish: false}\n"
KNOTS = sheet(["core", "coves", "reefs"], feats=["knots", "hide", "dive"])


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Both expansions publish only their own pages."""
    root = tmp_path_factory.mktemp("publisher")
    (root / "core").mkdir()
    (root / "core/rulebook.yaml").write_text(CORE)
    for id, feat in (("coves", "hide"), ("reefs", "dive")):
        rules = f"extends: core\nentries: {{feat: {{{feat}: {{requires: knots}}}}}}\n{OWN_PAGES}"
        (root / f"{id}.yaml").write_text(rules)
    books = (root / name for name in ("core", "coves.yaml", "reefs.yaml"))
    assert rulewright.build(*books, out=root / "out").ok
    link_scripts(root / "out/site")
    return root


def test_expansions_that_publish_only_their_own_pages_mix(project, node):
    expected = in_python(project / "core", KNOTS)
    assert expected["verdict"]["valid"]
    core, *others = (
        json.loads((project / f"out/bundles/{id}.json").read_bytes()) for id in KNOTS["rulebook"]
    )
    assert LORE not in json.dumps(others)
    assert in_node(node, (core, others, [KNOTS])) == [[expected]]


def test_the_builder_keeps_the_core_s_text_and_sells_nothing_retired(project, page, tmp_path):
    site = shutil.copytree(project / "out/site/core", tmp_path / "alone")
    page.goto((site / "builder.html").as_uri())
    page.get_by_text("Expansions", exact=True).click()
    with page.expect_navigation():
        page.locator(".expansions [type=file]").set_input_files(project / "out/bundles/coves.json")
    expect(page.get_by_label("Coves")).to_be_checked()
    expect(page.get_by_label("Rigging", exact=True)).to_be_visible()
    expect(page.get_by_label("Whaling", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Add feat").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".offer strong")).to_have_text(["Knots", "Hide"])
    expect(dialog).to_contain_text("They hold.")
    expect(dialog.get_by_role("link")).to_have_text(["Knots"])  # this site has no page for Hide


def test_the_tick_list_speaks_the_page_s_language(page, tmp_path):
    for id, rules, title in (("core", CORE, "Hafen"), ("coves", "extends: core", "Buchten")):
        (tmp_path / id / "translations").mkdir(parents=True)
        (tmp_path / id / "rulebook.yaml").write_text(rules)
        words = f'msgctxt "name"\nmsgid "{id.title()}"\nmsgstr "{title}"\n'
        (tmp_path / id / "translations/de.po").write_text(words)
    assert rulewright.build(tmp_path / "core", tmp_path / "coves", out=tmp_path / "out").ok
    link_scripts(tmp_path / "out/site")
    page.goto((tmp_path / "out/site/core/de/builder.html").as_uri())
    page.locator(".expansions summary").click()
    expect(page.locator(".expansions .option")).to_have_text(["Buchten"])


def test_nothing_is_written_into_the_installed_package(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(rulewright.UsageError, match="would lose its releases"):
        rulewright.release("ninja")
    with pytest.raises(rulewright.UsageError, match="would lose its translations"):
        rulewright.translate("ninja", "fr")


def test_a_project_keeps_the_bundle_that_it_was_started_on(project, tmp_path):
    download = shutil.copy(project / "out/bundles/core.json", tmp_path / "download.json")
    rulewright.init(tmp_path / "ours", extends=download)
    download.unlink()
    assert rulewright.check(tmp_path / "ours/rules/ours") == ()


def test_retirement_is_reported_in_words(project, tmp_path):
    (tmp_path / "core.yaml").write_text(CORE.replace("parrot: {retired: true}", "parrot: {}"))
    [change] = rulewright.diff(tmp_path / "core.yaml", project / "core").changes
    assert (change.part, change.old, change.new) == ("no longer sold", None, None)
