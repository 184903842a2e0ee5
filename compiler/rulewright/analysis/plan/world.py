"""The fixed facts of one search: the rules as trees, the character at the outset, and the limit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...model.rulebook import Rulebook
from ...runtime.catalog import Catalog
from ...runtime.numbers import Number
from ...runtime.progress import Progress
from ...runtime.rules import Grant, Rules, Section
from ...runtime.terms import Terms
from ...runtime.things import Thing
from .values import BUDGETS, Unanswered, Var


class Stopped(Exception):
    """The search has used up its limit."""


class Effort:
    """Counts work, not time, so that a search ends alike on every machine. A trial step is 1."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.used = 0.0

    def spend(self, work: float) -> None:
        self.used += work
        if self.used > self.limit:
            raise Stopped


class World:
    def __init__(self, rulebook: Rulebook, outset: Progress, effort: Effort, keep: bool) -> None:
        self.rules: Rules[Any] = rulebook.rules
        self.book = outset.book
        self.outset = outset
        self.effort = effort
        self.stage = self.rules.stages[-1]
        self.sells = {} if keep else self.stage.sell
        self.sections = {section.id: section for section in self.rules.sections}
        self.order = {id: position for position, id in enumerate(self.sections)}
        self.catalog = Catalog(self.rules.kinds)
        self.things: dict[Var, Thing] = {}
        """What each figure that has been named is the rating or the count of."""
        self._terms: dict[tuple[str, str, str], Terms] = {}
        self.changeable = self._changeable()
        """The sections that the stage can change, as far as can be told without any formula."""

    def terms(self, section: Section[Any], thing: Thing) -> Terms:
        """As the runtime's, but its rules are trees."""
        key = (section.id, thing.kind, thing.id)
        if key not in self._terms:
            entry = self.catalog.entries((thing.kind,)).by_id.get(thing.id)
            choices = self.catalog.choices(thing.kind, entry, section)
            self._terms[key] = Terms(self.catalog.kinds[thing.kind], entry, section, choices)
        return self._terms[key]

    def var(self, section: Section[Any], thing: Thing, span: str = "now") -> Var:
        var = Var(section.id, str(thing), span=span)
        self.things.setdefault(var, thing)
        return var

    def entries(self, section: Section[Any]) -> list[Thing]:
        """Those printed, and those that only this character has."""
        if section.form == "ratings":
            own = list(self.outset.view(section.id))
        else:
            own = [holding.thing for holding in self.outset.held[section.id]]
        return list(dict.fromkeys([*self.book.things(section.type.kinds), *own]))

    def unanswered(self, section: Section[Any], thing: Thing, span: str = "now") -> Any:
        """The entry, however a player may answer its choices."""
        choices = {choice.id for choice in self.terms(section, thing).choices}
        if thing.custom:
            choices.update(self.catalog.kinds[thing.kind].attributes)
        if section.form == "picks":
            choices.add("granted")
        elif thing != thing.id or not choices:
            return thing
        return Unanswered(self.var(section, thing, span), thing, frozenset(choices))

    def has_specialties(self, section: Section[Any], thing: Thing) -> bool:
        rated = section.form == "ratings" and thing == thing.id
        return rated and bool(self.terms(section, thing).choices)

    def grants(self, section: Section[Any], thing: Thing) -> Iterator[tuple[Grant[Any], bool]]:
        """Each grant, and whether it comes with every purchase, not just with one rank."""
        terms = self.terms(section, thing)
        yield from ((grant, True) for grant in terms.grants)
        yield from ((grant, False) for rank in terms.ranks for grant in rank.grants)

    def _changeable(self) -> set[str]:
        found = {*self.stage.buy, *self.sells}
        found |= {section for section, _ in self.rules.moving_bases}
        found |= {section.id for section in self.rules.sections if section.dormant}
        pending = sorted(found)
        while pending:
            section = self.sections[pending.pop()]
            for thing in self.entries(section) if section.form != "number" else ():
                for grant, _ in self.grants(section, thing):
                    if grant.action != "fund" and grant.to not in found:
                        found.add(grant.to)
                        pending.append(grant.to)
        return found


class Figures:
    """Reads the figures of one character."""

    def __init__(self, world: World, progress: Progress) -> None:
        self._world, self._progress = world, progress
        self._counts: dict[str, Counter[str]] = {}

    def __getitem__(self, var: Var) -> Number:
        assert var.section != BUDGETS and not var.choice and var.span == "now"
        progress, section = self._progress, self._world.book.sections.by_id[var.section]
        if section.form == "picks":
            if section.id not in self._counts:
                held = progress.held[section.id]
                self._counts[section.id] = Counter(h.thing for h in held if not h.dormant)
            return self._counts[section.id][var.entry]
        view = progress.view(section.id)
        if section.form == "ratings" and var.entry not in view:
            return progress.fork().rating(section, self._world.things[var])
        figure: Number = view[var.entry] if var.entry else view
        return figure
