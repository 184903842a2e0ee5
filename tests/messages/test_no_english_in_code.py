"""What a reader sees comes from the catalogue or from the book."""

import ast
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
import rulewright

HERE = Path(__file__).parent
SOURCE = Path(rulewright.__file__).parent
WORDED = ("pages/*.py", "formula/english/*.py", "formula/phrases.py", "codegen/explain.py")
WORDED += ("diffs/changes.py", "diffs/edition.py", "diffs/notes.py", "diffs/outline.py")
WORDED += ("diffs/sheets.py", "emit/bundle/*.py")
LOOKS_ENGLISH = re.compile(r"[a-z]{2} |(?<!#) [a-z]{2}|^[A-Z][a-z]+[.:]?$")
SHOWN_ATTRIBUTES = ("alt", "aria-label", "data-label", "data-tags", "placeholder", "title")
NOT_WORDS = {"Other", "English", "Phrase | Styled"}
"""The anchor of the index's last part, and the names of types."""


def words(text):
    """A name may be shown in the singular or the plural."""
    return {word.removesuffix("s") for word in re.findall("[a-z]{2,}", text.lower())}


class ShownText(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.texts += (value for name, value in attributes if name in SHOWN_ATTRIBUTES)

    def handle_data(self, data):
        self.texts.append(data)


def in_site(out):
    for page in out.glob("site/**/*.html"):
        yield from ShownText(page.read_text("utf-8")).texts


def in_markdown(out):
    for page in out.glob("docs/**/*.md"):
        yield re.sub(r"\]\(.*?\)|<.*?>|```mermaid\nflowchart LR", " ", page.read_text("utf-8"))


def in_bundles(out):
    texts = []
    for bundle in out.glob("bundles/*.json"):
        json.loads(bundle.read_bytes(), object_hook=lambda it: texts.append(it.get("english", "")))
    return texts


@pytest.fixture(scope="module", params=["tests/site/orchard", "rules/lantern_road"])
def built(request, tmp_path_factory):
    """A book's own words, and its outputs in a language that shares none of them."""
    book, out = HERE.parents[1] / request.param, tmp_path_factory.mktemp("pseudo")
    subprocess.run([sys.executable, HERE / "pseudo_translation.py", out, book], check=True)
    files = (file for pattern in ("*.yaml", "*.md") for file in book.rglob(pattern))
    return words(" ".join(f"{file.stem} {file.read_text('utf-8')}" for file in files)), out


@pytest.mark.parametrize("texts", [in_site, in_markdown, in_bundles])
def test_another_catalogue_leaves_only_the_words_of_the_book(built, texts):
    own, out = built
    shown = words(" ".join(texts(out)))
    assert len(shown) > 10
    assert shown - own == set()


def test_no_literal_in_the_code_that_words_things_looks_like_english():
    found = []
    for file in (file for pattern in WORDED for file in SOURCE.glob(pattern)):
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        found += (
            (file.name, node.value)
            for node in nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            if node not in docstrings and LOOKS_ENGLISH.search(node.value)
        )
    assert [(file, text) for file, text in found if text not in NOT_WORDS] == []
