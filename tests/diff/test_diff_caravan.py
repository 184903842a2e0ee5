"""Bonus operations, kinds' values, grants, references, records and ladders, as `diff` sees them."""

import json
from functools import cache
from pathlib import Path

import pytest
import rulewright
from ruamel.yaml import YAML
from rulewright.diffs.differences import text
from rulewright.interpreter import book_of
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from rulewright.runtime.replay.sheets import validate

CARAVAN = Path(__file__).parents[1] / "site/caravan"
RULES = (CARAVAN / "rulebook.yaml").read_text("utf-8").partition("examples:")[0]
IDA = YAML(typ="safe").load(CARAVAN / "sheets/ida.yaml")


def book(folder, rules, *edit):
    assert not edit or edit[0] in rules
    folder.mkdir()
    edited = rules.replace(*edit) if edit else rules
    (folder / "rulebook.yaml").write_text(f"id: caravan\ntitle: Caravan\n{edited}", "utf-8")
    return rulewright.load(folder)


@cache
def bundle():
    return BookOutputs(compiled(CARAVAN)).bundle


@pytest.fixture
def released(tmp_path):
    (tmp_path / "old.json").write_text(bundle(), "utf-8")
    return tmp_path / "old.json"


def changes(differences):
    return [line.strip() for line in text(differences).splitlines() if line.startswith("  ")]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("max: 4}", "max: 5}", "Graft (bonus type), maximum: 4 → 5"),
        ("order: 1", "order: 2", "Late (bonus type), order of applying: 1 → 2"),
        (
            "at_least: 12",
            "set: 12",
            "Girdle (boon), bonuses: Might is at least 12 → Might is set to 12",
        ),
        (
            "toll: 2 * weight",
            "toll: 3 * weight",
            "Thing (kind), derived value Toll: 2 × its Weight → 3 × its Weight",
        ),
        (
            ", derived: {toll: 2 * weight}",
            "",
            "Thing (kind), derived value Toll: a whole number, 2 × its Weight → none [breaks apps]",
        ),
        (
            "turn: step.number",
            "turn: step.number + 1",
            "Knacks (section), record Turn: the number of the step → the number of the step + 1",
        ),
        (
            "Superb: 2",
            "Great: 2",
            "Skills (section), ladder: Poor (-1), Fair (0), Good (1), Superb (2) → "
            "Poor (-1), Fair (0), Good (1), Great (2)",
        ),
        ("    any_order: true\n", "", "Road (stage), purchases in any order: yes → no"),
        (
            "{granted: true}",
            "{}",
            "Road (stage), selling Crafts, granted picks too: yes → no",
        ),
        (
            ", ranks_each: true",
            "",
            "Drill (knack), repeat, ranks counted for each answer: yes → no",
        ),
        ("{from: gear,", "{pick: item,", "Held (section), picks taken from: gear → none"),
        (
            "hand: optional text",
            "hand: optional dice",
            "Held (section), choice Hand, type: text → dice [breaks apps]",
        ),
        (
            "hand: optional text",
            "hand: optional owned boons",
            "Held (section), choice Hand, type: text → a pick owned in boons [breaks apps]",
        ),
    ],
)
def test_a_change_of_each_key_is_put_in_words(released, tmp_path, old, new, said):
    assert said in changes(rulewright.diff(released, book(tmp_path / "new", RULES, old, new)))


def test_a_kinds_value_is_classed_by_what_uses_it(released, tmp_path):
    worth = rulewright.diff(released, book(tmp_path / "a", RULES, "3 * weight", "4 * weight"))
    assert ({it.action for it in worth.changes}, worth.breaks_sheets) == ({"repriced"}, True)
    toll = rulewright.diff(released, book(tmp_path / "b", RULES, "2 * weight", "3 * weight"), IDA)
    assert ([it.action for it in toll.changes], toll.breaks_sheets) == (["changed"], False)
    assert ("Toll of Anvil", 100, 150) in toll.sheets[0].character


ADDITIVE = """\
kinds: {item: {}}
entries:
  item:
    ring: {bonuses: [{add: 1, to: guard}]}
    crown: {requires: effective(guard) > 10}
derived: {guard: 10, dodge: effective(guard) - 2}
sections: {gear: {pick: item, quantity: true}}
stages: {play: {buy: {gear: {}}, sell: {gear: {}}}}
"""


def test_going_from_format_1_to_2_changes_no_other_rule(tmp_path):
    old = book(tmp_path / "old", ADDITIVE)
    mud = "    mud: {bonuses: [{multiply: 2, to: guard}]}\n    crown:"
    new = book(tmp_path / "new", ADDITIVE, "    crown:", mud)
    formats = [json.loads(BookOutputs(compiled(it)).bundle)["format"] for it in (old, new)]
    assert (formats, changes(rulewright.diff(old, new))) == ([1, 2], ["Mud (item)"])


def test_a_key_that_an_earlier_release_did_not_write_is_no_change(tmp_path):
    rules = book(tmp_path / "old", ADDITIVE)
    earlier = json.loads(BookOutputs(compiled(rules)).bundle)
    del earlier["stages"][0]["sell"][0]["granted"]
    (tmp_path / "old.json").write_text(json.dumps(earlier), "utf-8")
    assert rulewright.diff(tmp_path / "old.json", rules).changes == ()


@pytest.mark.parametrize(
    "steps",
    [
        [],
        [{"drop": {"crafts": ["swim"]}, "traits": {"vigour": "d8"}}],
        [{"drop": {"gear": ["shield"]}, "knacks": ["warded", "sage", {"drill": "axe"}]}],
        [{"held": ["anvil"], "weapons": [{"axe": {"grip": "small"}}], "traits": {"grace": "d20"}}],
    ],
)
def test_a_bundle_judges_as_its_book_does(steps):
    sheet = {"road": [IDA["road"], *steps]}
    verdict = validate(book_of(json.loads(bundle())), sheet).to_dict()
    assert verdict == rulewright.validate(CARAVAN, sheet).to_dict()


@pytest.mark.parametrize(("links", "last"), [(2, "{next: l1}"), (50, "{}"), (51, "{}")])
def test_a_bundle_ends_a_ring_or_a_long_chain_where_its_book_does(tmp_path, links, last):
    chain = "".join(f"l{n}: {{next: l{n + 1}}}, " for n in range(links))
    rules = book(
        tmp_path / "links",
        "kinds: {link: {fields: {next: optional link}, "
        "derived: {depth: {gives: int, value: 1 + next.depth}}}}\n"
        f"entries: {{link: {{{chain} l{links}: {last}}}}}\n"
        "sections: {held: {pick: link}}\nstages: {play: {buy: {held: {}}}}\n",
    )
    bundled, sheet = json.loads(BookOutputs(compiled(rules)).bundle), {"play": {"held": ["l0"]}}
    assert (
        validate(book_of(bundled), sheet).to_dict() == rulewright.validate(rules, sheet).to_dict()
    )
