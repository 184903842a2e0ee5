"""The character as it may become: each of its figures as a vague value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..formula.tree import Formula
from ..graphs.intervals import ANY_NUMBER, ENDLESS, MAYBE, Span
from ..runtime.values.rules import Bonus, Grant, Section
from ..runtime.values.things import Thing
from . import values as v
from .figures import BUDGETS, EVERY, NOTHING, OWNED, Change, Changes, Var, both_ways, read
from .values import Bag, Linear, Unanswered, Vague, Value, helps, span_of
from .world import World

Freedom = Callable[[Change], bool]
"""Whether anything in the stage may bring a change about."""

_DEEPEST = 30


@dataclass(frozen=True, eq=False)
class Answer(Vague):
    """What the owned copies of a pick answer to one choice."""

    var: Var = Var("")


@dataclass(frozen=True, eq=False)
class Single(Vague):
    """What a section of a single pick holds."""

    bag: Bag = Bag(())


class Future(ABC):
    def __init__(
        self, world: World, freedom: Freedom, spans: Mapping[Var, Span] | None = None
    ) -> None:
        """`spans` holds some ratings or number sections within bounds."""
        self.world = world
        self.can = freedom
        self._spans = spans or {}
        self._known: dict[Hashable, Value] = {}
        self._asking: set[Var] = set()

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
            return _plain(var, ANY_NUMBER)
        return self.once(var, lambda: self._figure(var))

    def _figure(self, var: Var) -> Value:
        world = self.world
        if var.span != "now":
            signed = var.section == BUDGETS or var.section in world.stage.sell
            return Vague(Span(-ENDLESS if signed else 0, ENDLESS), frozenset({(var, 1)}))
        if var.section == BUDGETS:
            return _plain(var, ANY_NUMBER)
        section, thing = world.sections[var.section], world.things.get(var)
        if thing is not None and section.form == "ratings":
            self._asking.add(var)
            try:
                return self._rating(section, thing, var)
            finally:
                self._asking.remove(var)
        now = read(world.outset, var)
        low = -ENDLESS if self.can((var, -1)) else now
        high = ENDLESS if self.can((var, 1)) else now
        if thing is None:
            return _plain(var, self._spans.get(var, Span(low, high)))
        most = 1 if section.single else world.terms(section, thing).repeat.max
        count = _plain(var, Span(max(low, 0), min(high, max(most or ENDLESS, now))))
        if not isinstance(count, Vague) or count.span.high <= 1 or count.span.low > 0:
            return count
        return replace(count, any=v.present(_plain(var._replace(facet=OWNED), MAYBE)))

    def _rating(self, section: Section[Any], thing: Thing, var: Var) -> Value:
        world, terms = self.world, self.world.terms(section, thing)
        if len(self._asking) > _DEEPEST:
            return Vague(ANY_NUMBER, self.anything() if terms.base else frozenset({(var, 1)}))
        base = self.of(terms.base, thing) if terms.base else 0
        if isinstance(base, Vague):
            listed = thing in world.outset.view(section.id)
            return Vague(ANY_NUMBER, base.helps | {(var, 1)}, _gauge(var) if listed else None)
        own = [var] if thing == thing.id else [var, Var(section.id, thing.id, EVERY)]
        now = read(world.outset, var, base)
        low, high = Span(now, now)
        if any(self.can((part, -1)) for part in own):
            low = min(now, span_of(self.of(terms.min, thing)).low if terms.min else 0)
        if any(self.can((part, 1)) for part in own):
            high = max(now, span_of(self.of(terms.max, thing)).high if terms.max else ENDLESS)
        low, high = self._spans.get(var, (low, high))
        changes = [(part, 1) for part in own]
        if world.has_specialties(section, thing):
            return self._best_specialty(section, thing, Span(low, high))
        linear = Linear(0, {var: 1}) if len(own) == 1 else None
        return v.bounded(Span(low, high), changes, partial(read, var=var, unrated=base), linear)

    def _best_specialty(self, section: Section[Any], thing: Thing, span: Span) -> Value:
        def best(progress: Any) -> Any:
            ratings = progress.view(section.id)
            return max((ratings[key] for key in ratings if key.id == thing), default=0)

        span = Span(min(span.low, 0), max(span.high, best(self.world.outset)))
        return Vague(span, frozenset({(Var(section.id, thing.id), 1)}), best)

    def anything(self) -> Changes:
        """For where nothing better can be said."""

        def every_change() -> Changes:
            world = self.world
            every = [
                self.account(id, facet) for id in world.budgets for facet in ("spent", "extra")
            ]
            for section in world.rules.sections:
                if section.form == "number":
                    every.append(Var(section.id))
                else:
                    every += [world.var(section, thing) for thing in world.entries(section)]
            return NOTHING.union(*map(both_ways, every))

        changes: Changes = self.once("anything", every_change)
        return changes

    def section(self, section: Section[Any], span: str = "now") -> Value:
        """A number, the picks, or the entries that are rated."""
        if section.form == "number":
            return self.figure(Var(section.id, span=span))
        build = self._picks if section.form == "picks" else self._rated_entries
        return self.once(("section", section.id, span), lambda: build(section, span))

    def _picks(self, section: Section[Any], span: str) -> Value:
        world = self.world
        owned: dict[str, list[Thing]] = {}
        for holding in world.outset.held[section.id] if span == "now" else ():
            if not holding.dormant:
                owned.setdefault(holding.thing, []).append(holding.thing)
        found: list[tuple[Value, Value]] = []
        for thing in world.entries(section):
            var = world.var(section, thing, span)
            times = self.figure(var)
            if not self.can((var, -1)):
                found += [(1, own) for own in owned.get(thing, ())]
                times = v.total([times, -len(owned.get(thing, ()))])
            if span_of(times).high > 0:
                found.append((times, world.owned(section, thing, span)))
        sure = [thing for _, thing in found if isinstance(thing, Thing)]
        if not section.single:
            return sure if len(sure) == len(found) else Bag(found)
        if sure or not found:
            return sure[0] if sure else world.book.blank(section.type)
        return Single(helps=v.sways(found), bag=Bag(found))

    def _rated_entries(self, section: Section[Any], span: str) -> Value:
        found = []
        for thing in self.world.entries(section):
            times: Value = 1
            if self.world.has_specialties(section, thing):
                times = Vague(Span(0, ENDLESS), both_ways(self.world.var(section, thing, span)))
            elif thing not in self.world.outset.view(section.id):
                times = Vague(MAYBE, frozenset({(self.world.var(section, thing), 1)}))
            found.append((times, self.world.owned(section, thing, span)))
        return Bag(found)

    def held(self, section: Section[Any], entry: Value, span: str = "now") -> Value:
        """An entry's rating, or how often it is picked."""
        thing = entry.thing if isinstance(entry, Unanswered) else entry
        if not isinstance(thing, Vague):
            fits = thing and thing.kind in section.type.kinds
            figure = self.figure(self.world.var(section, thing, span)) if fits else 0
            if section.form == "ratings" and isinstance(entry, Unanswered):
                return v.opaque(figure)  # one specialty or another
            return figure

        def any_one() -> Value:
            figures = [self.held(section, own, span) for own in self.world.entries(section)]
            bounds = [bound for figure in figures for bound in span_of(figure)]
            return Vague(Span(min([0, *bounds]), max([0, *bounds])), helps(*figures))

        whichever = self.once(("any", section.id, span), any_one)
        return v.bounded(whichever.span, whichever.helps | v.sways(entry))

    def account(self, budget: str, facet: str) -> Var:
        return Var(BUDGETS, budget, facet, span=self.world.span_of_budget(budget))

    def budget(self, id: str, part: str) -> Value:
        """What is `allowed`, `spent` or `left`."""
        outset, rule = self.world.outset, self.world.budgets[id].allowed
        if outset.accounts[id].closed:
            return getattr(outset, part)(id)
        if part == "left":
            return v.difference(self.budget(id, "allowed"), self.budget(id, "spent"))
        if part == "spent":
            return self.figure(self.account(id, "spent"))
        return v.total([self.of(rule) if rule else 0, self.figure(self.account(id, "extra"))])

    def occasions(self, effect: Grant[Any] | Bonus[Any], this: Value) -> list[tuple[Value, Any]]:
        """How often a grant or a bonus applies with each set of arguments."""
        found = []
        items = v.members(self.of(effect.each, this)) if effect.each else [(1, None)]
        for times, item in items:
            arguments = (this, item) if effect.each else (this,)
            if effect.when:
                times = v.product(times, self.of(effect.when, *arguments))
            if span_of(times).high > 0:
                found.append((times, arguments))
        return found


def _gauge(var: Var) -> v.Gauge:
    return partial(read, var=var)


def _plain(var: Var, span: Span) -> Value:
    return v.bounded(span, [(var, 1)], _gauge(var), Linear(0, {var: 1}))
