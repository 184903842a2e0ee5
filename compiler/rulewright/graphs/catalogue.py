"""Everything that a character might hold, and the rules that apply to each."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain
from typing import Literal, NamedTuple

from ..diagnostics import Place
from ..formula.tree import Formula
from ..model.rulebook import Rulebook
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Bonus, Condition, Entry, EntryRules, Rank, Section
from ..runtime.values.types import Field, Type
from .intervals import ENDLESS, Bound, Thing

HAIR = Fraction(1, 10**60)
"""Finer than any number that can be typed: "above 3" is "at least 3 and a hair"."""


class Key(NamedTuple):
    """An entry in a section. Without an id, any entry that a sheet invents there."""

    section: str
    kind: str
    id: str

    @property
    def thing(self) -> Thing:
        return Thing(self.kind, self.id)

    @property
    def address(self) -> str:
        return f"entries.{self.kind}.{self.id}" if self.id else f"kinds.{self.kind}"


class Catalogue:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.rules = rules = rulebook.rules
        self.kinds = {kind.id: kind for kind in rules.kinds}
        self.sections = {section.id: section for section in rules.sections}
        self._homes = {
            **self.sections,
            "": Section[Formula]("", "", form="picks", type=Type("pick")),
        }
        self.budgets = {budget.id: budget for budget in rules.budgets}
        self.tables = {table.id: table for table in rules.tables}
        self.functions = {
            "call": {formula.id: formula for formula in rules.formulas},
            "derived": {value.id: value for value in rules.derived},
        }
        self.entries = {
            (kind.id, entry.id): entry for kind in rules.kinds for entry in kind.entries
        }
        self.keys = {id: tuple(self._keys_in(id)) for id in self.sections}
        self.sellers = {
            id: tuple(stage for stage in rules.stages if id in stage.buy) for id in self.sections
        }
        self.stage_order = {stage.id: at for at, stage in enumerate(rules.stages)}
        self.section_order = {id: at for at, id in enumerate(self.sections)}
        # What is asked of every entry again and again.
        self.rules_of, self.choices = cache(self._rules_of), cache(self._choices)
        self.scale = cache(self._scale)
        self.bought_back = {id for stage in rules.stages for id in stage.sell}

    @cached_property
    def boosters(self) -> dict[str, list[tuple[Key, Bonus[Formula]]]]:
        """The sources of bonuses, by the section or the derived value that they add to."""
        found: dict[str, list[tuple[Key, Bonus[Formula]]]] = {}
        for key in chain.from_iterable(self.keys.values()):
            lists = [rules.bonuses for rules in self.rules_of(key)]
            for bonus in chain(*lists, *(rank.bonuses for rank in self.ranks(key))):
                found.setdefault(bonus.to, []).append((key, bonus))
        return found

    def _keys_in(self, id: str) -> Iterator[Key]:
        section = self.sections[id]
        for kind in section.type.kinds:
            yield from (Key(id, kind, entry.id) for entry in self.kinds[kind].entries)
            if section.open or self.kinds[kind].custom:
                yield Key(id, kind, "")

    @cached_property
    def conditions(self) -> dict[str, list[Condition[Formula]]]:
        """By the address that a verdict names."""
        found: dict[str, list[Condition[Formula]]] = {}
        for condition in self._all_conditions():
            found.setdefault(condition.id, []).append(condition)
        return found

    @cached_property
    def formulas(self) -> dict[str, Formula]:
        return {formula.address: formula for formula in self.rulebook.formulas}

    def _all_conditions(self) -> Iterator[Condition[Formula]]:
        rules = self.rules
        yield from rules.checks
        for stage in rules.stages:
            yield from stage.checks
            yield from (condition for buy in stage.buy.values() for condition in buy.requires)
        for section in rules.sections:
            yield from (*section.requires, *section.checks)
        for holder in (*rules.kinds, *self.entries.values()):
            yield from (*holder.requires, *holder.checks)
        for entry in self.entries.values():
            yield from (condition for rank in entry.ranks for condition in rank.requires)

    def home_of(self, kind: str) -> str:
        """The first section that holds a kind; for a kind that none holds, no section."""
        return next((s.id for s in self.rules.sections if kind in s.type.kinds), "")

    def is_rating(self, key: Key) -> bool:
        return self._homes[key.section].form == "ratings"

    def rating_key(self, kind: str, id: str) -> Key | None:
        """Where `rating(entry)` looks."""
        for section in self.rules.sections:
            if section.form == "ratings" and kind in section.type.kinds:
                return Key(section.id, kind, id)
        return None

    def entry(self, key: Key) -> Entry[Formula] | None:
        """Nothing where the entry's own rules do not apply."""
        return self.entries.get(key[1:]) if self._homes[key.section].entry_rules else None

    def _rules_of(self, key: Key) -> tuple[EntryRules[Formula], ...]:
        """The entry's, then its kind's."""
        if not self._homes[key.section].entry_rules:
            return ()
        entry, kind = self.entries.get(key[1:]), self.kinds[key.kind]
        return (entry, kind) if entry else (kind,)

    def requires(self, key: Key) -> list[Condition[Formula]]:
        return [condition for rules in self.rules_of(key) for condition in rules.requires]

    def checks(self, key: Key) -> list[Condition[Formula]]:
        own = [condition for rules in self.rules_of(key) for condition in rules.checks]
        return [*own, *self._homes[key.section].checks]

    def ranks(self, key: Key) -> tuple[Rank[Formula], ...]:
        entry = self.entry(key)
        return entry.ranks if entry else ()

    def _choices(self, key: Key) -> list[Field]:
        choices: dict[str, Field] = {}
        own = [choice for rules in self.rules_of(key) for choice in rules.choices]
        for choice in (*own, *self._homes[key.section].choices):
            choices.setdefault(choice.id, choice)
        return list(choices.values())

    def _scale(self, key: Key, part: Literal["min", "max", "base"]) -> Formula | None:
        scales = [rules.rated for rules in self.rules_of(key)] + [self._homes[key.section].scale]
        formulas: list[Formula | None] = [getattr(scale, part) for scale in scales if scale]
        return next(filter(None, formulas), None)

    def increment(self, key: Key) -> Number:
        scales = [rules.rated for rules in self.rules_of(key)] + [self._homes[key.section].scale]
        return next((scale.increment for scale in scales if scale and scale.increment), 1)

    def most_copies(self, key: Key) -> Bound:
        section, entry = self._homes[key.section], self.entry(key)
        if section.single:
            return 1
        if section.quantity or not key.id:
            return ENDLESS
        repeat = (entry and entry.repeat) or section.repeat
        if repeat is None and section.entry_rules:
            repeat = self.kinds[key.kind].repeat
        return 1 if repeat is None else ENDLESS if repeat.max is None else repeat.max

    def name(self, key: Key) -> str:
        entry = self.entries.get(key[1:])
        return entry.name if entry else f"a custom {self.kinds[key.kind].name.lower()}"

    def place(self, address: str) -> Place:
        """Of the thing at that address, or of the nearest one around it."""
        while address not in self.rulebook.about:
            address = address.rpartition(".")[0]
        return self.rulebook.about[address].place
