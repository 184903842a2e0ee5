"""What grants that come and go can do to a rating in all.

A program does not pair each loss with its gain, so it would profit from buying and dropping a pick
again and again. But a rating is replayed from its purchases and from the grants that still stand,
and taking one grant out of that changes the result by no more than the grant gave.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.inventory import GrantLink
from ..graphs.polarity import polarity
from ..graphs.terms import FALLS, RISES, Atom, Bound, Expr, Term
from ..graphs.variants import Variant
from .effects import FREE
from .fixpoint import Envelope


class Gifts(NamedTuple):
    most: Expr
    """That they have added to it since the outset."""
    floor: Bound
    """What is left of its first figure, whatever grants are lost. Increments add to that."""


def gifts_to(rating: Variant, envelope: Envelope) -> Gifts | None:
    """None if it never falls, or if a grant is not known well enough."""
    game, character, listing = envelope.game, envelope.game.character, rating.listing
    has_fixed_base = not (rating.wild or isinstance(character.base(rating), Term))
    if not (has_fixed_base and envelope.movers(rating.atom, FALLS)):
        return None
    links = [x for x in character.granted_to.get(listing, ()) if x.occasion.target is rating]
    start, parts = game.outset.values.get(rating.atom, 0), []
    floor: Bound = start
    # Then a pick with a receipt has given all that it says. One of a `start` may have given less.
    whole = listing.section.id not in character.sold and _is_below_maximum(character, rating, start)
    whole = whole and all(
        _only_adds(x) for x in links if game.opening.may_hold(_standing(character, x))
    )
    for link in links:
        source, now = link.source, _standing(character, link)
        kin = character.variants[source.listing] if source.listing.ranks else [source]
        comes, goes = (any(envelope.movers(x.atom, way) for x in kin) for way in (RISES, FALLS))
        if not (comes or goes):
            continue
        (surely, before), (least, most) = game.opening.of(now), _each_gives(character, link, rating)
        if isinstance(before, float) or isinstance(least, float) or isinstance(most, float):
            return None
        floor = -inf if least < 0 else floor - before * t.high(most) * goes
        is_plain = source.origin == "sheet" and not source.listing.ranks
        if not goes:
            parts.append(t.times(t.minus(now, int(surely)), most))
        elif whole and before and is_plain and source in game.outset.receipts:
            parts.append(t.times(t.minus(now, before), least))
        else:
            parts.append(t.minus(t.times(now, most), before * min(least, 0)))
    return Gifts(t.total(parts), floor)


def keep_floors(envelope: Envelope, atoms: Iterable[Atom]) -> None:
    """Narrows its bounds, which let each loss take a rating further down."""
    for atom in (atom for atom in atoms if atom.role == "rated"):
        is_sold = any(move.own is atom for move in envelope.movers(atom, FALLS))
        if not is_sold and (gifts := gifts_to(atom.owner, envelope)):
            low, high = envelope.bounds.of(atom)
            envelope.bounds.set(atom, (max(low, gifts.floor), high))


def _standing(character: SymbolicCharacter, link: GrantLink) -> Expr:
    """How often the grant may be in force."""
    source, rank, _ = link
    listing = source.listing
    if not listing.is_rating:
        if rank is None:
            return source.atom
        reached = t.all_of([t.above(source.atom, 0), t.at_least(character.held(listing), rank)])
        if listing.repeat.ranks_each:  # each answer may reach it
            return t.between(0, t.times(reached, source.atom))
        return reached
    if source.wild or source.atom.low < 0 or isinstance(character.base(source), Term):
        return t.between(0, inf if rank is None or source.wild else 1)
    if rank is None:
        return source.atom if source.atom.grain == listing.increment == 1 else t.between(0, inf)
    return t.at_least(t.plus(character.base(source), source.atom), rank)


def _each_gives(
    character: SymbolicCharacter, link: GrantLink, rating: Variant
) -> tuple[Bound, Expr | float]:
    """The least and the most, if no limit of the rating stops it."""
    grant, listed, times, amount, _, _ = link.occasion
    if grant.action != "add":
        rise = t.minus(amount, t.plus(character.base(rating), rating.atom))
        amount = t.between(-inf if grant.action == "set" else 0, max(t.high(rise), 0), grain=0)
    gift = t.times(t.times(listed, times), amount)
    is_fixed = t.low(gift) >= 0 and all(atom.role in FREE for atom in polarity(gift))
    return t.low(gift), gift if is_fixed and t.high(gift) < inf else max(t.high(gift), 0)


def _only_adds(link: GrantLink) -> bool:
    return link.occasion.grant.action == "add" and t.low(link.occasion.amount) >= 0


def _is_below_maximum(character: SymbolicCharacter, rating: Variant, offset: Expr) -> bool:
    """Wherever that has been."""
    rule, figure = rating.listing.max, t.plus(character.base(rating), offset)
    return not rule or t.high(figure) < t.low(character.run(rule, rating.item))
