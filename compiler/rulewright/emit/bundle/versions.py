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
    + (Builtin.ALIKE, Builtin.DICE_COUNT, Builtin.DICE_SIDES, Builtin.DICE_PLUS)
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
    yield rules.word_names or any(about.names for about in book.about.values())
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
    yield not _OPERATIONS.isdisjoint(book.nodes)
    yield any(node.value for node in book.nodes.get(Op.EFFECTIVE, ()))


def _may_give_twice(rules: Rules[Formula]) -> bool:
    """Format 1 refuses a pick that is given again, unless a `when` that asks keeps that off."""
    unlimited = {section.id for section in rules.sections if section.quantity}
    gifts: dict[str, list[tuple[str, Grant[Formula], bool]]] = {}
    for grant, repeated in _with_repeats(rules):
        if grant.action == "give" and grant.entry and grant.to not in unlimited:
            node = grant.entry.node
            entry = node.name if node.op == Op.ENTRY else ""
            gifts.setdefault(grant.to, []).append((entry, grant, repeated))
    for to, into in gifts.items():
        times = Counter(entry for entry, _, _ in into)
        for entry, grant, repeated in into:
            guarded = grant.when and any(read.id == to for read in grant.when.reads)
            again = repeated or not entry or times[entry] + times[""] > 1
            if grant.shared and again and not guarded:
                return True
    return False


def _with_repeats(rules: Rules[Formula]) -> Iterator[tuple[Grant[Formula], bool]]:
    """Each grant, and whether one character may have it made more than once."""
    for kind in rules.kinds:
        homes = [it for it in rules.sections if it.entry_rules and kind.id in it.type.kinds]
        often = len(homes) > 1 or any(
            it.form == "ratings" or it.quantity or it.repeat for it in homes
        )
        several = often or any(not it.single for it in homes)
        yield from ((grant, several) for grant in kind.grants)
        for entry in kind.entries:
            repeat = entry.repeat or kind.repeat
            yield from (
                (grant, often or bool(repeat and repeat.max != 1)) for grant in entry.grants
            )
            yield from ((grant, len(homes) > 1) for rank in entry.ranks for grant in rank.grants)
