"""What a move needs, costs and changes, for every character that this one may become."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..graphs.intervals import ANY_NUMBER, ENDLESS, MAYBE, Span
from ..runtime.replay.parts import part_tests
from ..runtime.values.rules import Condition, Section
from ..runtime.values.things import Thing
from . import values as v
from .effects import Effects, Tracer
from .figures import BOUGHT, Change, Var, flipped
from .foresight import Foresight
from .moves import Move, Profile, causes_of
from .values import Unanswered, Vague, Value, span_of, sways
from .world import World

_SOME = Span(0, ENDLESS)


class Profiler:
    def __init__(self, future: Foresight) -> None:
        self.future, self.world = future, future.world
        self._tracer = Tracer(future)
        self._profiles: dict[Move, Profile] = {}

    def __getitem__(self, move: Move) -> Profile:
        if move not in self._profiles:
            self.world.effort.spend(0.5)
            self._profiles[move] = self._sale(move) if move.action == "sell" else self._buy(move)
        return self._profiles[move]

    def effects(self, move: Move) -> Effects:
        """All but what it pays and refunds."""
        section, tracer = move.section, self._tracer
        if section.form == "number":
            found = Effects({Var(section.id): Vague(_SOME) if move.action == "earn" else 1})
        elif move.action == "sell":
            found = tracer.losing(section, move.thing)
        elif section.form == "ratings":
            found = tracer.raising(section, move.this)
        else:
            found = tracer.taking(section, move.this)
            for old, there in self._replaced(move):
                found.include(tracer.losing(section, old), there)
                found.add(Var(section.id, facet=BOUGHT), v.product(there, -1))
        way = -1 if move.action == "sell" else 1
        if section.form == "picks" and section.limit:
            found.add(Var(section.id, facet=BOUGHT), way)
        for span in section.tracked if way > 0 or section.form == "ratings" else ():
            var = self.world.var(section, move.thing, span) if move.this else Var(section.id)
            found.add(var._replace(span=span), Vague(Span(*sorted((0, way * ENDLESS)))))
            if move.this and move.thing != move.thing.id:
                found.add(Var(section.id, move.thing.id, span=span), Vague())
        self._add_dormant(found)
        return found

    def granting(self, move: Move) -> Effects:
        """Of being given a pick."""
        return self._tracer.taking(move.section, move.this)

    def _add_dormant(self, found: Effects) -> None:
        """A pick may fall asleep, or wake, when something that it rests on changes."""
        sleepers = self.future.once("sleepers", lambda: list(self._sleepers()))
        while stirred := [s for s in sleepers if not s[0].isdisjoint(causes_of(found.amounts))]:
            sleepers = [sleeper for sleeper in sleepers if sleeper not in stirred]
            for changes, section, thing in stirred:
                for var in self._tracer.losing(section, thing).amounts:
                    found.add(var, Vague(ANY_NUMBER, changes))

    def _sleepers(self) -> Iterator[tuple[Any, Section[Any], Thing]]:
        world = self.world
        asleep = any(holding.dormant for held in world.outset.held.values() for holding in held)
        sections = [section for section in world.rules.sections if section.dormant]
        for section in sections if asleep or self._may_lose() else ():
            for thing in world.entries(section):
                yield sways(*(holds for _, holds in self.support(section, thing))), section, thing

    def _may_lose(self) -> bool:
        world = self.world
        return bool(world.sells) or any(
            buy.replaces or any(world.terms(section, t).replaces for t in world.entries(section))
            for id, buy in world.stage.buy.items()
            if (section := world.sections[id]).form == "picks"
        )

    def support(self, section: Section[Any], thing: Thing) -> list[tuple[str, Value]]:
        """By rule, what must go on holding for an entry when something else is lost."""
        terms, this = self.world.terms(section, thing), self.world.owned(section, thing)
        ranked = (condition for rank in terms.ranks for condition in rank.requires)
        conditions = (*section.requires, *terms.requires, *terms.checks, *ranked)
        return [(c.id, self.future.of(c.holds, this)) for c in conditions]

    def _replaced(self, move: Move) -> list[tuple[Thing, Value]]:
        """Each pick that this one may take the place of, and whether it does."""
        section, future = move.section, self.future
        own = self.world.terms(section, move.thing).replaces
        rules = [rule for rule in (*own, self.world.stage.buy[section.id].replaces) if rule]
        found = []
        for old in self.world.entries(section) if rules else ():
            owned = self.world.owned(section, old)
            matches = v.some(future.of(rule, move.this, owned) for rule in rules)
            if matches is not False:
                found.append((old, matches, future.held(section, old)))
        changes = sways(found)
        return [(old, Vague(MAYBE, changes)) for old, _, count in found if span_of(count).high > 0]

    def _arguments(self, move: Move) -> tuple[Value, ...]:
        section = move.section
        if section.form == "number":
            return (Vague(Span(1, ENDLESS)),)
        if section.form == "picks":
            replaced = [there for _, there in self._replaced(move)] if move.action == "buy" else []
            old = Vague(helps=sways(replaced)) if replaced else self.world.book.blank(section.type)
            return move.this, old
        current = self.future.held(section, move.this)
        step = self.world.terms(section, move.thing).increment
        return move.this, current, v.total([current, -step if move.action == "sell" else step])

    def conditions(
        self, section: Section[Any], thing: Thing, granted: bool
    ) -> list[Condition[Any]]:
        """Those of a pick that hold for every copy."""
        terms = self.world.terms(section, thing)
        if granted:
            return list(terms.checks)
        sale = self.world.stage.buy[section.id].requires
        return [*section.requires, *sale, *terms.requires, *terms.checks]

    def _buy(self, move: Move) -> Profile:
        future, section = self.future, move.section
        found = self.effects(move)
        if move.action == "earn":
            return Profile(True, {}, found.amounts)
        buy, arguments = self.world.stage.buy[section.id], self._arguments(move)
        needs = [future.of(c.holds, *arguments) for c in (*section.requires, *buy.requires)]
        stock: Value = True
        loses = False
        if section.form == "ratings":
            needs += self._rating_needs(move, *arguments[1:])
        elif section.form == "picks":
            found.needs += self._answer_needs(move)
            loses = isinstance(arguments[1], Vague)
            needs += self._pick_needs(move, replacing=loses)
            stock = loses or not self._in_for_good(section, move.thing)
        elif section.scale:
            limits = (rule for rule in (section.scale.min, section.scale.max) if rule)
            needs.append(Vague(MAYBE, sways([future.of(rule, *arguments) for rule in limits])))
        if buy.limit:
            needs.append(self._within(buy.limit))
        fit = v.every(found.needs)
        prices = self.prices(move)
        for budget, price in prices.items():
            found.add(future.account(budget, "spent"), price)
        return Profile(v.every([*needs, fit]), prices, found.amounts, stock, fit, loses)

    def _within(self, limit: Any) -> Value:
        most = self.future.of(limit)
        others = Vague(MAYBE, v.helps(most)) if isinstance(most, Vague) else True
        return v.every([v.at_least(most, 1), others])

    def _in_for_good(self, section: Section[Any], thing: Thing) -> bool:
        """The sheet's own last step has it, or has filled its place, and nothing undoes that."""
        world = self.world
        if not world.written or section.id in world.sells:
            return False
        bought = [h.thing for h in world.present.held[section.id] if not h.source]
        if any(self.future.can((world.var(section, own), -1)) for own in bought):
            return False
        most = 1 if section.single else world.terms(section, thing).repeat.max or ENDLESS
        return (len(bought) if section.single else bought.count(thing)) >= most

    def _rating_needs(self, move: Move, current: Value, new: Value) -> Iterator[Value]:
        future, this = self.future, move.this
        terms = self.world.terms(move.section, move.thing)
        for cap in (terms.max, self.world.stage.buy[move.section.id].max):
            if cap:
                yield v.at_least(future.of(cap, this), new)
        if terms.requires or terms.checks:
            begun = v.at_least(current, future.of(terms.base, this) if terms.base else 0, True)
            for condition in (*terms.requires, *terms.checks):
                yield v.some([begun, future.of(condition.holds, this)])
        yield from self._rank_needs(move, current, new)

    def _rank_needs(self, move: Move, current: Value, new: Value) -> Iterator[Value]:
        for rank in self.world.terms(move.section, move.thing).ranks:
            elsewhere = [v.at_least(current, rank.at), v.at_least(rank.at, new, strictly=True)]
            for condition in rank.requires:
                yield v.some([*elsewhere, self.future.of(condition.holds, move.this)])

    def _pick_needs(self, move: Move, replacing: bool) -> Iterator[Value]:
        future, section, thing = self.future, move.section, move.thing
        terms, count = self.world.terms(section, thing), future.held(section, thing)
        yield from (future.of(c.holds, move.this) for c in (*terms.requires, *terms.checks))
        yield from self._rank_needs(move, count, v.total([count, 1]))
        room = self._tracer.room(section, thing)
        if replacing:
            room = v.some([room, *(there for _, there in self._replaced(move))])
        yield room

    def _answer_needs(self, move: Move) -> Iterator[Value]:
        """Those of choices that are asked at one rank, and of the picks inside the answers."""
        world, thing = self.world, move.thing
        if isinstance(move.this, Unanswered):
            return
        count = self.future.held(move.section, thing)
        for choice in world.terms(move.section, thing).choices:
            if choice.rank and choice.default is None:
                due = v.every(
                    [v.at_least(count, choice.rank - 1), v.at_least(choice.rank - 1, count)]
                )
                if choice.id in thing.answers:
                    yield due
                elif choice.required:
                    yield v.opposite(due)
        for tested, (inner,) in part_tests(world.book, thing):
            terms = world.terms(None, inner)
            rules = (c.holds for c in (*terms.checks, *terms.requires) if c.id == tested.id)
            yield from (self.future.of(rule, inner) for rule in rules)

    def prices(self, move: Move) -> dict[str, Value]:
        future, stage = self.future, self.world.stage
        buy, arguments = stage.buy[move.section.id], self._arguments(move)
        prices = {budget: future.of(rule, *arguments) for budget, rule in buy.pay.items()}
        for adjustment in move.section.adjustments:
            if adjustment.stages and stage.id not in adjustment.stages:
                continue
            for budget, price in prices.items():
                when = future.of(adjustment.when, *arguments, price) if adjustment.when else True
                if when is not False:
                    adjusted = future.of(adjustment.price, *arguments, price)
                    prices[budget] = v.either(when, adjusted, price)
        if buy.use_first and prices:
            self._use_first(prices, buy.use_first, arguments)
        return prices

    def _use_first(self, prices: dict[str, Value], slots: Sequence[Any], arguments: Any) -> None:
        future, main = self.future, next(iter(prices))
        for slot in slots:
            when = future.of(slot.when, *arguments) if slot.when else True
            owed = prices[main]
            if when is False or span_of(owed).high <= 0:
                continue
            terms = sways(when, future.of(slot.worth, *arguments) if slot.worth else 1)
            used = Vague(_SOME, v.helps(owed) | terms)
            prices[slot.budget] = v.total([prices.get(slot.budget, 0), used])
            changes = used.helps | flipped(v.helps(future.budget(slot.budget, "left")))
            prices[main] = Vague(Span(min(span_of(owed).low, 0), span_of(owed).high), changes)

    def _sale(self, move: Move) -> Profile:
        future, section = self.future, move.section
        sell, arguments = self.world.stage.sell[section.id], self._arguments(move)
        found = self.effects(move)
        needs = [future.of(c.holds, *arguments) for c in sell.requires]
        if sell.limit:
            needs.append(self._within(sell.limit))
        stock = v.present(future.held(section, move.thing))
        if section.form == "ratings":
            least = self.world.terms(section, move.thing).min
            floor = future.of(least, move.this) if least else 0
            stock = v.at_least(arguments[2], floor)
            needs.append(Vague(MAYBE, v.helps(v.negative(floor))) if v.helps(floor) else True)
        prices = {id: v.negative(future.of(rule, *arguments)) for id, rule in sell.refund.items()}
        for budget, price in self._paid(move).items() if sell.refund_paid else ():
            prices[budget] = v.total([prices.get(budget, 0), v.negative(price)])
        for budget, price in prices.items():
            found.add(future.account(budget, "spent"), price)
        return Profile(v.every(needs), prices, found.amounts, stock, loses=True)

    def _paid(self, move: Move) -> dict[str, Value]:
        """What a pick cost, or will have cost."""
        world, section = self.world, move.section
        costs = [
            cost
            for holding in world.outset.held[section.id]
            if holding.thing == move.thing
            for cost in holding.paid or ()
        ]
        if section.id in world.stage.buy:
            costs += self.prices(Move("buy", section, move.this)).items()
        spans: dict[str, Span] = {}
        for budget, cost in costs:
            low, high = spans.get(budget, (0, 0))
            spans[budget] = Span(min(low, span_of(cost).low), max(high, span_of(cost).high))
        return {budget: v.bounded(span, ()) for budget, span in spans.items()}


def causes_index(world: World, families: list[Move]) -> dict[Change, list[Move]]:
    """The moves that may cause each change, judged as though any figure could move."""
    profiler = Profiler(Foresight(world, lambda _: True))
    found: dict[Change, list[Move]] = {}
    # Refunds to a budget that income fills are seldom wanted, so its prices can wait.
    incomes = {family.section.id for family in families if family.action == "earn"}
    earned = {
        id
        for id, budget in world.budgets.items()
        if budget.allowed and any(read.id in incomes for read in budget.allowed.reads)
    }
    for family in families:
        effects = profiler.effects(family)
        if family.action == "sell":
            prices = dict.fromkeys(world.budgets, Vague())
        elif (buy := world.stage.buy[family.section.id]).use_first or not earned >= set(buy.pay):
            prices = profiler.prices(family)
        else:
            prices = dict.fromkeys(buy.pay, Vague())
        for budget, price in prices.items():
            effects.add(profiler.future.account(budget, "spent"), price)
        for change in causes_of(effects.amounts):
            found.setdefault(change, []).append(family)
    return found
