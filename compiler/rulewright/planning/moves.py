"""The single things that a plan can do, and what is known of each before it is tried."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ..runtime.values.rules import Section
from ..runtime.values.things import Thing
from .figures import Changes, Var, read
from .slots import Slots
from .values import Unanswered, Value, span_of
from .world import World


@dataclass(frozen=True, eq=False)
class Move:
    """Buying or selling one pick, one increment or one unit of a number; or earning income."""

    action: Literal["buy", "sell", "earn"]
    section: Section[Any]
    this: Value = None
    spellings: tuple[object, ...] = ()
    """How a sheet writes a pick. Several are alike, but for which of them are taken already."""

    @property
    def thing(self) -> Thing:
        thing: Thing = self.this.thing if isinstance(self.this, Unanswered) else self.this
        return thing

    @property
    def is_open(self) -> bool:
        """It stands for many purchases, whose choices are yet to be answered."""
        return isinstance(self.this, Unanswered) and bool(self.this.open)


@dataclass(frozen=True)
class Profile:
    needs: Value
    """What must hold for it to be made."""
    prices: Mapping[str, Value]
    effects: Mapping[Var, Value]
    """How far it moves each figure."""
    stock: Value = True
    """For a sale: that there is something to sell. It is false of a pick that is in for good."""
    answers_fit: Value = True
    """The part of `needs` that its grants ask."""
    loses: bool = False

    @cached_property
    def causes(self) -> Changes:
        return causes_of(self.effects)


def causes_of(effects: Mapping[Var, Value]) -> Changes:
    found = []
    for var, amount in effects.items():
        low, high = span_of(amount)
        found += [(var, 1)] * (high > 0) + [(var, -1)] * (low < 0)
    return frozenset(found)


def every_move(world: World, incomes: frozenset[str]) -> Iterator[Move]:
    """With choices left open. Custom entries are here only if the sheet has them."""
    for section in world.rules.sections:
        if section.form == "number":
            if section.id in world.stage.buy:
                yield Move("earn" if section.id in incomes else "buy", section)
            continue
        for thing in world.entries(section) if section.id in world.stage.buy else ():
            if thing.custom or (section.form == "ratings" and thing != thing.id):
                yield Move("buy", section, thing)
            elif not world.terms(section, thing).choices:
                yield Move("buy", section, thing, (thing.id,))
            else:
                this = Slots(world, section, thing).partly({})
                yield Move(
                    "buy", section, this, () if isinstance(this, Unanswered) else (thing.id,)
                )
        for thing in world.entries(section) if section.id in world.sells else ():
            if not world.has_specialties(section, thing):
                yield Move("sell", section, world.owned(section, thing))


def position(world: World, move: Move) -> int:
    """When in a step it is played. Income can always come first, and drops do."""
    if move.action == "earn":
        return -2
    dropped = move.action == "sell" and move.section.form == "picks"
    return -1 if dropped else world.order[move.section.id]


def is_written(world: World, move: Move) -> bool:
    """Whether the step that the sheet already has may hold this move."""
    if not world.written or move.action == "earn":
        return False
    var = world.var(move.section, move.thing) if move.this else Var(move.section.id)
    change = read(world.present, var) - read(world.outset, var)
    unseen = move.section.form == "picks" and move.section.id in world.sells
    return unseen or (change < 0 if move.action == "sell" else change > 0)
