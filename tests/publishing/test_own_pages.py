"""An expansion that publishes only its own pages, and links to the site of its base."""

import json
import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
import rulewright
from publisher import bundle_of, edit, holding, page_of, write

# Every word of the core's text has "qx" in it.
CORE = """
title: Core
version: "1"
text: Qxwelcome.
chapters: {basics: {file: basics.md}}
kinds:
  feat:
    text: Qxtricks.
    fields: {cost: {type: int, text: Qxprice.}, lore: optional text, reach: optional text}
  skill: {text: Qxtraining.}
entries:
  feat:
    parry: {cost: 1, text: "Qxturns a blow. ![qxrose](qxrose.svg)", reach: near, rulings: [why]}
    riposte: {cost: 2, requires: parry, text: Qxstrikes back., lore: %s}
    lunge: {cost: 1, requires: riposte, ranks: {1: {text: Qxfirst.}}}
  skill: {climb: {text: Qxup.}}
sections: {feats: {pick: feat, text: Qxsection.}, skills: {rate: skill, max: 3}}
budgets: {points: {allowed: 5, text: Qxspent.}}
stages: {creation: {text: Qxbegin., buy: {feats: {pay: {points: cost}}, skills: {}}}}
rolls: {luck: {result: d6, text: Qxroll.}}
rulings: {why: {problem: Qxunclear., reading: Qxclear.}}
""" % ("Qxlong ago. " * 8)
EXPANSION = """
title: Sabres
version: "1"
extends: core
site: {bases: {core: ../core}, republish: false}
chapters: {sabres: {file: sabres.md}}
entries: {feat: {moulinet: {cost: 2, requires: parry, text: "Whirls after a [[parry]]."}}}
budgets: {flair: {allowed: 1, text: Panache.}}
change: {entries.feat.riposte.cost: 3}
"""
RULES = "rules/sabres/rulebook.yaml"
CORE_TEXT = "qx[a-z]{2}"


@pytest.fixture(autouse=True)
def _books(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("rules/core/rulebook.yaml", CORE)
    write("rules/core/basics.md", "## Qxstance\n\nQxstand well.\n")
    write("rules/core/qxrose.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write(RULES, EXPANSION)
    write("rules/sabres/sabres.md", "Read [[basics]], then spend [[points]] and [[flair]].\n")


def shown(site):
    pages = {it.relative_to(site).as_posix(): it.read_text("utf-8") for it in site.rglob("*.html")}
    return {path: page for path, page in pages.items() if "http-equiv" not in page}


def test_no_output_has_the_cores_text_and_every_link_leads_somewhere():
    assert not rulewright.build("sabres", out="alone").problems
    assert holding("alone", CORE_TEXT) == []

    assert rulewright.build().ok
    site = Path("generated/site/sabres").resolve()
    pages = shown(site)
    assert sorted(pages) == [
        *("book.html", "budgets.html", "builder.html", "changes.html", "chapters/sabres.html"),
        *("credits.html", "entries/feat/moulinet.html", "entries/feat/riposte.html"),
        *("glossary.html", "index.html", "kinds.html", "kinds/feat.html"),
    ]
    for path, page in pages.items():
        for href in re.findall('<a [^>]*?href="([^"]*)"', page):
            target = urlsplit(urljoin(f"/sabres/{path}", href))
            there = (site.parent / target.path[1:]).read_text("utf-8")
            assert "http-equiv" not in there or path == "builder.html", (path, href)
            assert not target.fragment or f'id="{target.fragment}"' in there, (path, href)
    for path in ("glossary.html", "static/search-index.js", "book.html"):
        text = (site / path).read_text("utf-8")
        assert "Moulinet" in text and "Climb" not in text, path
    assert "Chapter 1" in pages["chapters/sabres.html"]
    assert "budgets.flair" in pages["budgets.html"]
    assert 'id="budgets.points"' not in pages["budgets.html"]
    assert "../../core/entries/feat/parry.md" in Path(
        "generated/docs/sabres/entries/feat/moulinet.md"
    ).read_text("utf-8")


def test_a_verdicts_link_leads_on_to_the_core():
    edit(RULES, "../core", "https://example.org/core/")
    [problem] = rulewright.validate("sabres", {"creation": {"feats": ["lunge"]}}).problems
    page = page_of("sabres", problem.to_dict()["link"].partition("#")[0])
    assert "url=https://example.org/core/entries/feat/lunge.html" in page


def test_the_bundle_keeps_every_rule():
    write("sabres.json", json.dumps(bundle := bundle_of("sabres")))
    assert bundle["entries"]["feat"]["parry"]["fields"] == {"cost": 1, "reach": "near"}
    sheet = {"creation": {"feats": ["parry", "riposte", "moulinet"]}}
    verdict = rulewright.validate("sabres.json", sheet)
    assert [it.code for it in verdict.problems] == ["over_budget"]
    assert verdict.to_dict()["budgets"]["points"] == {"allowed": 5, "spent": 6}


def test_a_released_core_is_left_out_as_well():
    write("core.json", json.dumps(bundle_of("core")))
    edit(RULES, "extends: core", "extends: ../../core.json")
    assert not re.search(CORE_TEXT, json.dumps(bundle_of("sabres")), re.IGNORECASE)


def test_an_earlier_release_does_not_bring_the_text_back():
    edit(RULES, "republish: false", "republish: true")
    assert "Qxstrikes" in rulewright.release("sabres").path.read_text("utf-8")
    edit(RULES, "republish: true", "republish: false")
    assert "qx" not in page_of("sabres", "editions.html").lower()


def test_the_gm_gets_it_all():
    assert "Qxturns" in page_of("sabres", "entries/feat/parry.html", gm=True)
