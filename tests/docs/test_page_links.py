"""Each link in the README and the manual leads to a file of the project, and to a heading in it."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/*/README.md")])


def nodes(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return SyntaxTreeNode(tokens).walk()


@cache
def anchors(page):
    """As GitHub makes them."""
    headings = (node.children[0].content for node in nodes(page) if node.type == "heading")
    return {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def broken_links(page):
    links = (node for node in nodes(page) if node.type in ("link", "image"))
    for link in (node.attrs.get("href") or node.attrs["src"] for node in links):
        url = urlsplit(link)
        target = page.parent / unquote(url.path) if url.path else page
        if url.scheme:
            continue
        if not target.exists() or (url.fragment and url.fragment not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_readme_leads_to_every_page_of_the_manual():
    linked = {node.attrs["href"] for node in nodes(ROOT / "README.md") if node.type == "link"}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= linked


def test_broken_links_are_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Why `x`?\n[a](#why-x) [b](#how) [c](page.md#how) [d](gone.md) ![e](e.png)")
    assert list(broken_links(page)) == ["#how", "page.md#how", "gone.md", "e.png"]
