"""The fixed facts of one search: the rules as trees, the character at the outset, and the limit."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..formula.tree import Formula, Node
from ..model.rulebook import Rulebook
from ..runtime.replay.offers import try_step
from ..runtime.replay.progress import Progress
from ..runtime.replay.sheets import Turn
from ..runtime.values.catalog import Catalog
from ..runtime.values.rules import Rules, Section
from ..runtime.values.terms import Terms
from ..runtime.values.things import Thing
from .figures import Var
from .values import Unanswered, Value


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
    def __init__(
        self, model: Rulebook, goal: Formula, outset: Progress, turn: Turn, limit: int, keep: bool
    ) -> None:
        self.rules: Rules[Any] = model.rules
        self.formulas = model.formulas
        self.book = outset.book
        self.goal = goal
        self.outset = outset
        """The character before the first step that the plan writes."""
        self.turn = turn
        self.written: Mapping[str, Any] = turn.raw if isinstance(turn.raw, Mapping) else {}
        """What the sheet already has in a last stage that does not repeat."""
        self.present = try_step(outset, turn, self.written).progress if self.written else outset
        self.effort = Effort(limit)
        self.stage = self.rules.stages[-1]
        self.keep = keep
        self.sells = {} if keep and not self.written else self.stage.sell
        self.sections = {section.id: section for section in self.rules.sections}
        self.budgets = {budget.id: budget for budget in self.rules.budgets}
        self.order = {id: position for position, id in enumerate(self.sections)}
        self.catalog = Catalog(self.rules.kinds)
        self.things: dict[Var, Thing] = {}
        """What each figure that has been named is the rating or the count of."""
        self._terms: dict[tuple[str, str, str], Terms] = {}
        self._entries: dict[str, list[Thing]] = {}

    def terms(self, section: Section[Any] | None, thing: Thing) -> Any:
        """As the runtime's, but its rules are trees."""
        key = (section.id if section else "", thing.kind, thing.id)
        if key not in self._terms:
            entry = self.catalog.entries((thing.kind,)).by_id.get(thing.id)
            choices = self.catalog.choices(thing.kind, entry, section)
            self._terms[key] = Terms(self.catalog.kinds[thing.kind], entry, section, choices)
        return self._terms[key]

    def var(self, section: Section[Any], thing: Thing, span: str = "now") -> Var:
        var = Var(section.id, str(thing), span=span)
        self.things.setdefault(var, thing)
        return var

    def unlisted(self, node: Node) -> Thing:
        """An id of an open section, which a goal may name though the book does not."""
        name = node.value.replace("_", " ").capitalize()
        return self.book.unlisted(node.type.kinds[0], node.value, name)

    def entries(self, section: Section[Any]) -> list[Thing]:
        """Those printed, those that only this character has, and those that only the goal names."""
        if section.id not in self._entries:
            found = list(self.book.things(section.type.kinds))
            for progress in (self.outset, self.present):
                if section.form == "ratings":
                    found += progress.view(section.id)
                else:
                    found += [holding.thing for holding in progress.held[section.id]]
            for node in self.goal.node.walk() if section.open else ():
                if node.op == "value" and node.type.kinds == section.type.kinds:
                    found.append(self.unlisted(node))
            self._entries[section.id] = list(dict.fromkeys(found))
        return self._entries[section.id]

    def owned(self, section: Section[Any], thing: Thing, span: str = "now") -> Value:
        """An entry as the character may come to have it, whatever the answers to its choices."""
        choices = {choice.id for choice in self.terms(section, thing).choices}
        if thing.custom:
            choices.update(self.catalog.kinds[thing.kind].attributes)
        if section.form == "picks":
            choices.add("granted")
        elif not self.has_specialties(section, thing):
            return thing
        return Unanswered(self.var(section, thing, span), thing, frozenset(choices))

    def has_specialties(self, section: Section[Any], thing: Thing) -> bool:
        rated = section.form == "ratings" and thing == thing.id
        return rated and bool(self.terms(section, thing).choices)

    def span_of_budget(self, budget: str) -> str:
        return "step" if self.budgets[budget].resets == "step" else "now"
