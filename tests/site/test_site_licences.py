"""An overlay carries the licences and credits of its bases."""

import ast
import json

import pytest
from jsonschema import validate
from publishing import holding, published
from shipped_books import RULES

FILES = {
    "root/rulebook.yaml": {
        "title": "The Root",
        "licence": "Root terms\ncoding: none",
        "credits": ["Root authors"],
        "kinds": {"knack": {}},
        "entries": {
            "knack": {
                "sneak": {"credit": {"source": "Old tales", "licence": "Tale terms"}},
                "swim": {"credit": {"licence": "Swim terms"}},
                "gone": {"credit": {"licence": "Gone terms"}},
            }
        },
    },
    "middle/rulebook.yaml": {
        "extends": "../root",
        "change": {"licence": "Middle terms"},
        "append": {"credits": ["Middle authors"]},
    },
    "silent/rulebook.yaml": {"extends": "../root"},
    "other/rulebook.yaml": {"licence": "Other terms", "credits": ["Other authors"]},
    "book/rulebook.yaml": {
        "extends": ["../middle", "../silent", "../other"],
        "licence": "Own terms",
        "remove": ["credits", "entries.knack.swim.credit", "entries.knack.gone"],
        "entries": {"knack": {"gone": {"formerly": ["went"]}}},
        "change": {"entries.knack.sneak.credit.licence": "New terms"},
    },
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    return published(tmp_path_factory.mktemp("licences"), FILES)


@pytest.mark.parametrize("base", ["Root", "Middle", "Other"])
@pytest.mark.parametrize("what", ["terms", "authors"])
def test_every_page_and_package_has_them(outputs, base, what):
    pages = [p for p in outputs if p.startswith(("site/book/", "docs/"))]
    owed = {
        *(page for page in pages if page.endswith((".html", ".md"))),
        "bundles/book.json",
        "js/books/book.d.ts",
        "npm/books/book.d.ts",
        "npm/bundles/book.json",
        "python/book_rules/_rules.py",
        "python/book_rules/bundle.json",
        "schemas/book/rules.schema.json",
        "schemas/book/sheet.schema.json",
        "site/index.html",
        "site/book/app/bundle.js",
        "site/book/static/search-index.js",
    }
    assert {"site/book/builder.html", "site/book/book.html", "docs/book/README.md"} < owed
    assert set(holding(outputs, f"{base} {what}")) == owed


def test_the_bundle_says_whose_each_is(outputs):
    bundle = json.loads(outputs["bundles/book.json"])
    validate(bundle, json.loads((RULES.parent / "schemas/bundle.schema.json").read_bytes()))
    assert bundle["licence"] == "Own terms"
    assert bundle["attributions"] == [
        {
            "id": "root",
            "name": "The Root",
            "licence": "Root terms\ncoding: none",
            "credits": ["Root authors"],
            "things": {
                "entries.knack.sneak": {"source": "Old tales", "licence": "Tale terms"},
                "entries.knack.swim": {"licence": "Swim terms"},
            },
        },
        {
            "id": "middle",
            "name": "Middle",
            "licence": "Middle terms",
            "credits": ["Middle authors"],
        },
        {"id": "silent", "name": "Silent"},
        {"id": "other", "name": "Other", "licence": "Other terms", "credits": ["Other authors"]},
    ]


def test_a_things_credit_lasts_as_long_as_the_thing(outputs):
    assert "New terms" in outputs["site/book/entries/knack/sneak.html"]
    for id, terms in (("sneak", "Tale terms"), ("swim", "Swim terms")):
        pages = {f"site/book/entries/knack/{id}.html", "site/book/credits.html"}
        assert pages | {"python/book_rules/_rules.py"} < set(holding(outputs, terms))
    assert holding(outputs, "Gone terms") == []


def test_a_licence_stays_a_comment_in_python(outputs):
    module = ast.parse(outputs["python/book_rules/_rules.py"].encode())
    assert ast.get_docstring(module).startswith("The rules as code")


def test_the_index_keeps_a_book_whose_manifest_has_no_notice(tmp_path):
    """Release 0.1 wrote none."""
    published(tmp_path, FILES, "other")
    for path in (tmp_path / "out").glob("**/.rulewright*"):
        for file in [path] if path.is_file() else path.glob("*.json"):
            manifest = json.loads(file.read_bytes())
            manifest["covers"]["other"].pop("notice", None)
            file.write_text(json.dumps(manifest))
    index = published(tmp_path, FILES, "silent")["site/index.html"]
    assert "other/index.html" in index
    assert "Root terms" in index
