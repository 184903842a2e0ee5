"""Symbolic execution of one purchase with all that it grants.

The result is a numeric planning action: its clauses and its changes are all terms over the state
before it. Where the replay's exact result is not followed, a change is an interval that holds it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import Any, Literal, NamedTuple

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import Listing
from ..graphs.inventory import Occasion
from ..graphs.polarity import polarity, substitute
from ..graphs.terms import Atom, Expr, Term
from ..graphs.values import BLANK
from ..graphs.variants import Variant
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Condition, Grant

Role = Literal[
    "requires", "sale", "choice", "excludes", "max", "step_limit", "single", "form",
    "budget", "limit", "required", "check", "loop",
]  # fmt: skip
"""`form` is what no author wrote, such as that only a pick that is held can be dropped."""
FREE = ("answer", "option")
"""The roles of atoms that no move changes: a sheet sets them as it likes."""
Causes = tuple[Hashable, ...]
"""The entries and ranks whose grants led here."""
_ROLES: dict[str, Role] = {"excluded": "excludes", "invalid_choice": "choice"}
_RECORDS = "record", "extreme"
_MOST_GRANTS, _DEEPEST_GRANT = 2_000, 50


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
        if self.role == "excludes" and self.formula:  # each of the two has its half
            return self.role, frozenset((self.subject.id, *(x.entry for x in self.formula.reads)))
        one_part = self.role in ("requires", "sale") and not getattr(self.subject, "choices", ())
        return self.role, self.formula, self.subject, self.rank, self.term if one_part else None

    @property
    def parties(self) -> list[Any]:
        """Its subject, and for an exclusion the other entry."""
        read = polarity(self.term) if self.role == "excludes" else ()
        return [self.subject, *(a.owner.listing for a in read if isinstance(a.owner, Variant))]


def clauses(term: Expr, *about: Any) -> list[Clause]:
    return [Clause(part, *about) for part in t.conjuncts(term)]


class Effects:
    def __init__(self, character: SymbolicCharacter, like: Effects | None = None) -> None:
        self.character = character
        self.clauses: list[Clause] = like.clauses.copy() if like else []
        self.invariants: list[Clause] = like.invariants.copy() if like else []
        """They hold between any two moves, and tell a solver what the clauses only imply."""
        self.changes: dict[Atom, Expr] = like.changes.copy() if like else {}
        self.ceilings: dict[Atom, Expr | float] = like.ceilings.copy() if like else {}
        """What each atom cannot be raised past."""
        self._grants_made = 0
        self._unsettled: set[Atom] = set()
        """What the answers to its grants may have changed by now. Those are moves of their own."""

    def now(self, x: Expr) -> Expr:
        """A term over the state so far, as one over the state before."""
        if not isinstance(x, Term) or not self.changes:
            return x
        few, many = sorted((polarity(x), self.changes), key=len)
        values = {atom: t.plus(atom, self.changes[atom]) for atom in few if atom in many}
        for atom in (a for a in polarity(x) if a in self._unsettled) if self._unsettled else ():
            value = values.get(atom, atom)
            least = value if atom.role == "held" else atom.low
            values[atom] = t.between(least, atom.high, value, atom.grain)
        return substitute(x, values)

    def change(self, atom: Atom, by: Expr, ceiling: Expr | float = inf) -> None:
        if not by:
            return
        self.changes[atom] = t.plus(self.changes[atom], by) if atom in self.changes else by
        if t.high(by) > 0:
            if ceiling == inf and atom.role == "rated" and (rule := atom.owner.listing.max):
                most = self.character.run(rule, atom.owner.item)  # no grant takes it further
                ceiling = (
                    inf
                    if atom.owner.wild
                    else t.high(t.minus(most, self.character.base(atom.owner)))
                )
            earlier = self.ceilings.get(atom, ceiling)
            if isinstance(earlier, float) or isinstance(ceiling, float):
                self.ceilings[atom] = inf
            else:
                self.ceilings[atom] = t.greatest(earlier, ceiling)

    def ask(self, term: Expr, *about: Any) -> None:
        """Of the state before."""
        if term != 1:
            self.clauses += clauses(term, *about)

    def require(
        self,
        conditions: Iterable[Condition[Formula]],
        variant: Variant,
        when: Expr = 1,
        rank: Number | None = None,
    ) -> None:
        for condition in conditions if when else ():
            term = self.character.holds(condition.holds, variant.item)
            about = _ROLES.get(condition.code, "requires"), condition.holds, variant.listing, rank
            asked = (x if when == 1 else t.implies(when, x) for x in t.conjuncts(self.now(term)))
            self.clauses += [Clause(part, *about) for part in asked if part != 1]
            if about[0] == "excludes" and all(map(_is_checked, (variant.atom, *polarity(term)))):
                self.invariants.append(Clause(t.implies(t.above(variant.atom, 0), term), *about))

    def take(
        self, variant: Variant, count: Expr = 1, causes: Causes = (), fitting: bool = False
    ) -> None:
        """Holds a pick, whether it is bought or granted. If `fitting`, there is room for it."""
        listing, happens = variant.listing, t.at_least(count, 1)
        ranked = [c for c in listing.choices if c.rank is not None and c.default is None]
        before = self.now(self.character.series(variant)) if listing.ranks or ranked else 0
        for choice in ranked:
            due = t.equal(before, (choice.rank or 0) - 1)
            stated = self.character.index.is_stated(variant.item, choice.id)
            unasked = t.negation(due) if choice.required else 1
            self.ask(t.implies(happens, t.choose(stated, due, unasked)))
        room = happens
        for held, most, role in self.limits(variant):
            fits = fitting or t.at_most(self.now(held), t.minus(most, count))
            room = room and fits
            self.ask(t.implies(happens, fits), role, None, listing.section)  # a waiver may overfill
            self.invariants += clauses(t.at_most(held, most), role, None, listing.section)
        if listing.section.source:
            owned = self.now(self.character.held(self.character.source_of(listing)))
            spare = t.at_least(owned, t.plus(self.now(self.character.held(listing)), count))
            both = t.all_of([t.at_least(owned, 1), spare])
            self.ask(t.implies(happens, both), "requires", listing.section.checks[0].holds, listing)
        self.change(variant.atom, count, variant.atom.high)
        if listing.has_grants and room:
            lines = t.between(happens, count, guess=happens) if listing.section.quantity else count
            self.grant_all(variant, lines, before, t.plus(before, count), causes)

    def give(
        self, variant: Variant, count: Expr, causes: Causes = (), shared: bool = False
    ) -> None:
        """If it is `shared`, a copy that another source gave will do where there is no room."""
        listing = variant.listing
        if shared and (limits := list(self.limits(variant))):
            room = t.smallest(*(t.minus(most, self.now(held)) for held, most, _ in limits))
            twin = t.at_least(self.now(self.character.given(listing)), 1)
            fits = t.any_of([t.at_most(count, 0), t.at_least(room, 1), twin])
            self.ask(fits, "form", None, listing.section)
            if all(most == 1 for _, most, _ in limits):
                count = t.all_of([t.at_least(count, 1), t.at_least(room, 1)])
            else:
                some = t.greatest(0, t.smallest(count, room))
                count = t.between(0, some, some) if listing.section.quantity else some
        self.require(listing.checks, variant, t.at_least(count, 1))
        for id in variant.records:
            value = self.now(self.character.run(listing.section.records[id], variant.item, BLANK))
            self.record(variant, id, _at_any_time(value) if t.high(count) > 1 else value, count)
        self.take(variant, count, causes, fitting=shared)

    def record(self, variant: Variant, id: str, value: Expr, count: Expr = 1) -> None:
        """Just before so many copies are taken."""
        atoms, happens = variant.records[id], t.at_least(count, 1)
        if not atoms[1:]:
            self.change(atoms[0], t.choose(happens, value))
            return
        asleep = self.character.asleep(variant) if variant.listing.section.dormant else 0
        has_others = t.at_least(self.now(t.plus(variant.atom, asleep)), 1)
        for atom, further in zip(atoms, (t.smallest, t.greatest), strict=True):
            step = t.minus(value, self.now(atom))
            self.change(atom, t.choose(happens, t.choose(has_others, further(step, 0), step)))

    def limits(self, variant: Variant) -> Iterator[tuple[Expr, int, Role]]:
        character, listing = self.character, variant.listing
        if listing.section.single and not listing.section.quantity:
            yield character.section_count(listing.section.id), 1, "single"
        elif listing.entry:
            if listing.repeat.max is not None:
                yield character.held(listing), listing.repeat.max, "form"
            if group := variant.repeat_group:
                alike = (v.atom for v in character.variants[listing] if v.repeat_group == group)
                yield t.total(alike), listing.repeat.max_each, "form"

    def grant_all(
        self, source: Variant, count: Expr, before: Expr, after: Expr, causes: Causes = ()
    ) -> None:
        """Of `count` picks or increments, which take the entry from `before` to `after`."""
        listing = source.listing
        base = self.now(self.character.base(source)) if listing.is_rating else 0
        if listing.grants:
            self._carry_out(listing.grants, source, count, (*causes, source))
        first, last = t.low(before), t.high(after)
        for rank in (rank for rank in listing.ranks if rank.grants and first < rank.at <= last):
            crossed = [t.above(rank.at, before), t.at_least(after, rank.at), t.above(after, base)]
            # A rating that has only risen since does not cross the same rank again.
            risen = source.atom.low == 0 and t.low(self.changes.get(source.atom, 0)) >= 0
            if (happens := t.all_of(crossed)) and not (risen and (source, rank.at) in causes):
                self._carry_out(rank.grants, source, happens, (*causes, (source, rank.at)))

    def _carry_out(
        self, grants: Iterable[Grant[Formula]], source: Variant, count: Expr, causes: Causes
    ) -> None:
        endless = causes[-1] in causes[:-1] or len(causes) > _DEEPEST_GRANT
        if endless or self._grants_made > _MOST_GRANTS:
            self.havoc(source, count)
            return
        for grant in grants:
            occasions = self.character.occasions(grant, source.item)
            for occasion, listed in [(x, self.now(x.listed)) for x in occasions]:
                self._grants_made += 1
                often = t.times(count, listed)
                each, amount = self.now(occasion.times), self.now(occasion.amount)
                if t.high(often) > 1:  # the second time may differ from the first
                    each, amount = _at_any_time(each), _at_any_time(amount)
                if made := t.times(often, each):
                    self._grant(occasion, made, amount, causes)

    def _grant(self, occasion: Occasion, count: Expr, amount: Expr, causes: Causes) -> None:
        target, action = occasion.target, occasion.grant.action
        if occasion.options:
            self.change(
                self.character.atom("due", occasion.options, "", 0, inf, 1), t.times(count, amount)
            )
            self._unsettled.update(self.character.reach(occasion.options))
        elif target is None:
            self.change(self.character.target_of(occasion), t.times(count, amount))
        elif action == "give":
            shared = occasion.grant.shared and self.character.is_shared(target.listing)
            self.give(target, count, causes, shared)
        elif target.wild:
            self.change(target.atom, t.between(target.atom.low, inf, 0, target.atom.grain))
            self._shift(target, 1)
            self.havoc(target, 1)
        else:
            amount = t.times(amount, count) if action == "add" else amount
            self._rate(target, action, amount, t.at_least(count, 1), causes)

    def _rate(
        self, target: Variant, action: str, amount: Expr, happens: Expr, causes: Causes
    ) -> None:
        character, listing, atom = self.character, target.listing, target.atom
        base, offset = self.now(character.base(target)), self.now(atom)
        rating = t.plus(base, offset)
        least = self.now(character.run(listing.min, target.item)) if listing.min else 0
        limits = [self.now(character.run(listing.max, target.item))] if listing.max else []
        wanted = amount if action == "add" else t.minus(amount, rating)
        up = t.greatest(0, t.smallest(wanted, *(t.minus(most, rating) for most in limits)))
        down = 0 if action == "raise" else t.smallest(0, t.greatest(wanted, t.minus(least, rating)))
        if isinstance(amount, Term) and not polarity(amount):  # unknown, so its limits add little
            up, down = t.loosely(up, 0), t.loosely(down, 0)
        if action != "add":
            up, down, limits = t.choose(happens, up), t.choose(happens, down), [*limits, amount]
        if rule := _only_grant(listing) if causes[-1] is target else None:
            # It would end with the increment that it takes back, and so be made without end.
            self.ask(t.at_least(down, 0), "loop", rule, listing)
            down = 0
        if listing.checks:
            first = t.all_of([t.at_most(offset, 0), t.above(t.plus(offset, up), 0)])
            self.require(listing.checks, target, first)
        self._shift(target, happens)
        self.change(atom, t.plus(up, down), t.minus(t.smallest(*limits), base) if limits else inf)
        if listing.has_grants:
            increments = up
            if not (atom.low == 0 and atom.grain == listing.increment == 1):
                most = t.round_down(t.plus(t.times(up, 1 / Fraction(listing.increment)), 1))
                increments = t.between(0, most, t.round_down(up))
            self.grant_all(target, increments, rating, t.plus(rating, up), causes)
            if t.low(down) < 0:
                self.havoc(target, t.above(0, down), losing=True)

    def havoc(self, source: Variant, count: Expr, losing: bool = False) -> None:
        """Whatever the source's grants can reach may change by any amount."""
        falls = losing and self.character.only_adds(source.listing)
        for atom in self.character.reach(source.listing):
            most = 0 if falls and atom.role not in _RECORDS else atom.high - atom.low
            change = t.between(atom.low - atom.high, most, 0, atom.grain)
            self.change(atom, t.choose(t.at_least(count, 1), change))
            if atom.role == "rated":
                self._shift(atom.owner, t.at_least(count, 1))

    def _shift(self, rating: Variant, happens: Expr) -> None:
        if isinstance(shifted := self.character.shifted(rating), Atom):
            self.change(shifted, t.all_of([happens, t.at_most(self.now(shifted), 0)]))

    def undo(self, granted: Effects, tallies: Mapping[Atom, Atom]) -> None:
        """Ends the grants that `granted` made. `tallies` may say how much each gave."""
        character = self.character
        picks = [atom.owner.listing for atom in granted.changes if atom.role == "held"]
        # One that is shared may stay, and one that can go by itself may have gone, with its grants.
        loose = any(character.is_shared(x) or x.section.id in character.fleeting for x in picks)
        for atom, gave in (x for x in granted.changes.items() if x[0].role != "extreme"):
            if atom.role == "due":
                falls = all(character.only_adds(x.target.listing) for x in atom.owner)
                for each in character.reach(atom.owner):
                    self._lose_some(each, each if each.role == "held" else 0, falls)
                continue
            held = character.variants[atom.owner.listing] if atom.role == "held" else ()
            alike = [v.atom for v in held if v.origin == "grant"]
            back = tallies.get(atom, gave)
            if atom not in tallies and (isinstance(gave, Term) or alike[1:]):
                usual = min(t.low(gave), 0) + max(t.high(gave), 0)
                guess = t.smallest(atom, 1) if alike else 0 if isinstance(usual, float) else usual
                guess = t.smallest(guess, atom) if atom.role == "rated" and not atom.low else guess
                back = t.or_nothing(gave, guess)
            for other in (x for x in alike if x not in granted.changes and (loose or not tallies)):
                self._lose_some(other, t.smallest(other, 1))
            if loose:
                back = t.or_nothing(gave, back)
            elif atom.role == "rated" and character.granted_to[atom.owner.listing][1:]:
                # Another grant, which had been capped, may now give more.
                less = t.between(t.smallest(back, 0), t.greatest(back, 0), back, atom.grain)
                back = t.choose(self.now(self.is_given(atom)), less, back)
            self.change(atom, t.minus(0, back))
            if atom.role == "rated" and atom.owner.listing.has_grants:
                self.havoc(atom.owner, t.negation(t.equal(back, 0)), losing=t.low(back) >= 0)

    def _lose_some(self, atom: Atom, guess: Expr, falls: bool = False) -> None:
        least = 0 if atom.role == "held" or (falls and atom.role not in _RECORDS) else -inf
        most = atom if atom.role == "held" else inf
        self.change(atom, t.minus(0, t.between(least, most, guess, atom.grain)))

    def is_given(self, atom: Atom) -> Expr:
        """Whether anything is held that grants it."""
        sources = [link.source for link in self.character.granted_to.get(atom.owner.listing, ())]
        return t.any_of(1 if it.listing.base else t.above(it.atom, 0) for it in sources)


def _only_grant(listing: Listing) -> Formula | None:
    """Its target, unless other grants or a moving maximum might make a second time differ."""
    (_, grant), *others = listing.by_rank("grants")
    return None if others or grant.each or (listing.max and listing.max.reads) else grant.entry


def _at_any_time(x: Expr) -> Expr:
    return x if all(atom.role in FREE for atom in polarity(x)) else t.loosely(x, x)


def _is_checked(atom: Atom) -> bool:
    """Whether it rises above 0 only after its entry's exclusions have been checked."""
    listing = atom.owner.listing
    return listing.section.entry_rules and not listing.base and atom.low == 0
