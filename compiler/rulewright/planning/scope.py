"""The moves that can bear on the goal, found by working back from it.

A change is *wanted* if it may help the goal, make a move in scope legal, cheaper or more useful,
or keep an invariant that such a move threatens. A move is in scope if it may cause a wanted
change. Taking any other move out of a plan leaves a plan that is legal and costs no more.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..graphs.intervals import Span
from ..runtime.values.verdict import Problem
from . import values as v
from .answers import Answers, Interest, Listed
from .figures import CHOICES, NOTHING, Change, Changes, Var, both_ways, flipped, read
from .foresight import Foresight
from .income import PLENTY, Bands, fed_budgets, incomes
from .invariants import Invariant, invariants, leftovers, supports
from .moves import Move, Profile, every_move, is_written, position
from .profiles import Profiler, causes_index
from .values import Value, span_of
from .world import World


class Widened(Exception):
    """The scope has grown, and the search has to begin again."""


class Scope:
    def __init__(
        self, world: World, sketch: Scope | None = None, without: Iterable[Move] = ()
    ) -> None:
        """A first sketch leaves choices open. It shows which moves can never be made."""
        self.world, self.sketch = world, sketch
        self.incomes: frozenset[str] = sketch.incomes if sketch else incomes(world)
        self.families: list[Move]
        self._causes: dict[Change, list[Move]]
        if sketch is None:
            self.families = list(every_move(world, self.incomes))
            self._causes = causes_index(world, self.families)
        else:
            barred = frozenset(without)
            self.families = [m for m in sketch.families if m not in barred]
            self._causes = {
                change: left
                for change, families in sketch._causes.items()
                if (left := [family for family in families if family not in barred])
            }
        self.future = Foresight(world, self._causes.__contains__)
        self.profiles = Profiler(self.future)
        self.fed = fed_budgets(self.future, self.incomes)
        self.leftovers = v.every(leftovers(self.future, frozenset(self.fed)))
        self.goal = v.every([self.future.of(world.goal), self.leftovers])
        self.wanted: set[Change] = set()
        self.interest = Interest()
        self.invariants: list[Invariant] = []
        self.written = [family for family in self.families if is_written(world, family)]
        self._waiting = list(invariants(self.future))
        self._answered: dict[Move, list[Move]] = {}
        self._due: dict[Move, None] = {}
        self._supported: set[Var] = set()
        self.refused: set[Move] = set()
        self._listed: Listed = {}
        self._bought: set[Var] = set()
        self._heeded: set[tuple[str, str | None]] = sketch._heeded if sketch else set()
        self._settle()

    def _settle(self) -> None:
        self.bands = Bands(self.world, self.wanted_within)
        try:
            self._close()
        finally:
            # Were the limit reached on the way, a search for any plan can use what there is.
            self._arrange()

    def _arrange(self) -> None:
        self.moves = [move for family in self.families for move in self._answered.get(family, ())]
        self._causing: dict[Change, list[Move]] = {}
        for move in self.moves:
            for change in self.profiles[move].causes:
                self._causing.setdefault(change, []).append(move)
        self._positions = {move: position for position, move in enumerate(self.moves)}
        self._funds: dict[Move, Value] = {}
        self._helpers: dict[Changes, tuple[Move, ...]] = {}

    def heed(self, errors: Iterable[Problem]) -> None:
        """Most invariants never stand in the way, so they are left out until one is broken.

        A search that breaks none has solved a looser problem, and so this one. Raises `Widened`.
        """
        broken = {(error.code, error.rule) for error in errors} - self._heeded
        self._heeded |= broken
        if any(code == "still_needed" for code, _ in broken):
            # Where one loss is felt others will be, and each would mean beginning again.
            self._heeded.update((i.code, i.rule) for i in self._waiting if i.code == "still_needed")
        for invariant in self._waiting if broken else ():
            if (invariant.code, invariant.rule) in broken and invariant not in self.invariants:
                self._settle()
                raise Widened

    def causing(self, changes: Changes) -> tuple[Move, ...]:
        """In the rulebook's order."""
        if changes not in self._helpers:
            found = {move for change in changes for move in self._causing.get(change, ())}
            self._helpers[changes] = self.in_order(found)
        return self._helpers[changes]

    def families_causing(self, change: Change) -> list[Move]:
        """In scope or not."""
        return self._causes.get(change, [])

    def in_order(self, moves: Iterable[Move]) -> tuple[Move, ...]:
        return tuple(sorted(moves, key=self._positions.__getitem__))

    def improving(self, profile: Profile) -> Changes:
        """The changes that may make a move cheaper, or its effects more as they are wanted."""
        found: set[Change] = set()
        for price in profile.prices.values():
            found |= flipped(v.helps(v.positive_part(price)))
        for var, amount in profile.effects.items():
            if (var, 1) in self.wanted:
                found |= v.helps(amount)
            if (var, -1) in self.wanted:
                found |= flipped(v.helps(amount))
        return frozenset(change for change in found if change[0].section != CHOICES)

    def _close(self) -> None:
        self._want(v.helps(self.goal))
        for family in self.written:
            self._want(v.helps(self.profiles[family].needs))
        while True:
            while self._due:
                # Answers are listed last, when most is known of what bears on them.
                due = [family for family in self._due if not family.is_open] or [*self._due][:1]
                for family in due:
                    del self._due[family]
                    self._admit(family)
            known = len(self.wanted)
            for family in self.written:
                self._want(self.improving(self.profiles[family]))
                self._want(self._sparing(family))
            self._keep_invariants()
            if known == len(self.wanted):
                return

    def _want(self, changes: Iterable[Change]) -> None:
        for var, way in sorted(set(changes) - self.wanted, key=repr):
            if var.section == CHOICES:
                continue
            self.wanted.add((var, way))
            self.interest.add(var)
            self._due.update(dict.fromkeys(self._causes.get((var, way), ())))
            touching = (var, -way), (Var(var.section, var.entry), 1)
            others = (family for change in touching for family in self._causes.get(change, ()))
            self._due.update(dict.fromkeys(filter(self._answered.__contains__, others)))

    def _admit(self, family: Move) -> None:
        unwritable = family.action == "buy" and family.this is not None and family.thing.custom
        if unwritable or (family.action == "sell" and self.world.keep) or not self._helps(family):
            return
        if self._has_nothing_to_drop(family):
            return
        moves = [family]
        if family.is_open and self.sketch:
            answers = Answers(self.profiles, self.interest, family, self._listed)
            moves = answers.moves() if family.section.form == "picks" else answers.specialties()
        self._answered[family] = [move for move in moves if self._helps(move)]
        for move in self._answered[family]:
            profile = self.profiles[move]
            self._want(v.helps(profile.needs) | self.improving(profile))
            if self._profits(move):
                self._want(v.helps(profile.stock))
        if family.action == "buy" and family.section.form == "picks" and self._answered[family]:
            var = self.world.var(family.section, family.thing)
            if var not in self._bought:
                self._bought.add(var)
                self._due.update(dict.fromkeys(self._causes.get((var, -1), ())))

    def _has_nothing_to_drop(self, family: Move) -> bool:
        if family.action != "sell" or family.section.form != "picks" or self._profits(family):
            return False
        held = self.world.outset.held[family.section.id]
        owned = any(holding.thing == family.thing and not holding.source for holding in held)
        return not owned and self.world.var(family.section, family.thing) not in self._bought

    def _helps(self, move: Move) -> bool:
        profile = self.profiles[move]
        if profile.needs is False or profile.stock is False:
            self.refused.add(move)
            return False
        return not self.wanted.isdisjoint(profile.causes)

    def _profits(self, move: Move) -> bool:
        """Whether it may be worth getting a thing just to sell it."""
        if move.action != "sell":
            return False
        section, stage = move.section, self.world.stage
        if section.id not in stage.buy or (section.form == "ratings" and section.tracked):
            return True
        if not stage.sell[section.id].refund:
            return False
        prices = self.profiles.prices(Move("buy", section, move.this))
        granted = len(self._causes.get((self.world.var(section, move.thing), 1), ())) > 1
        return (granted and section.form == "ratings") or any(
            (self.future.account(budget, "spent"), -1) in self.wanted
            and span_of(price).low + span_of(prices.get(budget, 0)).low < 0
            for budget, price in self.profiles[move].prices.items()
        )

    def _keep_invariants(self) -> None:
        profiles = [self.profiles[m] for moves in self._answered.values() for m in moves]
        caused = NOTHING.union(*(profile.causes for profile in profiles))
        losses = NOTHING.union(*(profile.causes for profile in profiles if profile.loses))
        if losses:
            self._add_supports(caused)
        for invariant in self._waiting:
            threats = losses if invariant.code == "still_needed" else caused
            threatened = invariant.always or not threats.isdisjoint(invariant.hurts)
            threatened = threatened and (
                invariant.code in ("over_budget", "over_limit")
                or (invariant.code, invariant.rule) in self._heeded
                or self.sketch is None
            )
            if threatened and invariant not in self.invariants and not self._is_fed(invariant):
                self.invariants.append(invariant)
                self._want(invariant.helps)

    def _add_supports(self, caused: Changes) -> None:
        world = self.world
        for section in world.rules.sections:
            for thing in world.entries(section) if section.form != "number" else ():
                var = world.var(section, thing)
                had = (var, 1) in caused or read(world.outset, var) or read(world.present, var)
                if had and var not in self._supported:
                    self._supported.add(var)
                    self._waiting += supports(self.profiles, section, thing)

    def _is_fed(self, invariant: Invariant) -> bool:
        """A budget is no obstacle if its income is free to have, and no other rule minds it."""
        income = self._income_of(invariant)
        if income is None or Var(income) in self.interest.vars:
            return False
        return self.bands.ceiling(income) == PLENTY

    def _income_of(self, invariant: Invariant) -> str | None:
        budget = invariant.rule.removeprefix("budgets.")
        return self.fed.get(budget) if invariant.code == "over_budget" else None

    def wanted_within(self, var: Var, span: Span) -> set[int]:
        """The ways in which a figure is still wanted to go once it stays within these bounds.

        Budgets do not count for the income that feeds them.
        """
        changes = both_ways(var)
        if self.wanted.isdisjoint(changes):
            return set()
        future = Foresight(self.world, self.future.can, {var: span})
        profiles = Profiler(future)
        found = v.helps(future.of(self.world.goal), *leftovers(future, frozenset(self.fed)))
        for move in (*self.moves, *self.written):
            if not changes.isdisjoint(self.resting_on(self.profiles[move])):
                found |= self.resting_on(profiles[move])
        kept = {
            (invariant.code, invariant.rule)
            for invariant in self.invariants
            if not changes.isdisjoint(invariant.helps) and self._income_of(invariant) != var.section
        }
        every = list(invariants(future)) if kept else []
        for held in self._supported if kept else ():
            every += supports(profiles, self.world.sections[held.section], self.world.things[held])
        found |= v.helps(*(i.holds for i in every if (i.code, i.rule) in kept))
        return {way for _, way in changes & found}

    def funds(self, move: Move) -> Value:
        """That its budgets can bear a move, as far as nothing later in its step can fill them."""
        if move not in self._funds:
            world, found = self.world, []
            for invariant in self.invariants:
                budget = invariant.rule.removeprefix("budgets.")
                price = span_of(self.profiles[move].prices.get(budget, 0)).low
                helpers = (*self.causing(invariant.helps), *self.written)
                if invariant.code != "over_budget" or price <= 0:
                    continue
                if all(position(world, h) < position(world, move) for h in helpers):
                    found.append(v.at_least(self.future.budget(budget, "left"), price))
            self._funds[move] = v.every(found)
        return self._funds[move]

    def conditions(self, move: Move) -> tuple[Value, ...]:
        return self.profiles[move].needs, self.profiles[move].stock, self.funds(move)

    def resting_on(self, profile: Profile) -> Changes:
        """The changes that may make a move legal, cheaper or more useful."""
        return v.helps(profile.needs, profile.stock) | self.improving(profile)

    def _sparing(self, family: Move) -> Changes:
        """A rating that is written down costs less if something else raises it first."""
        if family.section.form != "ratings" or family.action != "buy":
            return NOTHING
        change = self.world.var(family.section, family.thing), 1
        return frozenset({change}) if len(self._causes.get(change, ())) > 1 else NOTHING

    def amenders(self) -> tuple[Move, ...]:
        """The moves that may improve on what the sheet's last step already has."""
        found: set[Move] = set()
        for family in self.written:
            found.update(self.causing(self.improving(self.profiles[family])))
            others = self.causing(self._sparing(family))
            found.update(
                m for m in others if (m.section, m.thing) != (family.section, family.thing)
            )
        return self.in_order(found)
