"""The AND/OR tree of a condition, read off its term."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Literal, NamedTuple

from ..messages import show_number
from ..runtime.values.numbers import Number, simplest
from . import terms as t
from .character import SymbolicCharacter
from .index import Listing
from .terms import Atom, Expr, Term


class Fact(NamedTuple):
    """That a pick is held so often, or a rating is so high; with no level, that it is had."""

    listing: Listing
    level: Number | None = None

    def __str__(self) -> str:
        name, level = self.listing.name, self.level
        if level is None or (level == 1 and not self.listing.base):
            return name
        return f"{name} {show_number(level)}" + " times" * (not self.listing.is_rating)


@dataclass(frozen=True, eq=False)
class Need:
    """
    | op | asks |
    |---|---|
    | `some` | for at least `count` of `parts` |
    | `has`, `lacks` | that `fact` holds; that it does not |
    | `other` | for something else, which each of `parts` helps towards |
    """

    op: Literal["some", "has", "lacks", "other"]
    parts: tuple[Need, ...] = ()
    count: int = 0
    fact: Fact | None = None

    @property
    def is_and(self) -> bool:
        return self.op == "some" and self.count == len(self.parts)

    def leaves(
        self, widest: float = float("inf"), necessary: bool = True
    ) -> Iterator[tuple[Fact, bool]]:
        """What it asks to have, and whether each is a must. Wider alternatives are skipped."""
        if self.op == "has" and self.fact:
            yield self.fact, necessary
        elif self.is_and or len(self.parts) <= widest:
            for part in self.parts:
                yield from part.leaves(widest, necessary and self.is_and)


def all_needs(parts: list[Need]) -> Need:
    flat = [inner for part in parts for inner in (part.parts if part.is_and else [part])]
    return flat[0] if len(flat) == 1 else Need("some", tuple(flat), len(flat))


class NeedReader:
    def __init__(self, character: SymbolicCharacter) -> None:
        self._character = character
        self.of = cache(self._of)

    def term(self, fact: Fact) -> Expr:
        character, (listing, level) = self._character, fact
        if level is not None:
            return t.at_least(character.held(listing), level)
        return t.any_of(t.above(v.atom, 0) for v in character.variants[listing])

    def _of(self, condition: Expr) -> Need:
        if not isinstance(condition, Term):
            return Need("some", count=int(not condition))
        weights, least = t.inequality(condition)
        listings = {_listing(term) for term in weights}
        if (
            len(listings) == 1
            and (listing := next(iter(listings)))
            and len(set(weights.values())) == 1
        ):
            weight = next(iter(weights.values()))
            base = self._character.base(next(iter(weights)).owner) if listing.is_rating else 0  # type: ignore[attr-defined]
            level = Fraction(least) / weight + (weight < 0)
            if not isinstance(base, Term) and (len(weights) == 1 or not listing.is_rating):
                return Need(
                    "has" if weight > 0 else "lacks", fact=Fact(listing, simplest(level + base))
                )
        if rated := self._whole_rating(weights, least):
            return rated
        if found := t.junction(condition):
            parts = list(map(self.of, found[0]))
            if found[1] == len(parts):
                return all_needs(parts)
            return Need(
                "some",
                tuple({part.fact or part: part for part in parts}.values())
                if found[1] == 1
                else tuple(parts),
                found[1],
            )
        helping = (
            _listing(atom) for atom, mask in t.polarity(condition).items() if mask == t.RISES
        )
        counted = all(weight == 1 and _listing(term) for term, weight in weights.items())
        parts = [Need("has", fact=Fact(x)) for x in dict.fromkeys(helping) if x]
        return (
            Need("some", tuple(parts), ceil(least))
            if counted and least < len(parts) and not any(x and x.is_rating for x in listings)
            else Need("other", tuple(parts))
        )

    def _whole_rating(self, weights: Mapping[Term, Number], least: Number) -> Need | None:
        """A rating with a base that moves, or with bonuses. Those are not drawn."""
        rated = [term for term in weights if isinstance(term, Atom) and term.role == "rated"]
        if len(rated) != 1 or weights[rated[0]] <= 0:
            return None
        variant, weight = rated[0].owner, weights[rated[0]]
        rating = t.plus(self._character.base(variant), variant.atom)
        bonus = self._character.bonus(variant.listing.section.id, variant.item)
        for whole, sure in ((rating, True), (t.plus(rating, bonus), False)):
            if not isinstance(rest := t.plus(t.weighted(weights.items()), whole, -weight), Term):
                has = Need(
                    "has", fact=Fact(variant.listing, simplest(Fraction(least - rest) / weight))
                )
                return has if sure else Need("other", (has,))
        return None


def _listing(term: Term) -> Listing | None:
    return term.owner.listing if isinstance(term, Atom) and term.role in ("held", "rated") else None
