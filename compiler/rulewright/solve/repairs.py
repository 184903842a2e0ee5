"""What to change in a draft, given what the validator holds against its sheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from ..formula.tree import Formula
from ..graphs.bounds import bind
from ..graphs.catalogue import Key
from ..graphs.intervals import Known
from ..graphs.need_trees import ALWAYS, Need
from ..graphs.needs import Needs
from ..graphs.polarity import Lever, levers
from ..graphs.upper_bounds import ABOVE_BASE
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Problem, Verdict
from .answers import Answerer
from .layout import Draft, Purchase, Want

ALREADY_THERE = "rating_lowered"
"""The verdict's code for buying a rating that a grant or a base has passed."""

_PLENTY = 10**6
_MOST_KEYS = 40


class Repairs:
    """For one problem. The likeliest repair comes first."""

    def __init__(
        self,
        needs: Needs,
        draft: Draft,
        levels: dict[Key, Number],
        verdict: Verdict,
        problem: Problem,
        purchase: Purchase | None,
    ) -> None:
        self._needs, self._draft, self._levels = needs, draft, levels
        self._verdict, self._problem, self._purchase = verdict, problem, purchase
        self._ceilings, self._catalogue = self._needs.ceilings, self._needs.catalogue
        order = self._catalogue.stage_order
        self._stage = order.get(str(problem.keys[0]) if problem.keys else "", len(order) - 1)

    def __iter__(self) -> Iterator[Draft]:
        rule, purchase = self._problem.rule or "", self._purchase
        group, _, id = rule.partition(".")
        this = purchase and Answerer(self._ceilings).thing(purchase.fact.key, purchase.answers)
        direct: Iterable[Draft] = ()
        if rule in self._catalogue.conditions:
            formulas = [condition.holds for condition in self._catalogue.conditions[rule]]
            direct = chain(self._meet(formulas, this), self._raise(formulas, this))
        elif group == "budgets" and id in self._catalogue.budgets:
            direct = self._spend(id) if self._problem.code == "unspent" else self._fund(id)
        elif self._problem.code == "missing_section":
            direct = self._fill(id.partition(".")[0])
        elif purchase and group == "sections" and rule.endswith(".max"):
            direct = self._raise([self._catalogue.scale(purchase.fact.key, "max")], this)
        elif rule in self._catalogue.formulas:
            direct = self._raise([self._catalogue.formulas[rule]], this)
        return _in_turn(iter(direct), self._rework(), self._without_a_want())

    def _want(self, need: Need) -> Draft:
        return replace(self._draft, wants=(Want(need, self._stage), *self._draft.wants))

    def _meet(self, formulas: list[Formula], this: Known) -> Iterator[Draft]:
        for formula in formulas:
            need = self._needs.of(formula, this)
            if need.possible and need is not ALWAYS:
                yield self._want(need)

    def _raise(self, formulas: Iterable[Formula | None], this: Known) -> Iterator[Draft]:
        found = [
            lever
            for formula in formulas
            if formula
            for lever in levers(self._ceilings, formula.node, bind(formula, this))
            if lever.sign >= 0
        ]
        # Income disturbs nothing else, so it is tried first.
        found.sort(key=lambda it: (bool(self._catalogue.keys.get(it.id, True)), -it.sign))
        return _in_turn(*map(self._pull, found))

    def _pull(self, lever: Lever) -> Iterator[Draft]:
        if lever.what == "option":
            yield replace(self._draft, options=self._draft.options | {lever.id})
        elif lever.what == "budget":
            allowed = self._catalogue.budgets[lever.id].allowed
            if allowed and not any(read.what == "budget" for read in allowed.reads):
                yield from self._raise([allowed], None)
        elif lever.what == "bonus":
            yield from self._more(key for key, _ in self._catalogue.boosters[lever.id])
        elif lever.what == "section" and self._catalogue.sections[lever.id].form == "number":
            yield from self._earn(lever.id)
        elif lever.what == "section":
            yield from self._more([lever.key] if lever.key else self._catalogue.keys[lever.id])

    def _earn(self, section: str) -> Iterator[Draft]:
        order = self._catalogue.stage_order
        sellers = [s for s in self._catalogue.sellers[section] if order[s.id] <= self._stage]
        short = max((b.spent - b.allowed for b in self._verdict.budgets.values()), default=0)
        for stage in reversed(sellers):
            now = self._draft.amounts.get((stage.id, section), 0)
            for amount in (max(_PLENTY, now * 100), now + max(-(-short // 1), 1), now * 2):
                amounts = {**self._draft.amounts, (stage.id, section): amount}
                yield replace(self._draft, amounts=amounts)

    def _more(self, keys: Iterable[Key]) -> Iterator[Draft]:
        """What the sheet has already, sooner or higher; then what it has not."""
        keys = list(islice(keys, _MOST_KEYS * 10))
        held = [key for key in keys if key in self._levels]
        own = self._purchase and self._purchase.fact.key
        for key in sorted(held, key=lambda key: key == own):
            if key != own:
                yield self._want(self._needs.has(key, self._levels[key], None))
            # A sum of ratings, such as a level, is often several steps short.
            for steps in (3, 1) if self._catalogue.is_rating(key) else (1,):
                yield from self._higher(key, steps)
        for key in islice((key for key in keys if key not in self._levels), _MOST_KEYS):
            yield self._want(self._needs.has(key, None, None))

    def _higher(self, key: Key, steps: int) -> Iterator[Draft]:
        level = self._levels.get(key)
        if not self._catalogue.is_rating(key):
            need = self._needs.has(key, (level or 0) + 1, None)
        else:
            increment, base = self._catalogue.increment(key), self._ceilings.blank_base(key)
            level = base if level is None else base + increment if level == ABOVE_BASE else level
            reached = base - (base - level) // increment * increment
            need = self._needs.has(key, reached + steps * increment, None)
        if need.possible:
            yield self._want(need)

    def _fill(self, id: str) -> Iterator[Draft]:
        yield self._want(self._needs.anything_in(id))
        required = self._catalogue.sections[id].required
        if required and (need := self._needs.read(required.node, {}, False)).possible:
            yield self._want(need)
        yield from self._more(self._catalogue.keys[id])

    def _fund(self, budget: str) -> Iterator[Draft]:
        givers = dict.fromkeys(g.source for g in self._ceilings.gifts.to_budget.get(budget, ()))
        earners = (key for key, price in self._priced(budget) if price < 0)
        allowed = self._catalogue.budgets[budget].allowed
        return _in_turn(self._raise([allowed], None), self._more(givers), self._more(earners))

    def _priced(self, budget: str) -> Iterator[tuple[Key, Number]]:
        """What the budget pays for, up to this stage, with the least that each costs."""
        for stage in reversed(self._catalogue.rules.stages[: self._stage + 1]):
            for section in (id for id, buy in stage.buy.items() if budget in buy.pay):
                for key in self._catalogue.keys[section][: _MOST_KEYS * 5]:
                    low = self._ceilings.price(key, stage, key.thing)[budget].low
                    yield key, 1 if isinstance(low, float) else low

    def _spend(self, budget: str) -> Iterator[Draft]:
        balance, stage = self._verdict.budgets[budget], self._catalogue.rules.stages[self._stage]
        for key, price in self._priced(budget):
            most = int((balance.allowed - balance.spent) // price) if price > 0 else 0
            if self._catalogue.is_rating(key) and key.section in stage.buy:
                room = self._ceilings.for_sale_to(key, stage) - self._levels.get(key, 0)
                most = int(min(most, room))
            for steps in dict.fromkeys((most, 1) if most > 0 else ()):
                yield from self._higher(key, steps)

    def _rework(self) -> Iterator[Draft]:
        """The purchase itself: in another stage, with other answers, or not needed."""
        draft, purchase = self._draft, self._purchase
        if purchase is None:
            return
        key, level = purchase.fact
        if self._problem.code in (ALREADY_THERE, "repeated_pick"):
            yield replace(draft, floors={**draft.floors, key: level})
        for stage in reversed(purchase.stages):
            yield replace(draft, stages={**draft.stages, purchase.fact: stage.id})
        if Answerer(self._ceilings).questions(key):
            for variant in range(draft.variants.get(key, 0) + 1, _MOST_KEYS):
                yield replace(draft, variants={**draft.variants, key: variant})

    def _without_a_want(self) -> Iterator[Draft]:
        wants = self._draft.wants
        for n in range(len(wants)):
            yield replace(self._draft, wants=wants[:n] + wants[n + 1 :])


def _in_turn(*sources: Iterator[Draft]) -> Iterator[Draft]:
    """One from each, round and round."""
    left = list(sources)
    while left:
        source = left.pop(0)
        if (draft := next(source, None)) is not None:
            left.append(source)
            yield draft
