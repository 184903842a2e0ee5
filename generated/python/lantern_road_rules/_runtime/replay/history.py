"""The grants that bear on one rating, kept so that any of them can be taken back.

A rating is a fold over its grants, with what was bought and sold between them. Ending one works
the later ones out again, so the rating comes to what it would be had that grant never been made.
That costs nothing for the latest grant, or while all of them only add up.
"""

from __future__ import annotations

from bisect import bisect_left
from typing import Literal, NamedTuple

from ..values.numbers import Number


class Effect(NamedTuple):
    serial: int
    source: str
    action: Literal["add", "raise", "set", "cap"]
    """A `cap` holds back what would pass the maximum now that an earlier grant has ended."""
    amount: Number
    limit: Number | None = None
    """Where an `add` stops. For `raise` and `set`, the level below which points have been sold."""
    own: Number = 0
    """The rating when it was made, less what grants had given."""
    gave: Number = 0
    asleep: bool = False
    loose: bool = False
    """Its source can be given up."""

    def change(self, rating: Number) -> Number:
        """What it does to that rating."""
        amount, limit = self.amount, self.limit
        if self.asleep:
            return 0
        if self.action == "cap":
            return min(amount - rating, 0)
        if limit is None:
            return amount
        if self.action == "add":
            room = limit - rating
            return min(amount, max(room, 0)) if amount > 0 else max(amount, min(room, 0))
        gap = amount - max(rating, limit)
        return gap if self.action == "set" else max(gap, 0)


class History:
    def __init__(self) -> None:
        self.effects: list[Effect] = []
        self.total: Number = 0
        self.work = 0
        """How many effects the last revision went through."""
        self._ways: frozenset[str] = frozenset()
        """`up` and `down` for effects that added in full, and `other` for the rest."""

    def copy(self) -> History:
        twin = History()
        vars(twin).update(vars(self), effects=self.effects.copy())
        return twin

    def record(self, effect: Effect, rating: Number) -> Number:
        """Gives what it does to the rating."""
        gave = effect.change(rating)
        self.effects.append(Effect(*effect[:5], rating - self.total, gave, *effect[7:]))
        self.total += gave
        in_full = effect.action == "add" and gave == effect.amount
        self._ways |= {("up" if gave >= 0 else "down") if in_full else "other"}
        return gave

    def revise(self, serial: int, state: Literal["ended", "asleep", "awake"]) -> Number:
        """Gives what that does to the rating."""
        effects = self.effects
        first = bisect_left(effects, serial, key=lambda effect: effect.serial)
        old = effects[first]
        effects[first] = old._replace(asleep=state != "awake")
        shift: Number = 0
        self.work = 0
        if state != "awake" and (not old.gave or self._ways in ({"up"}, {"down"})):
            shift = -old.gave
            effects[first] = old._replace(asleep=True, gave=0)
        else:
            self.work = len(effects) - first - 1
            given = self.total - sum(effect.gave for effect in effects[first:])
            for at, effect in enumerate(effects[first:], first):
                gave = effect.change(effect.own + given)
                effects[at] = effect._replace(gave=gave)
                given += gave
                if gave != effect.amount and not effect.asleep:
                    self._ways |= {"other"}
            shift = given - self.total
        if state == "ended":
            del effects[first]
        while effects and effects[-1].action == "cap" and not effects[-1].gave:
            effects.pop()
        self.total += shift
        return shift

    def fit(self, rating: Number, lowest: Number) -> None:
        """For a rating that is stated with its grants included: they gave no more than it has."""
        excess = max(min(lowest, rating) - (rating - self.total), 0)
        self.total -= excess
        for at, effect in reversed(list(enumerate(self.effects))):
            cut = min(excess, max(effect.gave, 0))
            excess -= cut
            gave = effect.gave - cut
            self.effects[at] = effect._replace(amount=gave, gave=gave, own=rating - self.total)
