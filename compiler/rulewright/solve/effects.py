"""Symbolic execution of one purchase with all that it grants.

The result is a numeric planning action: its clauses and its changes are all terms over the state
before it. Where the replay's exact result is not followed, a change is an interval that holds it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from fractions import Fraction
from math import inf
from typing import Any, Literal, NamedTuple

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import Occasion, SymbolicCharacter
from ..graphs.index import Listing
from ..graphs.terms import Atom, Expr, Term
from ..graphs.variants import Variant
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Condition, Grant

Role = Literal[
    "requires", "sale", "choice", "excludes", "max", "step_limit", "single", "form",
    "budget", "limit", "required", "check",
]  # fmt: skip
"""`form` is what no author wrote, such as that only a pick that is held can be dropped."""
_ROLES: dict[str, Role] = {"excluded": "excludes", "invalid_choice": "choice"}
_MOST_GRANTS = 2_000


class Clause(NamedTuple):
    """One condition that a rule asks for."""

    term: Expr
    role: Role = "form"
    formula: Formula | None = None
    subject: Any = None
    """The `Listing` whose rule it is, or else the budget or the section."""
    rank: Number | None = None

    @property
    def rule(self) -> Hashable:
        """The same for the clauses that say one thing, of each variant, level or stage."""
        one_part = self.role in ("requires", "sale") and not getattr(self.subject, "choices", ())
        return self.role, self.formula, self.subject, self.rank, self.term if one_part else None


def clauses(term: Expr, *about: Any) -> list[Clause]:
    return [Clause(part, *about) for part in t.conjuncts(term)]


class Effects:
    def __init__(self, character: SymbolicCharacter) -> None:
        self.character = character
        self.clauses: list[Clause] = []
        self.invariants: list[Clause] = []
        """They hold at the end of every step, and tell a solver what the clauses only imply."""
        self.changes: dict[Atom, Expr] = {}
        self.ceilings: dict[Atom, Expr | float] = {}
        """What each atom cannot be raised past."""
        self._after: dict[Atom, Expr] = {}
        self._work = 0

    def fork(self) -> Effects:
        twin = Effects(self.character)
        twin.clauses, twin.invariants = self.clauses.copy(), self.invariants
        twin.changes, twin.ceilings = self.changes.copy(), self.ceilings.copy()
        return twin

    def now(self, x: Expr) -> Expr:
        if not isinstance(x, Term) or not self.changes:
            return x
        for atom, change in self.changes.items() if len(self._after) < len(self.changes) else ():
            if atom not in self._after:
                self._after[atom] = t.plus(atom, change)
        return t.substitute(x, self._after)

    def change(self, atom: Atom, by: Expr, ceiling: Expr | float = inf) -> None:
        if not isinstance(by, Term) and not by:
            return
        self.changes[atom] = t.plus(self.changes[atom], by) if atom in self.changes else by
        self._after.pop(atom, None)
        if t.high(by) > 0:
            earlier = self.ceilings.get(atom, ceiling)
            unbounded = isinstance(earlier, float) or isinstance(ceiling, float)
            self.ceilings[atom] = inf if unbounded else t.greatest(earlier, ceiling)  # type: ignore[arg-type]

    def demand(self, term: Expr, *about: Any, when: Expr = 1) -> None:
        for part in t.conjuncts(self.now(term)):
            if (asked := t.implies(when, part)) != 1:
                self.clauses.append(Clause(asked, *about))

    def require(
        self,
        conditions: Iterable[Condition[Formula]],
        variant: Variant,
        rank: Number | None = None,
        when: Expr = 1,
    ) -> None:
        for condition in conditions:
            term, role = (
                self.character.run(condition.holds, variant.item),
                _ROLES.get(condition.code, "requires"),
            )
            self.demand(term, role, condition.holds, variant.listing, rank, when=when)
            if role == "excludes" and all(map(_is_checked, (variant.atom, *t.polarity(term)))):
                apart = t.implies(t.above(variant.atom, 0), term)
                self.invariants.append(Clause(apart, role, condition.holds, variant.listing))

    def take(
        self,
        variant: Variant,
        count: Expr = 1,
        path: tuple[Hashable, ...] = (),
        checked: bool = False,
    ) -> None:
        """Holds a pick, whether it is bought or granted."""
        character, listing, happens = self.character, variant.listing, t.at_least(count, 1)
        before = self.now(character.held(listing)) if listing.ranks or listing.choices else 0
        self.require(() if checked else listing.checks, variant, when=happens)
        for choice in listing.choices:
            if choice.rank is not None and choice.default is None:
                asked, stated = (
                    t.equal(before, choice.rank - 1),
                    character.index.is_stated(variant.item, choice.id),
                )
                self.clauses += clauses(
                    t.implies(
                        happens,
                        t.choose(stated, asked, t.negation(asked) if choice.required else 1),
                    )
                )
        room: Expr = 1
        for held, most, role in self._limits(variant):
            fits = t.at_most(t.plus(self.now(held), count), most)
            room = t.all_of([room, fits])
            self.clauses += [Clause(fits, role, None, listing.section)] * (fits != 1)
            within = t.at_most(held, most)
            self.invariants += [Clause(within, role, None, listing.section)] * (within != 1)
        self.change(variant.atom, count, variant.atom.high)
        if (listing.grants or listing.ranks) and t.all_of([happens, room]):
            lines = t.between(happens, count, guess=happens) if listing.section.quantity else count
            self.grant_all(variant, lines, before, t.plus(before, count), path)

    def _limits(self, variant: Variant) -> Iterable[tuple[Expr, int, Role]]:
        character, listing = self.character, variant.listing
        if listing.section.single and not listing.section.quantity:
            yield character.section_count(listing.section.id), 1, "single"
        elif listing.entry:
            if listing.repeat.max is not None:
                yield character.held(listing), listing.repeat.max, "form"
            if group := character.repeat_group(variant):
                alike = (
                    v.atom
                    for v in character.variants[listing]
                    if character.repeat_group(v) == group
                )
                yield t.total(alike), listing.repeat.max_each, "form"

    def grant_all(
        self,
        source: Variant,
        count: Expr,
        before: Expr,
        after: Expr,
        path: tuple[Hashable, ...] = (),
    ) -> None:
        """Of `count` picks or increments, which take the entry from `before` to `after`."""
        listing = source.listing
        base = self.now(self.character.base(source)) if listing.is_rating else 0
        if listing.grants:
            self._carry_out(listing.grants, source, count, path, source)
        for rank in listing.ranks:
            crossed = t.all_of(
                [t.above(rank.at, before), t.at_least(after, rank.at), t.above(after, base)]
            )
            again = (
                (source, rank.at) in path
                and source.atom.low == 0
                and t.low(self.changes[source.atom]) >= 0
            )
            if rank.grants and crossed and not again:
                self._carry_out(rank.grants, source, crossed, path, (source, rank.at))

    def _carry_out(
        self,
        grants: Iterable[Grant[Formula]],
        source: Variant,
        count: Expr,
        path: tuple[Hashable, ...],
        cause: Hashable,
    ) -> None:
        if cause in path or self._work > _MOST_GRANTS:
            self._havoc(source, count)
            return
        for grant in grants:
            occasions = list(self.character.occasions(grant, source.item))
            self._work += len(occasions)
            for occasion, listed in zip(
                occasions, [self.now(x.listed) for x in occasions], strict=True
            ):
                often, each = t.times(count, listed), self.now(occasion.times)
                amount = (
                    self.now(self.character.run(grant.amount, *occasion.arguments))
                    if grant.amount
                    else 1
                )
                if t.high(often) > 1:  # the second time may differ from the first
                    each, amount = (
                        x if _is_timeless(x) else t.between(t.low(x), t.high(x), x, t.grain(x))
                        for x in (each, amount)
                    )
                self._grant(occasion, t.times(often, each), amount, (*path, cause))

    def _grant(
        self, occasion: Occasion, count: Expr, amount: Expr, path: tuple[Hashable, ...]
    ) -> None:
        target, action = occasion.target, occasion.grant.action
        if not isinstance(count, Term) and not count:
            return
        if target is None:
            self.change(self.character.account("funds", occasion.grant.to), t.times(count, amount))
        elif action == "give":
            self.take(target, count, path)
        elif target.wild:
            self.change(target.atom, t.between(target.atom.low, inf, 0, target.atom.grain))
            self._havoc(target, 1)
        else:
            self._rate(
                target,
                action,
                t.times(amount, count) if action == "add" else amount,
                t.at_least(count, 1),
                path,
            )

    def _rate(
        self, target: Variant, action: str, amount: Expr, happens: Expr, path: tuple[Hashable, ...]
    ) -> None:
        character, listing = self.character, target.listing
        base, offset = self.now(character.base(target)), self.now(target.atom)
        rating = t.plus(base, offset)
        least = self.now(character.run(listing.min, target.item)) if listing.min else 0
        limits = [self.now(character.run(listing.max, target.item))] if listing.max else []
        wanted = amount if action == "add" else t.minus(amount, rating)
        up = t.greatest(0, t.smallest(wanted, *(t.minus(most, rating) for most in limits)))
        down = 0 if action == "raise" else t.smallest(0, t.greatest(wanted, t.minus(least, rating)))
        if isinstance(amount, Term) and not t.polarity(amount):  # unknown, so its limits add little
            up, down = (t.between(t.low(x), t.high(x), 0, t.grain(x)) for x in (up, down))
        if action != "add":
            up, down, limits = t.choose(happens, up), t.choose(happens, down), [*limits, amount]
        self.require(
            listing.checks,
            target,
            when=t.all_of([t.at_most(offset, 0), t.above(t.plus(offset, up), 0)]),
        )
        self.change(
            target.atom, t.plus(up, down), t.minus(t.smallest(*limits), base) if limits else inf
        )
        if listing.grants or listing.ranks:
            plain = target.atom.low == 0 and target.atom.grain == listing.increment == 1
            steps = t.plus(t.times(up, 1 / Fraction(listing.increment)), 1)
            self.grant_all(
                target,
                up if plain else t.between(0, t.round_down(steps), t.round_down(up)),
                rating,
                t.plus(rating, up),
                path,
            )
            if t.low(down) < 0:
                self._havoc(target, t.above(0, down))

    def _havoc(self, source: Variant, count: Expr) -> None:
        """Whatever the source's grants can reach may change by any amount."""
        reached = [source.listing]
        for listing in reached:
            for link in self.character.granted_by.get(listing, ()):
                target = link.occasion.target
                atom = (
                    target.atom
                    if target
                    else self.character.account("funds", link.occasion.grant.to)
                )
                change = t.between(atom.low - atom.high, atom.high - atom.low, 0, atom.grain)
                self.change(atom, t.choose(t.at_least(count, 1), change))
                reached += [target.listing] if target and target.listing not in reached else []

    def undo(self, granted: Effects, source: Variant, tallied: bool) -> None:
        """Ends the grants that `granted` made. If `tallied`, atoms say how much each gave."""
        character = self.character
        for atom, gave in granted.changes.items():
            owner = atom.owner if isinstance(atom.owner, Variant) else None
            rivals = (
                [v.atom for v in character.variants[owner.listing] if v.origin == "grant"]
                if owner
                else []
            )
            gone = bool(owner and rivals and character.may_vanish(owner.listing.section))
            least, most = min(t.low(gave), 0), max(t.high(gave), 0)
            if tallied:
                back: Expr = tally(character, source, atom, gave)
                self.change(tally(character, source, atom, gave), t.minus(0, back))
            elif not isinstance(gave, Term) and len(rivals) < 2:
                back = gave
            else:
                guess = (
                    t.smallest(atom, 1) if rivals else 0 if inf in (most, -least) else most + least
                )
                back = t.between(least, most, guess, atom.grain)  # type: ignore[arg-type]
                for rival in (each for each in rivals if each not in granted.changes):
                    self.change(rival, t.minus(0, t.between(0, rival, guess=t.smallest(rival, 1))))
            if gone or (owner and not rivals and len(character.granted_to[owner.listing]) > 1):
                # It was lost already, or a grant that had been capped now gives more.
                back = t.between(t.smallest(back, 0), t.greatest(back, 0), back, atom.grain)
            self.change(atom, t.minus(0, back))
            if owner and not rivals and character.granted_by.get(owner.listing):
                self._havoc(owner, 1)


def tally(character: SymbolicCharacter, source: Variant, atom: Atom, gave: Expr) -> Atom:
    """How much one pick has changed an atom."""
    return character.atom(
        "tally", (source, atom), "", -inf if t.low(gave) < 0 else 0, inf, atom.grain
    )


def _is_timeless(x: Expr) -> bool:
    return all(atom.role in ("answer", "option") for atom in t.polarity(x))


def _is_checked(atom: Atom) -> bool:
    """Whether it rises above 0 only after its entry's exclusions have been checked."""
    listing: Listing = atom.owner.listing
    return listing.section.entry_rules and not listing.base and atom.low == 0
