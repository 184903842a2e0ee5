"""The rules that bear on one entry in one section: its own, its kind's and the section's."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TypeVar

from .address import Address
from .numbers import Number
from .rules import Condition, Entry, EntryRules, Kind, Repeat, Rule, Section
from .things import Thing, answer
from .types import Field

T = TypeVar("T")
_ONCE = Repeat(max=1)
_NO_RULES: EntryRules[Rule] = EntryRules("", "")


def _first(*values: T | None) -> T | None:
    return next((value for value in values if value is not None), None)


class Terms:
    def __init__(
        self,
        kind: Kind[Rule],
        entry: Entry[Rule] | None,
        section: Section[Rule] | None,
        choices: tuple[Field, ...],
    ) -> None:
        applies = section is None or section.entry_rules
        own = entry if entry and applies else _NO_RULES
        shared = kind if applies else _NO_RULES
        self.address = Address("entries", kind.id, entry.id) if entry else Address("kinds", kind.id)
        self.choices = choices
        self.requires = shared.requires + own.requires
        self.checks = shared.checks + own.checks + (section.checks if section else ())
        self.grants = shared.grants + own.grants
        self.bonuses = shared.bonuses + own.bonuses
        self.ranks = entry.ranks if entry and applies else ()
        self.replaces = tuple(rule for rule in (own.replaces, shared.replaces) if rule)

        usual = Repeat() if section and (section.quantity or section.source) else _ONCE
        self.repeat = own.repeat or (section and section.repeat) or shared.repeat or usual
        self.ranked_choices = tuple(choice for choice in choices if choice.rank is not None)
        self.required_choices = tuple([c.id for c in choices if c.required and c.rank is None])
        """At every rank."""
        self.references = tuple(c for c in choices if (c.type.item or c.type).section)
        """Its choices that refer to owned picks."""
        self.conditional = bool(
            self.requires or self.checks or self.ranks or (section and section.requires)
        )
        """It may have something to meet."""
        self.own_conditions = bool(own.requires or own.checks)
        self.inert = not (
            (self.grants or self.ranks or self.replaces or self.references or own.choices)
            or (entry and choices and any(choice.id in entry.fields for choice in choices))
        )
        """Taking it does no more than taking another of its kind, its bonuses aside."""
        self.bonus_targets = frozenset([bonus.to for bonus in self.bonuses])
        self.repeat_rule = self.address / "repeat" if entry else self.address

        scales = [s for s in (own.rated, shared.rated, section and section.scale) if s]
        self.min = _first(*(scale.min for scale in scales))
        self.max = _first(*(scale.max for scale in scales))
        self.base = _first(*(scale.base for scale in scales))
        self.increment: Number = _first(*(scale.increment for scale in scales)) or 1

    def series(self, thing: Thing) -> Hashable:
        """Equal for the picks that count towards one another's rank."""
        if not self.repeat.ranks_each:
            return thing
        return (thing, *[answer(thing, choice) for choice in self.repeat.per])

    def order_matters(self, section: Section[Rule]) -> bool:
        """Whether gaining something else can make one of its conditions fail."""
        ranked = (condition for rank in self.ranks for condition in rank.requires)
        return any(
            c.order_matters for c in (*section.requires, *self.requires, *self.checks, *ranked)
        )

    def requires_between(self, low: Number, high: Number) -> list[Condition[Rule]]:
        """Those of the ranks above `low`, up to `high`."""
        if not self.ranks:
            return []
        return [c for rank in self.ranks if low < rank.at <= high for c in rank.requires]
