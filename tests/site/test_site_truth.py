"""What a page states holds: of prices, budgets, prerequisites and grants."""

import random
import re
from fractions import Fraction
from textwrap import dedent

import pytest
import rulewright
from rulewright.pages import blocks as b
from rulewright.pages.reference import Reference
from rulewright.project.book import compiled
from rulewright.project.long_wording import long_wordings
from shipped_books import shipped_outputs

GAME = """
kinds:
  calling: {}
  stat: {}
  rank: {}
  perk: {}
  oath: {}
  bargain: {}
  knack:
    fields: {calling: optional calling, cost: {type: int, default: 1}}
    requires: not given(calling) or calling == path
entries:
  calling:
    thief: {grants: [{give: novice, to: titles}, {add: 1, to: stats.wit}, {add: 0, to: stats.luck}]}
    sage: {grants: [{give: [hardy, sneak], choose: 1, to: knacks}, {add: 1, to: budgets.favours}]}
  stat:
    power: {rated: {max: 14}}
    wit: {rated: {max: 3}}
    luck: {}
    charm: {grants: [{add: 2, to: budgets.favours}]}
  rank: {novice: {requires: path == thief}, adept: {requires: novice}}
  perk: {fame: {}, land: {}, gold: {}}
  oath: {silence: {}, poverty: {}}
  bargain:
    frailty: {grants: [{add: -1, to: stats.power, reads: "1 less {{ power }}, for good"}]}
  knack:
    sneak: {calling: thief}
    hardy: {}
    spark: {}
    beacon: {requires: count(knacks) >= 2}
    dawn: {requires: beacon and stats.wit >= 2 and stats.wit >= 3}
    smash: {requires: stats.power >= 4 or stats.wit >= 3}
    mastery: {cost: 5, replaces: hardy}
    boast: {requires: shown.fame}
    riddle: {requires: is_clever(wit)}
    folly: {requires: not is_clever(wit)}
    oathless: {requires: {rule: count(oaths) < 3, message: You have too many oaths.}}
    drill: {choices: {chosen_stat: stat}, grants: [{add: 1, to: "stats[chosen_stat]"}]}
    vow: {requires: {rule: count(oaths) > 0, reads: you have sworn an oath}}
formulas:
  clever: 2
  is_clever:
    inputs: {s: stat}
    value: stats[s] >= clever
    reads: "your {{ s }} reaches {{ clever }}"
sections:
  wages: {number: int, min: 0}
  path: {pick: calling, single: true}
  titles: {pick: rank}
  stats: {rate: stat}
  bargains: {pick: bargain}
  knacks: {pick: knack}
  known: {pick: knack, entry_rules: false}
  perks: {pick: perk, limit: 2}
  oaths: {pick: oath}
  shown: {pick: perk, entry_rules: false, requires: this in perks}
checks:
  one_oath: {rule: count(oaths) <= 1, message: You have sworn twice.}
derived:
  effort: sum(2 * knack.cost for knack in known)
budgets:
  coins: {allowed: 30 + wages}
  points: {allowed: 8}
  favours: {}
stages:
  youth:
    buy:
      path: {}
      titles: {pay: {coins: 15}}
      stats: {pay: {points: if new > 12 then 3 else 1}}
      bargains: {}
      knacks: {pay: {points: cost - old.cost}}
      perks: {}
      oaths: {}
  career:
    buy:
      wages: {}
      titles: {pay: {coins: 15}}
      stats: {pay: {points: new - current}}
      knacks: {pay: {favours: 1}, reads: a favour from a master}
"""


def facts_of(reference, address):
    """Each label on a page, with all that stands beside it."""
    found = {}
    for block in b.walk(reference.page(address).blocks):
        for row in block.facts if isinstance(block, b.Facts) else ():
            lines = found.setdefault(b.text(row.label), [])
            lines += (b.text(line.content) for line in row.lines)
    return found


def reference_to(location):
    book = compiled(location)
    return Reference(book.model, book.program)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("truth") / "game"
    folder.mkdir()
    (folder / "rulebook.yaml").write_text(GAME, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def said(game):
    reference = reference_to(game)
    return lambda address, label: facts_of(reference, address).get(label)


@pytest.mark.parametrize(
    ("address", "label", "lines"),
    [
        ("entries.knack.hardy", "Requires", None),
        ("entries.knack.sneak", "Requires", ["The Thief Path"]),
        ("kinds.knack", "Requires", ["If its Calling is given, then its Calling is your Path"]),
        ("entries.knack.beacon", "Needed for", ["Dawn"]),
        ("entries.stat.wit", "Needed for", ["Dawn (at 3), Riddle (at 2)"]),
        ("entries.stat.wit", "Counts towards", ["Smash"]),
        ("entries.stat.wit", "Raised by", ["Thief"]),
        ("entries.stat.luck", "Raised by", None),
        ("entries.stat.power", "Raised by", None),
        ("entries.stat.power", "Lowered by", ["Frailty"]),
        ("entries.knack.hardy", "May be granted by", ["Sage"]),
        ("entries.rank.novice", "Not for sale", ["It comes with Thief."]),
        ("entries.rank.adept", "Youth, Career", ["15 Coins"]),
        ("entries.stat.power", "Youth", ["1–3 Points per increase"]),
        ("entries.stat.wit", "Youth, Career", ["1 Point per increase"]),
        ("entries.stat.luck", "Career", ["1 Point per increase"]),
        (
            "entries.stat.luck",
            "Youth",
            ["For each increase: 3 Points if the new rating is more than 12; otherwise 1"],
        ),
        ("entries.knack.spark", "Youth", ["1 Point"]),
        ("entries.knack.mastery", "Youth", ["Points equal to 5 − the earlier pick's Cost"]),
        ("entries.perk.fame", "Youth", ["1 of your 2 picks"]),
        ("entries.oath.silence", "Youth", ["No cost, but limited by One oath"]),
        ("stages", "Points", ["8", "What is left from Youth"]),
        ("stages", "Coins", ["30", "What is left from Youth; it changes with Wages"]),
        ("entries.knack.boast", "Requires", ["Fame is among your Shown"]),
        ("entries.knack.riddle", "Requires", ["Your Wit reaches 2"]),
        ("entries.knack.folly", "Requires", ["It is not true that your Wit reaches 2"]),
        ("entries.knack.vow", "Requires", ["You have sworn an oath You have any Oaths"]),
        ("entries.knack.oathless", "Requires", ["The number of your Oaths is less than 3"]),
        ("checks", "Rule", ["The number of your Oaths is 1 or less"]),
        ("sections.shown", "Requires", ["You have this Perk"]),
        ("derived", "Result", ["The total, for each Knack among your Known, of 2 × its Cost"]),
        ("entries.stat.charm", "Grants", ["For each increase: +2 Favours"]),
        ("entries.knack.drill", "Grants", ["+1 to the chosen stat"]),
        ("entries.bargain.frailty", "Grants", ["1 less Power, for good -1 Power"]),
        ("sections.knacks", "Career", ["A favour from a master 1 Favour"]),
    ],
)
def test_a_page_states(said, address, label, lines):
    assert said(address, label) == lines


def test_an_entry_does_not_lead_to_what_it_needs():
    reference = shipped_outputs("lantern_road").reference
    assert (
        facts_of(reference, "entries.feat.false_dawn")
        .keys()
        .isdisjoint(("Needed for", "Counts towards"))
    )
    assert facts_of(reference, "entries.feat.kindle")["Counts towards"] == ["Beacon"]


def test_a_verdict_uses_the_authors_words(game):
    verdict = rulewright.validate(game, {"youth": {"knacks": ["riddle", "vow"]}})
    assert [problem.message for problem in verdict.problems] == [
        "Riddle needs that your Wit reaches 2",
        "Vow needs that you have sworn an oath",
    ]


@pytest.mark.parametrize(
    ("change", "price"),
    [
        ("{pay: {favours: 2}}", "2 Favours"),
        ("{pay: {favours: 2}, reads: two favours}", "Two favours 2 Favours"),
        ("{limit: 1}", "A favour from a master 1 Favour"),
    ],
)
def test_words_do_not_outlive_their_rule(game, change, price):
    overlay = f"""
    extends: game
    change: {{stages.career.buy.knacks: {change}}}
    """
    (game.parent / "house.yaml").write_text(dedent(overlay), encoding="utf-8")
    assert facts_of(reference_to(game.parent / "house.yaml"), "sections.knacks")["Career"] == [
        price
    ]


@pytest.mark.parametrize("id", ["lantern_road", "ninja", "maniakku", "fantasy_hero", "ranma"])
def test_the_shipped_books_word_their_long_rules(id):
    assert [str(problem.place) for problem in long_wordings(shipped_outputs(id).book)] == []


FIGURES = re.compile(r"(\d+|½)(?:–(\d+))? (?:of your )?(\w+)")
OPENINGS = {"ranma": [{"role": "combatant", "style": "saotome"}, {"role": "noncombatant"}]}


def sales(rules):
    return [
        (stage, section, entry)
        for stage in rules.stages
        for section in rules.sections
        if section.entry_rules and section.id in stage.buy and stage.buy[section.id].pay
        for kind in rules.kinds
        if kind.id in section.type.kinds
        for entry in kind.entries
        if not (entry.choices and section.form == "ratings")
    ]


def table_row(page, stage):
    """The price of each increase, by the rating from which it starts."""
    return {
        int(b.text(column.name).partition("→")[0]): int(b.text(cell.content))
        for grid in page.blocks
        if isinstance(grid, b.Grid)
        for row in grid.rows
        if b.text(row.cells[0].content) == stage
        for column, cell in zip(grid.columns[1:], row.cells[1:], strict=True)
    }


@pytest.mark.parametrize(
    ("id", "least"), [("lantern_road", 60), ("maniakku", 25), ("fantasy_hero", 15), ("ranma", 80)]
)
def test_the_validator_charges_what_a_page_says(id, least):
    """An illegal purchase is priced too, so a sheet need hold only the one entry."""
    book, dice, compared = shipped_outputs(id).book, random.Random(18), 0
    reference, every = shipped_outputs(id).reference, sales(book.model.rules)
    for stage, section, entry in dice.sample(every, min(len(every), 120)):
        address = f"entries.{entry.kind}.{entry.id}"
        facts, table = facts_of(reference, address), table_row(reference.page(address), stage.name)
        words = next((it[0] for label, it in facts.items() if stage.name in label.split(", ")), "")
        sheet = {"creation": {**dice.choice(OPENINGS.get(id, [{}]))}}
        bought, rises = entry.id if section.single else [entry.id], range(1)
        if section.form == "ratings":
            start = book.program.validate(sheet).character[section.id].get(entry.id, 0)
            rises = range(start, start + dice.randint(1, 3))
            bought = {entry.id: rises.stop}
        sheet.setdefault(stage.id, {})[section.id] = bought
        verdict = book.program.validate(sheet)
        paid = [it for it in verdict.ledger if it.keys[:2] == (stage.id, section.id) and it.budget]
        stated = FIGURES.match(words)
        if not (paid and (stated or table)) or "above_maximum" in (
            p.code for p in verdict.problems
        ):
            continue
        [line, *others] = paid
        budget = book.model.about[f"budgets.{line.budget}"].name
        if line.budget not in stage.buy[section.id].pay:
            assert f"paid first from {budget}" in words
            continue
        unstated = [
            by for name, by in line.adjustments if name in facts.get("May change with", [""])[0]
        ]
        cost = line.cost - sum(unstated)
        if table:
            assert cost == sum(table[rating] for rating in rises), (address, sheet)
        if stated:
            low, high = (
                Fraction(it.replace("½", "1/2")) for it in (stated[1], stated[2] or stated[1])
            )
            assert low * len(rises) <= cost <= high * len(rises), (address, words, sheet)
            assert budget.startswith(stated[3]) and not others
        compared += 1
    assert compared >= least
