import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
import rulewright
from shipped_books import shipped

RULES = """\
kinds: {item: {fields: {weight: int}}}
entries:
  item:
    shield: {weight: 3, bonuses: [{add: 2, to: defence}]}
    feather: {weight: 0}
    rope: {weight: 1}
sections: {gear: {pick: item}}
stages: {creation: {buy: {gear: {}}}}
derived:
  defence: 10
  load: sum(item.weight for item in gear)
formulas:
  price:
    inputs: {rank: int}
    value: if rank == 0 then 8 else rank * 4
"""
SHEET = {"creation": {"gear": ["shield", "feather", "rope"]}}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "rulebook.yaml").write_text(RULES, encoding="utf-8")
    return tmp_path


def outline(term):
    return [(inner.value, inner.place.line) for inner in term.terms]


def test_a_call_shows_the_test_and_the_branch_taken_each_with_its_line(folder):
    term = rulewright.explain(folder, "price(3)")
    assert (term.value, term.place.line) == (12, 13)
    assert outline(term) == [(False, 15), (12, 15)]


def test_a_sum_lists_the_items_that_add_to_it(folder):
    [total] = rulewright.explain(folder, "load", SHEET).terms
    assert [(item.text, item.value) for item in total.terms] == [("Shield", 3), ("Rope", 1)]


def test_each_bonus_is_shown_with_its_source(folder):
    term = rulewright.explain(folder, "effective(defence)", SHEET)
    assert (term.value, outline(term)) == (12, [(10, 10), (2, 4)])
    assert "Shield" in term.terms[1].text


def test_the_command_gives_the_same_terms_as_json(folder):
    command = [sys.executable, "-m", "rulewright", "eval", folder, "price(0) / 3", "--explain"]
    answer = json.loads(subprocess.check_output([*command, "--format", "json"]))
    assert answer["value"] == answer["explanation"]["value"] == "8/3"
    assert [term["value"] for term in answer["explanation"]["terms"]] == [8]


@pytest.mark.parametrize("book", ["ranma", "lantern_road", "fantasy_hero"])
def test_tracing_changes_no_derived_value(book):
    from rulewright.project.book import compiled

    loaded = shipped(book)
    model = compiled(loaded).model
    sheet = next(iter(model.sheets.values()))
    character = rulewright.validate(loaded, sheet).character
    numbers = [d.id for d in model.rules.derived if d.gives.base == "int"]
    assert numbers
    for id in numbers:
        assert rulewright.explain(loaded, f"effective(derived.{id})", sheet).value == character[id]


def test_only_the_bonus_that_is_outdone_is_marked(tmp_path):
    armour = "{weight: 1, bonuses: [{add: %d, to: defence, type: armour}]}"
    rules = RULES.replace("feather: {weight: 0}", "feather: " + armour % 1)
    rules = rules.replace("rope: {weight: 1}", "rope: " + armour % 3) + "bonus_types: {armour: {}}"
    (tmp_path / "rulebook.yaml").write_text(rules, encoding="utf-8")
    term = rulewright.explain(tmp_path, "effective(defence)", SHEET)
    assert [(part.value, "stack" in part.text) for part in term.terms] == [
        (10, False),
        (2, False),
        (0, True),
        (3, False),
    ]


def test_a_local_is_called_by_the_entry_that_it_holds(folder):
    [rope] = rulewright.explain(folder, "sum(i.weight * 2 for i in [rope])").terms
    assert [part.text for part in rope.terms] == ["Rope's Weight"]


CARAVAN = Path(__file__).parents[1] / "site/caravan"


def explained(formula):
    return rulewright.explain(CARAVAN, formula, CARAVAN / "sheets/ida.yaml")


def parts(term):
    return [(part.text, part.value) for part in term.terms]


def test_each_step_of_a_fold_is_shown_with_what_it_adds_or_leaves():
    term = explained("effective(stats.might)")
    assert term.value == 16
    assert parts(term) == [
        ("Might", 10),
        ("after Bear sets it to 15", 15),
        ("unchanged (Mouse would set it to 0, but only the highest counts)", 15),
        ("Graft bonus from Arm", 3),
        ("Graft bonus from Heart", 2),
        ("after Graft bonuses are held to 4 in all", 19),
        ("after Dazzled (Ailment) multiplies it by ½", Fraction(19, 2)),
        (
            "unchanged (Winded (Ailment) would multiply it by ½, but does not stack)",
            Fraction(19, 2),
        ),
        ("after it is rounded down", 9),
        ("after Girdle makes it at least 12", 12),
        ("Late bonus from Maul", 4),
    ]


def test_a_type_that_is_left_out_has_no_step():
    term = explained("effective(guard, without = mood)")
    assert parts(term) == [("Guard", 10), ("bonus from Vigour", 1), ("bonus from Shield", 2)]


def test_a_rating_has_its_label():
    assert parts(explained("effective(traits.vigour)")) == [
        ("Vigour (d10)", 4),
        ("after Collar makes it at most d6", 2),
    ]


def test_each_copy_has_its_own_value_and_bonuses():
    plain, keen = explained("[effective(w.to_hit) for w in weapons]").terms
    assert parts(plain) == [("Axe's To hit", 5), ("bonus from Whetstone", 1)]
    assert [value for _, value in parts(keen)] == [8, 1, 1]


def test_each_level_of_a_formula_that_uses_itself_names_its_own_entry():
    [anvil] = explained("sum(depth(i) for i in gear where i == anvil)").terms
    [outer] = anvil.terms
    inner = outer.terms[0].terms[-1]
    assert (outer.text, outer.value) == ("1 + Depth (for Anvil's Inside)", 2)
    assert (inner.text, inner.value) == ("1 + Depth (for Pack's Inside)", 1)
