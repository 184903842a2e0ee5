"""The choices of one entry, cut into slots that each take one plain answer."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..formula.types import is_number
from ..graphs.intervals import ANY_NUMBER, ENDLESS, MAYBE, Span, within
from ..runtime.values.rules import Section
from ..runtime.values.things import Thing
from ..runtime.values.types import Field, Pick, Type
from .figures import CHOICES, Var, both_ways
from .values import Bag, Chart, Unanswered, Vague, Value
from .world import World


class Slot(NamedTuple):
    """A choice; or, of one that is a map or a list, one key or how often one item is there."""

    choice: str
    key: str = ""

    @property
    def var(self) -> Var:
        return Var(CHOICES, self.choice, self.key)


Given = Mapping[Slot, Any]
"""Answers as plain data. None leaves a slot out, and a `Span` narrows one that stays open."""


class Slots:
    def __init__(self, world: World, section: Section[Any], thing: Thing) -> None:
        self.world, self.section, self.thing = world, section, thing
        self.fields: dict[str, Field] = {c.id: c for c in world.terms(section, thing).choices}
        # A plan buys one at a time, and adds quantities up afterwards.
        asked = (c for c in self.fields.values() if c.id != "quantity" or not section.quantity)
        self._of = {choice.id: self._cut(choice) for choice in asked}
        self.all = [slot for slots in self._of.values() for slot in slots]

    def _cut(self, choice: Field) -> list[Slot]:
        keys = self._keys(choice.type)
        if keys is None:
            return [Slot(choice.id)]
        return [Slot(choice.id, key) for key in keys]

    def _keys(self, type: Type) -> list[str] | None:
        if type.item is None:
            return None
        if type.base == "map":
            numbers = is_number(type.item)
            return [thing.id for thing in self.world.book.things(type.kinds)] if numbers else None
        if type.item.base == "entry":
            return [thing.id for thing in self.world.book.things(type.item.kinds)]
        return list(type.item.words) or None

    def type(self, slot: Slot) -> Type:
        type = self.fields[slot.choice].type
        if not slot.key:
            return type
        return type.item if type.base == "map" and type.item else Type("int")

    def span(self, slot: Slot) -> Span:
        """Of the numbers that may be written in it."""
        choice = self.fields[slot.choice]
        if slot.key and choice.type.base == "list":
            return Span(1, ENDLESS)
        if self.type(slot).base == "bool":
            return MAYBE
        if not is_number(self.type(slot)):
            return ANY_NUMBER
        return within(choice.min, choice.max)

    def may_skip(self, slot: Slot) -> bool:
        choice = self.fields[slot.choice]
        return bool(slot.key or choice.type.item or choice.rank) or not choice.required

    def pick(self, given: Given) -> Pick:
        """With each choice whose slots are all answered."""
        values: dict[str, Any] = {}
        for id, choice in self.fields.items():
            slots = self._of.get(id, [])
            if any(isinstance(given.get(slot, ANY_NUMBER), Span) for slot in slots):
                continue
            answers = {slot.key: given[slot] for slot in slots if given[slot] is not None}
            if "" in answers:
                values[id] = answers[""]
            elif answers or (choice.required and choice.type.item):
                listed = tuple(key for key, n in answers.items() for _ in range(int(n)))
                values[id] = answers if choice.type.base == "map" else listed
            elif choice.default is not None:
                values[id] = choice.default
        return Pick(self.thing.kind, self.thing.id, values)

    def partly(self, given: Given) -> Value:
        """The entry as formulas see it: a `Thing` once no slot is open."""
        thing = self.world.book.make(self.pick(given))
        open = {
            id: self._open(self.fields[id], slots, given)
            for id, slots in self._of.items()
            if any(isinstance(given.get(slot, ANY_NUMBER), Span) for slot in slots)
        }
        if not open:
            return thing
        sure = (id for id in open if self.fields[id].required and not self.fields[id].rank)
        thing = thing.but(stated=thing.stated.union(sure))
        return Unanswered(self.world.var(self.section, self.thing), thing, open=open)

    def _open(self, choice: Field, slots: list[Slot], given: Given) -> Value:
        def number(slot: Slot) -> Value:
            low, high = self.span(slot)
            if slot not in given and self.may_skip(slot):
                low, high = min(low, 0), max(high, 0)
            answer = given.get(slot, Span(low, high))
            return Vague(answer, both_ways(slot.var)) if isinstance(answer, Span) else answer or 0

        type, link = choice.type, self.world.book.link
        if not slots[0].key or type.item is None:
            return number(slots[0])
        if type.base == "list":
            return Bag([(number(slot), link(type.item, slot.key)) for slot in slots])
        return Chart({link(Type("entry", type.kinds), slot.key): number(slot) for slot in slots})
