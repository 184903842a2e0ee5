"""The AND/OR tree of a condition, read off its term."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any, Literal, NamedTuple

from ..messages import show_number
from ..runtime.values.numbers import Number, number_to_json, simplest
from . import terms as t
from .character import SymbolicCharacter
from .index import Listing
from .polarity import polarity
from .terms import Atom, Expr, Term


def label(listing: Listing, level: Number) -> str:
    said = listing.section.label(level)
    return said if isinstance(said, str) else show_number(said)


class Fact(NamedTuple):
    """That a pick is held so often, or a rating is so high; with no level, that it is had."""

    listing: Listing
    level: Number | None = None

    def __str__(self) -> str:
        name, level, section = self.listing.name, self.level, self.listing.section
        name += f" in {section.name}" if section.source else ""
        if level is None or (level == 1 and not self.listing.base):
            return name
        return f"{name} {label(self.listing, level)}" + " times" * (not self.listing.is_rating)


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

    def as_data(self) -> dict[str, Any]:
        if self.fact:
            level = {} if self.fact.level is None else {"level": number_to_json(self.fact.level)}
            return {self.op: str(self.fact.listing.address), **level}
        parts = [part.as_data() for part in self.parts]
        return {"at_least": self.count, "of": parts} if self.op == "some" else {"helped_by": parts}


def all_needs(parts: list[Need]) -> Need:
    flat = [inner for part in parts for inner in (part.parts if part.is_and else [part])]
    return flat[0] if len(flat) == 1 else Need("some", tuple(flat), len(flat))


def term_of(character: SymbolicCharacter, fact: Fact) -> Expr:
    if fact.level is not None and fact.listing.repeat.ranks_each:
        variants = character.variants[fact.listing]
        return t.any_of(t.at_least(character.series(variant), fact.level) for variant in variants)
    if fact.level is not None:
        return t.at_least(character.held(fact.listing), fact.level)
    return t.any_of(t.above(variant.atom, 0) for variant in character.variants[fact.listing])


class NeedReader:
    def __init__(self, character: SymbolicCharacter) -> None:
        self._character = character
        self.positions = {listing: at for at, listing in enumerate(character.every)}
        self.of, self._key = cache(self._of), cache(self._find_key)

    def _of(self, condition: Expr) -> Need:
        if not isinstance(condition, Term):
            return Need("some", count=int(not condition))
        weights, least = t.inequality(condition)
        if found := self._of_one_entry(weights, least):
            return found
        if junction := t.junction(condition):
            parts, count = sorted(map(self.of, junction[0]), key=self._key), junction[1]
            if count == len(parts):
                return all_needs(parts)
            distinct = {part.fact or part: part for part in parts}.values()
            return Need("some", tuple(distinct if count == 1 else parts), count)
        helping = {
            x for a, way in polarity(condition).items() if way == t.RISES and (x := _listing(a))
        }
        parts = [Need("has", fact=Fact(x)) for x in sorted(helping, key=self.positions.__getitem__)]
        counted = all(w == 1 and type(x) is Atom and x.role == "held" for x, w in weights.items())
        if counted and least < len(parts):
            return Need("some", tuple(parts), ceil(least))
        return Need("other", tuple(parts))

    def _find_key(self, need: Need) -> tuple[object, ...]:
        """Sorts by the book's order. That of terms depends on what else has been worked out."""
        if need.fact:
            return 0, self.positions[need.fact.listing], need.op, need.fact.level or 0
        return 1, need.op, need.count, *map(self._key, need.parts)

    def _of_one_entry(self, weights: Mapping[Term, Number], least: Number) -> Need | None:
        """How often a pick is held, or a rating with its base and perhaps its bonuses."""
        character, atoms = self._character, [x for x in weights if isinstance(x, Atom)]
        rated = [atom for atom in atoms if atom.role == "rated"]
        if len(rated) == 1:
            variant, weight = rated[0].owner, weights[rated[0]]
            rating = t.plus(character.base(variant), variant.atom)
            rest = t.plus(t.weighted(weights.items()), rating, -weight)
            if boosted := isinstance(rest, Term) and weight > 0:
                rating = character.effective(rating, variant.listing.section.id, variant.item, ())
                rest = t.plus(t.weighted(weights.items()), rating, -weight)
            if isinstance(rest, Term):
                return None
            need = _threshold(variant.listing, least - rest, weight)
            return Need("other", (need,)) if boosted else need
        pairs = {(_listing(term), weight) for term, weight in weights.items()}
        listing, weight = pairs.pop()
        return _threshold(listing, least, weight) if listing and not (pairs or rated) else None


def _threshold(listing: Listing, least: Number, weight: Number) -> Need:
    level = least if weight == 1 else simplest(Fraction(least) / weight + (weight < 0))
    return Need("has" if weight > 0 else "lacks", fact=Fact(listing, level))


def _listing(term: Term) -> Listing | None:
    return term.owner.listing if isinstance(term, Atom) and term.role in ("held", "rated") else None
