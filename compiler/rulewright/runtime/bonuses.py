"""Adding up bonuses, afresh each time."""

from __future__ import annotations

from collections.abc import Iterator

from .book import Book
from .numbers import Number
from .rules import Bonus, Grant, Rule
from .things import State, Thing


def occasions(
    effect: Grant[Rule] | Bonus[Rule], character: State, this: Thing, always: bool = False
) -> Iterator[tuple[object, ...]]:
    """The arguments for each time that a grant or a bonus applies, or would but for its `when`."""
    each = (
        [(character, this)]
        if effect.each is None
        else [(character, this, item) for item in effect.each.run(character, this)]
    )
    return (args for args in each if always or effect.when is None or effect.when.run(*args))


def _active(book: Book, character: State, to: str) -> Iterator[tuple[Bonus[Rule], Thing]]:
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


def applying(
    book: Book, character: State, to: str, entry: Thing | None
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


def total_bonus(book: Book, character: State, to: str, entry: Thing | None) -> Number:
    total: Number = 0
    best: dict[str, Number] = {}
    worst: dict[str, Number] = {}
    for bonus, _, amount in applying(book, character, to, entry):
        if bonus.stacks:
            total += amount
        else:
            best[bonus.type] = max(best.get(bonus.type, 0), amount)
            worst[bonus.type] = min(worst.get(bonus.type, 0), amount)
    return total + sum(best.values()) + sum(worst.values())
