"""The moves of picks: buying, replacing, dropping and lying dormant.

A pick that can be lost keeps a *tally* of what it has done to each atom, which its loss takes back.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from math import inf

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import Listing, binding
from ..graphs.inventory import Option
from ..graphs.polarity import substitute, threats
from ..graphs.terms import Atom, Expr
from ..graphs.values import BLANK, OPAQUE
from ..graphs.variants import Variant, vague
from ..runtime.values.rules import Buy, Sell
from .effects import FREE, Clause, Effects
from .moves import Move, Outset
from .support import Support, only_gains


class PickMoves:
    def __init__(self, character: SymbolicCharacter, outset: Outset, support: Support) -> None:
        self._support = support
        self._character, self._outset, self._run = character, outset, character.run
        self._stages = character.index.rules.stages
        self._refunded = {id for s in self._stages for id, it in s.sell.items() if it.refund_paid}
        self._paid = cache(self._receipt)
        # These are the same in every stage.
        self._taken, self._granted = cache(self._take), cache(self._grant)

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
        if sell and (sell.granted or variant.origin != "grant"):
            yield from self._with_more(self._drop(at, variant, sell, variant.atom), sell)
            if listing.section.dormant:
                yield self._drop(at, variant, sell, character.asleep(variant))
        if listing.section.dormant:
            yield from self._dormancy(at, variant)

    def _purchase(
        self, at: int, variant: Variant, buy: Buy[Formula], old: Variant | None, replacing: Expr
    ) -> Iterator[Move]:
        bought, taken = self._taken(variant, old)
        move = Move(self._character, "take", at, variant, taken)
        arguments = bought.item, old.item if old else BLANK
        move.ask(replacing)
        move.offer(buy, *arguments)
        move.pay(prices := move.prices(buy, *arguments))
        move.track(variant, 1)
        if old:
            self._cash_in(move, old)
        for budget, paid in self._paid(variant).items():
            if isinstance(paid, Atom):
                move.change(paid, prices.get(budget, 0))
        return self._with_more(move, buy)

    def _receipt(self, variant: Variant) -> dict[str, Expr]:
        """What was paid for a pick that may be refunded: a tally, unless it is always the same."""
        section = variant.listing.section
        if section.id not in self._refunded or variant.origin not in ("sale", "written"):
            return {}
        this = vague(variant.listing) if section.records else variant.item
        old = OPAQUE if section.id in self._character.replaced else BLANK
        first = self._outset.stage
        bills = Move(self._character, "take", first, variant).bills(first, this, old)
        varying = {id: x for id, x in bills.items() if isinstance(x, t.Term)}
        return bills | {id: Atom("tally", id, _floor(x), inf, 0) for id, x in varying.items()}

    def _with_more(self, move: Move, deal: Buy[Formula] | Sell[Formula]) -> Iterator[Move]:
        """One line buys or drops any quantity, and is judged once."""
        yield move
        if not (move.variant and move.section.quantity and move.variant.listing.repeat.max != 1):
            return
        varying = any(isinstance(change, t.Term) for change in move.changes.values())
        ruled = any(clause.role != "form" and clause.term for clause in move.clauses)
        if varying or ruled or deal.limit or move.variant.listing.has_grants:
            more = Move(self._character, move.action, move.stage, move.variant)
            more.wild, more.most = True, inf
            more.ask(t.at_least(move.own, 1))
            for held, most, _ in more.limits(move.variant) if move.action == "take" else ():
                more.ask(t.at_most(held, most - 1))
            for atom, change in move.changes.items():
                if atom is move.own or atom.role in ("spent", "bought", "tally"):
                    more.change(atom, t.loosely(change))
            more.paid = {budget: t.loosely(price) for budget, price in move.paid.items()}
            yield more

    def _take(self, variant: Variant, old: Variant | None) -> tuple[Variant, Effects]:
        """Also the variant as its own purchase sees it, with its records worked out."""
        character, listing, effects = self._character, variant.listing, Effects(self._character)
        bought = copy(variant) if listing.section.records else variant
        for id, rule in listing.section.records.items():
            value = self._run(rule, bought.item, old.item if old else BLANK)
            bought.item = replace(bought.item, answers={**bought.item.answers, id: value})
        _ask_valid(effects, variant)
        effects.require(listing.requires, bought)
        for rank in listing.ranks:
            due = t.equal(character.series(variant), rank.at - 1)
            effects.require(binding(rank.requires), bought, due, rank.at)
        effects.require(listing.checks, bought)
        if old:
            self._lose(effects, old, old.atom)
        for id in variant.records:
            effects.record(variant, id, bought.item.answers[id])
        before = effects.changes | {variant.atom: t.plus(effects.changes.get(variant.atom, 0), 1)}
        effects.take(bought)
        for atom, tally in self._tallies(variant).items():
            effects.change(tally, t.minus(effects.changes.get(atom, 0), before.get(atom, 0)))
            effects.invariants += _while_held(variant, tally, self._granted(variant).changes[atom])
        return bought, effects

    def answers(self, asker: Move, options: Sequence[Option], due: Atom) -> Iterator[Move]:
        """Each lowers what is `due`. The last takes nothing, as when every option is held."""
        character, section = self._character, options[0].target.listing.section
        offered = [_when_asked(option) for option in options]
        moves = [Move(character, "answer", asker.stage, option.target) for option in options]
        for move, condition, (_, target, units, fixed) in zip(moves, offered, options, strict=True):
            move.answers = {id: x for id, x in target.answers.items() if id not in fixed}
            move.most = move.most if units else inf
            move.wild = target.wild and bool(target.listing.asked)
            move.ask(condition)
            _ask_valid(move, target)
            move.give(target, units)
        held = [t.at_least(character.held(option.target.listing), 1) for option in options]
        spent = t.all_of(t.any_of([it, t.negation(x)]) for it, x in zip(held, offered, strict=True))
        filled = section.single and t.at_least(character.section_count(section.id), 1)
        sleeps = any(each.dormant for each in character.index.rules.sections)
        nothing = Move(character, "answer", asker.stage, section)
        nothing.ask(t.any_of([spent, filled, t.perhaps() if sleeps else 0]))
        idle = [nothing, *self._twins(asker.stage, options, offered)]
        for move in idle:
            move.own, move.most = due, inf
        for move in (*moves, *idle):
            move.put_at(asker.position)
            move.ask(t.at_least(due, 1))
            move.change(due, -1)
            yield move

    def _twins(self, at: int, options: Sequence[Option], offered: list[Expr]) -> Iterator[Move]:
        """To choose what another source has given brings a warning, so a plan does it last."""
        character, by_entry = self._character, dict[Listing, dict[Variant, Expr]]()
        for option, condition in zip(options, offered, strict=True):
            ways = by_entry.setdefault(option.target.listing, {})
            ways[option.target] = t.any_of([ways.get(option.target, 0), condition])
        for listing, ways in (x for x in by_entry.items() if character.is_shared(x[0])):
            move = Move(character, "answer", at, next(iter(ways)))
            move.wild = move.wild or character.from_sheet
            move.ask(t.all_of([t.any_of(ways.values()), t.at_least(character.given(listing), 1)]))
            sources = dict.fromkeys(link.source for link in character.granted_to[listing])
            if not any(source.listing.is_rating for source in sources):
                move.ask(t.at_least(t.total(source.atom for source in sources), 2))
            yield move

    def _grant(self, variant: Variant) -> Effects:
        effects = Effects(self._character)
        taken = t.between(0, inf) if variant.atom.high > 1 or variant.listing.repeat.max != 1 else 0
        effects.grant_all(variant, 1, taken, t.plus(taken, 1))
        return effects

    def _tallies(self, variant: Variant) -> dict[Atom, Atom]:
        """Of its grants. Only a pick that is bought in this search, and held once, has them."""
        character, section = self._character, variant.listing.section
        if not variant.listing.has_grants or variant.origin != "sale" or variant.atom.high > 1:
            return {}
        if not (section.id in character.sold or character.may_vanish(section)):
            return {}
        return {
            atom: character.atom("tally", (variant, atom), "", _floor(gave), inf, atom.grain)
            for atom, gave in self._granted(variant).changes.items()
            if atom.role not in ("due", "extreme")
        }

    def _lose(self, effects: Effects, variant: Variant, atom: Atom, asleep: bool = False) -> None:
        effects.ask(t.at_least(atom, 1))
        effects.change(atom, -1)
        tallies = self._tallies(variant)
        if atom is variant.atom and variant.listing.has_grants:
            effects.undo(self._granted(variant), tallies)
        records = (x for x in variant.atoms if x.role == "record" and not asleep)
        for tally in (*tallies.values(), *records):
            effects.change(tally, t.minus(0, tally))

    def _drop(self, at: int, variant: Variant, sell: Sell[Formula], atom: Atom) -> Move:
        move = Move(self._character, "drop", at, variant)
        move.offer(sell, variant.item)
        move.refund({id: self._run(rule, variant.item) for id, rule in sell.refund.items()})
        if sell.refund_paid and variant.origin == "sheet":
            buy = self._stages[at].buy.get(move.section.id)  # for a pick without a history
            prices = move.prices(buy, variant.item, BLANK) if buy else {}
            without = {id: substitute(x, {variant.atom: 0}) for id, x in prices.items()}
            if move.section.quantity:
                without = {id: t.loosely(x, without[id]) for id, x in prices.items()}
            move.refund(self._outset.receipts.get(variant, without))
        paid = self._cash_in(move, variant)
        move.refund(paid if sell.refund_paid else {})
        self._lose(move, variant, atom)
        return move

    def _cash_in(self, move: Move, variant: Variant) -> dict[str, Expr]:
        """What was paid for the copy that the move takes away. Its tallies go down by that."""
        asleep = self._character.asleep(variant) if move.section.dormant else 0
        is_last = variant.atom.high == 1 or t.at_most(t.plus(variant.atom, asleep), 1)
        paid = dict(self._paid(variant))
        for budget, tally in paid.items():
            if isinstance(tally, Atom):
                some = t.between(tally.low, tally if tally.low == 0 else inf, tally, 0)
                paid[budget] = t.choose(is_last, tally, some)
                move.change(tally, t.minus(0, paid[budget]))
        return paid

    def _dormancy(self, at: int, variant: Variant) -> Iterator[Move]:
        character, needs = self._character, [term for _, term in self._support.needs(variant)]
        unfollowed = variant.listing.section.source or any(
            x.requires for x in variant.listing.ranks
        )
        if (supported := t.all_of(needs)) == 1 and not unfollowed:
            return
        asleep = character.asleep(variant)
        sleep, wake = (Move(character, "follow", at, variant) for _ in range(2))
        doubt = t.perhaps() if unfollowed or variant.listing in self._support.shaky else 0
        sleep.ask(t.any_of([t.negation(supported), doubt]))
        self._lose(sleep, variant, variant.atom, asleep=True)
        sleep.change(asleep, 1)
        wake.ask(t.at_least(asleep, 1))
        wake.ask(t.all_of(x if only_gains(x) else t.any_of([x, t.perhaps()]) for x in needs))
        wake.change(asleep, -1)
        wake.change(variant.atom, 1)
        for atom, x in self._granted(variant).changes.items():
            for each in character.reach(atom.owner) if atom.role == "due" else [atom]:
                gave = x if each is atom else t.loosely(each, 0)
                wake.change(each, back := t.or_nothing(gave, gave))
                if tally := self._tallies(variant).get(atom):
                    wake.change(tally, back)
        yield from (sleep, wake)


def _floor(each: Expr) -> t.Bound:
    """Of a sum of any number of these."""
    return 0 if t.low(each) >= 0 else -inf


def _while_held(variant: Variant, tally: Atom, each: Expr) -> list[Clause]:
    """Without these, a program would gain from buying and losing a pick again and again."""
    ends = (min(t.low(each), 0), t.at_least), (max(t.high(each), 0), t.at_most)
    finite = (test(tally, t.times(variant.atom, n)) for n, test in ends if not isinstance(n, float))
    return [Clause(term) for term in finite if term != 1]


def _ask_valid(effects: Effects, variant: Variant) -> None:
    for condition in (x for answer in variant.answers.values() for x in answer.valid):
        effects.ask(condition, "choice", None, variant.listing)


def _when_asked(option: Option) -> Expr:
    """Whether it was on offer. Its move comes after the rest of the asker's grants."""
    dangers = (x for x in threats(option.offered) if x[0].role not in FREE)
    steady = all(
        atom.role == "held" and (way == t.FALLS or atom.owner.listing is option.target.listing)
        for atom, way in dangers
    )
    return option.offered if steady else t.loosely(option.offered, option.offered)
