"""How a term depends on its atoms: which it reads, which way each moves it, and replacing them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from . import terms as t
from .terms import (
    FALLS,
    FLIPPED,
    RISES,
    Atom,
    Between,
    Expr,
    Floor,
    Gate,
    If,
    Max,
    Product,
    Sum,
    Term,
)

_THROUGH = (0, 0, 0, 0), (0, 1, 2, 3), FLIPPED, (0, 3, 3, 3)
"""A term's polarity in an atom, by its polarity in a part, and that part's in the atom."""


def ways_of(change: Expr) -> tuple[int, ...]:
    """In which a change can move an atom."""
    return (RISES,) * (t.high(change) > 0) + (FALLS,) * (t.low(change) < 0)


def subterms(roots: Iterable[Expr]) -> list[Expr]:
    """Each of them and of their parts, once."""
    found = list(seen := dict.fromkeys(roots))
    for term in found:
        new = dict.fromkeys(x for x in getattr(term, "args", ()) if x not in seen)
        seen |= new
        found += new
    return found


def influences(term: Term) -> Iterator[tuple[Term, int]]:
    """Each direct part, with the term's polarity in it."""
    masks: Iterable[int] = [RISES] * len(term.args)
    if isinstance(term, Sum):
        masks = [RISES if weight > 0 else FALLS for weight in term.weights.values()]
    elif isinstance(term, If):
        _, yes, no = term.args
        masks = (
            RISES * (t.high(yes) > t.low(no)) | FALLS * (t.low(yes) < t.high(no)),
            RISES,
            RISES,
        )
    elif isinstance(term, Product):
        masks = [RISES * (t.high(x) > 0) | FALLS * (t.low(x) < 0) for x in reversed(term.args)]
    return ((x, mask) for x, mask in zip(term.args, masks, strict=True) if isinstance(x, Term))


def movers(term: Term, way: int) -> list[tuple[Term, int]]:
    """Each direct part, with a way for it to move that can move the term that way."""
    masks = ((part, mask if way == RISES else FLIPPED[mask]) for part, mask in influences(term))
    return [(part, each) for part, mask in masks for each in (RISES, FALLS) if mask & each]


def helps(condition: Expr) -> list[tuple[Atom, int]]:
    """The moves of atoms that can mend it."""
    return [(atom, FLIPPED[way]) for atom, way in threats(condition)]


def threats(condition: Expr) -> list[tuple[Atom, int]]:
    """The moves of atoms that can break it."""
    read = polarity(condition).items()
    return [(atom, way) for atom, mask in read for way in (RISES, FALLS) if FLIPPED[mask] & way]


def polarity(x: Expr | float) -> Mapping[Atom, int]:
    if not isinstance(x, Term):
        return {}
    if x.polarity is None:
        found: dict[Atom, int] = {x: RISES} if isinstance(x, Atom) else {}
        for part, outer in influences(x):
            inner = polarity(part)
            if outer != RISES:
                inner = {atom: _THROUGH[outer][mask] for atom, mask in inner.items()}
            if len(x.args) == 1:  # a gate shares that of its form
                x.polarity = inner
                return inner
            both = {atom: found[atom] | inner[atom] for atom in found.keys() & inner.keys()}
            found |= inner
            found |= both
        x.polarity = found
    return x.polarity


def substitute(x: Expr, values: Mapping[Atom, Expr]) -> Expr:
    done: dict[Term, Expr] = {**values}  # type: ignore[dict-item]

    def visit(x: Any) -> Any:
        if isinstance(x, Term) and x not in done:
            untouched = polarity(x).keys().isdisjoint(values.keys())
            done[x] = x if untouched else _rebuilt(x, visit)
        return done.get(x, x)

    found: Expr = visit(x) if values else x
    return found


def _rebuilt(term: Term, visit: Callable[[Any], Any]) -> Expr:
    if isinstance(term, Sum):
        return t.weighted([(visit(part), w) for part, w in term.weights.items()], term.constant)
    if isinstance(term, Gate):
        return t.at_least(visit(term.form), term.least)
    if isinstance(term, Between):
        return t.between(visit(term.least), visit(term.most), visit(term.guess), term.grain)
    makers: dict[type, Any] = {If: t.choose, Max: t.greatest, Floor: t.round_down, Product: t.times}
    found: Expr = makers[type(term)](*map(visit, term.args))
    return found
