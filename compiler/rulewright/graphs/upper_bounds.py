"""The most that any character can ever have: of a rating, of a pick, of a section, of a budget."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ..formula.tree import Formula
from ..model.rulebook import Rulebook
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Stage
from . import intervals as spans
from .bounds import Bounds
from .catalogue import HAIR, Catalogue, Key
from .fields import Fields
from .grants import Gift, Gifts
from .intervals import (
    ANY_NUMBER,
    BLANK,
    ENDLESS,
    FALSE,
    TRUE,
    ZERO,
    Bound,
    Known,
    Span,
    as_truth,
    exactly,
)

_LONGEST_WAIT = 12
_NO_LIMIT: Bound = ENDLESS
ABOVE_BASE = HAIR / 2
"""Stands for the first level of a rating whose base moves. No formula can ask for it."""

T = TypeVar("T")


class _Effect(NamedTuple):
    """Of some grants on a rating."""

    highest_set: Bound
    most_added: Bound


class Ceilings(Bounds):
    """Bounds that hold for every legal character, whatever the prerequisites say."""

    def __init__(self, rulebook: Rulebook) -> None:
        catalogue = Catalogue(rulebook)
        super().__init__(catalogue, Fields(catalogue))
        self.printed = Bounds(catalogue, self.fields)
        self.gifts = Gifts(self.printed)
        self._settled: dict[Hashable, Any] = {}
        self._waiting: set[Hashable] = set()

    def _settle(self, what: Hashable, work: Callable[[], T], unknown: T) -> T:
        """A limit that depends on itself, or on a long chain of others, is worked out without."""
        if what not in self._settled:
            if what in self._waiting or len(self._waiting) > _LONGEST_WAIT:
                return unknown
            self._waiting.add(what)
            self._settled[what] = work()
            self._waiting.remove(what)
        settled: T = self._settled[what]
        return settled

    def held(self, key: Key) -> Span:
        if self.catalogue.is_rating(key):
            return self._settle(key, lambda: self._rating(key), ANY_NUMBER)
        available = self.catalogue.sellers[key.section] or self.gifts.reach(key)
        return Span(0, self.catalogue.most_copies(key) if available else 0)

    def room(self, section: str) -> Bound:
        def work() -> Bound:
            given = sum(self._times(gift) for gift in self.gifts.to_section.get(section, ()))
            return self.most_bought(section) + given

        return self._settle(("room", section), work, _NO_LIMIT)

    def most_bought(self, section: str) -> Bound:
        """The most picks that are held at once, granted ones aside; or the most increments."""
        rules = self.catalogue.sections[section]
        limits = [sum(self.most_in(stage, section) for stage in self.catalogue.sellers[section])]
        if rules.limit:
            limits.append(self.number(rules.limit).high)
        return max(0, min(*limits, 1 if rules.single else ENDLESS))

    def most_in(self, stage: Stage[Formula], section: str) -> Bound:
        limit = stage.buy[section].limit
        return ENDLESS if limit is None or stage.repeats else max(0, self.number(limit).high)

    def figure(self, section: str) -> Span:
        def work() -> Span:
            scale, stages = self.catalogue.sections[section].scale, self.catalogue.sellers[section]
            low = self.number(scale.min).low if scale and scale.min else -ENDLESS
            high = self.number(scale.max).high if scale and scale.max else ENDLESS
            steps = ENDLESS if any(stage.repeats for stage in stages) else len(stages)
            if section in self.gifts.to_section:
                return ANY_NUMBER
            return spans.multiply(Span(min(low, 0), max(high, 0)), Span(0, steps))

        return self._settle(("figure", section), work, ANY_NUMBER)

    def base(self, key: Key) -> Span:
        base = self.catalogue.scale(key, "base")
        return self.number(base, key.thing) if base else ZERO

    def blank_base(self, key: Key) -> Number:
        """A guess at the base of a character who has bought nothing."""
        base = self.catalogue.scale(key, "base")
        span = self._blank.number(base, key.thing) if base else ZERO
        return next((bound for bound in span if not isinstance(bound, float)), 0)

    @cached_property
    def _blank(self) -> Bounds:
        return _Blank(self, lambda key, _: exactly(self.blank_base(key)))

    def first_level(self, key: Key) -> Number:
        """The level at which an entry counts as taken."""
        if not self.catalogue.is_rating(key):
            return 1
        base = self.base(key)
        if isinstance(base.low, float) or not base.exact:
            return ABOVE_BASE
        whole = self.catalogue.sections[key.section].rating_type == "int"
        return base.low + (1 if whole else HAIR)

    def maximum(self, key: Key) -> Bound:
        most = self.catalogue.scale(key, "max")
        return self.number(most, key.thing).high if most else ENDLESS

    def for_sale_to(self, key: Key, stage: Stage[Formula]) -> Bound:
        asked = "for sale", key, stage.id
        if asked in self._settled:
            top: Bound = self._settled[asked]
            return top
        most = stage.buy[key.section].max
        top = min(self.maximum(key), self.number(most, key.thing).high if most else ENDLESS)
        if not self._waiting:  # Meanwhile it may be wider than it need be.
            self._settled[asked] = top
        return top

    def amount(self, gift: Gift) -> Span:
        return self.number(gift.grant.amount, *gift.arguments) if gift.grant.amount else TRUE

    def _rating(self, key: Key) -> Span:
        base = self.base(key)
        own = self._effect(self.gifts.to_key.get(key, ()))
        shared = self._settle(
            ("any", key.section),
            lambda: self._effect(self.gifts.to_any.get(key.section, ())),
            _Effect(ENDLESS, ENDLESS),
        )
        sold = [self.for_sale_to(key, stage) for stage in self.catalogue.sellers[key.section]]
        high = max(base.high, own.highest_set, shared.highest_set, *sold)
        high += own.most_added + shared.most_added
        high = max(base.high, min(high, self.maximum(key)))
        if not base.exact:
            high += base.high - base.low
        if self.catalogue.choices(key):  # It reads as 0 until some specialty is rated.
            base = Span(min(base.low, 0), base.high)
        if not self._is_lowered(key):
            return Span(base.low, high)
        least = self.catalogue.scale(key, "min")
        floor = self.number(least, key.thing).low if least else 0
        return Span(min(floor, base.low) if base.exact else -ENDLESS, high)

    def _effect(self, gifts: Iterable[Gift]) -> _Effect:
        highest: Bound = -ENDLESS
        added: Bound = 0
        for gift in gifts:
            amount, ends = self.amount(gift), self._may_end(gift)
            if gift.grant.action == "add":
                size = spans.absolute(amount) if ends else amount
                added += spans.multiply(size, Span(0, self._times(gift))).high
            else:
                highest = max(highest, amount.high)
                added += ENDLESS if ends and gift.grant.action == "set" else 0
        return _Effect(highest, added)

    def _may_end(self, gift: Gift) -> bool:
        return gift.source.section in self._leaky

    def _is_lowered(self, key: Key) -> bool:
        return key.section in self._leaky or key.section in self.cut

    def _times(self, gift: Gift) -> Bound:
        """How often it can happen to one character."""
        source = gift.source
        if self._is_lowered(source) or not source.id:
            return ENDLESS
        if not self.catalogue.is_rating(source):
            each: Bound = 1 if gift.rank else self.held(source).high
        elif self.catalogue.choices(source) or not self.base(source).exact:
            each = ENDLESS
        elif gift.rank is not None:
            each = 1
        else:
            rise = spans.add(self.held(source), spans.negate(self.base(source)))
            steps = spans.divide(rise, exactly(self.catalogue.increment(source))).high
            each = steps if isinstance(steps, float) else -(-steps // 1)
        return spans.multiply(gift.times, Span(0, max(each, 0))).high

    @cached_property
    def replacing(self) -> set[str]:
        """Sections in which one pick may remove another."""
        catalogue = self.catalogue
        return {
            id
            for id, keys in catalogue.keys.items()
            if any(stage.buy[id].replaces for stage in catalogue.sellers[id])
            or any(rules.replaces for key in keys for rules in catalogue.rules_of(key))
        }

    @cached_property
    def _leaky(self) -> set[str]:
        """Sections that can lose what they held: directly, or when the source of a grant goes."""
        dormant = {id for id, section in self.catalogue.sections.items() if section.dormant}
        leaky = self.catalogue.bought_back | self.replacing | dormant
        flows = {
            (gift.source.section, gift.grant.to)
            for gifts in self.gifts.to_section.values()
            for gift in gifts
        }
        while more := {to for source, to in flows if source in leaky} - leaky:
            leaky |= more
        return leaky

    @cached_property
    def cut(self) -> set[str]:
        """Sections of ratings that a grant may lower."""
        return {
            gift.grant.to
            for gift in self.gifts.all
            if gift.grant.amount
            and (
                gift.grant.action == "set"
                or gift.grant.action == "add"
                and self.printed.number(gift.grant.amount, *gift.arguments).low < 0
            )
        }

    def lasts(self, key: Key) -> bool:
        """Whether what was gained of it is kept for good."""
        return not self._is_lowered(key) and (
            not self.catalogue.is_rating(key) or self.base(key).exact
        )

    def price(self, key: Key, stage: Stage[Formula], *purchase: Known) -> dict[str, Span]:
        """By budget, with adjustments."""
        prices = {}
        for budget, formula in stage.buy[key.section].pay.items():
            arguments = (purchase or (key.thing,)) + (None,) * len(formula.parameters)
            arguments = arguments[: len(formula.parameters)]
            price = self.number(formula, *arguments)
            for change in self.catalogue.sections[key.section].adjustments:
                if change.stages and stage.id not in change.stages:
                    continue
                applies = as_truth(self.of(change.when, *arguments, price)) if change.when else TRUE
                if applies != FALSE:
                    new = self.number(change.price, *arguments, price)
                    price = new if applies == TRUE else spans.as_span(spans.either([price, new]))
            prices[budget] = price
        return prices

    def supply(self, budget: str) -> Bound:
        """The most that can be paid from it for what a character holds at one time."""
        return self._settle(("supply", budget), lambda: self._supply(budget), _NO_LIMIT)

    def _supply(self, id: str) -> Bound:
        budget, stages = self.catalogue.budgets[id], self.catalogue.rules.stages
        if any(id in sell.refund for stage in stages for sell in stage.sell.values()):
            return ENDLESS
        order = self.catalogue.stage_order
        if budget.until and any(order[stage] > order[budget.until] for stage in budget.stages):
            return ENDLESS
        supply = max(0, self.number(budget.allowed).high) if budget.allowed else 0
        if budget.resets and supply:
            using = [stage for stage in stages if stage.id in budget.stages]
            endless = budget.resets == "step" and any(stage.repeats for stage in using)
            supply *= ENDLESS if endless else max(1, len(using))
        for gift in self.gifts.to_budget.get(id, ()):
            size = spans.absolute(self.amount(gift)) if self._may_end(gift) else self.amount(gift)
            times = ENDLESS if budget.resets else self._times(gift)
            supply += spans.multiply(size, Span(0, times)).high
        for stage in stages:
            for section, buy in stage.buy.items():
                if id in buy.pay and supply < ENDLESS:
                    supply += self._earnings(id, stage, section)
        return supply

    def _earnings(self, budget: str, stage: Stage[Formula], section: str) -> Bound:
        """The most that negative prices can bring in."""
        if self.catalogue.sections[section].form == "number":
            amount = self.figure(section)
            cheapest = self.price(Key(section, "", ""), stage, amount)[budget].low
            return ENDLESS if cheapest < 0 else 0
        earned: Bound = 0
        for key in self.catalogue.keys[section]:
            rating = self.catalogue.is_rating(key)
            levels = (self.held(key),) * 2 if rating else ()
            cheapest = self.price(key, stage, key.thing, *levels)[budget].low
            if cheapest < 0:
                bounded = not rating and self.lasts(key)
                earned -= cheapest * (self.catalogue.most_copies(key) if bounded else ENDLESS)
        return earned


class Narrowed(Bounds):
    """The ceilings, for a character of whom something more is known."""

    def __init__(self, ceilings: Ceilings, narrow: Callable[[Key, Span], Span]) -> None:
        super().__init__(ceilings.catalogue, ceilings.fields)
        self._ceilings = ceilings
        self._narrow = narrow

    def held(self, key: Key) -> Span:
        return self._narrow(key, self._ceilings.held(key))

    def room(self, section: str) -> Bound:
        return self._ceilings.room(section)

    def figure(self, section: str) -> Span:
        return self._ceilings.figure(section)


class _Blank(Narrowed):
    def held(self, key: Key) -> Span:
        return super().held(key) if self.catalogue.is_rating(key) else ZERO

    def figure(self, section: str) -> Span:
        return ZERO

    def single(self, section: str) -> Known:
        return BLANK
