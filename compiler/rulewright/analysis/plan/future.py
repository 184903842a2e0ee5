"""The character as it may become: each of its figures as a vague value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from ...formula.tree import Formula
from ...runtime.rules import Bonus, Grant, Section
from ...runtime.things import Thing
from ..spans import ANY_NUMBER, ENDLESS, MAYBE, Span
from . import values
from .values import BUDGETS, Bag, Change, Linear, Unanswered, Vague, Value, Var, helps, span_of
from .world import Figures, World

Freedom = Callable[[Var, int], bool]
"""Whether a figure can go up (1), or down (-1)."""

_DEEPEST = 30


@dataclass(frozen=True, eq=False)
class Answer(Vague):
    """What a player answers to one choice of a pick."""

    var: Var = Var("")


@dataclass(frozen=True, eq=False)
class Single(Vague):
    """What a section of a single pick holds."""

    bag: Bag = Bag(())


class Future(ABC):
    def __init__(self, world: World, freedom: Freedom, capped: bool = True) -> None:
        self.world = world
        self.can = freedom
        self._capped = capped
        self._now = Figures(world, world.outset)
        self._known: dict[Hashable, Value] = {}
        self._asking: set[Hashable] = set()

    @abstractmethod
    def of(self, formula: Formula, *arguments: Value) -> Value: ...

    @abstractmethod
    def same(self, a: Value, b: Value) -> Value:
        """For entries and words."""

    def once(self, key: Hashable, work: Callable[[], Value]) -> Value:
        if key not in self._known:
            self._known[key] = work()
        return self._known[key]

    def figure(self, var: Var) -> Value:
        if var in self._asking:
            return Vague(ANY_NUMBER, frozenset({(var, 1)}), Linear(0, {var: 1}))
        return self.once(var, lambda: self._figure(var))

    def _figure(self, var: Var) -> Value:
        section = self.world.sections[var.section]
        changes: set[Change] = {(var, 1)}
        if var.span != "now":
            falls = section.form == "ratings" and section.id in self.world.stage.sell
            return Vague(Span(-ENDLESS if falls else 0, ENDLESS), frozenset(changes))
        thing = self.world.things.get(var)
        if thing is not None and self.world.has_specialties(section, thing):
            return Vague(Span(0, ENDLESS), frozenset(changes))
        now = self._now[var]
        span = Span(-ENDLESS if self.can(var, -1) else now, ENDLESS if self.can(var, 1) else now)
        if thing is not None and section.form == "picks":
            most = 1 if section.single else self.world.terms(section, thing).repeat.max
            span = Span(max(span.low, 0), min(span.high, max(most or ENDLESS, now)))
        elif thing is not None:
            self._asking.add(var)
            span, followed = self._rating_span(section, thing, span)
            self._asking.remove(var)
            changes |= followed
        return values.bounded(span, changes, Linear(0, {var: 1}))

    def _rating_span(self, section: Section[Any], thing: Thing, span: Span) -> tuple[Span, Any]:
        """Its bounds, and the changes that carry it along by moving its base."""
        terms, now = self.world.terms(section, thing), self._now[self.world.var(section, thing)]
        if len(self._asking) > _DEEPEST:
            return ANY_NUMBER, self.anything() if terms.base else frozenset()
        base = self.of(terms.base, thing) if terms.base else 0
        if isinstance(base, Vague):
            return ANY_NUMBER, base.helps
        if span.exact or not self._capped:
            return span, frozenset()
        low = span_of(self.of(terms.min, thing)).low if terms.min else 0
        high = span_of(self.of(terms.max, thing)).high if terms.max else ENDLESS
        return Span(max(span.low, min(low, now)), min(span.high, max(high, now))), frozenset()

    def anything(self) -> values.Changes:
        """For where nothing better can be said."""

        def every_change() -> values.Changes:
            world = self.world
            every = [Var(BUDGETS, budget.id) for budget in world.rules.budgets]
            for section in world.rules.sections:
                if section.form == "number":
                    every.append(Var(section.id))
                else:
                    every += [world.var(section, thing) for thing in world.entries(section)]
            return frozenset((var, way) for var in every for way in (1, -1))

        changes: values.Changes = self.once("anything", every_change)
        return changes

    def section(self, section: Section[Any], span: str = "now") -> Value:
        """A number, the picks, or the entries that are rated."""
        if section.form == "number":
            return self.figure(Var(section.id, span=span))
        build = self._picks if section.form == "picks" else self._rated_entries
        return self.once((section.id, span), lambda: build(section, span))

    def _picks(self, section: Section[Any], span: str) -> Value:
        world = self.world
        held = [h.thing for h in world.outset.held[section.id] if not h.dormant]
        owned: dict[str, list[Thing]] = {}
        for thing in held if span == "now" else ():
            owned.setdefault(thing, []).append(thing)
        found: list[tuple[Value, Value]] = []
        for thing in world.entries(section):
            var = world.var(section, thing, span)
            times = self.figure(var)
            if not self.can(var, -1):
                found += [(1, own) for own in owned.get(thing, ())]
                times = values.total([times, -len(owned.get(thing, ()))])
            if span_of(times).high > 0:
                found.append((times, world.unanswered(section, thing, span)))
        if all(isinstance(thing, Thing) for _, thing in found):
            return world.outset.view(section.id)
        if not section.single:
            return Bag(found)
        if sure := [thing for _, thing in found if isinstance(thing, Thing)]:
            return sure[0]
        return Single(helps=values.sways(found), bag=Bag(found))

    def _rated_entries(self, section: Section[Any], span: str) -> Value:
        found = []
        for thing in self.world.entries(section):
            if self.world.has_specialties(section, thing):
                times = self.figure(self.world.var(section, thing, span))
                found.append((times, self.world.unanswered(section, thing, span)))
            else:
                found.append((1, thing))
        return Bag(found)

    def held(self, section: Section[Any], entry: Value, span: str = "now") -> Value:
        """An entry's rating, or how often it is picked."""
        thing = entry.thing if isinstance(entry, Unanswered) else entry
        if not isinstance(thing, Vague):
            fits = thing and thing.kind in section.type.kinds
            return self.figure(self.world.var(section, thing, span)) if fits else 0

        def any_one() -> Value:
            figures = [self.held(section, own, span) for own in self.world.entries(section)]
            bounds = [bound for figure in figures for bound in span_of(figure)]
            changes = frozenset().union(*map(helps, figures))
            return Vague(Span(min([0, *bounds]), max([0, *bounds])), changes)

        whichever = self.once(("any", section.id, span), any_one)
        return values.bounded(whichever.span, whichever.helps | values.sways(entry))

    def left(self, budget: str) -> Value:
        rule = next(b.allowed for b in self.world.rules.budgets if b.id == budget)
        closed = self.world.outset.accounts[budget].closed
        allowed = helps(self.of(rule)) if rule and not closed else frozenset()
        return Vague(ANY_NUMBER, allowed | {(Var(BUDGETS, budget), -1)})

    def occasions(self, effect: Grant[Any] | Bonus[Any], this: Value) -> list[tuple[Value, Any]]:
        """How often a grant or a bonus applies with each set of arguments."""
        found = []
        items = values.members(self.of(effect.each, this)) if effect.each else [(1, None)]
        for times, item in items:
            arguments = (this, item) if effect.each else (this,)
            if effect.when:
                times = values.product(times, self.of(effect.when, *arguments))
            if span_of(times).high > 0:
                found.append((times, arguments))
        return found

    def bonus(self, to: str, entry: Value = None) -> Value:
        terms = []
        for source, bonus, this in self.once("bonuses", self._bonuses).get(to, ()):
            if bonus.entry and not bonus.each and self._hits(bonus, entry, (this,)) is False:
                continue
            for times, arguments in self.occasions(bonus, this):
                hits = self._hits(bonus, entry, arguments) if bonus.entry else True
                if hits is False:
                    continue
                often = values.product(values.product(source, times), hits)
                amount = values.product(often, self.of(bonus.amount, *arguments))
                if not bonus.stacks:
                    low, high = span_of(amount)
                    amount = values.bounded(Span(min(low, 0), max(high, 0)), helps(amount))
                terms.append(amount)
        return values.total(terms)

    def _hits(self, bonus: Bonus[Any], entry: Value, arguments: tuple[Value, ...]) -> Value:
        assert bonus.entry is not None
        target = self.of(bonus.entry, *arguments)
        whole = entry.id if isinstance(entry, Thing) else entry
        return values.some([self.same(target, entry), self.same(target, whole)])

    def _bonuses(self) -> dict[str, list[tuple[Value, Bonus[Any], Value]]]:
        """By target: how often the source of each bonus is there, the bonus, and that source."""
        found: dict[str, list[tuple[Value, Bonus[Any], Value]]] = {}
        giving = (s.id for found in self.world.book.bonus_sources.values() for s, _ in found)
        for section in (self.world.sections[id] for id in dict.fromkeys(giving)):
            held = self.section(section)
            if section.single:
                held = held.bag if isinstance(held, Single) else [held] if held else []
            for times, this in values.members(held):
                thing = this.thing if isinstance(this, Unanswered) else this
                terms, level = self.world.terms(section, thing), self.held(section, this)
                if section.form == "ratings":
                    times = values.product(times, values.at_least(level, 0, strictly=True))
                sources = [(times, terms.bonuses)]
                for rank in terms.ranks:
                    reached = values.at_least(level, rank.at)
                    if section.form == "picks" or isinstance(this, Unanswered):
                        # Which of the copies is the n-th is not followed.
                        reached = values.product(reached, values.product(times, Vague(MAYBE)))
                    sources.append((reached, rank.bonuses))
                for often, bonuses in sources:
                    for bonus in bonuses if span_of(often).high > 0 else ():
                        found.setdefault(bonus.to, []).append((often, bonus, this))
        return found
