"""The one fold of bonuses over a figure, worked out afresh each time."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from math import floor
from typing import Literal, NamedTuple, get_args

from .book import LinkedBook
from .functions import bounded
from .numbers import Number, simplest
from .rules import Bonus, BonusOperation, Grant, Rule
from .things import Thing

_NOTHING = Thing()
_TURN = {operation: turn for turn, operation in enumerate(get_args(BonusOperation))}


class Applied(NamedTuple):
    bonus: Bonus[Rule]
    source: Thing
    amount: Number
    counts: bool
    """False if a stronger one stands in its place."""
    value: Number
    """The figure after it."""


class Trimmed(NamedTuple):
    """A step that no one bonus makes."""

    why: Literal["max", "rounding"]
    value: Number
    type: str = ""
    most: Number = 0


class Total(NamedTuple):
    value: Number
    trace: list[Applied | Trimmed]


_Found = tuple[Bonus[Rule], Thing, Number]
"""A bonus, its source and its amount."""


def occasions(
    effect: Grant[Rule] | Bonus[Rule],
    character: object,
    this: Thing,
    always: bool = False,
    inputs: tuple[object, ...] = (),
) -> Iterable[tuple[object, ...]]:
    """The arguments for each time that a grant or a bonus applies, or would but for its `when`."""
    first = (character, this, *inputs)
    each = [first] if effect.each is None else [(*first, item) for item in effect.each.run(*first)]
    when = None if always else effect.when
    return (args for args in each if when.run(*args)) if when else each


def _active(book: LinkedBook, character: object, to: str) -> list[tuple[Bonus[Rule], Thing]]:
    found: list[tuple[Bonus[Rule], Thing]] = []
    views, slots = vars(character), book.slots
    for section, ids in book.bonus_sources.get(to, ()):
        view = views[slots[section.id]]
        things, rated = [view] if section.single else view, section.form == "ratings"
        if not view or (ids and not rated and ids.isdisjoint(things)):
            continue
        taken: dict[object, int] = {}
        for thing in things:
            if ids is not None and thing.id not in ids:
                continue
            terms = book.terms(section, thing)
            bonuses = terms.bonuses if not rated or view[thing] > 0 else ()
            if terms.ranks:
                series = terms.series(thing)
                count = taken[series] = taken.get(series, 0) + 1
                for rank in terms.ranks:
                    if rank.at <= view[thing] if rated else rank.at == count:
                        bonuses += rank.bonuses
            found += [(bonus, thing) for bonus in bonuses if bonus.to == to]
    return found


def _applying(
    active: list[tuple[Bonus[Rule], Thing]],
    by_copy: bool,
    character: object,
    entry: Thing | None,
    without: Collection[str],
    inputs: tuple[object, ...],
) -> Iterator[_Found]:
    """On one entry's rating or value; or, with no entry, on that derived value."""
    copy = entry.mark_ if entry else ""

    def aim(bonus: Bonus[Rule], args: tuple[object, ...]) -> Thing | None:
        """What it aims at, unless that is another."""
        if entry is None or bonus.entry is None:
            return _NOTHING
        target: Thing = bonus.entry.run(*args)
        if by_copy and (target.kind != entry.kind or copy and target.mark_ not in ("", copy)):
            return None
        return target if target in (entry, entry.id) else None

    for bonus, this in active:
        if bonus.type in without:
            continue
        # The target comes first: the condition of a bonus on another rating may read this one.
        target = None if bonus.each else aim(bonus, (character, this))
        if target is None and not bonus.each:
            continue
        for args in occasions(bonus, character, this, inputs=inputs):
            target = aim(bonus, args) if bonus.each else target
            if target is not None:
                copy = copy or target.mark_  # a printed entry stands for one of its copies
                yield bonus, this, bonus.amount.run(*args)


def _strength(operation: BonusOperation, amount: Number) -> tuple[bool, Number]:
    """Which way a bonus pulls, and how hard."""
    if operation in ("add", "multiply"):
        pull = amount - (operation == "multiply")
        return pull > 0, max(pull, -pull)
    return True, -amount if operation == "at_most" else amount


def _counting(found: list[_Found]) -> list[bool]:
    """Of a type that does not stack, only the strongest each way counts; and only one sets."""
    strongest: dict[object, tuple[Number, int]] = {}
    for at, (bonus, _, amount) in enumerate(found):
        up, pull = _strength(bonus.operation, amount)
        rivals = () if bonus.operation == "set" else at if bonus.stacks else (bonus.type, up)
        strongest[rivals] = max(strongest.get(rivals, (pull, -at)), (pull, -at))
    winners = {-at for _, at in strongest.values()}
    return [at in winners for at in range(len(found))]


def _apply(operation: BonusOperation, value: Number, amount: Number) -> Number:
    if operation == "add":
        return value + amount
    if operation == "multiply":
        return bounded(simplest(value * amount))
    if operation == "set":
        return amount
    return max(value, amount) if operation == "at_least" else min(value, amount)


def fold_bonuses(
    book: LinkedBook,
    character: object,
    plain: Number,
    to: str,
    entry: Thing | None = None,
    without: Collection[str] = (),
    inputs: tuple[object, ...] = (),
) -> Total:
    """Order by order, and within one operation by operation.

    `without` are types to leave out, and `inputs` those of the roll that `to` is a step of.
    """
    if active := _active(book, character, to):
        by_copy = to in book.kind_values
        if applying := list(_applying(active, by_copy, character, entry, without, inputs)):
            return _fold(book, character, plain, applying)
    return Total(plain, [])


def _fold(book: LinkedBook, character: object, plain: Number, applying: list[_Found]) -> Total:
    types = book.bonus_types

    def turn(it: _Found) -> tuple[int, int]:
        type = types.get(it[0].type)
        return type.order if type else 0, _TURN[it[0].operation]

    value = plain
    trace: list[Applied | Trimmed] = []
    for _, group in groupby(sorted(applying, key=turn), turn):
        found = list(group)
        added: dict[str, Number] = {}
        for (bonus, source, amount), counts in zip(found, _counting(found), strict=True):
            if counts:
                value = _apply(bonus.operation, value, amount)
            if counts and bonus.operation == "add" and bonus.type in types:
                added[bonus.type] = added.get(bonus.type, 0) + amount
            trace.append(Applied(bonus, source, amount, counts, value))
        for type, total in added.items():
            if (rule := types[type].max) and total > (most := rule.run(character)):
                value -= total - most
                trace.append(Trimmed("max", value, type, most))
        if found[0][0].whole and value.denominator != 1:
            value = floor(value)
            trace.append(Trimmed("rounding", value))
    return Total(value, trace)
