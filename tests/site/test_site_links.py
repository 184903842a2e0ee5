"""Nothing leads nowhere: links, anchors, search results, old ids and the rules in verdicts."""

import html
import json
import os
import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import rulewright
from rulewright.graphs.index import RuleIndex
from rulewright.project.book import compiled
from rulewright.runtime.values.address import Address
from shipped_books import SHIPPED, sheets_of_cases, shipped
from site_books import anchors, source

BOOKS = [*SHIPPED, "orchard", "windfall", "marked_up", "large"]
LINKING_TO_A_BASE = ("ranma_critical",)


@cache
def target_of(folder, path):
    return Path(os.path.normpath(folder / unquote(path)))


@cache
def is_file_in(target, within):
    return target.is_relative_to(within) and target.is_file()


def dead_ends(file, urls, within):
    folder = file.parent
    for url in dict.fromkeys(urls):
        scheme, host, path, _, anchor = urlsplit(url)
        if scheme in ("https", "http", "mailto"):
            continue
        target = target_of(folder, path) if path else file
        found = not (scheme or host) and is_file_in(target, within)
        if not found or (anchor and unquote(anchor) not in anchors(target)):
            yield f"{file.relative_to(within)} -> {url}"


@cache
def links(file):
    return set(map(html.unescape, re.findall(r'<[^<>]*\s(?:href|src)="([^"]*)"', source(file))))


def test_the_crawler_notices_dead_ends(site):
    urls = ["gone.html", "index.html#gone", "../index.html", "/index.html", "stages.html#stages"]
    assert len(list(dead_ends(site / "ninja/index.html", urls, site / "ninja"))) == 4


@pytest.mark.parametrize("book", BOOKS)
def test_every_link_stays_in_its_site_and_arrives(site, book):
    pages = sorted((site / book).rglob("*.html"))
    assert len(pages) > 15
    within = site if book in LINKING_TO_A_BASE else site / book
    assert [end for page in pages for end in dead_ends(page, links(page), within)] == []
    assert [(p, id) for p in pages for id, n in Counter(anchors(p)).items() if n > 1] == []


@pytest.mark.parametrize("book", BOOKS)
def test_every_page_can_be_reached_from_the_front(site, book):
    lost, pending = set((site / book).rglob("*.html")), [site / book / "index.html"]
    while pending:
        if (page := pending.pop()) in lost:
            lost.remove(page)
            folder = page.parent
            pending += (target_of(folder, urlsplit(url).path) for url in links(page))
    assert [page for page in lost if 'http-equiv="refresh"' not in source(page)] == []


@pytest.mark.parametrize("book", BOOKS)
def test_every_markdown_link_arrives(built, book):
    folder = built / "docs" / book
    urls = {
        page: re.findall(r"(?<!\\)\]\(([^)]*)\)", source(page)) for page in folder.rglob("*.md")
    }
    assert sum(map(len, urls.values())) > 50
    within = folder.parent if book in LINKING_TO_A_BASE else folder
    assert [end for page, found in urls.items() for end in dead_ends(page, found, within)] == []


@pytest.mark.parametrize("book", BOOKS)
def test_every_search_result_arrives(site, book):
    index = source(site / book / "static/search-index.js")
    urls = [url for _, _, url, *_ in json.loads(index.partition("Search = ")[2].rstrip(";\n"))]
    assert len(urls) > 15
    assert list(dead_ends(site / book / "index.html", urls, site / book)) == []


def test_the_index_leads_to_every_book(site):
    index = site / "index.html"
    assert {f"{book}/index.html" for book in BOOKS} <= links(index)
    assert list(dead_ends(index, links(index), site)) == []


def test_the_rule_of_every_problem_in_the_cases_has_its_anchor(site):
    found = set()
    for sheet in sheets_of_cases():
        problems = rulewright.validate(shipped(sheet["rulebook"]), sheet).to_dict()["problems"]
        found |= {f"{sheet['rulebook']}/{p['link']}" for p in problems if p["rule"]}
    assert len(found) > 100
    assert list(dead_ends(site / "index.html", sorted(found), site)) == []


@pytest.mark.parametrize("book", SHIPPED)
def test_every_condition_that_a_verdict_can_name_has_its_anchor(site, book):
    rules = RuleIndex(compiled(shipped(book)).model).conditions
    assert (
        list(
            dead_ends(
                site / book / "index.html", (Address(rule).link for rule in rules), site / book
            )
        )
        == []
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("entries/craft/splicing", "entries/craft/grafting"),
        ("entries/trick/pruning", "entries/craft/pruning"),
        ("entries/trick/splicing", "entries/craft/grafting"),
        ("kinds/trick", "kinds/craft"),
        ("chapters/weather", "chapters/seasons"),
    ],
)
def test_an_old_id_redirects_without_a_script(new_page, on_disk, old, new):
    page = new_page(java_script_enabled=False)
    page.goto(f"{on_disk}/orchard/{old}.html", wait_until="commit")
    page.wait_for_url(f"{on_disk}/orchard/{new}.html")


def test_a_link_to_a_detail_shows_the_rule_that_holds_it(page, on_disk):
    page.goto(f"{on_disk}/orchard/{Address('stages.mastery.buy.skills.pay.days').link}")
    assert page.locator(".target").get_attribute("id") == "stages.mastery.buy.skills.pay"
