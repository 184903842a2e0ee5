"""The one fold of bonuses over a figure, worked out afresh each time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .book import LinkedBook
from .numbers import Number
from .rules import Bonus, Grant, Rule
from .things import Thing


class Applied(NamedTuple):
    bonus: Bonus[Rule]
    source: Thing
    amount: Number
    counts: bool
    """False if a greater one of its type stands in its place."""


class Total(NamedTuple):
    value: Number
    trace: list[Applied]


def occasions(
    effect: Grant[Rule] | Bonus[Rule], character: object, this: Thing, always: bool = False
) -> Iterator[tuple[object, ...]]:
    """The arguments for each time that a grant or a bonus applies, or would but for its `when`."""
    each = (
        [(character, this)]
        if effect.each is None
        else [(character, this, item) for item in effect.each.run(character, this)]
    )
    return (args for args in each if always or effect.when is None or effect.when.run(*args))


def _active(book: LinkedBook, character: object, to: str) -> Iterator[tuple[Bonus[Rule], Thing]]:
    for section, ids in book.bonus_sources.get(to, ()):
        view = vars(character)[book.slots[section.id]]
        taken: dict[str, int] = {}
        for thing in [view] if section.single else view:
            if not thing or (ids is not None and thing.id not in ids):
                continue
            terms = book.terms(section, thing)
            if section.form == "ratings":
                bonuses = terms.bonuses if view[thing] > 0 else ()
                ranks = [rank for rank in terms.ranks if rank.at <= view[thing]]
            else:
                taken[thing] = taken.get(thing, 0) + 1
                bonuses = terms.bonuses
                ranks = [rank for rank in terms.ranks if rank.at == taken[thing]]
            for bonus in (*bonuses, *(bonus for rank in ranks for bonus in rank.bonuses)):
                yield bonus, thing


def _applying(
    book: LinkedBook, character: object, to: str, entry: Thing | None
) -> Iterator[tuple[Bonus[Rule], Thing, Number]]:
    """Each bonus, with its source and amount, on one rating of the section `to`; or, with no
    entry, on that derived value."""

    def misses(bonus: Bonus[Rule], args: tuple[object, ...]) -> bool:
        if entry is None or bonus.entry is None:
            return False
        return bonus.entry.run(*args) not in (entry, entry.id)

    for bonus, this in _active(book, character, to):
        # The target comes first: the condition of a bonus on another rating may read this one.
        if bonus.to != to or (bonus.each is None and misses(bonus, (character, this))):
            continue
        for args in occasions(bonus, character, this):
            if bonus.each is None or not misses(bonus, args):
                yield bonus, this, bonus.amount.run(*args)


def fold_bonuses(
    book: LinkedBook, character: object, plain: Number, to: str, entry: Thing | None = None
) -> Total:
    """Of a type that does not stack, only the best bonus and the worst penalty count."""
    found = list(_applying(book, character, to, entry))
    strongest: dict[tuple[str, bool], tuple[Number, int]] = {}
    for at, (bonus, _, amount) in enumerate(found):
        rank, group = (max(amount, -amount), -at), (bonus.type, amount > 0)
        strongest[group] = max(strongest.get(group, rank), rank)
    value, trace = plain, []
    for at, (bonus, source, amount) in enumerate(found):
        counts = bonus.stacks or strongest[bonus.type, amount > 0][1] == -at
        value += amount if counts else 0
        trace.append(Applied(bonus, source, amount, counts))
    return Total(value, trace)
