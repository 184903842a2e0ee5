"""`translate`, and what a build makes of the file that it writes."""

import json
import re
import shutil
from pathlib import Path

import polib
import pytest
import rulewright
from click.testing import CliRunner
from rulewright.cli import app
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from test_book_language import said_by_both

RULES = """
title: Tides
chapters: {sea: {file: sea.md}}
kinds:
  boat:
    fields: {motto: optional text, hull: optional text}
  skill: {}
entries:
  boat:
    gift: {motto: Onward, hull: oak, choices: {rig: "one of square, lateen"}}
    poison: {motto: Onward, hull: pine}
  skill: {rowing: {}}
sections:
  boats: {pick: boat, requires: hull == "oak"}
  skills: {rate: skill, ladder: [Poor, Good]}
stages: {creation: {buy: {boats: {}, skills: {max: 1}}}}
"""
CHAPTER = """The sea is wide, and [[gift]] sails it.

## Storms

Storms come in {{ 1 + 1 }} sizes. See [above](#storms).
"""
GERMAN = {
    "Tides": "Gezeiten",
    "Gift": "Geschenk",
    "Poison": "Gift",
    "Boats": "Boote",
    "Rowing": "Rudern",
    "Rig": "Takelung",
    "square": "Rahsegel",
    "Poor": "Schwach",
    "Good": "Gut",
    "Onward": "Vorwärts",
    "The sea is wide, and [[gift]] sails it.": "Das Meer ist weit, und [[gift|ein Boot]] fährt.",
    "## Storms": "## Stürme",
    "Storms come in {{ 1 + 1 }} sizes. See [above](#storms).": (
        "Es gibt {{1+1}} Arten. Siehe [oben](#storms)."
    ),
}


def fill(book, translations, **options):
    po = polib.pofile(str(rulewright.translate(book, "de", **options).file))
    for entry in po:
        entry.msgstr = translations.get(entry.msgid, entry.msgstr)
    po.save()


def entries(book):
    return {it.msgid: it for it in polib.pofile(str(book / "translations/de.po"))}


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture
def book(tmp_path):
    (folder := tmp_path / "tides").mkdir()
    (folder / "rulebook.yaml").write_text(RULES, "utf-8")
    (folder / "sea.md").write_text(CHAPTER, "utf-8")
    fill(folder, GERMAN)
    return folder


def german_page(book, path):
    return BookOutputs(compiled(book)).site[f"de/{path}.html"]


def test_a_page_has_the_translation_with_its_links_and_live_values(book):
    page = german_page(book, "chapters/sea")
    assert '<a href="../entries/boat/gift.html">ein Boot</a> fährt' in page
    assert "Es gibt 2 Arten" in page
    assert "#chapters.sea.text.st%C3%BCrme" in page
    assert '<a href="../../chapters/sea.html" lang="en"' in page
    assert '<a href="../../de/chapters/sea.html" lang="de" hreflang="de" aria-current' in page


def test_a_changed_paragraph_goes_stale_and_the_others_stay(book):
    edit(book / "sea.md", "is wide", "is very wide")
    edit(book / "sea.md", "sizes. See", "sizes.\nSee")
    done = rulewright.translate(book, "de")
    assert (done.stale, done.obsolete) == (1, 0)
    stale = entries(book)["The sea is very wide, and [[gift]] sails it."]
    assert stale.fuzzy
    assert stale.msgstr.startswith("Das Meer ist weit")
    assert stale.previous_msgid == "The sea is wide, and [[gift]] sails it."
    page = german_page(book, "chapters/sea")
    assert "The sea is very wide" in page
    assert "Es gibt 2 Arten" in page


def test_no_work_is_lost_when_a_thing_goes_and_comes_back(book):
    po = book / "translations/de.po"
    edit(
        po,
        '#: rulebook.yaml\nmsgctxt "entries.boat.poison',
        '# Careful\nmsgctxt "entries.boat.poison',
    )
    rulewright.translate(book, "de")
    before, line = po.read_bytes(), "    poison: {motto: Onward, hull: pine}\n"
    edit(book / "rulebook.yaml", line, "")
    assert rulewright.translate(book, "de").obsolete == 1
    (book / "rulebook.yaml").write_text(RULES, "utf-8")
    rulewright.translate(book, "de")
    assert po.read_bytes() == before
    assert b"# Careful" in before


def test_a_file_that_cannot_be_read_is_left_as_it_is(book):
    po = book / "translations/de.po"
    edit(po, '"Geschenk"', '"Geschenk')
    before = po.read_bytes()
    done = CliRunner().invoke(app, ["translate", str(book), "de", "--format", "json"])
    assert (done.exit_code, json.loads(done.stdout)["problems"][0]["code"]) == (1, "po_syntax")
    assert po.read_bytes() == before


def test_a_sheet_may_use_translated_names_and_means_the_same_in_each_language(book, node):
    """`Gift` is the English name of one boat and the German name of another."""
    for name in ("Geschenk", "Gift"):
        boats = [{name: {"Takelung": "Rahsegel"}}]
        sheet = {"rulebook": "Gezeiten", "creation": {"Boote": boats, "skills": {"Rudern": "Gut"}}}
        for tag, said in (
            ("en", "Creation takes Rowing to Poor at most, not Good"),
            ("de", "in Creation steigt Rudern höchstens auf Schwach, nicht auf Gut"),
        ):
            loaded = rulewright.load(book, language=tag)
            assert said_by_both(loaded, sheet) == [said]
            [pick] = rulewright.validate(loaded, sheet).picks
            assert (pick["id"], pick["choices"]) == ("gift", {"rig": "square"})


def test_a_value_that_a_rule_compares_is_not_translated(book):
    assert "oak" not in entries(book)
    bundle = json.loads(BookOutputs(compiled(rulewright.load(book, language="de"))).bundle)
    assert bundle["entries"]["boat"]["gift"]["fields"] == {"motto": "Vorwärts", "hull": "oak"}


def test_a_rule_may_not_compare_a_name_that_is_translated(book):
    edit(book / "rulebook.yaml", 'hull == "oak"', 'this.name != "Gift"')
    assert "broken_translation" in [it.code for it in rulewright.check(book)]


def test_an_overlay_takes_the_translation_of_its_base(book, tmp_path):
    (house := tmp_path / "house").mkdir()
    (house / "rulebook.yaml").write_text("extends: tides\nentries: {skill: {diving: {}}}")
    assert rulewright.validate(house, {"creation": {"skills": {"Rudern": 1}}}).valid
    assert "de/index.html" not in BookOutputs(compiled(house)).site
    fill(house, {"Diving": "Tauchen"})
    assert "Rowing" not in entries(house)
    page = german_page(house, "kinds/skill")
    assert "Tauchen" in page
    assert "Rudern" in page


def test_a_translated_bundle_stands_in_for_its_book(book, tmp_path):
    text = BookOutputs(compiled(rulewright.load(book, language="de"))).bundle
    (bundle := tmp_path / "tides.de.json").write_text(text, "utf-8")
    [problem] = rulewright.validate(bundle, {"creation": {"skills": {"Rudern": 2}}}).problems
    assert problem.message == "in Creation steigt Rudern höchstens auf Schwach, nicht auf Gut"


def test_the_editions_page_has_the_translated_names(book):
    edit(book / "rulebook.yaml", "title: Tides", "title: Tides\nversion: 1")
    edit(book / "rulebook.yaml", 'requires: hull == "oak"', "limit: 2")
    rulewright.release(book)
    edit(book / "rulebook.yaml", "version: 1", "version: 2")
    edit(book / "rulebook.yaml", "limit: 2", "limit: 3")
    page = re.sub("<[^>]*>", "", german_page(book, "editions"))
    assert "Boote (Abschnitt), Grenze: 2 → 3" in page


def test_a_translation_is_no_change_to_the_rules(book, tmp_path):
    plain = shutil.copytree(book, tmp_path / "old/tides", ignore=shutil.ignore_patterns("*.po"))
    assert rulewright.diff(plain, book).changes == ()


def as_text(content):
    return content if isinstance(content, str) else content.decode(errors="replace")


def test_secrets_reach_neither_the_file_nor_the_translated_outputs(tmp_path):
    """Every secret word of this book has `zq` in it."""
    book = shutil.copytree(Path(__file__).parents[1] / "publishing/keep", tmp_path / "keep")
    assert "zq" not in rulewright.translate(book, "de").file.read_text("utf-8").lower()
    rulewright.translate(book, "de", gm=True)
    fill(book, {id: f"{id} zz" for id in entries(book) if "\n" not in id})
    assert rulewright.translate(book, "de").obsolete == 0
    assert b"zq" in BookOutputs(compiled(book, gm=True)).site["de/book.html"].lower()
    outputs = BookOutputs(compiled(book))
    files = dict([*outputs.files(), *outputs.site_files()])
    assert "keep/de/book.html" in files
    assert [path for path, it in files.items() if "zq" in as_text(it).lower()] == []


def test_the_printed_sentences_are_a_whole_catalogue(book):
    done = CliRunner().invoke(app, ["translate", str(book), "nl", "--messages"])
    (book / "messages.yaml").write_text(done.stdout, "utf-8")
    edit(book / "rulebook.yaml", "title: Tides", "title: Tides\nlanguage: nl")
    assert {it.code for it in rulewright.check(book)}.isdisjoint(
        {"no_catalogue", "broken_translation"}
    )
    assert "untranslated" in [it.code for it in rulewright.check(book)]
