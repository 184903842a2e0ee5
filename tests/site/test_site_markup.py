"""An author's text stays text."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from playwright.sync_api import expect
from site_books import MARKUP, source

OWN_FILE = re.compile(r"(\.\./)*(marked_up/|\w+/)?(static|app)/[\w./-]+")


class Intruders(HTMLParser):
    """Collects whatever could only have come from the marked-up book's text."""

    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        link = values.get("href") or ""
        if (
            tag in ("img", "i", "u")
            or (tag == "script" and not OWN_FILE.fullmatch(values.get("src") or ""))
            or any(name.startswith("on") for name in values)
            or link.startswith(("javascript:", "data:", "//"))
        ):
            self.found.append(self.get_starttag_text())

    def handle_comment(self, data):
        self.found.append(data)


def test_intruders_are_noticed():
    assert len(Intruders(MARKUP + "--><a href='javascript:x'>").found) == 4


def test_no_page_holds_the_markup(site):
    pages = [site / "index.html", *(site / "marked_up").rglob("*.html")]
    assert sum("&lt;script&gt;" in source(page) for page in pages) == len(pages) > 20
    assert [(page.name, found) for page in pages for found in Intruders(source(page)).found] == []


def test_no_markdown_holds_the_markup(built):
    renderer = MarkdownIt("commonmark", {"html": True}).enable("table")
    renderer.validateLink = lambda _: True
    pages = {p.stem: renderer.render(source(p)) for p in (built / "docs/marked_up").rglob("*.md")}
    assert [(name, found) for name, text in pages.items() for found in Intruders(text).found] == []
    assert f"<h1>{renderer.utils.escapeHtml(MARKUP)}</h1>" in pages["spark"]


def test_a_label_cannot_leave_its_box_in_mermaid(built):
    diagram = source(built / "docs/marked_up/kinds/spell.md").split("```mermaid\n")[1]
    boxes = [line for line in diagram.partition("```")[0].splitlines() if "[" in line]
    assert len(boxes) == 4
    assert all(re.fullmatch(r'  n\d\(?\["[\w #;]+"\]\)?', box) for box in boxes)


def test_the_browser_shows_it_as_written_and_runs_none_of_it(page, on_disk):
    page.goto(f"{on_disk}/marked_up/kinds/spell.html")
    assert page.title() == f"{MARKUP} · {MARKUP}"
    assert page.locator(".filters tbody th").first.inner_text() == MARKUP
    assert page.locator("th button").first.text_content() == MARKUP
    assert page.locator("select option").first.text_content() == MARKUP
    assert page.locator("svg a title").first.text_content() == MARKUP
    page.keyboard.press("/")
    page.keyboard.type("onerror")
    expect(page.get_by_role("listbox").get_by_text(MARKUP, exact=True).first).to_be_attached()
    assert page.locator("img").count() == 0
    assert page.evaluate("globalThis.ran") is None
