"""The moves of ratings, one increment at a time, and those of number sections."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil, inf

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import binding
from ..graphs.polarity import polarity
from ..graphs.terms import Atom, Expr, Term
from ..graphs.variants import Variant
from ..runtime.values.rules import Buy, Section, Sell
from .effects import Effects
from .moves import Move, Outset

Deal = Buy[Formula] | Sell[Formula]
_FEW_LEVELS, _OPEN_LEVELS, _MOST_LEVELS = 5, 24, 120


def rating_moves(
    character: SymbolicCharacter, at: int, variant: Variant, deal: Deal, outset: Outset
) -> Iterator[Move]:
    """One move for each level at which something differs, and one for all the levels beyond."""
    listing, atom, step = variant.listing, variant.atom, variant.listing.increment
    granted, start = listing in character.granted_to, outset.values.get(atom, 0)
    increment = partial(_increment, character, at, variant, deal, outset)
    caps = _caps(character, variant, deal).values()
    room = min((t.high(t.minus(cap, character.base(variant))) for cap in caps), default=inf)
    levels, now = room / Fraction(step), int(start / step)
    if granted or levels <= _FEW_LEVELS or listing.has_grants or _reads_level(increment(atom)):
        top = int(levels) if levels <= _MOST_LEVELS else now + _OPEN_LEVELS
    else:
        last = ceil(max((rank.at for rank in listing.ranks), default=0) / Fraction(step))
        top = min(last or int(bool(listing.requires or listing.checks)), now + _MOST_LEVELS)
    on_lattice = atom.grain and (step * atom.grain == 1 or not (granted or start % step))
    if top <= 0 or variant.wild or not on_lattice:
        yield increment(atom)
        return
    falls = isinstance(deal, Sell)
    first = 0 if atom.low < 0 or granted or listing.section.id in character.sold else max(0, now)
    offsets = [(level + falls) * step for level in range(first, top)]
    cases: list[tuple[Expr, Expr]] = [(t.equal(atom, offset), offset) for offset in offsets]
    if falls or top + 1 <= levels:
        beyond = (top + falls) * step
        cases.append((t.at_least(atom, beyond), t.greatest(atom, beyond)))
    if atom.low < 0:
        cases.append((t.above(step * falls, atom), atom))
    for test, offset in cases:
        if test:
            move = increment(offset)
            move.ask(test)
            yield move


def _reads_level(move: Move) -> bool:
    terms = (*move.changes.values(), *(c.term for c in move.clauses if c.role == "sale"))
    return any(move.own in polarity(term) for term in terms)


def _caps(character: SymbolicCharacter, variant: Variant, deal: Deal) -> dict[Formula, Expr]:
    rules = variant.listing.max, deal.max if isinstance(deal, Buy) else None
    return {rule: character.run(rule, variant.item) for rule in rules if rule}


def _increment(
    character: SymbolicCharacter,
    at: int,
    variant: Variant,
    deal: Deal,
    outset: Outset,
    offset: Expr,
) -> Move:
    """From `offset` above the base."""
    listing, atom, base = variant.listing, variant.atom, character.base(variant)
    step = listing.increment if isinstance(deal, Buy) else -listing.increment
    move = Move(character, "raise" if step > 0 else "lower", at, variant)
    move.most = inf if isinstance(offset, Term) else 1
    move.level = None if isinstance(offset, Term) else min(offset, offset + step)
    offset = t.between(atom.low, inf, atom, atom.grain) if variant.wild else offset
    current = t.plus(base, offset)
    new = t.plus(current, step)
    reached = new if variant.wild or move.most == 1 else t.plus(t.plus(base, atom), step)
    # An increment that undoes another is priced at no better a level than that one.
    sales = (stage.sell.get(move.section.id) for stage in character.index.rules.stages)
    traded = any(sell and sell.refund for sell in sales)
    shifted = 1 if isinstance(base, Term) else character.shifted(variant)
    doubt = t.choose(shifted, t.between(0, inf, 0, 0)) if traded else 0
    if isinstance(deal, Buy):
        move.start = t.low(offset)
        caps = _caps(character, variant, deal)
        tests = (
            listing.requires,
            listing.checks,
            listing.ranks,
            move.section.requires,
            deal.requires,
        )
        for rule, cap in caps.items():
            early = t.perhaps() if _may_fall_meanwhile(move, cap, any(tests)) else 0
            move.ask(t.any_of([t.at_most(reached, cap), early]), "max", rule, listing)
        move.require((*listing.requires, *listing.checks), variant, t.at_most(offset, 0))
        for rank in (rank for rank in listing.ranks if rank.requires):
            crossed = t.all_of([t.above(rank.at, current), t.at_least(new, rank.at)])
            move.require(binding(rank.requires), variant, crossed, rank.at)
        top = t.minus(t.smallest(*caps.values()), base) if caps and not variant.wild else inf
        move.change(atom, step, t.plus(offset, step) if move.most == 1 else top)
        if listing.has_grants:
            move.grant_all(variant, t.above(new, base), current, new)
        # Bounds on a base that moves, and on the rest, do not show that their sum is in range.
        level = t.greatest(current, *_lowest(character, variant))
        prices = move.prices(deal, variant.item, level, t.plus(level, step))
        move.pay({id: t.plus(price, doubt) for id, price in prices.items()})
    else:
        least = character.run(listing.min, variant.item) if listing.min else 0
        move.ask(t.at_least(reached, least))
        move.change(atom, step)
        granted = Effects(character)
        granted.grant_all(variant, t.above(current, base), new, current)
        move.undo(granted, {})
        if deal.refund_paid:
            loose, exact = (_paid(move, variant, new, outset, x) for x in (True, False))
            move.refund({id: t.choose(shifted, loose[id], exact[id]) for id in exact})
        for id, rule in deal.refund.items():
            move.refund({id: t.minus(character.run(rule, variant.item, current, new), doubt)})
    move.offer(deal, variant.item, current, new)
    move.track(variant, step)
    move.change(character.paid_for(atom), step * (listing in character.granted_to))
    return move


def _lowest(character: SymbolicCharacter, variant: Variant) -> list[Expr]:
    """A figure that it is never below, where it can fall below its base."""
    rule, base = variant.listing.min, character.base(variant)
    least = min(0, t.low(base), t.low(character.run(rule, variant.item)) if rule else 0)
    return [] if isinstance(least, float) or variant.atom.low >= 0 else [least]


def _paid(
    sale: Move, variant: Variant, level: Expr, outset: Outset, shifted: bool
) -> dict[str, Expr]:
    """What the increment that a sale undoes may have cost."""
    character, listing, had = sale.character, variant.listing, variant.atom in outset.values
    least = t.low(t.plus(character.base(variant), variant.atom))
    falls = outset.waived or _may_be_set_back(character, variant)
    level = t.between(least, inf if falls else level, level, 0) if shifted else level
    bills = sale.bills(
        0 if had else outset.stage, variant.item, level, t.plus(level, listing.increment)
    )
    # One that was granted, is of the base or of a `start`, or whose budget has lapsed, may be free.
    sold = listing.section.id in character.index.rules.stages[sale.stage].buy
    free = shifted or variant.atom.low < 0 or (had and not sold)
    loose = (id for id in bills if free or character.index.budgets[id].until)
    return bills | {id: t.or_nothing(bills[id], bills[id]) for id in loose}


def _may_be_set_back(character: SymbolicCharacter, variant: Variant) -> bool:
    """Other than by a sale, so that its last increment was bought at a higher level."""
    listing, losable = variant.listing, character.sold | character.fleeting
    givers = (link.source for link in character.granted_to.get(listing, ()))
    goes = (
        x.listing.is_rating or x.origin == "grant" or x.listing.section.id in losable
        for x in givers
    )
    return isinstance(character.base(variant), Term) or character.grants_lower(listing) or any(goes)


def _may_fall_meanwhile(move: Move, cap: Expr, is_conditional: bool) -> bool:
    """A rating is held against its limits once, and may then wait while others are bought."""
    against = [atom for atom, mask in polarity(cap).items() if mask & t.FALLS]
    if not against:
        return False
    character = move.character
    if is_conditional and character.index.rules.stages[move.stage].any_order:
        return True
    if any(atom.role not in ("held", "rated", "number", "option") for atom in against):
        return True
    ratings = character.variants_in(move.section.id)
    moved = {atom for x in ratings for atom in (x.atom, *character.reach(x.listing))}
    return not moved.isdisjoint(against)


def number_moves(
    character: SymbolicCharacter, at: int, section: Section[Formula], buy: Buy[Formula], down: bool
) -> Iterator[Move]:
    """Moves of 1, and if `down` of -1, where prices are in proportion; or else of any amount."""
    total, in_step = character.number(section.id, "now"), character.number(section.id, "step")
    scale = section.scale
    least, most = (scale.min, scale.max) if scale else (None, None)
    is_granted = any(link.occasion.grant.to == section.id for link in character.grants)

    def adding(amount: Expr, in_parts: bool) -> Move:
        move = Move(character, "add", at, section)
        move.offer(buy, amount)
        after = t.plus(in_step, amount) if in_parts else amount
        for rule, test, never in ((least, t.at_least, 1), (most, t.at_most, -1)):
            if rule and amount != never:
                move.ask(test(after, character.run(rule, amount)), "step_limit", rule, section)
        move.ask(1 if in_parts else t.equal(in_step, 0))
        move.pay(move.prices(buy, amount))
        for span in dict.fromkeys(("now", "step", *section.tracked)):
            move.change(character.number(section.id, span), amount)
        move.change(character.paid_for(total), amount if is_granted else 0)
        return move

    amount = Atom("answer", (section, None), in_step.low, inf, total.grain)
    probe = Move(character, "add", at, section)
    probe.offer(buy, amount)
    limits = (character.run(rule, amount) for rule in (least, most) if rule)
    free = not any(amount in polarity(x) for x in (*limits, *(c.term for c in probe.clauses)))
    prices = map(t.linear, probe.prices(buy, amount).values())
    if free and all(set(weights) <= {amount} and not constant for weights, constant in prices):
        yield from (adding(unit, True) for unit in ([1, -1] if in_step.low < 0 and down else [1]))
        return
    yield (chosen := adding(amount, False))
    chosen.most = 1
    if character.index.rules.stages[at].repeats:  # other steps may add 1, or any other amount
        yield adding(1, False)
        yield (other := adding(t.loosely(amount), False))
        other.wild = True
