"""A rulebook as moves: all that a sheet can do, one pick or increment at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import ceil, inf
from typing import Any, Literal

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import Listing, binding
from ..graphs.terms import Atom, Expr, Term
from ..graphs.values import BLANK
from ..graphs.variants import Variant
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Buy, Section, Sell, Stage
from .effects import Clause, Effects, clauses, tally

Action = Literal["take", "drop", "raise", "lower", "add", "follow"]
"""`follow` is what the replay does by itself, as when a pick falls dormant."""
_FEW_LEVELS, _OPEN_LEVELS, _MOST_LEVELS = 5, 24, 120


@dataclass(eq=False, slots=True)
class Move:
    action: Action
    stage: int
    section: Section[Formula]
    position: int
    """Its place in a step: that of its section, or -1 for a drop."""
    own: Atom
    variant: Variant | None
    clauses: list[Clause]
    invariants: list[Clause]
    changes: dict[Atom, Expr]
    ceilings: dict[Atom, Expr | float]
    most: t.Bound = inf
    """How often it can be made, unless something undoes it."""
    wild: bool = False
    """It stands for purchases that are not spelt out, so no sheet can be written from it."""
    paid: Mapping[str, Expr] = field(default_factory=dict)

    def __repr__(self) -> str:
        level = self.ceilings.get(self.own) if self.action == "raise" and self.most == 1 else ""
        return f"{self.stage}:{self.action} {self.variant or self.section.id} {level}"

    @property
    def is_income(self) -> bool:
        return self.action == "add" and not self.paid

    @property
    def is_divisible(self) -> bool:
        """It adds 1 to a number, and a step may do so any number of times at once."""
        return self.action == "add" and not isinstance(self.changes[self.own], Term)


class MoveMaker:
    """The moves of one stage."""

    def __init__(
        self, character: SymbolicCharacter, at: int, shared: SharedEffects, selling: bool
    ) -> None:
        self._character, self._at, self._shared, self._selling = character, at, shared, selling
        self._stage: Stage[Formula] = character.index.rules.stages[at]
        self._run = character.run
        self._positions = {id: n for n, id in enumerate(character.index.sections)}

    def moves(self) -> Iterator[Move]:
        character, stage = self._character, self._stage
        for id, section in character.index.sections.items():
            buy, sell = stage.buy.get(id), stage.sell.get(id) if self._selling else None
            if section.form == "number":
                yield from self._numbers(section, buy) if buy else ()
            elif buy or sell or section.dormant:
                for listing in character.listings[id].values():
                    for variant in character.variants[listing]:
                        if listing.is_rating:
                            yield from self._ratings(variant, buy, sell)
                        else:
                            yield from self._picks(variant, buy, sell)

    def _move(
        self,
        action: Action,
        variant: Variant,
        effects: Effects,
        most: t.Bound = inf,
        paid: Mapping[str, Expr] | None = None,
        wild: bool = False,
    ) -> Move:
        section = variant.listing.section
        position = -1 if action == "drop" else self._positions[section.id]
        parts = effects.clauses, effects.invariants, effects.changes, effects.ceilings
        return Move(
            action,
            self._at,
            section,
            position,
            variant.atom,
            variant,
            *parts,
            most,
            wild or variant.wild,
            paid or {},
        )

    def _offer(
        self,
        effects: Effects,
        section: Section[Formula],
        deal: Buy[Formula] | Sell[Formula],
        subject: Any,
        arguments: Sequence[Any],
    ) -> None:
        """The conditions of a stage or a section, which see the state before the move."""
        for rule in (
            *binding(section.requires if isinstance(deal, Buy) else ()),
            *binding(deal.requires),
        ):
            effects.clauses += clauses(
                self._run(rule.holds, *arguments), "sale", rule.holds, subject
            )
        if deal.limit and section.form != "number":
            made = self._character.atom(
                "count", (section.id, isinstance(deal, Buy)), "step", 0, inf, 1
            )
            effects.clauses += clauses(
                t.at_least(self._run(deal.limit), t.plus(made, 1)),
                "step_limit",
                deal.limit,
                section,
            )
            effects.change(made, 1)

    def _prices(
        self, section: Section[Formula], buy: Buy[Formula], arguments: Sequence[Any]
    ) -> dict[str, Expr]:
        run, character = self._run, self._character
        prices = {budget: run(rule, *arguments) for budget, rule in buy.pay.items()}
        for adjustment in section.adjustments:
            for budget, price in (
                prices.items() if self._stage.id in (adjustment.stages or [self._stage.id]) else ()
            ):
                if applies := run(adjustment.when, *arguments, price) if adjustment.when else 1:
                    prices[budget] = t.choose(
                        applies, run(adjustment.price, *arguments, price), price
                    )
        main = next(iter(prices), "")
        for slot in buy.use_first if main else ():
            worth = run(slot.worth, *arguments) if slot.worth else 1
            left = t.minus(
                character.budget(slot.budget, "left"),
                prices.get(slot.budget, 0) if slot.budget not in buy.pay else 0,
            )
            if isinstance(worth, Term):
                used, covered = (
                    t.between(0, t.greatest(left, 0), 0, 0),
                    t.between(0, t.greatest(prices[main], 0), 0, 0),
                )
            else:
                wanted = t.times(prices[main], 1 / Fraction(worth)) if worth > 0 else 0
                used = t.choose(
                    run(slot.when, *arguments) if slot.when else 1,
                    t.greatest(0, t.smallest(left, wanted)),
                )
                covered = t.times(used, worth)
            prices[main] = t.minus(prices[main], covered)
            prices[slot.budget] = t.plus(prices.get(slot.budget, 0), used)
        return prices

    def _pay(
        self, effects: Effects, prices: Mapping[str, Expr], buy: Buy[Formula] | None = None
    ) -> dict[str, Expr]:
        """Gives what each budget pays, without what a negative price brings in."""
        for budget, price in prices.items():
            effects.change(self._character.account("spent", budget), price)
        covered = next(iter(prices), "") if buy and buy.use_first else ""
        sure = (
            {covered}
            if covered and t.high(prices[covered]) > 0 and self._never_negative(prices[covered])
            else set()
        )
        return {
            id: paid
            for id, price in prices.items()
            if (paid := price if id in sure else t.greatest(price, 0))
        }

    def _never_negative(self, owed: Expr) -> bool:
        """Budgets that are used first never cover more than the price, if that is not negative."""
        weights, constant = t.linear(owed)
        price = t.weighted(
            (
                (x, w)
                for x, w in weights.items()
                if not any(a.role == "spent" for a in t.polarity(x))
            ),
            constant,
        )
        return t.low(price) >= 0

    def _refund(
        self, effects: Effects, sell: Sell[Formula], arguments: Sequence[Any], doubt: Expr = 0
    ) -> None:
        self._pay(
            effects,
            {id: t.minus(doubt, self._run(rule, *arguments)) for id, rule in sell.refund.items()},
        )

    def _picks(
        self, variant: Variant, buy: Buy[Formula] | None, sell: Sell[Formula] | None
    ) -> Iterator[Move]:
        character, listing, shared = self._character, variant.listing, self._shared
        if buy and (variant.origin == "sale" or shared.written.get(variant) == self._at):
            rules = [*listing.replaces, *([buy.replaces] if buy.replaces else [])]
            olds = (
                (
                    v
                    for each in character.listings[listing.section.id].values()
                    for v in character.variants[each]
                )
                if rules
                else ()
            )
            matches = {
                old: match
                for old in olds
                if (match := t.any_of(self._run(rule, variant.item, old.item) for rule in rules))
            }
            yield from self._purchase(
                variant,
                buy,
                None,
                t.negation(
                    t.any_of(t.all_of([t.at_least(old.atom, 1), x]) for old, x in matches.items())
                ),
            )
            for old, match in matches.items():
                yield from self._purchase(variant, buy, old, match)
        if sell and variant.origin != "grant":
            for atom in (
                variant.atom,
                *([shared.asleep(variant)] if listing.section.dormant else []),
            ):
                effects = Effects(character)
                self._offer(effects, listing.section, sell, listing, (variant.item,))
                self._refund(effects, sell, (variant.item,))
                if sell.refund_paid:
                    self._refund_paid(effects, variant)
                shared.lose(effects, variant, atom)
                yield self._move("drop", variant, effects, most=variant.atom.high)
        if listing.section.dormant:
            yield from self._dormancy(variant)

    def _purchase(
        self, variant: Variant, buy: Buy[Formula], old: Variant | None, replacing: Expr
    ) -> Iterator[Move]:
        character, listing, section = self._character, variant.listing, variant.listing.section
        arguments = variant.item, old.item if old else BLANK
        effects = self._shared.purchase(variant, old).fork()
        effects.clauses += clauses(replacing)
        self._offer(effects, section, buy, listing, arguments)
        prices = self._prices(section, buy, arguments)
        paid = self._pay(effects, prices, buy)
        for span in section.tracked:
            effects.change(character.figure(variant, span), 1)
        if any(
            stage.sell[section.id].refund_paid
            for stage in character.index.rules.stages
            if section.id in stage.sell
        ):
            for budget, price in prices.items():
                effects.change(self._shared.paid_for(variant, budget, price), price)
        yield self._move("take", variant, effects, most=variant.atom.high, paid=paid)
        fixed = not any(isinstance(x, Term) for x in effects.changes.values()) and not buy.limit
        ruled = any(clause.role != "form" and clause.term for clause in effects.clauses)
        if section.quantity and (ruled or not fixed or listing.grants or listing.ranks):
            more = Effects(character)  # one line buys any number, and is judged once
            more.clauses += clauses(t.at_least(variant.atom, 1))
            for atom in (
                variant.atom,
                *(character.figure(variant, span) for span in section.tracked),
            ):
                more.change(atom, 1)
            paid = self._pay(
                more, {id: t.between(t.low(x), t.high(x), None, 0) for id, x in prices.items()}
            )
            yield self._move("take", variant, more, wild=True, paid=paid)

    def _refund_paid(self, effects: Effects, variant: Variant) -> None:
        character, section, shared = self._character, variant.listing.section, self._shared
        if variant.origin == "sheet":
            buy = self._stage.buy.get(section.id)
            now = self._prices(section, buy, (variant.item, BLANK)) if buy else {}
            guessed = {id: t.between(t.low(x), t.high(x), x, 0) for id, x in now.items()}
            self._pay(
                effects,
                {id: t.minus(0, x) for id, x in shared.receipts.get(variant, guessed).items()},
            )
            return
        buys = [
            stage.buy[section.id]
            for stage in character.index.rules.stages
            if section.id in stage.buy
        ]
        for budget in dict.fromkeys(
            id for buy in buys for id in (*buy.pay, *(s.budget for s in buy.use_first))
        ):
            if total := shared.paid.get((variant, budget)):
                exact = variant.atom.high == 1 and not character.may_vanish(section)
                back = (
                    total
                    if exact
                    else t.between(
                        total.low, t.greatest(total, 0) if total.low == 0 else inf, total, 0
                    )
                )
                effects.change(total, t.minus(0, back))
                effects.change(character.account("spent", budget), t.minus(0, back))

    def _dormancy(self, variant: Variant) -> Iterator[Move]:
        asleep, needed = self._shared.asleep(variant), self._shared.needs(variant)
        supported = t.all_of(term for _, term in needed)
        if supported != 1:
            # Support from a pick that needs this one in turn does not count.
            owners = [
                a.owner.listing for a in t.polarity(supported) if isinstance(a.owner, Variant)
            ]
            circular = any(
                x.requires or x.section.requires or x.ranks or x in self._character.granted_to
                for x in owners
            )
            sleep = Effects(self._character)
            sleep.clauses += clauses(
                t.any_of([t.negation(supported), t.between(0, int(circular), guess=0)])
            )
            self._shared.lose(sleep, variant, variant.atom)
            sleep.change(asleep, 1)
            yield self._move("follow", variant, sleep)
            wake = Effects(self._character)
            wake.clauses += clauses(t.at_least(asleep, 1))
            wake.clauses += clauses(
                t.all_of(
                    t.any_of([x, t.between(0, 1, guess=0)]) if not _only_gains(x) else x
                    for _, x in needed
                )
            )
            wake.change(asleep, -1)
            wake.change(variant.atom, 1)
            for atom, gave in self._shared.granted(variant).changes.items():
                wake.change(
                    atom, t.between(min(0, t.low(gave)), max(0, t.high(gave)), gave, atom.grain)
                )
            yield self._move("follow", variant, wake)

    def _ratings(
        self, variant: Variant, buy: Buy[Formula] | None, sell: Sell[Formula] | None
    ) -> Iterator[Move]:
        """One move for each level at which something differs, and one for all the levels beyond."""
        character, listing, atom = self._character, variant.listing, variant.atom
        step, start = listing.increment, self._shared.start.get(atom, 0)
        granted = listing in character.granted_to
        on_lattice = (
            atom.grain
            and not variant.wild
            and (step * atom.grain == 1 or not (granted or start % step))
        )
        deals: list[Buy[Formula] | Sell[Formula] | None] = [buy, sell]
        for deal in filter(None, deals):
            general = self._increment(variant, deal, atom)
            caps = [
                self._run(rule, variant.item)
                for rule in (listing.max, getattr(deal, "max", None))
                if rule
            ]
            levels = min(
                (t.high(t.minus(cap, character.base(variant))) for cap in caps), default=inf
            ) / Fraction(step)
            terms = [
                *general.changes.values(),
                *(c.term for c in general.clauses if c.role == "sale"),
            ]
            if (
                granted
                or levels <= _FEW_LEVELS
                or listing.grants
                or any(atom in t.polarity(x) for x in terms)
            ):
                top = int(levels) if levels <= _MOST_LEVELS else int(start / step) + _OPEN_LEVELS
            else:
                top = ceil(
                    max((rank.at for rank in listing.ranks), default=0) / Fraction(step)
                ) or int(bool(listing.requires or listing.checks))
            top = min(top, _MOST_LEVELS + int(start / step)) if on_lattice else 0
            if top <= 0:
                yield general
                continue
            falls = deal is sell
            for level in range(
                0 if atom.low < 0 or sell or granted else max(0, int(start / step)), top
            ):
                move = self._increment(variant, deal, (level + falls) * step)
                move.clauses += clauses(t.equal(atom, (level + falls) * step))
                yield move
            for beyond, offset in (
                (t.at_least(atom, (top + falls) * step), t.greatest(atom, (top + falls) * step)),
                (t.above(step * falls, atom), atom),
            ):
                if (
                    beyond
                    and (top < int(levels) if levels < inf else True) | (offset is atom) | falls
                ):
                    move = self._increment(variant, deal, offset)
                    move.clauses += clauses(beyond)
                    yield move

    def _increment(
        self, variant: Variant, deal: Buy[Formula] | Sell[Formula], offset: Expr
    ) -> Move:
        """From `offset` above the base."""
        character, listing, section = self._character, variant.listing, variant.listing.section
        step = listing.increment if isinstance(deal, Buy) else -listing.increment
        base, effects, paid = character.base(variant), Effects(character), {}
        offset = (
            t.between(variant.atom.low, inf, variant.atom, variant.atom.grain)
            if variant.wild
            else offset
        )
        current = t.plus(base, offset)
        new = t.plus(current, step)
        reached = t.plus(
            t.plus(base, offset if variant.wild or not isinstance(offset, Term) else variant.atom),
            step,
        )
        arguments = variant.item, current, new
        # An increment that undoes another is priced at no better a level than that one.
        shifted = isinstance(base, Term) or listing in character.granted_to
        traded = shifted and any(
            s.sell[section.id].refund for s in character.index.rules.stages if section.id in s.sell
        )
        doubt = t.between(0, inf, 0, 0) if traded else 0
        ceiling: Expr | float = t.plus(offset, step)
        if isinstance(deal, Buy):
            caps = {rule: self._run(rule, variant.item) for rule in (listing.max, deal.max) if rule}
            for rule, cap in caps.items():
                early = t.between(0, 1, guess=0) if self._may_fall_meanwhile(cap, section) else 0
                effects.clauses += clauses(
                    t.any_of([t.at_most(reached, cap), early]), "max", rule, listing
                )
            if isinstance(offset, Term):
                ceiling = (
                    t.minus(t.smallest(*caps.values()), base) if caps and not variant.wild else inf
                )
            effects.require(
                (*listing.requires, *listing.checks), variant, when=t.at_most(offset, 0)
            )
            for rank in (rank for rank in listing.ranks if rank.requires):
                crossed = t.all_of([t.above(rank.at, current), t.at_least(new, rank.at)])
                effects.require(
                    binding(rank.requires) if crossed else (), variant, rank.at, crossed
                )
        else:
            effects.demand(
                t.at_least(reached, self._run(listing.min, variant.item) if listing.min else 0)
            )
        effects.change(variant.atom, step, ceiling)
        if (listing.grants or listing.ranks) and step > 0:
            effects.grant_all(variant, t.above(new, base), current, new)
        elif listing.grants or listing.ranks:
            granted = Effects(character)
            granted.grant_all(variant, t.above(current, base), new, current)
            effects.undo(granted, variant, tallied=False)
        self._offer(effects, section, deal, listing, arguments)
        if isinstance(deal, Buy):
            prices = self._prices(section, deal, arguments)
            paid = self._pay(effects, {id: t.plus(x, doubt) for id, x in prices.items()}, deal)
        else:
            self._refund(effects, deal, arguments, doubt)
        for span in section.tracked:
            effects.change(character.figure(variant, span), step)
        most = inf if isinstance(offset, Term) else 1
        return self._move("raise" if step > 0 else "lower", variant, effects, most=most, paid=paid)

    def _may_fall_meanwhile(self, cap: Expr, section: Section[Formula]) -> bool:
        """A list of ratings is held against its limits before any of it is bought."""
        against = [atom for atom, mask in t.polarity(cap).items() if mask & t.FALLS]
        granting = bool(against) and any(
            x.grants or x.ranks for x in self._character.listings[section.id].values()
        )
        return granting or any(
            isinstance(a.owner, Variant) and a.owner.listing.section is section for a in against
        )

    def _numbers(self, section: Section[Formula], buy: Buy[Formula]) -> Iterator[Move]:
        """Moves of 1 and -1 where prices are in proportion, or else one move of a chosen amount."""
        character, scale = self._character, section.scale
        total, in_step = character.number(section.id, "now"), character.number(section.id, "step")
        amount = Atom("answer", section, total.low, inf, total.grain)
        limits = [
            (rule, self._run(rule, amount)) if rule else (None, None)
            for rule in (scale and scale.min, scale and scale.max)
        ]
        probe = Effects(character)
        self._offer(probe, section, buy, section, (amount,))
        prices = self._prices(section, buy, (amount,))
        proportional = all(
            t.linear(x) == ({amount: t.linear(x)[0].get(amount)}, 0) or x == 0
            for x in prices.values()
        )
        even = proportional and not any(
            amount in t.polarity(x)
            for x in (*(c.term for c in probe.clauses), *(x for _, x in limits if x))
        )
        chosen = [amount, *[t.between(total.low, inf, None, total.grain)] * self._stage.repeats]
        for each in (
            ([1, -1] if total.low < 0 and self._shared.inventing else [1]) if even else chosen
        ):
            effects = Effects(character)
            self._offer(effects, section, buy, section, (each,))
            after = t.plus(in_step, each) if even else each
            for (rule, _), test, applies in zip(
                limits, (t.at_least, t.at_most), (each != 1, each != -1), strict=True
            ):
                if rule and applies:
                    effects.clauses += clauses(
                        test(after, self._run(rule, each)), "step_limit", rule, section
                    )
            if not even:
                effects.clauses += clauses(t.equal(in_step, 0))
            paid = self._pay(effects, self._prices(section, buy, (each,)), buy)
            for atom in (
                total,
                in_step,
                *([character.number(section.id, "stage")] if "stage" in section.tracked else []),
            ):
                effects.change(atom, each)
            parts = effects.clauses, effects.invariants, effects.changes, effects.ceilings
            most = inf if even or self._stage.repeats else 1
            yield Move(
                "add",
                self._at,
                section,
                self._positions[section.id],
                total,
                None,
                *parts,
                most,
                isinstance(each, t.Between),
                paid,
            )


class SharedEffects:
    """What taking or losing a pick does, which is the same in every stage."""

    def __init__(
        self,
        character: SymbolicCharacter,
        start: Mapping[Atom, Number],
        written: Mapping[Variant, int],
        receipts: Mapping[Variant, Mapping[str, Expr]],
        inventing: bool,
    ) -> None:
        self._character, self.start, self.written, self.receipts = (
            character,
            start,
            written,
            receipts,
        )
        self.inventing = inventing
        self.paid: dict[tuple[Variant, str], Atom] = {}
        self.purchase, self.granted = cache(self._purchase), cache(self._granted)
        self._sold = {id for stage in character.index.rules.stages for id in stage.sell}

    def asleep(self, variant: Variant) -> Atom:
        return self._character.atom("asleep", variant, "", 0, variant.atom.high, 1)

    def paid_for(self, variant: Variant, budget: str, price: Expr) -> Atom:
        atom = self.paid.setdefault((variant, budget), Atom("tally", (variant, budget), 0, inf, 0))
        if t.low(price) < 0 and not any(a.role == "spent" for a in t.polarity(price)):
            atom.low = -inf
        return atom

    def _is_tallied(self, variant: Variant) -> bool:
        section = variant.listing.section
        losable = section.id in self._sold or self._character.may_vanish(section)
        return (
            losable and variant.origin == "sale" and variant.atom.high == 1 and not section.dormant
        )

    def needs(self, variant: Variant) -> list[tuple[Formula, Expr]]:
        """The conditions that a loss must not break while the pick is held."""
        listing = variant.listing
        rules = (
            []
            if variant.origin == "grant"
            else [*binding(listing.section.requires), *listing.requires]
        )
        return [
            (rule.holds, self._character.run(rule.holds, variant.item))
            for rule in (*rules, *listing.checks)
        ]

    def still_needed(self, variant: Variant) -> Iterator[Clause]:
        # What replaces a pick may well have required it.
        judged = self._sold and not self._character.may_be_replaced(variant.listing.section)
        for formula, term in self.needs(variant) if judged and not variant.wild else ():
            if (
                isinstance(term, Term)
                and _only_gains(term)
                and all(map(self._only_sold, t.polarity(term)))
            ):
                yield from (
                    Clause(
                        t.implies(t.at_least(variant.atom, 1), part),
                        "requires",
                        formula,
                        variant.listing,
                    )
                    for part in t.conjuncts(term)
                )

    def _only_sold(self, atom: Atom) -> bool:
        """Whether each way in which it can fall is judged as a loss."""
        if atom.role not in ("held", "rated"):
            return atom.role in ("option", "answer")
        listing: Listing = atom.owner.listing
        links = self._character.granted_to.get(listing, ()) if listing.is_rating else ()
        lowered = any(
            link.occasion.grant.action == "set" or t.low(link.amount) < 0 for link in links
        )
        return not lowered and not self._character.may_be_replaced(listing.section)

    def _granted(self, variant: Variant) -> Effects:
        effects = Effects(self._character)
        taken = t.between(0, inf) if variant.atom.high > 1 or variant.listing.repeat.max != 1 else 0
        effects.grant_all(variant, 1, taken, t.plus(taken, 1))
        return effects

    def _purchase(self, variant: Variant, old: Variant | None) -> Effects:
        character, listing, effects = self._character, variant.listing, Effects(self._character)
        effects.clauses += [
            c
            for answer in variant.answers.values()
            for x in answer.valid
            for c in clauses(x, "choice", None, listing)
        ]
        effects.require(listing.requires, variant)
        for rank in listing.ranks:
            effects.require(
                binding(rank.requires),
                variant,
                rank.at,
                t.equal(character.held(listing), rank.at - 1),
            )
        effects.require(listing.checks, variant)
        if old:
            self.lose(effects, old, old.atom)
        before = dict(effects.changes)
        effects.take(variant, checked=True)
        for atom, gave in (
            self.granted(variant).changes.items()
            if (listing.grants or listing.ranks) and self._is_tallied(variant)
            else ()
        ):
            given = t.minus(
                effects.changes.get(atom, 0), t.plus(before.get(atom, 0), int(atom is variant.atom))
            )
            effects.change(count := tally(character, variant, atom, gave), given)
            effects.invariants += clauses(t.any_of([variant.atom, t.equal(count, 0)]))
        return effects

    def lose(self, effects: Effects, variant: Variant, atom: Atom) -> None:
        effects.clauses += clauses(t.at_least(atom, 1))
        effects.change(atom, -1)
        if atom is variant.atom and (variant.listing.grants or variant.listing.ranks):
            effects.undo(self.granted(variant), variant, self._is_tallied(variant))


def _only_gains(term: Expr) -> bool:
    return all(
        mask == t.RISES or atom.role in ("option", "answer")
        for atom, mask in t.polarity(term).items()
    )
