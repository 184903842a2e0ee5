"""What runs out: the picks that a section allows, and the points of one budget or of several."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from ..diagnostics import Place
from ..formula.tree import Formula
from ..graphs.catalogue import Key
from ..graphs.intervals import ENDLESS, FALSE, Bound, Known, exactly
from ..graphs.need_trees import Fact
from ..graphs.upper_bounds import Ceilings
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Buy, Stage
from .ways import Way

_MOST_INCREMENTS = 200


@dataclass(frozen=True, eq=False)
class Pool:
    supply: Bound
    place: Place
    section: str = ""
    budgets: tuple[str, ...] = ()
    stages: tuple[Stage[Formula], ...] = ()
    """For a limit on buying: the stages that it is about."""
    single: bool = False
    """A granted pick counts too."""


class Pools:
    def __init__(self, ceilings: Ceilings) -> None:
        self._ceilings, self._catalogue = ceilings, ceilings.catalogue
        self._limits = {id: list(self._limits_of(id)) for id in self._catalogue.sections}
        self._purses = list(self._find_purses())
        self._paying = {
            id: {budget for stage in sellers for budget in stage.buy[id].pay}
            for id, sellers in self._catalogue.sellers.items()
        }
        self._prices: dict[tuple[Key, str, Number | None], dict[str, Bound]] = {}
        self._charges: dict[tuple[Fact, Way, Number | None], dict[Pool, Bound]] = {}

    def _limits_of(self, id: str) -> Iterator[Pool]:
        ceilings, section = self._ceilings, self._catalogue.sections[id]
        sellers = self._catalogue.sellers[id]
        if id not in ceilings.replacing:
            if section.single:
                yield Pool(1, self._catalogue.place(f"sections.{id}"), id, single=True)
            if section.limit and (most := ceilings.number(section.limit).high) < ENDLESS:
                yield Pool(max(0, most), section.limit.place, id)
        firsts = [sellers[: n + 1] for n in range(len(sellers))]
        for stages in (*firsts, *((stage,) for stage in sellers[1:])):
            limit = stages[-1].buy[id].limit
            most = sum(ceilings.most_in(stage, id) for stage in stages)
            if limit and most < ENDLESS:
                yield Pool(most, limit.place, id, stages=stages)

    def _find_purses(self) -> Iterator[Pool]:
        """Each budget alone, those that the first stages of a section draw on, and all together."""
        catalogue, supply = self._catalogue, self._ceilings.supply
        buys = [buy for stage in catalogue.rules.stages for buy in stage.buy.values()]
        worth: dict[str, Bound] = {}
        for slot in (slot for buy in buys for slot in buy.use_first):
            covers = self._ceilings.number(slot.worth).high if slot.worth else 1
            worth[slot.budget] = max(covers, worth.get(slot.budget, 1))
        groups = [{id} for id in catalogue.budgets]
        for id, sellers in catalogue.sellers.items():
            groups += accumulate((_drawn_on(stage.buy[id]) for stage in sellers), set.union)
        groups.append({id for id in catalogue.budgets if supply(id) < ENDLESS})
        for ids in dict.fromkeys(tuple(id for id in catalogue.budgets if id in g) for g in groups):
            total = sum(supply(id) * worth.get(id, 1) for id in ids if supply(id))
            if ids and total < ENDLESS:
                allowed = catalogue.budgets[ids[0]].allowed
                place = allowed.place if allowed else catalogue.place(f"budgets.{ids[0]}")
                yield Pool(total, place, budgets=ids)

    def charges(self, fact: Fact, way: Way, reached: Number | None) -> Mapping[Pool, Bound]:
        """The least that it takes from each pool. A rating is charged from the level `reached`."""
        if not self._purses and not self._limits[fact.key.section]:
            return {}
        if (fact, way, reached) not in self._charges:
            self._charges[fact, way, reached] = dict(self._charge(fact, way, reached))
        return self._charges[fact, way, reached]

    def _charge(self, fact: Fact, way: Way, reached: Number | None) -> Iterator[tuple[Pool, Bound]]:
        key = fact.key
        catalogue, limits = self._catalogue, self._limits[key.section]
        if way.granted or not way.stages:
            if catalogue.sections[key.section].single:
                yield from ((pool, 1) for pool in limits if pool.single)
            return
        sellers = catalogue.sellers[key.section]
        last = sellers if key.section in catalogue.bought_back else way.stages
        # Only the last increment is bound to the stages of this way.
        purchases = [
            (new, last if new is None or new >= fact.level else self._selling(key, new, last[-1]))
            for new in (self._increments(fact, reached) if catalogue.is_rating(key) else [None])
        ]
        for pool in limits:
            ids = {stage.id for stage in pool.stages or sellers}
            yield pool, sum(all(stage.id in ids for stage in where) for _, where in purchases)
        for pool in (
            p for p in self._purses if not self._paying[key.section].isdisjoint(p.budgets)
        ):
            cost = sum(
                min((self._cost(pool, key, stage, new) for stage in where), default=0)
                for new, where in purchases
            )
            if cost:
                yield pool, cost

    def _selling(self, key: Key, level: Number, last: Stage[Formula]) -> list[Stage[Formula]]:
        order = self._catalogue.stage_order
        stages = [s for s in self._catalogue.sellers[key.section] if order[s.id] <= order[last.id]]
        return [stage for stage in stages if self._ceilings.for_sale_to(key, stage) >= level]

    def _increments(self, fact: Fact, reached: Number | None) -> list[Number | None]:
        """The ratings bought on the way; none if grants or a moving base may stand in for them."""
        base, step = self._ceilings.base(fact.key), self._catalogue.increment(fact.key)
        if isinstance(base.low, float) or not base.exact or self._ceilings.gifts.reach(fact.key):
            return []
        if fact.key.section in self._catalogue.bought_back and step != 1:
            return []
        start = base.low if reached is None else max(base.low, reached)
        done, wanted = (-((base.low - n) // step) for n in (start, fact.level))
        return [base.low + step * (n + 1) for n in range(done, min(wanted, _MOST_INCREMENTS))]

    def _cost(self, pool: Pool, key: Key, stage: Stage[Formula], new: Number | None) -> Bound:
        buy, prices = stage.buy[key.section], self.least_prices(key, stage, new)
        shielded = any(
            slot.budget not in pool.budgets
            and (slot.when is None or self._ceilings.of(slot.when, key.thing) != FALSE)
            for slot in buy.use_first
        )
        return sum(
            price
            for position, (budget, price) in enumerate(prices.items())
            if budget in pool.budgets and not (shielded and position == 0)
        )

    def least_prices(self, key: Key, stage: Stage[Formula], new: Number | None) -> dict[str, Bound]:
        """Of a pick, or of the increment up to `new`."""
        if (key, stage.id, new) not in self._prices:
            levels: tuple[Known, ...] = ()
            if new is not None:
                levels = exactly(new - self._catalogue.increment(key)), exactly(new)
            prices = self._ceilings.price(key, stage, key.thing, *levels)
            self._prices[key, stage.id, new] = {b: max(0, span.low) for b, span in prices.items()}
        return self._prices[key, stage.id, new]


def _drawn_on(buy: Buy[Formula]) -> set[str]:
    return {*buy.pay, *(slot.budget for slot in buy.use_first)}
