"""The builder's tick-list of expansions."""

import json
import shutil

import pytest
import rulewright
import yaml
from harbour import ALL, CASES, copy_books, in_python, place_of
from linking import link_scripts
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    books = copy_books(tmp_path_factory.mktemp("mix"))
    (books / "calm.yaml").write_text("extends: core\nchange: {entries.feat.brawler.cost: 1}\n")
    rulewright.build(*(place_of(id, books) for id in (*ALL, "calm")), out=books.parent / "out")
    return books.parent / "out"


def stored(page):
    return page.evaluate("JSON.parse(Object.values(localStorage)[0]).sheet")


def tick(page, name):
    with page.expect_navigation():
        page.get_by_label(name, exact=True).click()
    page.get_by_label(name, exact=True).wait_for()


def test_ticks_go_on_the_sheet_and_a_clash_is_refused(page, out, tmp_path):
    link_scripts(shutil.copytree(out / "site", tmp_path / "site"))
    page.goto((tmp_path / "site/core/builder.html").as_uri())
    page.get_by_text("Expansions", exact=True).click()
    tick(page, "Storms")
    tick(page, "Relics")
    assert stored(page) == {"rulebook": ALL, "version": "1.0"}
    page.get_by_role("button", name="Add relic").click()
    page.get_by_role("link", name="Compass").wait_for()
    link = page.get_by_role("link", name="Compass").get_attribute("href")
    assert (out / "site/core" / link.partition("#")[0]).is_file()
    page.keyboard.press("Escape")

    page.get_by_label("Calm").click()
    for words in ("calm", "storms", "entries.feat.brawler.cost"):
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_label("Calm")).not_to_be_checked()
    tick(page, "Storms")
    assert stored(page)["rulebook"] == ["core", "relics"]


@pytest.mark.parametrize("site", ["core", "relics"])
def test_an_opened_sheet_gets_the_verdict_of_the_command_line(page, out, tmp_path, site):
    page.goto((out / "site" / site / "builder.html").as_uri())
    for number, (sheet, _, _) in enumerate(CASES[2:4] + CASES[8:9]):
        path = tmp_path / f"sailor{number}.yaml"
        path.write_text(yaml.safe_dump(sheet | {"name": path.stem}))
        page.locator(".tools [type=file]").set_input_files(path)
        page.wait_for_function(
            "name => history.state?.expansions && document.querySelector('.name')?.value === name",
            arg=path.stem,
        )
        page.get_by_role("heading", name="Relics").first.wait_for()
        page.get_by_role("heading", name="Boons").first.wait_for()
        page.get_by_label("Bailing", exact=True).wait_for()
        verdict = page.evaluate(
            "async sheet => (await importShim('file:///app/rules.js')).judge(sheet)", sheet
        )
        assert verdict == in_python(place_of(site), sheet)["verdict"]
        shown = page.locator("#builder").inner_text()
        errors = [it["message"] for it in verdict["problems"] if it["severity"] == "error"]
        assert all(message in shown for message in errors)


def test_a_site_published_alone_takes_an_expansion_from_its_bundle(page, out, tmp_path):
    rulewright.build(place_of("core"), out=tmp_path / "out")
    (tmp_path / "out/site/books.js").unlink()
    link_scripts(tmp_path / "out/site")
    page.goto((tmp_path / "out/site/core/builder.html").as_uri())
    page.get_by_text("Expansions", exact=True).click()
    page.get_by_text("No expansion is published").wait_for()
    (tmp_path / "sheet.json").write_text(json.dumps(CASES[0][0]))
    page.locator(".bundle input").set_input_files(tmp_path / "sheet.json")
    expect(page.get_by_role("alert")).to_contain_text("sheet.json is not the bundle")
    with page.expect_navigation():
        page.locator(".bundle input").set_input_files(out / "bundles/storms.json")
    page.get_by_label("Bailing", exact=True).wait_for()
