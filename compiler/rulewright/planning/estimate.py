"""The least that is still to pay before a condition can hold. It is never too high."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import ceil
from typing import Any

from ..graphs.intervals import ENDLESS, Bound, Span
from ..runtime.replay.progress import Progress
from ..runtime.values.functions import RuleError
from ..runtime.values.numbers import Number
from . import values as v
from .figures import NOTHING, Changes, flipped, read
from .foresight import Foresight
from .moves import Move
from .profiles import Profiler
from .scope import Scope
from .trials import State, Trials
from .values import Linear, Vague, Value, span_of, truth

_RUNGS = 60
_DEEPEST = 60

Lot = tuple[Number, Bound, Bound]
"""The price of one use of a move, what it gains, and how often it can be used."""


class Prices:
    """What is the same in every estimate."""

    def __init__(self, scope: Scope, trials: Trials, by_moves: bool = False) -> None:
        """`by_moves` counts moves in place of their cost."""
        self.scope, self._trials, self._by_moves = scope, trials, by_moves
        self._prices: dict[tuple[Move, Any], Number] = {}
        self._rising: dict[Move, list[tuple[str, Any]]] = {}
        self._behind: dict[Vague, frozenset[Move]] = {}
        self._groups: dict[Vague, list[list[Vague]]] = {}
        every = (scope.profiles[move].causes for move in (*scope.moves, *scope.written))
        self._caused = NOTHING.union(*every)

    def steady(self, condition: Vague) -> bool:
        """Whether being false at the end of the open step means being false all through it."""
        return all((var, -way) not in self._caused for var, way in condition.helps)

    def least(self, move: Move, current: Span | None = None) -> Number:
        if self._by_moves or move.section.form == "number":
            return int(self._by_moves)
        if (move, current) not in self._prices:
            profiles = self.scope.profiles
            prices = profiles[move].prices
            if current and any(isinstance(price, Vague) for price in prices.values()):
                world = self.scope.world
                bounds = {world.var(move.section, move.thing): current}
                prices = Profiler(Foresight(world, self.scope.future.can, bounds)).prices(move)
            lows: Any = {budget: span_of(price).low for budget, price in prices.items()}
            self._prices[move, current] = self._trials.weigh(lows) + self._trials.purchase
        return self._prices[move, current]

    def from_now(self, move: Move, progress: Progress) -> Number:
        """A price that nothing can lower will never be less than it is now."""
        if move not in self._rising:
            self._rising[move] = [
                (budget, price)
                for budget, price in self.scope.profiles[move].prices.items()
                if isinstance(price, Vague)
                and price.at
                and not self.scope.causing(flipped(price.helps))
            ]
        least = self.least(move)
        for budget, price in () if self._by_moves else self._rising[move]:
            with suppress(RuleError, ZeroDivisionError):
                more = max(price.at(progress), 0) - max(price.span.low, 0)
                least += self._trials.weigh({budget: more})
        return least

    @cached_property
    def clash(self) -> tuple[Vague, Vague] | None:
        """Two parts of the goal of which neither can come about while the other holds."""
        scope, parts = self.scope, v.conjuncts(self.scope.goal)

        def shuts_out(held: Vague, wanted: Vague) -> bool:
            without = v.outline(v.opposite(held))
            return all(
                without in map(v.outline, v.conjuncts(scope.profiles[move].needs))
                and scope.profiles[move].causes.isdisjoint(held.helps)
                for move in scope.causing(wanted.helps)
            )

        for a, b in combinations(parts if len(parts) < _RUNGS and not scope.written else (), 2):
            unmet = False in (truth(a, scope.world.outset), truth(b, scope.world.outset))
            if unmet and shuts_out(a, b) and shuts_out(b, a):
                return a, b
        return None

    def behind(self, condition: Vague) -> frozenset[Move]:
        """Every purchase that its estimate may count."""
        if condition not in self._behind:
            scope, found = self.scope, set[Move]()
            pending = list(scope.causing(condition.helps))
            while pending:
                move = pending.pop()
                if move not in found and move.action != "earn":
                    found.add(move)
                    pending += scope.causing(v.helps(*scope.conditions(move)))
            scope.world.effort.spend(len(found) / 100)
            self._behind[condition] = frozenset(found)
        return self._behind[condition]

    def apart(self, condition: Vague) -> list[list[Vague]]:
        """Its parts, in groups that share no purchase."""
        if condition not in self._groups:
            groups: list[tuple[frozenset[Move], list[Vague]]] = []
            for part in condition.parts:
                moves, parts = self.behind(part), [part]
                for group in [group for group in groups if not group[0].isdisjoint(moves)]:
                    groups.remove(group)
                    moves, parts = moves | group[0], group[1] + parts
                groups.append((moves, parts))
            self._groups[condition] = [parts for _, parts in groups]
        return self._groups[condition]


class Estimate:
    """For one character. None stands for a condition that can never hold."""

    def __init__(self, prices: Prices, state: State) -> None:
        self._prices, self._scope, self._progress = prices, prices.scope, state.after
        self._is_open = state.is_open
        """A purchase may then be played before others that the character already shows."""
        self._waits: dict[Move, Number | None] = {}
        self._making: list[Move] = []

    def of(self, condition: Value) -> Number | None:
        if not isinstance(condition, Vague):
            return 0 if condition else None
        self._scope.world.effort.spend(0.03)
        if condition.test == "some":
            return min((n for n in map(self.of, condition.parts) if n is not None), default=None)
        if condition.test != "all":
            return self._leaf(condition)
        costs = {}
        for part in condition.parts:
            if (cost := self.of(part)) is None:
                return None
            costs[part] = cost
        if sum(map(bool, costs.values())) < 2:
            return max(costs.values())
        return sum(max(map(costs.__getitem__, parts)) for parts in self._prices.apart(condition))

    def _leaf(self, condition: Vague) -> Number | None:
        if truth(condition, self._progress) is not False:
            return 0
        if self._making and self._is_open and not self._prices.steady(condition):
            return 0
        first = self._first_of(self.landmark(condition))
        linear = condition.parts[0].linear if condition.test else None
        if first is None or linear is None:
            return first
        helpers = [m for m in self._scope.causing(condition.helps) if self._wait(m) is not None]
        whole = self._fill(linear, helpers, strictly=condition.test == "positive")
        return None if whole is None else max(first, whole)

    def _first_of(self, changes: Changes) -> Number | None:
        costs = map(self.first_use, self._scope.causing(changes))
        return min((cost for cost in costs if cost is not None), default=None)

    def landmark(self, condition: Vague) -> Changes:
        """Changes of which one must come about before an unmet condition holds.

        If the cheap terms of a sum fall short even at their highest, a dear one has to rise.
        """
        gap = condition.parts[0] if condition.test else condition
        if len(gap.terms) < 2 or gap.at is None or self._is_open or self._making:
            return condition.helps
        ways = {term: self._raising(term) for term in gap.terms}
        costs = {term: self._first_of(changes) for term, changes in ways.items()}
        terms = sorted((t for t in gap.terms if costs[t] is not None), key=lambda t: costs[t] or 0)
        most = gap.at(self._progress)
        for position, term in enumerate(terms):
            most += term.span.high - term.at(self._progress) if term.at else ENDLESS
            if most > 0 or (most == 0 and condition.test == "not_negative"):
                return NOTHING.union(*map(ways.__getitem__, terms[position:]))
        return NOTHING

    def _raising(self, term: Vague) -> Changes:
        """A product that is 0 stays so until its dearest factor is not."""
        best, dearest = term.helps, self._first_of(term.helps)
        for factor in term.parts if term.test == "all" else term.factors:
            nought = isinstance(factor, Vague) and factor.span.low == 0
            if nought and dearest is not None and truth(factor, self._progress) is False:
                changes = self._raising(factor)
                cost = self._first_of(changes)
                if cost is None or cost > dearest:
                    best, dearest = changes, cost
        return best

    def _least(self, move: Move) -> Number:
        return (
            self._prices.least(move)
            if self._is_open
            else self._prices.from_now(move, self._progress)
        )

    def first_use(self, move: Move) -> Number | None:
        """The least that making the move costs, with all that has to come before it."""
        wait = self._wait(move)
        return None if wait is None else wait + self._least(move)

    def _wait(self, move: Move) -> Number | None:
        """What is to pay before the move can first be made."""
        if move in self._making:
            # It cannot come before itself, but it may come before what else it needs.
            return None if move is self._making[-1] else 0
        if len(self._making) > _DEEPEST:
            return 0
        if move not in self._waits:
            self._making.append(move)
            costs = [self.of(condition) for condition in self._scope.conditions(move)]
            self._making.pop()
            self._waits[move] = None if None in costs else max(cost or 0 for cost in costs)
        return self._waits[move]

    def _fill(self, gap: Linear, helpers: list[Move], strictly: bool) -> Number | None:
        """Closes the gap at the best rates, as though purchases could be split and reordered."""
        progress = self._progress
        short: Bound = -gap.constant - sum(
            w * read(progress, var) for var, w in gap.weights.items()
        )
        lots = [lot for move in helpers for lot in self._lots(move, gap, short)]
        if strictly and all(type(n) is int for n in (short, *gap.weights.values())):
            short += all(self._is_whole(var) for var in gap.weights)
        lots.sort(key=lambda lot: 0 if lot[1] == ENDLESS else Fraction(lot[0]) / Fraction(lot[1]))
        self._scope.world.effort.spend(len(lots) / 30)
        cost: Number = 0
        for price, gain, uses in lots:
            if short <= 0 or gain == ENDLESS:
                return cost
            used: Any = min(uses, Fraction(short) / Fraction(gain))
            cost += price * used // 1
            short -= gain * used
        return None if short > 0 else cost

    def _is_whole(self, var: Any) -> bool:
        section = self._scope.world.sections.get(var.section)
        return section is not None and "number" not in (section.rating_type, section.type.base)

    def _lots(self, move: Move, gap: Linear, short: Bound) -> Iterator[Lot]:
        scope, prices = self._scope, self._prices
        effects = scope.profiles[move].effects
        gain: Bound = sum(
            max(span_of(v.product(effects[var], weight)).high, 0)
            for var, weight in gap.weights.items()
            if var in effects
        )
        if not gain:
            return
        if move.action != "buy" or move.this is None or move.is_open:
            yield self._least(move), gain, ENDLESS
            return
        var = scope.world.var(move.section, move.thing)
        figure = scope.future.figure(var)
        if scope.causing(frozenset({(var, -1)})) or not v.helps(figure) <= {(var, 1)}:
            yield self._least(move), gain, ENDLESS
            return
        now, high = read(self._progress, var), span_of(figure).high
        if move.section.form == "picks":
            yield self._least(move), gain, max(high - now, 0)
            return
        alone = len(scope.causing(frozenset({(var, 1)}))) == 1
        listed = move.thing in self._progress.view(move.section.id)
        if not listed or not (not self._is_open or (alone and not scope.written)):
            yield self._least(move), gain, ENDLESS
            return
        increment = scope.world.terms(move.section, move.thing).increment
        enough = 1 if gain == ENDLESS else max(ceil(Fraction(short) / Fraction(gain)), 0) + 1
        rungs: list[Lot] = []
        for _ in range(min(enough, _RUNGS)):
            if now + increment > high:
                break
            price, reach = max(prices.least(move, Span(now, now)), self._least(move)), gain
            # With no other way up, a cheap rung is had only with the dearer ones below it.
            while (
                alone and rungs and gain < ENDLESS and rungs[-1][0] * reach > price * rungs[-1][1]
            ):
                price, reach = price + rungs[-1][0], reach + rungs.pop()[1]
            rungs.append((price, reach, 1))
            now += increment
        yield from rungs
        if now + increment <= high and (enough > _RUNGS or not alone):
            yield prices.least(move, Span(now, high)), gain, ENDLESS
