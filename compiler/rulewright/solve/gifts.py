"""What grants that come and go can have given in all.

Moves do not pair each loss with its gain, so a search would profit from buying and dropping a pick
again and again. But a figure is replayed from its purchases and from the grants that still stand,
and taking one grant out of that changes the result by no more than the grant gave.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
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
    limit: Expr
    """A condition that holds between any two moves."""
    floor: Bound = -inf
    """What is left of a rating's first figure, whatever grants are lost. Increments add to that."""


def gifts_to(atoms: Iterable[Atom], envelope: Envelope) -> Iterator[tuple[Atom, Gifts]]:
    """For those that can fall, and whose grants are known well enough."""
    character = envelope.game.character
    for atom in (atom for atom in atoms if envelope.movers(atom, FALLS)):
        is_variant = atom.role in ("held", "rated")
        links = character.granted_to.get(atom.owner.listing, []) if is_variant else []
        if atom.role == "held" and atom.owner.origin == "grant":
            givers = t.any_of(t.above(_standing(character, link), 0) for link in links)
            yield atom, Gifts(t.implies(t.at_least(atom, 1), givers))
        elif atom.role == "rated":
            variant = atom.owner
            if not (variant.wild or isinstance(character.base(variant), Term)):
                links = [link for link in links if link.occasion.target is variant]
                yield from _in_all(atom, links, envelope)
        elif atom.role == "number" and not atom.span:
            links = [link for link in character.grants if link.occasion.grant.to == atom.owner]
            links = [link for link in links if link.occasion.grant.action == "add"]
            yield from _in_all(atom, links, envelope) if links else ()


def _in_all(atom: Atom, links: list[GrantLink], envelope: Envelope) -> Iterator[tuple[Atom, Gifts]]:
    """Of a rating or a number."""
    game, character = envelope.game, envelope.game.character
    start = game.outset.values.get(atom, 0)
    parts: list[Expr] = [start, character.paid_for(atom)]
    floor: Bound = start
    # Then a pick with a receipt has given all that it says. One of a `start` may have given less.
    whole = atom.role == "number" or (
        atom.owner.listing.section.id not in character.sold
        and _is_below_maximum(character, atom.owner, start)
        and all(_only_adds(x) for x in links if game.opening.may_hold(_standing(character, x)))
    )
    for link in links:
        source, now = link.source, _standing(character, link)
        kin = character.variants[source.listing] if source.listing.ranks else [source]
        comes, goes = (any(envelope.movers(x.atom, way) for x in kin) for way in (RISES, FALLS))
        if not (comes or goes):
            continue
        (surely, before), (least, most) = game.opening.of(now), _each_gives(character, link, atom)
        taken = before * min(least, 0) if before else 0
        if isinstance(before, float) or isinstance(taken, float) or isinstance(most, float):
            return
        floor = -inf if least < 0 else floor - before * t.high(most) * goes
        is_plain = source.origin == "sheet" and not source.listing.ranks
        if not goes:
            parts.append(t.times(t.minus(now, int(surely)), most))
        elif (
            whole
            and before
            and is_plain
            and source in game.outset.receipts
            and not isinstance(least, float)
        ):
            parts.append(t.times(t.minus(now, before), least))
        else:
            parts.append(t.minus(t.times(now, most), taken))
    yield atom, Gifts(t.at_most(atom, t.total(parts)) if links else 1, floor)


def keep_floors(envelope: Envelope, atoms: Iterable[Atom]) -> None:
    """Narrows its bounds, which let each loss take a rating further down."""
    for atom, gifts in gifts_to((atom for atom in atoms if atom.role == "rated"), envelope):
        if not any(move.own is atom for move in envelope.movers(atom, FALLS)):
            low, high = envelope.bounds.of(atom)
            envelope.bounds.set(atom, (max(low, gifts.floor), high))


def _standing(character: SymbolicCharacter, link: GrantLink) -> Expr:
    """How often the grant may be in force."""
    source, rank, _ = link
    listing = source.listing
    if not listing.is_rating:
        if rank is None:
            return source.atom
        asleep = map(character.asleep, character.variants[listing] * listing.section.dormant)
        copies = t.total([character.held(listing), *asleep])
        reached = t.all_of([t.above(source.atom, 0), t.at_least(copies, rank)])
        if listing.repeat.ranks_each:  # each answer may reach it
            return t.between(0, t.times(reached, source.atom))
        return reached
    if source.wild or source.atom.low < 0 or isinstance(character.base(source), Term):
        return t.between(0, inf if rank is None or source.wild else 1)
    if rank is None:
        return source.atom if source.atom.grain == listing.increment == 1 else t.between(0, inf)
    return t.at_least(t.plus(character.base(source), source.atom), rank)


def _each_gives(
    character: SymbolicCharacter, link: GrantLink, atom: Atom
) -> tuple[Bound, Expr | float]:
    """The least and the most, if no limit of the rating stops it."""
    grant, listed, times, amount, _, _ = link.occasion
    if grant.action != "add":
        rise = t.minus(amount, t.plus(character.base(atom.owner), atom))
        amount = t.between(-inf if grant.action == "set" else 0, max(t.high(rise), 0), grain=0)
    gift = t.times(t.times(listed, times), amount)
    is_fixed = t.low(gift) >= 0 and all(each.role in FREE for each in polarity(gift))
    return t.low(gift), gift if is_fixed and t.high(gift) < inf else max(t.high(gift), 0)


def _only_adds(link: GrantLink) -> bool:
    return link.occasion.grant.action == "add" and t.low(link.occasion.amount) >= 0


def _is_below_maximum(character: SymbolicCharacter, rating: Variant, offset: Expr) -> bool:
    """Wherever that has been."""
    rule, figure = rating.listing.max, t.plus(character.base(rating), offset)
    return not rule or t.high(figure) < t.low(character.run(rule, rating.item))
