"""Every grant of the book, with who gives it and what may receive it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..diagnostics import Place
from ..formula.tree import Formula
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Grant
from .bounds import Bounds
from .catalogue import Key
from .intervals import FALSE, TRUE, Known, Member, Span, Thing, as_bag


@dataclass(frozen=True, eq=False)
class Gift:
    grant: Grant[Formula]
    source: Key
    rank: Number | None
    target: Key | None
    """None if it depends on a choice or on the character, and for a budget."""
    arguments: tuple[Known, ...]
    """What the grant's formulas take."""
    times: Span
    """How often it happens each time that its source does."""
    place: Place


class Gifts:
    def __init__(self, printed: Bounds) -> None:
        self._printed = printed
        self.all = [
            gift
            for keys in printed.catalogue.keys.values()
            for key in keys
            for gift in self._of(key)
        ]
        self.to_key: dict[Key, list[Gift]] = defaultdict(list)
        self.to_any: dict[str, list[Gift]] = defaultdict(list)
        """By section: those whose target is open."""
        self.to_budget: dict[str, list[Gift]] = defaultdict(list)
        self.to_section: dict[str, list[Gift]] = defaultdict(list)
        self.from_key: dict[Key, list[Gift]] = defaultdict(list)
        self.places = {gift.place for gift in self.all}
        for gift in self.all:
            self.from_key[gift.source].append(gift)
            if gift.grant.action == "fund":
                self.to_budget[gift.grant.to].append(gift)
                continue
            self.to_section[gift.grant.to].append(gift)
            if gift.target:
                self.to_key[gift.target].append(gift)
            else:
                self.to_any[gift.grant.to].append(gift)

    def reach(self, key: Key) -> bool:
        return bool(self.to_key.get(key) or self.to_any.get(key.section))

    def picks_given(self, source: Key, level: Number) -> Iterator[Gift]:
        """The grants of a printed pick that are sure to happen on the way to that level."""
        for gift in self.from_key.get(source, ()):
            sure = not gift.grant.when and gift.times.low and (gift.rank or 0) <= level
            if sure and gift.grant.action == "give" and gift.target and gift.target.id:
                yield gift

    def _of(self, source: Key) -> Iterator[Gift]:
        catalogue = self._printed.catalogue
        for rules in catalogue.rules_of(source):
            for grant in rules.grants:
                yield from self._spread(grant, source, None)
        for rank in catalogue.ranks(source):
            for grant in rank.grants:
                yield from self._spread(grant, source, rank.at)

    def _spread(self, grant: Grant[Formula], source: Key, rank: Number | None) -> Iterator[Gift]:
        printed = self._printed
        written = grant.entry or grant.amount
        place = written.place if written else printed.catalogue.place(source.address)
        items = as_bag(printed.of(grant.each, source.thing)).members if grant.each else None
        for item, times in (Member(None, TRUE),) if items is None else items:
            arguments = (source.thing, item)
            if grant.when and printed.of(grant.when, *arguments) == FALSE:
                continue
            thing = printed.of(grant.entry, *arguments) if grant.entry else None
            if isinstance(thing, Thing) and not thing.kind:
                continue
            target = Key(grant.to, thing.kind, thing.id) if isinstance(thing, Thing) else None
            yield Gift(grant, source, rank, target, arguments, times, place)
