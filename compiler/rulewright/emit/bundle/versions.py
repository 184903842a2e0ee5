"""The lowest format in which a bundle can be written: one that no older runtime would misjudge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...formula.operations import Builtin, Op
from ...formula.tree import Formula
from ...model.rulebook import Rulebook
from ...model.usage import every_bonus, every_grant
from ...runtime.values.rules import Grant, Rules
from ...runtime.values.types import Type

FORMAT = 2
"""The highest that this version writes and reads."""

_OPERATIONS = frozenset(
    (
        Op.OF,
        Op.SELF,
        Op.NAME,
        Op.FIGURE,
        Op.STEP,
        Op.FACE,
        Op.RECUR,
        Builtin.POSITION,
        Builtin.SAME,
        Builtin.AMONG,
    )
    + (Builtin.DICE_COUNT, Builtin.DICE_SIDES, Builtin.DICE_PLUS)
)


def is_additive(rules: Rules[Formula]) -> bool:
    """Whether a figure with its bonuses is always that figure plus a total."""
    capped = any(type.max for type in rules.bonus_types)
    return not capped and all(bonus.operation == "add" for bonus in every_bonus(rules))


def format_of(book: Rulebook) -> int:
    return 2 if any(_second_format(book)) else 1


def _is_new(type: Type) -> bool:
    new = type.dice or type.parts or type.section or type.base == "character"
    return bool(new or (type.item and _is_new(type.item)))


def _second_format(book: Rulebook) -> Iterator[object]:
    """Something true for each thing that the first format lacks."""
    rules = book.rules
    yield rules.kind_values or not is_additive(rules)
    yield rules.pools or rules.times or rules.links or rules.actions or rules.turn_order
    ratings = {section.id for section in rules.sections if section.form == "ratings"}
    grants = list(every_grant(rules))
    given = {grant.to for grant in grants if grant.action == "give"}
    yield any(grant.asks or (grant.action == "add" and not grant.entry) for grant in grants)
    for stage in rules.stages:
        yield stage.any_order
        for id, sell in stage.sell.items():
            yield (sell.granted and id in given) or (sell.refund_paid and id in ratings)
    yield any(section.records or section.ladder or section.play for section in rules.sections)
    repeats = [section.repeat for section in rules.sections]
    repeats += [it.repeat for kind in rules.kinds for it in (kind, *kind.entries)]
    yield any(repeat.ranks_each for repeat in repeats if repeat)
    functions = (*rules.formulas, *rules.rolls, *rules.derived)
    fields = [field for function in functions for field in function.inputs]
    fields += [column for table in rules.tables for column in table.columns]
    yield any(_is_new(type) for kind in rules.kinds for type in kind.attributes.values())
    yield any(map(_is_new, (*(it.gives for it in functions), *(it.type for it in fields))))
    yield _may_give_twice(rules)
    for formula in book.formulas:
        yield any(
            node.op in _OPERATIONS or (node.op == Op.EFFECTIVE and node.value)
            for node in formula.node.walk()
        )


def _may_give_twice(rules: Rules[Formula]) -> bool:
    """Format 1 refuses a pick that a second source gives, unless a `when` keeps that off."""
    unlimited = {section.id for section in rules.sections if section.quantity}
    gifts: dict[str, list[tuple[str, Grant[Formula]]]] = {}
    for grant in every_grant(rules):
        if grant.action == "give" and grant.entry and grant.to not in unlimited:
            node = grant.entry.node
            gifts.setdefault(grant.to, []).append((node.name * (node.op == Op.ENTRY), grant))
    for into in gifts.values():
        times = Counter(entry for entry, _ in into)
        for entry, grant in into:
            if grant.shared and not grant.when and (not entry or times[entry] + times[""] > 1):
                return True
    return False
