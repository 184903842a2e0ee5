"""The moves of picks: buying, replacing, dropping and lying dormant.

A pick that can be lost keeps a *tally* of what it has done to each atom, which its loss takes back.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import inf

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import binding
from ..graphs.terms import Atom, Expr
from ..graphs.values import BLANK
from ..graphs.variants import Variant
from ..runtime.values.rules import Buy, Sell
from .effects import FREE, Clause, Effects, clauses
from .moves import Move, Outset


class PickMoves:
    def __init__(self, character: SymbolicCharacter, outset: Outset) -> None:
        self._character, self._outset, self._run = character, outset, character.run
        self._stages = character.index.rules.stages
        self._refunded = {id for s in self._stages for id, it in s.sell.items() if it.refund_paid}
        self._paid: dict[Variant, dict[str, Atom]] = {}
        # These are the same in every stage.
        self._taken, self._granted = cache(self._taken), cache(self._granted)  # type: ignore[method-assign]

    def moves(
        self, at: int, variant: Variant, buy: Buy[Formula] | None, sell: Sell[Formula] | None
    ) -> Iterator[Move]:
        character, listing = self._character, variant.listing
        if buy and (variant.origin == "sale" or self._outset.written.get(variant) == at):
            rules = [*listing.replaces, *filter(None, [buy.replaces])]
            olds = character.variants_in(listing.section.id) if rules else ()
            tests = {x: t.any_of(self._run(r, variant.item, x.item) for r in rules) for x in olds}
            replacing = t.any_of(t.all_of([t.at_least(x.atom, 1), it]) for x, it in tests.items())
            for old, test in ((None, t.negation(replacing)), *(x for x in tests.items() if x[1])):
                yield from self._purchase(at, variant, buy, old, test)
        if sell and variant.origin != "grant":
            yield self._drop(at, variant, sell, variant.atom)
            if listing.section.dormant:
                yield self._drop(at, variant, sell, character.asleep(variant))
        if listing.section.dormant:
            yield from self._dormancy(at, variant)

    def _purchase(
        self, at: int, variant: Variant, buy: Buy[Formula], old: Variant | None, replacing: Expr
    ) -> Iterator[Move]:
        listing, arguments = variant.listing, (variant.item, old.item if old else BLANK)
        move = Move(self._character, "take", at, variant, self._taken(variant, old))
        move.ask(replacing)
        move.offer(buy, *arguments)
        prices, never_negative = move.prices(buy, *arguments)
        move.pay(prices, never_negative)
        move.track(variant, 1)
        for budget, price in prices.items() if listing.section.id in self._refunded else ():
            paid = self._paid.setdefault(variant, {})
            tally = paid.setdefault(budget, Atom("tally", (variant, budget), 0, inf, 0))
            if t.low(price) < 0 and not (never_negative and budget == next(iter(prices))):
                tally.low = -inf
            move.change(tally, price)
        yield move
        if listing.section.quantity and (
            buy.limit
            or listing.has_grants
            or any(isinstance(x, t.Term) for x in move.changes.values())
            or any(clause.role != "form" and clause.term for clause in move.clauses)
        ):  # one line buys any number, and is judged once
            more = Move(self._character, "take", at, variant)
            more.wild, more.most = True, inf
            more.ask(t.at_least(variant.atom, 1))
            more.change(variant.atom, 1)
            more.track(variant, 1)
            more.pay({id: t.loosely(price) for id, price in prices.items()})
            yield more

    def _taken(self, variant: Variant, old: Variant | None) -> Effects:
        character, listing, effects = self._character, variant.listing, Effects(self._character)
        for condition in (x for answer in variant.answers.values() for x in answer.valid):
            effects.ask(condition, "choice", None, listing)
        effects.require(listing.requires, variant)
        for rank in listing.ranks:
            due = t.equal(character.held(listing), rank.at - 1)
            effects.require(binding(rank.requires), variant, due, rank.at)
        effects.require(listing.checks, variant)
        if old:
            self._lose(effects, old, old.atom)
        before = effects.changes | {variant.atom: t.plus(effects.changes.get(variant.atom, 0), 1)}
        effects.take(variant)
        for atom, tally in self._tallies(variant).items():
            effects.change(tally, t.minus(effects.changes.get(atom, 0), before.get(atom, 0)))
            effects.invariants += clauses(t.any_of([variant.atom, t.equal(tally, 0)]))
        return effects

    def _granted(self, variant: Variant) -> Effects:
        effects = Effects(self._character)
        taken = t.between(0, inf) if variant.atom.high > 1 or variant.listing.repeat.max != 1 else 0
        effects.grant_all(variant, 1, taken, t.plus(taken, 1))
        return effects

    def _tallies(self, variant: Variant) -> dict[Atom, Atom]:
        """Of its grants. Only a pick that is bought in this search, and held once, has them."""
        character, section = self._character, variant.listing.section
        if not variant.listing.has_grants or variant.origin != "sale" or variant.atom.high > 1:
            return {}
        if section.dormant or not (section.id in character.sold or character.may_vanish(section)):
            return {}
        return {
            atom: character.atom("tally", (variant, atom), "", low, inf, atom.grain)
            for atom, gave in self._granted(variant).changes.items()
            for low in [-inf if t.low(gave) < 0 else 0]
        }

    def _lose(self, effects: Effects, variant: Variant, atom: Atom) -> None:
        effects.ask(t.at_least(atom, 1))
        effects.change(atom, -1)
        if atom is variant.atom and variant.listing.has_grants:
            tallies = self._tallies(variant)
            for changed, tally in tallies.items():
                effects.change(tally, t.minus(0, tally))
                effects.undo(changed, tally)
            if not tallies:
                effects.undo_all(self._granted(variant))

    def _drop(self, at: int, variant: Variant, sell: Sell[Formula], atom: Atom) -> Move:
        move = Move(self._character, "drop", at, variant)
        move.offer(sell, variant.item)
        move.refund({id: self._run(rule, variant.item) for id, rule in sell.refund.items()})
        if sell.refund_paid and variant.origin == "sheet":
            buy = self._stages[at].buy.get(move.section.id)  # for a pick without a history
            prices = move.prices(buy, variant.item, BLANK)[0] if buy else {}
            guessed = {id: t.loosely(price, price) for id, price in prices.items()}
            move.refund(self._outset.receipts.get(variant, guessed))
        for budget, tally in self._paid.get(variant, {}).items() if sell.refund_paid else ():
            back: Expr = tally
            if variant.atom.high > 1 or self._character.may_vanish(move.section):
                back = t.between(tally.low, tally if tally.low == 0 else inf, tally, 0)
            move.change(tally, t.minus(0, back))
            move.refund({budget: back})
        self._lose(move, variant, atom)
        return move

    def _dormancy(self, at: int, variant: Variant) -> Iterator[Move]:
        character, needs = self._character, [term for _, term in self._needs(variant)]
        if (supported := t.all_of(needs)) == 1:
            return
        asleep = character.asleep(variant)
        sleep, wake = (Move(character, "follow", at, variant) for _ in range(2))
        # Support from a pick that needs this one in turn does not count.
        circular = any(
            x.requires or x.section.requires or x.ranks or x in character.granted_to
            for x in (a.owner.listing for a in t.polarity(supported) if type(a.owner) is Variant)
        )
        sleep.ask(t.any_of([t.negation(supported), t.perhaps() if circular else 0]))
        self._lose(sleep, variant, variant.atom)
        sleep.change(asleep, 1)
        wake.ask(t.at_least(asleep, 1))
        wake.ask(t.all_of(x if _only_gains(x) else t.any_of([x, t.perhaps()]) for x in needs))
        wake.change(asleep, -1)
        wake.change(variant.atom, 1)
        for atom, x in self._granted(variant).changes.items():
            wake.change(atom, t.between(min(0, t.low(x)), max(0, t.high(x)), x, atom.grain))
        yield from (sleep, wake)

    def _needs(self, variant: Variant) -> list[tuple[Formula, Expr]]:
        """The conditions that a loss must not break while the pick is held."""
        listing = variant.listing
        bought = (*binding(listing.section.requires), *listing.requires)
        rules = (*(() if variant.origin == "grant" else bought), *listing.checks)
        return [(rule.holds, self._run(rule.holds, variant.item)) for rule in rules]

    def still_needed(self, variant: Variant) -> Iterator[Clause]:
        """Those of its conditions that hold for as long as the pick is held."""
        character, listing = self._character, variant.listing
        # What replaces a pick may well have required it.
        if not character.sold or variant.wild or listing.section.id in character.replaced:
            return
        for formula, term in self._needs(variant):
            if term and _only_gains(term) and all(map(self._falls_by_loss, t.polarity(term))):
                for part in t.conjuncts(term):
                    lasting = t.implies(t.at_least(variant.atom, 1), part)
                    yield Clause(lasting, "requires", formula, listing)

    def _falls_by_loss(self, atom: Atom) -> bool:
        """Whether each way in which it can fall is judged as a loss."""
        if atom.role not in ("held", "rated"):
            return atom.role in FREE
        character, listing = self._character, atom.owner.listing
        return not character.grants_lower(listing) and listing.section.id not in character.replaced


def _only_gains(term: Expr) -> bool:
    return all(mask == t.RISES or atom.role in FREE for atom, mask in t.polarity(term).items())
