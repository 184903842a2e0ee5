"""What a reader sees comes from the catalogue or from the book."""

import ast
import json
import re
import subprocess
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import pytest
import rulewright
from pseudo_translation import PLACEHOLDERS, TAG, pseudo_translated
from pypdf import PdfReader
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from rulewright.project.plan import as_data

HERE = Path(__file__).parent
SOURCE = Path(rulewright.__file__).parent
WORDED = ("pages/*.py", "formula/english/*.py", "formula/phrases.py", "codegen/explain.py")
WORDED += ("diffs/changes.py", "diffs/edition.py", "diffs/notes.py", "diffs/outline.py")
WORDED += ("diffs/sheets.py", "emit/bundle/*.py")
LOOKS_ENGLISH = re.compile(r"[a-z]{2} |(?<!#) [a-z]{2}|^[A-Z][a-z]+[.:]?$")
SHOWN_ATTRIBUTES = ("alt", "aria-label", "data-label", "data-tags", "placeholder", "title")
NOT_WORDS = {"Other", "English", "Phrase | Styled", "The reason is not published."}
"""The anchor of the index's last part, the names of types, and a note for authors."""


def words(text):
    return set(re.findall("[a-z]{2,}", text.lower()))


class ShownText(HTMLParser):
    """Without code, which shows ids and formulas as an author writes them."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.hidden = [], 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.texts += (value for name, value in attributes if name in SHOWN_ATTRIBUTES)
        self.hidden += tag in ("code", "style")

    def handle_endtag(self, tag):
        self.hidden -= tag in ("code", "style")

    def handle_data(self, data):
        self.texts += [data] * (not self.hidden)


def values_of(data, keys):
    found = []
    json.loads(json.dumps(data), object_hook=lambda it: found.extend(it.get(k) for k in keys))
    texts = (text for value in found for text in (value if isinstance(value, list) else [value]))
    return [
        re.sub(r"`.*?`|\]\(.*?\)|\[!\w+\]", " ", text) for text in texts if isinstance(text, str)
    ]


class Pseudo:
    """A book in a language that shares no letter with English."""

    def __init__(self, location, folder):
        copy = pseudo_translated(location, folder)
        self.book = rulewright.load(copy, language=TAG)
        self.outputs = BookOutputs(compiled(self.book))
        self.bundle = json.loads(self.outputs.bundle)
        self.sheets = [as_data(sheet) for sheet in compiled(self.book).model.sheets.values()]
        self.players_words = words(" ".join(values_of(self.sheets, ("name", "notes", "reason"))))


def as_text(content):
    return content if isinstance(content, str) else content.decode()


def in_site(pseudo):
    site = pseudo.outputs.site
    for path in (path for path in site if path.endswith(".html")):
        yield from ShownText(as_text(site[path])).texts


def in_search(pseudo):
    script = pseudo.outputs.site["static/search-index.js"].decode()
    for record in re.findall(r'(?m)^\[".*\]', script):
        yield from json.loads(record)[:2]
    entries = pseudo.outputs.site["static/messages.js"].rpartition("browser: ")[2][:-3]
    for entry in json.loads(entries).values():
        forms = [entry] if isinstance(entry, str) else [entry["other"]]
        yield from (re.sub(PLACEHOLDERS, "", form) for form in forms)


def in_bundle(pseudo):
    shown = {key: it for key, it in pseudo.bundle.items() if key not in ("source", "messages")}
    return values_of(shown, ("name", "english", "text", "line", "clauses", "plural"))


def cases(pseudo):
    for sheet in (*pseudo.sheets, {"nonsense": 1, "options": [[]], "start": 7}):
        yield from ({"call": it, "sheet": sheet} for it in ("validate", "offers", "layout"))


SAID = ("message", "notes", "item", "name", "note", "columns", "cells", "value", "granted_by")


def in_python_verdicts(pseudo):
    for case in cases(pseudo):
        answer = {
            "validate": lambda book, sheet: rulewright.validate(book, sheet).to_dict(),
            "offers": lambda book, sheet: [it.to_dict() for it in rulewright.offers(book, sheet)],
            "layout": lambda book, sheet: rulewright.sheet(book, sheet).to_dict()["blocks"],
        }[case["call"]](pseudo.book, case["sheet"])
        yield from values_of(answer, SAID)


def in_javascript_verdicts(pseudo):
    game = json.dumps({"bundle": pseudo.bundle, "cases": list(cases(pseudo))})
    program = [
        "node",
        "--no-opt",
        HERE.parent / "js/answer.mjs",
        SOURCE / "js/runtime/src/index.js",
    ]
    done = subprocess.run(program, input=game, capture_output=True, encoding="utf-8", check=True)
    return values_of(json.loads(done.stdout), SAID)


def text_of_pdf(data):
    return " ".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages)


def in_sheets(pseudo):
    printed = rulewright.sheet(pseudo.book, pseudo.sheets[0])
    return [printed.markdown(), *ShownText(printed.html()).texts, text_of_pdf(printed.pdf())]


def in_pdf(pseudo):
    return [text_of_pdf(rulewright.pdf(pseudo.book))]


@pytest.fixture(scope="module", params=["tests/site/orchard", "rules/lantern_road"])
def pseudo(request, tmp_path_factory):
    return Pseudo(HERE.parents[1] / request.param, tmp_path_factory.mktemp("pseudo"))


@pytest.mark.parametrize(
    "texts",
    [in_site, in_search, in_bundle, in_python_verdicts, in_javascript_verdicts, in_sheets, in_pdf],
)
def test_no_word_bypasses_the_catalogue_and_the_translation(pseudo, texts, node):
    shown = " ".join(texts(pseudo))
    assert len(set(re.findall("[\u0430-\u044f]{2,}", shown))) > 10
    assert words(shown) - pseudo.players_words - {"english", TAG} == set()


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
