"""The bonuses that a character may come to have."""

from __future__ import annotations

from typing import Any

from ..graphs.intervals import MAYBE
from ..runtime.values.rules import Bonus
from ..runtime.values.things import Thing
from . import values as v
from .future import Future, Single
from .values import Unanswered, Vague, Value, span_of

Source = tuple[Value, Bonus[Any], Value]
"""How often the source of a bonus is there, the bonus, and that source."""


def bonus_on(future: Future, to: str, entry: Value = None) -> Value:
    """On one rating of the section `to`; or, with no entry, on that derived value."""
    stacking = []
    typed: dict[str, list[tuple[Value, Value]]] = {}
    for there, bonus, this in future.once(("bonuses", to), lambda: _sources(future, to)):
        # The target comes first: the condition of a bonus on another rating may read this one.
        if not bonus.each and _hits(future, bonus, entry, (this,)) is False:
            continue
        for times, arguments in future.occasions(bonus, this):
            times = v.product(times, _hits(future, bonus, entry, arguments))
            if span_of(times).high <= 0:
                continue
            amount = future.of(bonus.amount, *arguments)
            if bonus.stacks:
                stacking.append(v.product(v.product(there, times), amount))
            else:
                applies = v.every([v.present(there), v.present(times)])
                typed.setdefault(bonus.type, [(1, 0)]).append((applies, amount))
    extremes = [extreme(rivals) for rivals in typed.values() for extreme in (v.largest, v.smallest)]
    return v.total([*stacking, *extremes])


def _hits(future: Future, bonus: Bonus[Any], entry: Value, arguments: tuple[Value, ...]) -> Value:
    if bonus.entry is None or entry is None:
        return True
    target = future.of(bonus.entry, *arguments)
    if isinstance(entry, Thing) and entry != entry.id:
        return v.some([future.same(target, entry), future.same(target, entry.id)])
    return future.same(target, entry)


def _sources(future: Future, to: str) -> list[Source]:
    world = future.world
    found: list[Source] = []
    for home, ids in world.book.bonus_sources.get(to, ()):
        section = world.sections[home.id]
        held = future.section(section)
        if section.single:
            held = held.bag if isinstance(held, Single) else [held] if held else []
        for times, this in v.members(held):
            thing = this.thing if isinstance(this, Unanswered) else this
            if ids is not None and thing.id not in ids:
                continue
            terms, level = world.terms(section, thing), future.held(section, this)
            rated = section.form == "ratings"
            there = v.product(times, v.at_least(level, 0, strictly=True)) if rated else times
            sources = [(there, terms.bonuses)]
            for rank in terms.ranks:
                # Which of a pick's copies is the n-th is not followed.
                copies = times if rated else v.product(times, Vague(MAYBE))
                sources.append((v.product(v.at_least(level, rank.at), copies), rank.bonuses))
            for often, bonuses in sources:
                if span_of(often).high > 0:
                    found += [(often, bonus, this) for bonus in bonuses if bonus.to == to]
    return found
