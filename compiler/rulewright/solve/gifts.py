"""What grants that come and go can have given in all.

Moves do not pair each loss with its gain, so a search would profit from buying and dropping a pick
again and again. But a figure is replayed from its purchases and from the grants that still stand,
and taking one grant out of that changes the result by no more than the grant gave.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from math import inf
from typing import NamedTuple

from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.inventory import GrantLink
from ..graphs.polarity import polarity
from ..graphs.terms import FALLS, RISES, Atom, Bound, Ends, Expr, Term
from ..graphs.variants import Variant
from .effects import FREE
from .fixpoint import Envelope
from .moves import Move


class Gifts(NamedTuple):
    limit: Expr
    """A condition that holds between any two moves."""
    floor: Bound = -inf
    """What is left of a rating's first figure, whatever grants are lost. Increments add to that."""
    raised: Expr = 0
    """The least that has come from the `raise` grants that were made since the outset."""
    target: Bound = inf
    """The highest figure that they raise it to."""
    losses: Collection[Move] = ()
    """Without one of these moves, its floor is its first figure."""


def gifts_to(atoms: Iterable[Atom], envelope: Envelope) -> Iterator[tuple[Atom, Gifts]]:
    """For those that can fall."""
    character = envelope.game.character
    for atom in (atom for atom in atoms if envelope.movers(atom, FALLS)):
        owner = atom.owner
        if atom.role == "held" and owner.origin == "grant":
            yield atom, Gifts(_with_its_givers(owner, character))
        elif atom.role == "rated" and not (owner.wild or isinstance(character.base(owner), Term)):
            links = character.granted_to.get(owner.listing, [])
            yield atom, _in_all(atom, [x for x in links if x.occasion.target is owner], envelope)
        elif atom.role == "number" and not atom.span:
            links = [x for x in character.grants if character.target_of(x.occasion) is atom]
            yield atom, _in_all(atom, links, envelope)


def _with_its_givers(gift: Variant, character: SymbolicCharacter) -> Expr:
    """A granted pick needs a source and, unless it can go by itself, stays while one is held."""
    listing, links = gift.listing, character.granted_to.get(gift.listing, [])
    possible = t.any_of(t.above(_standing(character, link), 0) for link in links)
    sure = t.any_of(
        t.at_least(source.atom, 1)
        for source, rank, (_, listed, times, _, _, options) in links
        if listing.section.id not in character.fleeting
        and not (source.listing.is_rating or options or rank)
        and t.low(t.times(listed, times)) >= 1
        and source.atom not in character.reach(listing)  # two that give each other may both go
    )
    is_held = t.at_least(character.held(listing), 1)
    return t.all_of([t.implies(t.at_least(gift.atom, 1), possible), t.implies(sure, is_held)])


def _in_all(atom: Atom, links: list[GrantLink], envelope: Envelope) -> Gifts:
    """Of a rating or a number."""
    game, character = envelope.game, envelope.game.character
    start, target, can_lower = game.outset.values.get(atom, 0), t.high(0), False
    gains: list[Expr] = [start, character.paid_for(atom)]
    new = gains.copy()
    """A second bound, in which a source that only goes changes nothing."""
    raises, losses = list[Expr](), list[Move]()
    kept: list[Ends] = []
    losable: list[Ends] = []
    """What each grant that stands at the outset may have given."""
    for link in links:
        source, now = link.source, _standing(character, link)
        kin = character.variants[source.listing] if source.listing.ranks else [source]
        goes = [move for x in kin for move in envelope.movers(x.atom, FALLS)]
        comes = [move for x in kin for move in envelope.movers(x.atom, RISES)]
        (surely, before), (least, most) = game.opening.of(now), _each_gives(character, link, atom)
        least = min(least, 0) if atom.role == "rated" else least  # it may have been at its maximum
        gave = t.product_bounds((surely, before), (least, t.high(most)))
        (losable if goes else kept).append(gave)
        losses += goes if before else ()
        if not (comes or goes):
            continue
        if isinstance(most, float):
            return Gifts(1)
        can_lower = can_lower or least < 0
        gain = t.times(now if goes else t.minus(now, int(surely)), most)
        is_remade = source.listing.ranks or source.listing.section.quantity  # as a copy is lost
        new.append(gain if comes or is_remade else 0)
        sleeps = any(move.action == "follow" for move in (*comes, *goes))
        if link.occasion.grant.action == "raise" and not (before or sleeps):
            raises.append(gain)
            target = max(target, t.high(t.minus(link.occasion.amount, character.base(atom.owner))))
        else:
            gains.append(gain)
    fewest, most_lost = (sum(ends[side] for ends in losable) for side in (0, 1))
    if (given := game.outset.granted.get(atom)) is not None:
        fewest = max(fewest, given - sum(high for _, high in kept))
        most_lost = min(most_lost, given - sum(low for low, _ in kept))
    if isinstance(fewest, float):
        return Gifts(1)
    raised = t.minus(t.plus(atom, fewest), t.total(gains))
    limits = t.at_most(raised, t.total(raises)), can_lower or t.at_most(atom, t.total(new))
    limit = t.all_of(limits) if links else 1
    floor = -inf if can_lower else start - max(most_lost, 0)
    return Gifts(limit, floor, raised, target if raises else inf, losses)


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
