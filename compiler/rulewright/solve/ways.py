"""Every way in which a fact can first come true: bought, granted, or so from the start."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from ..formula.tree import Formula
from ..graphs import intervals as spans
from ..graphs.catalogue import Key
from ..graphs.grants import Gift
from ..graphs.intervals import Known, Span
from ..graphs.need_trees import ALWAYS, Fact, Need, all_of, any_of
from ..graphs.needs import Needs
from ..runtime.values.rules import Stage

_MOST_ADDITIONS = 30


@dataclass(frozen=True, eq=False, slots=True)
class Way:
    need: Need
    stages: tuple[Stage[Formula], ...] = ()
    """Those that sell it on these terms."""
    granted: bool = False

    def in_each_stage(self) -> list[Way]:
        if self.granted or not self.stages:
            return [self]
        return [Way(self.need, (stage,)) for stage in self.stages]


class Ways:
    def __init__(self, needs: Needs, unanswerable: dict[Key, Need], *, free_gifts: bool) -> None:
        """Without `free_gifts`, a grant of "any pick you choose" is no way in."""
        self.needs, self.ceilings, self.catalogue = needs, needs.ceilings, needs.catalogue
        self._unanswerable = unanswerable
        self._free_gifts = free_gifts
        self._ways: dict[Fact, tuple[Way, ...]] = {}
        self._open_gifts: dict[Hashable, tuple[Need, Span]] = {}

    def of(self, fact: Fact) -> tuple[Way, ...]:
        if fact not in self._ways:
            self._ways[fact] = tuple(self._find(fact))
        return self._ways[fact]

    def own(self, fact: Fact) -> Need:
        """The prerequisites that the entry or its kind states for this level."""
        key, level = fact
        conditions = self.catalogue.requires(key) if self._is_first(fact) else []
        for rank in self.catalogue.ranks(key):
            if rank.at == level:
                conditions += rank.requires
        return self.needs.of_all(conditions, key.thing)

    def _is_first(self, fact: Fact) -> bool:
        return fact.level == self.ceilings.first_level(fact.key)

    def _find(self, fact: Fact) -> Iterator[Way]:
        key, level = fact
        rating, first = self.catalogue.is_rating(key), self._is_first(fact)
        if rating and not first:
            base = self.ceilings.base(key)
            if level <= base.low:
                yield Way(ALWAYS)
                return
            if not base.exact:  # Its base may carry it there, unbought.
                yield Way(ALWAYS, self.catalogue.sellers[key.section], granted=True)
                return
        elif not rating and level > self.catalogue.most_copies(key):
            return
        checks = self.catalogue.checks(key) if first or not rating else ()
        common = all_of([self.needs.of_all(checks, key.thing), self._level_before(fact)])
        yield from self._bought(fact, common)
        for gift in self.ceilings.gifts.to_key.get(key, ()):
            adds = gift.grant.action == "add"
            yield from self._granted(
                fact, common, self._giver(gift), self.ceilings.amount(gift), adds
            )
        if rating or self._free_gifts:
            for adds in (False, True):
                yield from self._granted(fact, common, *self._open(key.section, adds), adds)

    def _level_before(self, fact: Fact) -> Need:
        """The last level below that has rules of its own."""
        key, level = fact
        first = self.ceilings.first_level(key)
        if level <= first:
            return ALWAYS
        if not self.catalogue.is_rating(key):
            return self.needs.has(key, level - 1, None)
        gates = [rank.at for rank in self.catalogue.ranks(key) if rank.requires and rank.at < level]
        return self.needs.has(key, max([first, *gates]), None)

    def _bought(self, fact: Fact, common: Need) -> Iterator[Way]:
        key = fact.key
        rating = self.catalogue.is_rating(key)
        stages = [
            stage
            for stage in self.catalogue.sellers[key.section]
            if not rating or self._sells_level(stage, fact)
        ]
        if not stages:
            return
        sold = self.needs.of_all(self.catalogue.sections[key.section].requires, key.thing)
        anywhere = all_of([common, sold, self.own(fact), self._unanswerable.get(key, ALWAYS)])
        terms: dict[Need, list[Stage[Formula]]] = {}
        for stage in stages:
            conditions = stage.buy[key.section].requires
            need = self.needs.of_all(conditions, *self.purchase(fact)) if conditions else ALWAYS
            terms.setdefault(need, []).append(stage)
        for need, alike in terms.items():
            yield Way(anywhere if need is ALWAYS else all_of([anywhere, need]), tuple(alike))

    def _sells_level(self, stage: Stage[Formula], fact: Fact) -> bool:
        moving = not self.ceilings.base(fact.key).exact
        return moving or self.ceilings.for_sale_to(fact.key, stage) >= fact.level

    def purchase(self, fact: Fact) -> tuple[Known, ...]:
        """The arguments of the purchase that makes it true."""
        key, level = fact
        if not self.catalogue.is_rating(key) or not self.ceilings.base(key).exact:
            return (key.thing,)
        increment = self.catalogue.increment(key)
        whole = self.catalogue.sections[key.section].rating_type == "int"
        new = Span(level, level + increment - whole)
        return key.thing, spans.add(new, spans.exactly(-increment)), new

    def _granted(
        self, fact: Fact, before: Need, giver: Need, amount: Span, adds: bool
    ) -> Iterator[Way]:
        key, level = fact
        if not giver.possible:
            return
        rating = self.catalogue.is_rating(key)
        if rating and self.ceilings.base(key).exact:
            if level > self.ceilings.held(key).high:
                return
            if not self.ceilings.lasts(key):
                pass  # Ending a grant may raise it as well, so amounts say little.
            elif amount.high < level if not adds else amount.high <= 0:
                return
            elif adds and not isinstance(amount.high, float):
                start, short = self.ceilings.base(key).low, level - amount.high
                if start < short <= start + _MOST_ADDITIONS * amount.high:
                    before = all_of([before, self.needs.has(key, short, None)])
        yield Way(all_of([before, giver]), granted=True)

    def _giver(self, gift: Gift) -> Need:
        """Its last leaf is the source."""
        source, grant = gift.source, gift.grant
        when = self.needs.of(grant.when, source.thing) if grant.when and not grant.each else ALWAYS
        taken = self.needs.has(source, gift.rank, gift.place)
        if self.catalogue.is_rating(source):
            base = self.ceilings.base(source)
            if not base.exact or self.ceilings.held(source).low < base.low:
                # It also grants on the way back up to its base.
                taken = any_of([self.needs.has(source, None, gift.place), Need("open", gift.place)])
        return all_of([when, taken])

    def _open(self, section: str, adds: bool) -> tuple[Need, Span]:
        """The grants that may go to any entry of a section, as one."""
        if (section, adds) not in self._open_gifts:
            gifts = self.ceilings.gifts.to_any.get(section, [])
            gifts = [gift for gift in gifts if (gift.grant.action == "add") == adds]
            amount = spans.as_span(spans.either(map(self.ceilings.amount, gifts)))
            self._open_gifts[section, adds] = any_of(map(self._giver, gifts)), amount
        return self._open_gifts[section, adds]

    def goals(self) -> Iterator[list[Fact]]:
        """What should be within reach. Each goal is met by any one of its facts."""
        goals: dict[Hashable, list[Fact]] = {}
        labels = set()
        for keys in self.catalogue.keys.values():
            for key in keys:
                entry = self.catalogue.entry(key)
                if entry is None:
                    continue
                if self._serves_unbought(key):
                    labels.add(key[1:])
                    continue
                first = self.ceilings.first_level(key)
                exact = not self.catalogue.is_rating(key) or self.ceilings.base(key).exact
                ranks = [rank.at for rank in entry.ranks if rank.at > first and exact]
                for level in (None, *ranks):
                    fact = Fact(key, first if level is None else level)
                    goals.setdefault((key[1:], level), []).append(fact)
        return (facts for facts in goals.values() if facts[0].key[1:] not in labels)

    def _serves_unbought(self, key: Key) -> bool:
        """A rating with no prerequisites is of use for its base, its bonuses or being lowered."""
        if not self.catalogue.is_rating(key):
            return False
        if self.catalogue.sellers[key.section] and (
            self.catalogue.requires(key) or self.catalogue.ranks(key)
        ):
            return False
        held = self.ceilings.held(key)
        unsold = not any(
            self.ceilings.for_sale_to(key, stage) > 0
            for stage in self.catalogue.sellers[key.section]
        )
        boosted = key.section in self.catalogue.boosters
        return self.ceilings.base(key) != spans.ZERO or unsold and (held.low < 0 or boosted)
