"""Opening and saving drops nothing."""

import json
from decimal import Decimal

import pytest
from builder_player import BOOKS, button, data_of, verdict_of
from playwright.sync_api import expect
from shipped_books import RULES
from thoroughness import sized

WRITTEN_BY_HAND = """\
# Kept since the first session.
Rulebook: lighthouse
name: Zoë 🕯
_app: {id: 007, big: 12345678901234567890, exact: 0.1000000000000000000001, when: 2024-01-02}
portrait: no
notes: |
  Two lines,
  # and this is no comment.

youth:
  _seen: &seen [yes, 1.0]
  # What she was born with.
  traits:
    Nerve: +2   # bought dear
  lores: {tides: 1½}
  knacks:
    - steady    # the first
    - {name: Whistling, cost: '1', _icon: bird}
_again: *seen
# The end.
"""


@pytest.mark.parametrize("book", BOOKS)
def test_examples_open_and_save_to_the_same_verdict(play, book):
    player = play(book)
    examples = sorted((RULES / book / "sheets").iterdir())[:: sized(4, 1)]
    assert examples
    for example in examples:
        verdict = verdict_of(book, example)
        player.open(example)
        assert player.standing.inner_text().startswith("Legal") == verdict["valid"]
        assert player.save().read_bytes() == example.read_bytes()
        as_json = player.save("JSON")
        assert verdict_of(book, as_json) == verdict
        player.open(as_json)
        assert verdict_of(book, player.save()) == verdict


def test_what_was_written_by_hand_outlasts_changes(play):
    player = play("lighthouse")
    player.open_text(WRITTEN_BY_HAND)
    saved = json.loads(player.save("JSON").read_bytes(), parse_float=Decimal)
    assert saved["_app"] == {
        "id": "007",
        "big": 12345678901234567890,
        "exact": Decimal("0.1000000000000000000001"),
        "when": "2024-01-02",
    }
    assert saved["portrait"] == "no"

    player.press("Raise Nerve")
    player.take("Knacks", "Unshaken")
    expected = WRITTEN_BY_HAND.replace("Nerve: +2   #", "Nerve: 3   #")
    expected = expected.replace("bird}\n", "bird}\n    - unshaken\n")
    assert player.save().read_text(encoding="utf-8") == expected

    # A form keeps what it does not ask.
    player.press("Edit Whistling")
    player.answer(Name="Humming")
    player.confirm("Keep")
    knack = data_of(player.save())["youth"]["knacks"][1]
    assert knack == {"name": "Humming", "cost": "1", "_icon": "bird"}


def test_files_as_people_save_them(play):
    player = play("lighthouse")
    windows = WRITTEN_BY_HAND.replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        player.open_text(f"\ufeff{windows}".encode(encoding))
        expect(player.name).to_have_value("Zoë 🕯")
        assert player.save().read_bytes() == windows.encode()
    sheet = {"name": "Zoë 🕯", "__proto__": {"a": "1"}, "youth": {"traits": {"nerve": "2"}}}
    player.open_text(json.dumps(sheet, indent="\t"), "tabs.json")
    assert data_of(player.save()) == sheet


def test_what_is_no_sheet_is_refused_and_the_character_stays(play):
    player = play("lighthouse")
    player.name.fill("Ada")
    aliases = "a0: &a0 [x, x]\n" + "".join(
        f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
    )
    for text, complaint in [
        ("name: A\nyouth: [\n", "Line "),
        ("name: A\nname: B\n", "Line 2: name is written twice"),
        ("name: A\n---\nname: B\n", "several YAML documents"),
        ("- a list\n", "name: value"),
        ("name: Zoë".encode("latin-1"), "UTF-8"),
        (aliases, "too large"),
        ("a: &a [*a]", "Line 1: no &a is complete"),
    ]:
        player.open_text(text)
        expect(player.dialog).to_contain_text("opened.yaml cannot be opened")
        expect(player.dialog).to_contain_text(complaint)
        player.press("Close")
    expect(player.name).to_have_value("Ada")


def test_sheets_of_any_shape_are_shown_and_kept(play):
    player = play("lighthouse")
    for text in [
        "youth: 3\nwatches: {knacks: {a: b}}\n",
        "youth: [{traits: [1]}, {}]\nwatches: [1, [], {drop: 4, waive: 5}]\n",
        "name: [a]\noptions: {x: y}\nyouth: {traits: {nerve: {a: 1}, tongues: 2, x: y}}\n",
        "start: {knacks: [[], {}, {name: }, {favourite: [1]}], budgets: 3, traits: {nerve: x}}\n",
    ]:
        player.open_text(text)
        expect(player.standing).to_contain_text("problem")
        player.page.evaluate("document.querySelectorAll('.tabs button').forEach(it => it.click())")
        assert player.save().read_text() == text


def test_stray_key_can_be_taken_off_or_mended_as_text(play):
    player = play("lighthouse")
    player.open_text("colour: red\nyouth: {traits: {nerve: 2}}\n")
    player.press("Take it off the sheet")
    expect(player.standing).to_have_text("Legal")
    player.page.get_by_text("Notes and optional rules").click()
    player.press("Edit the sheet as text…")
    box = player.dialog.get_by_role("textbox")
    expect(box).to_have_value("youth: {traits: {nerve: 2}}\n")
    box.fill("youth: {")
    button(player.dialog, "Apply").click()
    expect(player.dialog.get_by_role("alert")).to_contain_text("Line")
    box.fill("youth: {traits: {nerve: 3}}")
    player.confirm("Apply")
    expect(player.budget("Points")).to_contain_text("6 left")
