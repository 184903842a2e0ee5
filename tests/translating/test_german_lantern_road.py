"""The shipped example of a translation, as a reader finds it."""

import html
import json
import posixpath
import re
from urllib.parse import unquote

import pytest
import rulewright
from linking import link_scripts
from playwright.sync_api import expect
from rulewright.messages.language import PLACEHOLDER
from rulewright.messages.locales import shipped_entries
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs


@pytest.fixture(scope="module")
def outputs():
    return BookOutputs(compiled("lantern_road"))


@pytest.fixture(scope="module")
def crawled(outputs):
    """Each German page that links lead to from the front page."""
    pages, waiting, site = {}, ["de/index.html"], outputs.site
    paths = set(site)
    while waiting:
        if (path := waiting.pop()) not in pages:
            content = site[path]
            pages[path] = content if isinstance(content, str) else content.decode()
            for href in re.findall(r'(?:href|src)="([^"#:]+)[#"]', pages[path]):
                target = posixpath.normpath(posixpath.join(path, "..", unquote(href)))
                assert target in paths, f"{path} links to {href}"
                waiting += [target] * (target.startswith("de/") and target.endswith(".html"))
    return pages


def stretches(tag):
    """The runs of words in a catalogue, between its placeholders and punctuation."""
    for entry in shipped_entries(tag).values():
        for form, text in ({"other": entry} if isinstance(entry, str) else entry).items():
            if form != "by":
                yield from re.findall(r"[^\W\d_]+(?: [^\W\d_]+)*", PLACEHOLDER.sub("|", text))


def test_a_crawl_finds_no_english_sentence(crawled, outputs):
    markup = re.sub(r"(?s)<code>.*?</code>", "", "\n".join(crawled.values()))
    labels = re.findall(r'(?:aria-label|title|alt|data-label)="([^"]*)"', markup)
    shown = html.unescape(" | ".join([re.sub("<[^>]*>", "", markup.replace("</", " </")), *labels]))
    book = outputs.book.translations["de"].book.model
    german = " ".join([*stretches("de"), *book.source.translation.values()]).lower()
    english = {*stretches("en"), *(unit.text for unit in book.units)}
    words, own = set(re.findall(r"\w+", shown)), set(re.findall(r"\w+", german))
    assert len(crawled) > 100
    assert [
        it
        for it in english
        if (
            it in shown and it.lower() not in german
            if " " in it
            else it in words and it.lower() not in own
        )
    ] == []
    assert all('<html lang="de"' in page for page in crawled.values())


def test_it_is_finished_and_has_the_same_pages_and_ids(outputs):
    book = outputs.book.translations["de"].book
    assert {unit.key for unit in book.model.units} == book.source.translation.keys()
    paths = set(outputs.site)
    assert {f"de/{it}" for it in paths if it[:3] != "de/"} == {
        it for it in paths if it[:3] == "de/"
    }

    def ids(text):
        found = []
        json.loads(text, object_hook=lambda it: found.append((it.get("id"), it.get("address"))))
        return [it for it in found if any(it)]

    assert ids(BookOutputs(book).bundle) == ids(outputs.bundle)


def test_a_german_sheet_is_valid_in_english():
    step = {"Klassen": {"Späher": 1}, "Attribute": {"Kraft": 2}, "Talente": ["Wuchtschlag"]}
    verdict = rulewright.validate("lantern_road", {"Erschaffung": step})
    assert verdict.valid
    assert verdict.character["feats"] == ["night_eyes", "heavy_blow"]


def test_the_switch_leads_to_the_builder_with_the_same_character(outputs, page, tmp_path):
    for path in outputs.site:
        if re.match(r"(de/)?(app/|static/|builder)", path) and "search-index" not in path:
            content = outputs.site[path]
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content.encode() if isinstance(content, str) else content)
    link_scripts(tmp_path)
    page.goto((tmp_path / "builder.html").as_uri())
    page.get_by_placeholder("Character's name").fill("Odo")
    page.get_by_role("button", name="Language").click()
    page.get_by_role("link", name="Deutsch").click()
    page.wait_for_selector("[lang=de] .app", timeout=120_000)
    expect(page.get_by_placeholder("Name des Charakters")).to_have_value("Odo")
    expect(page.get_by_role("button", name="Kraft steigern").first).to_be_visible()
