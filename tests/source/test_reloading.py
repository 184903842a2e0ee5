"""An editing loop parses only what was saved, and gets what a first load would."""

import pytest
from rulewright.source import layers

FILES = {
    "base/rulebook.yaml": "kinds: {feat: {fields: {cost: int}}}",
    "base/feats.yaml": "entries: {feat: {dodge: {cost: 2}, parry: {cost: 3}}}",
    "house/rulebook.yaml": "extends: ../base",
    "house/changes.yaml": "change: {entries.feat.dodge.cost: 5}\nremove: [entries.feat.parry]",
}


@pytest.fixture
def parsed(shelf):
    known = {}
    assert shelf.load("house", FILES, known).tree["entries"] == {"feat": {"dodge": {"cost": "5"}}}
    return known


def test_only_the_saved_file_is_parsed_and_an_overlay_leaves_no_trace(shelf, parsed, monkeypatch):
    names, parse = [], layers.parse_tree
    monkeypatch.setattr(
        layers, "parse_tree", lambda file, report: names.append(file.label) or parse(file, report)
    )
    source = shelf.load("house", {"house/changes.yaml": "# nothing"}, parsed)
    assert source.tree["entries"] == {"feat": {"dodge": {"cost": "2"}, "parry": {"cost": "3"}}}
    assert names == ["changes.yaml"]


@pytest.mark.parametrize(
    ("slip", "code"), [("entires: {}", "unknown_key"), ("text: a\ntext: b", "duplicate_key")]
)
def test_a_mistake_is_reported_on_every_load(shelf, parsed, slip, code):
    for _ in range(2):
        shelf.load("house", {"base/more.yaml": slip}, parsed)
        assert shelf.only.code == code


def test_an_unchanged_file_follows_its_books_id(shelf, parsed):
    files = {"base/rulebook.yaml": "id: core\n" + FILES["base/rulebook.yaml"]}
    entry = shelf.load("house", files, parsed).tree["entries"]["feat"].key("dodge")
    assert entry.place.label == "core/feats.yaml:1:18"
