"""Derived values on a kind, and formulas that use themselves."""

import pytest
from inline_game import Game

GAME = Game("""
kinds:
  stat:
    derived: {modifier: "floor((effective(stats[this]) - 10) / 2)"}
  job:
    derived: {slots: "levels(jobs[this])"}
  weapon:
    fields: {heft: int, weight: {type: int, default: 1}}
    choices: {plus: {type: int, default: 0}}
    repeat: true
    derived:
      to_hit: effective(stats.might.modifier) + heft + plus
      twice: 2 * effective(to_hit)
  charm:
    fields: {weight: {type: int, default: 1}}
  thing: {any_of: [weapon, charm], derived: {burden: 3 * weight}}
entries:
  stat: {might: {}, wits: {}}
  job: {mage: {}, priest: {}}
  weapon:
    axe: {heft: 2, weight: 4}
    knife: {heft: 0}
    flame: {heft: 1, choices: {lit: bool}, bonuses: [{add: 5, to: this.to_hit, when: lit}]}
  charm:
    whetstone: {bonuses: [{add: 1, to: w.to_hit, for: w in weapons}]}
    axe_lore: {bonuses: [{add: 2, to: axe.to_hit}]}
    belt: {bonuses: [{add: 4, to: stats.might}]}
    feather: {bonuses: [{set: 0, to: axe.burden}]}
tables: {levels: {key: {from: 1, to: 2}, rows: {1: 2, 2: 3}}}
sections:
  stats: {rate: stat, base: 10, max: 20}
  jobs: {rate: job, max: 2}
  weapons: {pick: weapon}
  charms: {pick: charm}
stages: {play: {repeats: true, buy: {stats: {}, jobs: {}, weapons: {}, charms: {}}}}
""")


def each(verdict, value):
    return [it["derived"][value] for it in verdict.data["picks"] if value in it.get("derived", {})]


def test_each_pick_has_its_own_values():
    verdict = GAME.judge("play: {stats: {might: 14}, weapons: [axe, {axe: 3}, knife]}")
    assert verdict.data["picks"][0]["derived"] == {"to_hit": 4, "twice": 8, "burden": 12}
    assert each(verdict, "to_hit") == [4, 7, 2]


def test_each_rated_entry_has_its_own_values_and_one_at_zero_may_have_none():
    verdict = GAME.judge("play: {stats: {might: 11}, jobs: {mage: 2}, charms: [belt]}")
    assert verdict.valid
    assert verdict.data["derived"] == {
        "stats": {"might": {"modifier": 2}, "wits": {"modifier": 0}},
        "jobs": {"mage": {"slots": 3}, "priest": {"slots": None}},
    }


def test_a_bonus_for_each_pick_reaches_each_copy_once():
    sheet = "play: {weapons: [axe, axe, knife], charms: [whetstone]}"
    assert each(GAME.judge(sheet), "to_hit") == [3, 3, 1]
    assert GAME.value("effective(axe.to_hit)", sheet) == 3
    assert GAME.value("[w.to_hit for w in weapons]", sheet) == [2, 2, 0]


def test_a_bonus_on_a_printed_entry_reaches_all_its_copies():
    verdict = GAME.judge("play: {weapons: [axe, axe, knife], charms: [axe_lore, feather]}")
    assert each(verdict, "twice") == [8, 8, 0]
    assert each(verdict, "burden") == [0, 0, 3, 3, 3]


def test_a_bonus_on_this_reaches_only_its_own_copy():
    verdict = GAME.judge("play: {weapons: [{flame: true}, {flame: false}, {flame: true}]}")
    assert each(verdict, "to_hit") == [6, 1, 6]


def test_a_prerequisite_can_read_one():
    game = GAME.but("entries: {weapon: {axe: {requires: to_hit >= 3}}}")
    assert game.judge("play: {weapons: [axe]}").codes == ["missing_prerequisite"]
    assert game.judge("play: {stats: {might: 12}, weapons: [axe]}").valid


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("kinds: {weapon: {derived: {heft: 1}}}", "duplicate_id"),
        ("kinds: {weapon: {derived: {burden: 1}}}", "duplicate_id"),
        ("kinds: {weapon: {derived: {a: b, b: a}}}", "formula_loop"),
        ("kinds: {weapon: {derived: {a: {value: a + 1, gives: int}}}}", "formula_loop"),
        ("kinds: {weapon: {derived: {a: sum(w.a for w in weapons)}}}", "formula_loop"),
        ("entries: {charm: {x: {bonuses: [{add: axe.twice, to: axe.to_hit}]}}}", "bonus_loop"),
        ("derived: {x: axe.to_hat}", "unknown_id"),
    ],
)
def test_mistakes(change, code):
    assert GAME.but(change).mistakes == [code]


BAGS = Game("""
kinds:
  item:
    fields: {weight: int, void: {type: bool, default: false}}
    choices: {holds: {type: list of pick of item, default: []}}
entries:
  item:
    pack: {weight: 2}
    void_bag: {weight: 1, void: true}
    sack: {weight: 1}
    anvil: {weight: 50}
formulas:
  heft:
    inputs: {item: item}
    gives: int
    value: item.weight + (if item.void then 0 else sum(heft(i) for i in item.holds))
derived: {load: sum(heft(i) for i in gear)}
sections: {gear: {pick: item, repeat: true}}
stages: {creation: {buy: {gear: {}}}}
""")


@pytest.mark.parametrize(("middle", "load"), [("void_bag", 3), ("sack", 54)])
def test_a_formula_can_use_itself_through_any_depth(middle, load):
    inner = f"{{{middle}: {{holds: [{{sack: {{holds: [anvil]}}}}]}}}}"
    assert BAGS.judge(f"creation: {{gear: [{{pack: {{holds: [{inner}]}}}}]}}")["load"] == load


def chain(links, last="{}"):
    entries = "".join(f"l{n}: {{next: l{n + 1}}}, " for n in range(links))
    return Game(f"""
    kinds:
      link:
        fields: {{next: optional link}}
        derived: {{ways: {{gives: int, value: 1 + next.ways + next.ways}}}}
    entries: {{link: {{{entries} l{links}: {last}}}}}
    sections: {{held: {{pick: link}}}}
    stages: {{creation: {{buy: {{held: {{}}}}}}}}
    """)


def test_each_entry_is_worked_out_once_and_a_blank_is_zero():
    assert each(chain(45).judge("creation: {held: [l0]}"), "ways") == [2**46 - 1]


@pytest.mark.parametrize("game", [chain(2, "{next: l1}"), chain(51)], ids=["ring", "too deep"])
def test_it_always_ends(game):
    assert game.judge("creation: {held: [l0]}").codes == ["rule_error"]
