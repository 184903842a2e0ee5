"""How gaining or losing one thing moves the figures of a character."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..graphs.intervals import ENDLESS, MAYBE, Span
from ..runtime.values.rules import Grant, Section
from ..runtime.values.things import Thing, attribute
from . import values as v
from .figures import EVERY, OWNED, Var
from .foresight import Foresight
from .values import Unanswered, Vague, Value, span_of, sways

_SOME = Vague(Span(0, ENDLESS))


@dataclass
class Effects:
    amounts: dict[Var, Value] = field(default_factory=dict)
    needs: list[Value] = field(default_factory=list)
    """What grants ask of the things that they give."""

    def add(self, var: Var, amount: Value) -> None:
        self.amounts[var] = v.total([self.amounts.get(var, 0), amount])

    def include(self, other: Effects, times: Value = 1) -> None:
        for var, amount in other.amounts.items():
            self.add(var, v.product(times, amount))
        if other.needs and span_of(times).high > 0:
            self.needs.append(v.implies(v.present(times), v.every(other.needs)))


class Tracer:
    def __init__(self, future: Foresight) -> None:
        self._future, self._world = future, future.world
        self._following: list[tuple[str, str]] = []

    def taking(self, section: Section[Any], this: Value) -> Effects:
        """Of holding one more of a pick."""
        thing = _thing(this)
        var, terms = self._world.var(section, thing), self._world.terms(section, thing)
        found = Effects({var: 1})
        if terms.repeat.max != 1:
            found.add(var._replace(facet=OWNED), Vague(MAYBE))
        if terms.grants or terms.ranks:
            taken = self._future.figure(var)
            found.include(self._grants(section, this, taken, v.total([taken, 1])))
        return found

    def raising(self, section: Section[Any], this: Value) -> Effects:
        """Of one increment of a rating."""
        terms = self._world.terms(section, _thing(this))
        found = self._moved(section, _thing(this), terms.increment)
        if terms.grants or terms.ranks:
            current = self._future.held(section, this)
            found.include(self._grants(section, this, current, v.total([current, terms.increment])))
        return found

    def losing(self, section: Section[Any], thing: Thing) -> Effects:
        """Of giving up a pick or an increment: what it has granted, or may yet grant, ends."""
        world, this = self._world, self._world.owned(section, thing)
        if section.form == "picks":
            gained = self.taking(section, this)
            keys = [h.key for h in world.outset.held[section.id] if h.thing == thing]
        else:
            gained, keys = self.raising(section, this), self._increments(section.id, thing)
        self._granted(gained, keys)
        return Effects({var: _at_most(v.negative(n)) for var, n in gained.amounts.items()})

    def _increments(self, section: str, thing: Thing) -> list[str]:
        keys, top = [], self._world.outset.granting.get((section, thing))
        while top:
            keys.append(top.mark)
            top = top.below
        return keys

    def _granted(self, found: Effects, sources: list[str]) -> None:
        world = self._world
        for gift in (gift for key in sources for gift in world.outset.grants_made.get(key, ())):
            if gift.form == "budget":
                amount = v.total([gift.figure, _at_most(min(gift.figure, 0))])
                found.add(self._future.account(gift.to, "extra"), amount)
            elif gift.form == "rating":
                entry = _thing(gift.key)
                effects = world.outset.histories[gift.to, entry].effects
                effect = next(it for it in effects if it.serial == gift.figure)
                # A grant that stopped short may have taken over from one that has ended.
                amount = effect.amount if effect.action == "add" else _SOME
                amount = v.total([amount, _at_most(min(effect.amount, effect.gave, 0))])
                found.include(self._moved(world.sections[gift.to], entry, amount))
                keys = self._increments(gift.to, entry)
                self._follow((f"{gift.to}.{entry}@", ""), partial(self._granted, found, keys))
            elif holding := world.outset.holding(world.book.sections.by_id[gift.to], gift.key):
                var = world.var(world.sections[gift.to], holding.thing)
                found.add(var, 1)
                found.add(var._replace(facet=OWNED), 1)
                self._granted(found, [holding.key])

    def _follow(self, key: tuple[str, str], work: Callable[[], None]) -> bool:
        """Grants may lead round in a ring. False if this would enter it again."""
        if key in self._following:
            return False
        self._following.append(key)
        try:
            work()
        finally:
            self._following.pop()
        return True

    def _moved(self, section: Section[Any], thing: Thing, amount: Value) -> Effects:
        found = Effects({self._world.var(section, thing): amount})
        if thing != thing.id:
            found.add(Var(section.id, thing.id), _at_most(amount))
        elif self._world.has_specialties(section, thing):
            found.add(Var(section.id, thing.id, EVERY), amount)
        return found

    def _grants(self, section: Section[Any], this: Value, before: Value, after: Value) -> Effects:
        terms, found = self._world.terms(section, _thing(this)), Effects()

        def carry_out() -> None:
            due = [(True, grant) for grant in terms.grants]
            for rank in terms.ranks:
                reached = v.every([v.at_least(rank.at, before, True), v.at_least(after, rank.at)])
                due += [(reached, grant) for grant in rank.grants if reached is not False]
            for reached, grant in due:
                for times, arguments in self._future.occasions(grant, this):
                    found.include(self._grant(grant, arguments), v.product(reached, times))

        if not self._follow((section.id, _thing(this)), carry_out):
            return Effects({var: Vague() for var, _ in self._future.anything()})
        # What a grant gave matters again when it ends, so less of it may be better.
        ends = section.id in self._world.sells or section.dormant or terms.replaces
        return Effects(
            {
                var: Vague(n.span, sways(n) if ends else n.helps) if isinstance(n, Vague) else n
                for var, n in found.amounts.items()
            },
            [v.opaque(need) for need in found.needs],
        )

    def _grant(self, grant: Grant[Any], arguments: tuple[Value, ...]) -> Effects:
        future, found = self._future, Effects()
        amount = future.of(grant.amount, *arguments) if grant.amount else 1
        if grant.entry is None:
            return Effects({future.account(grant.to, "extra"): amount})
        section, target = self._world.sections[grant.to], future.of(grant.entry, *arguments)
        answers = {id: future.of(rule, *arguments) for id, rule in grant.choices.items()}
        for this, times in self._targets(section, target):
            if grant.action == "give":
                found.include(self._give(section, self._answered(section, this, answers)), times)
            else:
                found.include(self._rate(grant, section, this, amount), times)
        return found

    def _targets(self, section: Section[Any], target: Value) -> Iterable[tuple[Value, Value]]:
        if not isinstance(target, Vague):
            return [(target, 1)] if _thing(target) else []
        perhaps = Vague(MAYBE, sways(target))
        return [(self._world.owned(section, t), perhaps) for t in self._world.entries(section)]

    def _answered(self, section: Section[Any], this: Value, answers: dict[str, Value]) -> Value:
        if isinstance(this, Unanswered):
            return this
        world = self._world
        for choice in world.terms(section, this).choices:
            if choice.default is not None and choice.id not in this.answers:
                answers = {choice.id: world.book.link(choice.type, choice.default), **answers}
        thing = this.but(granted=True, stated=this.stated.union(answers))
        if v.is_known(list(answers.values())):
            return thing.but(**{attribute(id): answer for id, answer in answers.items()})
        return Unanswered(world.var(section, thing), thing, open=answers)

    def _give(self, section: Section[Any], this: Value) -> Effects:
        found = self.taking(section, this)
        checks = self._world.terms(section, _thing(this)).checks
        found.needs += [self.room(section, _thing(this))]
        found.needs += [self._future.of(check.holds, this) for check in checks]
        return found

    def room(self, section: Section[Any], thing: Thing) -> Value:
        """Whether a pick may be had once more."""
        future, repeat = self._future, self._world.terms(section, thing).repeat
        if section.single:
            counts = (future.held(section, other) for other in self._world.entries(section))
            return future.once(("room", section.id), lambda: v.at_least(0, v.total(counts)))
        count = future.held(section, thing)
        below = repeat.max is None or v.at_least(repeat.max, count, strictly=True)
        if not repeat.per or not future.can((self._world.var(section, thing), -1)):
            return below
        return v.every([below, Vague(MAYBE, v.helps(v.negative(count)))])

    def _rate(self, grant: Grant[Any], section: Section[Any], this: Value, to: Value) -> Effects:
        future, thing = self._future, _thing(this)
        terms, current = self._world.terms(section, thing), future.held(section, this)
        amount = to if grant.action == "add" else v.difference(to, current)
        if grant.action == "raise":
            amount = v.positive_part(amount)
        low, high = span_of(amount)
        changes = v.helps(amount)
        if high > 0 and terms.max:
            changes |= v.helps(v.difference(future.of(terms.max, thing), current))
        if low < 0:
            changes |= v.helps(
                v.difference(future.of(terms.min, thing) if terms.min else 0, current)
            )
        amount = v.bounded(Span(min(low, 0), max(high, 0)), changes)
        found = self._moved(section, thing, amount)
        if high > 0:
            first = Vague(MAYBE, v.helps(current) | sways(amount))
            found.needs += [v.some([first, future.of(c.holds, this)]) for c in terms.checks]
        if high > 0 and (terms.grants or terms.ranks):
            ranks = self._grants(section, this, current, v.total([current, amount]))
            found.include(ranks, Vague(Span(0, ENDLESS), sways(amount)))
        if low < 0 and (terms.grants or terms.ranks):
            lost = Vague(Span(0, ENDLESS), sways(amount))
            self._follow(
                (section.id, f"-{thing}"), lambda: found.include(self.losing(section, thing), lost)
            )
        return found


def _thing(this: Value) -> Thing:
    thing: Thing = this.thing if isinstance(this, Unanswered) else this
    return thing


def _at_most(amount: Value) -> Value:
    low, high = span_of(amount)
    return v.bounded(Span(min(low, 0), max(high, 0)), sways(amount))
