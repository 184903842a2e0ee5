"""A character is a value, apart from the replay that made it."""

from inline_game import Game
from rulewright.project.book import compiled
from rulewright.runtime.values.bonuses import fold_bonuses
from rulewright.runtime.values.character import Character, copy_character
from rulewright.runtime.values.things import attribute

GAME = Game("""
kinds: {feat: {}}
bonus_types: {armour: {}}
entries:
  feat:
    hide: {bonuses: [{add: 1, to: guard, type: armour}]}
    mail: {bonuses: [{add: 3, to: guard, type: armour}, {add: -1, to: guard}]}
sections: {feats: {pick: feat}}
budgets: {points: {allowed: 5}}
derived: {guard: 10}
formulas: {worth: effective(guard) + budgets.points.left}
stages: {creation: {buy: {feats: {pay: {points: 2}}}}}
""")


def characters(*feats):
    with GAME._folder() as folder:
        program = compiled(folder).program
    return program.book, [program.character({"creation": {"feats": it}}) for it in feats]


def test_one_formula_reads_each_of_several_characters_and_their_copies():
    book, (plain, armoured) = characters([], ["mail"])
    twin = copy_character(armoured)
    twin.budgets.accounts["points"].spent = 0
    worth = book.formulas.by_id["worth"].body.run
    assert [worth(it) for it in (plain, armoured, twin)] == [10 + 5, 12 + 3, 12 + 5]


def test_the_fold_of_bonuses_shows_what_counted():
    book, [character] = characters(["hide", "mail"])
    value, trace = fold_bonuses(book, character, 10, "guard")
    assert value == 12
    assert [(it.source, it.amount, it.counts) for it in trace] == [
        ("hide", 1, False),
        ("mail", 3, True),
        ("mail", -1, True),
    ]


def test_no_section_can_take_the_name_of_a_part_of_a_character():
    names = [name for name in (*dir(Character), *Character.__annotations__) if name[0] != "_"]
    assert [name for name in names if attribute(name) == name] == []
