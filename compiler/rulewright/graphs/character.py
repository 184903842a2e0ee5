"""The symbolic character: an atom for each figure, and each section as formulas see it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from math import inf

from ..formula.operations import Op
from ..formula.tree import Formula
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Bonus
from . import terms as t
from .bonuses import Boost, fold
from .index import Listing, RuleIndex
from .inventory import Arguments, Inventory, Occasion, Option, Possession
from .lowering import Lowering
from .terms import Atom, Expr
from .values import BLANK, Bag, Cell, Item, Member, Symbolic, one_of, same
from .variants import Variant

Source = tuple[Bonus[Formula], Expr, Arguments, Symbolic]
"""A bonus, with how often its source is held, its arguments and its target."""


class SymbolicCharacter(Inventory):
    def __init__(
        self,
        index: RuleIndex,
        held: Sequence[Possession] = (),
        options: frozenset[str] | None = None,
        inventing: bool = True,
        chosen_picks: bool = True,
    ) -> None:
        """A sheet has settled its `options`. Without one, any may be on."""
        super().__init__(index, held, inventing, chosen_picks)
        self._options, self.from_sheet = options, options is not None
        self.lowering = Lowering(index, self)
        self.run = self.lowering.run
        self.holds = cache(self.run)
        """For a condition of a purchase, which each stage and each check asks for again."""
        self._lowered = {
            x.grant.to for _, _, x in self.grants if not x.target and t.low(x.amount) < 0
        }
        self._atoms: dict[Hashable, Atom] = {}
        self.section, self.section_count = cache(self._section), cache(self._section_count)
        self.base, self.held, self.reach = cache(self._base), cache(self._held), cache(self._reach)
        self.effective, self.boosts = cache(self._effective), cache(self._boosts)

    def atom(
        self,
        role: str,
        owner: Hashable,
        span: str = "",
        low: t.Bound = -inf,
        high: t.Bound = inf,
        grain: int = 0,
    ) -> Atom:
        if (role, owner, span) not in self._atoms:
            self._atoms[role, owner, span] = Atom(role, owner, low, high, grain, span)
        return self._atoms[role, owner, span]

    def figure(self, variant: Variant, span: str) -> Atom:
        """Its own atom, or what the step or the stage has bought of it."""
        if span == "now":
            return variant.atom
        falls = variant.listing.is_rating and variant.listing.section.id in self.sold
        return self.atom("bought", variant, span, -inf if falls else 0, inf, variant.atom.grain)

    def number(self, id: str, span: str) -> Atom:
        section = self.index.sections[id]
        least = section.scale and section.scale.min
        low = 0 if least and least.node.op == Op.VALUE and least.node.value >= 0 else -inf
        low = -inf if span == "now" and id in self._lowered else low
        whole = int(section.type.base == "int")
        return self.atom("number", id, "" if span == "now" else span, low, inf, whole)

    def account(self, role: str, budget: str) -> Atom:
        """What is `spent` of a budget, or the `funds` that grants have added to it."""
        return self.atom(role, budget, self.index.budgets[budget].resets)

    def paid_for(self, figure: Atom) -> Atom:
        """What has been bought of a rating or a number since the outset, less what was sold."""
        return self.atom("tally", figure, grain=figure.grain)

    def shifted(self, variant: Variant) -> Atom | int:
        """Whether a grant has ever borne on a rating that can be sold, and so on its refunds."""
        matters = variant.listing.section.id in self.sold and variant.listing in self.granted_to
        return self.atom("extreme", variant, "", 0, 1, 1) if matters else 0

    def asleep(self, variant: Variant) -> Atom:
        return self.atom("asleep", variant, "", 0, variant.atom.high, 1)

    def lapsed(self, budget: str) -> Atom:
        return self.atom("lapsed", budget, "", 0, 1, 1)

    def step(self, span: str = "") -> Atom:
        """How many steps have begun."""
        return self.atom("step", None, span, 0, inf, 1)

    def target_of(self, occasion: Occasion) -> Atom:
        if occasion.target:
            return occasion.target.atom
        to, is_budget = occasion.grant.to, occasion.grant.action == "fund"
        return self.account("funds", to) if is_budget else self.number(to, "now")

    def _reach(self, start: Listing | tuple[Option, ...]) -> dict[Atom, None]:
        """The atoms that an entry's grants can change, or the answers to a grant with theirs."""
        targets = [] if isinstance(start, Listing) else [option.target for option in start]
        atoms = dict.fromkeys(a for it in targets for a in it.atoms)
        listings = [start] if isinstance(start, Listing) else [target.listing for target in targets]
        seen = set(listings)
        for listing in listings:
            for _, _, occasion in self.granted_by.get(listing, ()):
                if (target := occasion.target) or not occasion.options:
                    atoms |= dict.fromkeys(target.atoms if target else [self.target_of(occasion)])
                if target and target.listing not in seen:
                    seen.add(target.listing)
                    listings.append(target.listing)
        return atoms

    def only_adds(self, listing: Listing) -> bool:
        """Whether nothing can rise as its grants end."""
        reached = [a.owner.listing for a in self.reach(listing) if a.role in ("held", "rated")]
        if any(it.ranks and not it.is_rating for it in reached):  # a later copy takes its rank
            return False
        made = (x for each in (listing, *reached) for _, _, x in self.granted_by.get(each, ()))
        return all(x.grant.action != "set" and t.low(x.amount) >= 0 for x in made)

    def given(self, listing: Listing) -> Expr:
        """How often a pick is held by a grant."""
        return t.total(v.atom for v in self.variants[listing] if v.origin == "grant")

    def series(self, variant: Variant) -> Expr:
        """How many of the picks that are held count towards its rank."""
        listing, group = variant.listing, variant.repeat_group
        each, variants = listing.repeat.ranks_each, self.variants[listing]
        sure = t.total(v.atom for v in variants if not each or (group and v.repeat_group == group))
        if listing.section.quantity:  # a line counts once
            sure = t.between(t.at_least(sure, 1), sure, sure)
        vague = t.total(v.atom for v in variants if each and not (group and v.repeat_group))
        return t.plus(sure, t.between(0, vague, 0 if group else variant.atom))

    def _base(self, variant: Variant) -> Expr:
        return self.run(variant.listing.base, variant.item) if variant.listing.base else 0

    def _held(self, listing: Listing, span: str = "now") -> Expr:
        """How often a pick is held, or the highest rating of an entry."""
        variants = self.variants[listing]
        if listing.is_rating:
            return t.greatest(*(self._rating(v, span) for v in variants)) if variants else 0
        return t.total(
            self.figure(v, span) for v in variants if span == "now" or v.origin != "grant"
        )

    def _rating(self, variant: Variant, span: str) -> Expr:
        figure = self.figure(variant, span)
        base = self.base(variant) if span == "now" else 0
        if variant.wild:
            return t.between(t.smallest(figure, 0), t.plus(figure, base), figure, figure.grain)
        if variant.listing.choices or not variant.listing.entry:  # its base counts once it is rated
            base = t.choose(t.above(figure, 0), base, t.between(0, base, 0, t.grain(base)))
        return t.plus(figure, base)

    def _section_count(self, id: str) -> Expr:
        return t.total(variant.atom for variant in self.variants_in(id))

    def owns(self, item: Item, section: str, span: str) -> Expr:
        listing = self.listing(section, item)
        owned = t.at_least(self.held(listing, span), 1) if listing else 0
        return t.between(0, owned, guess=owned) if item.custom else owned

    def rating(self, item: Item, section: str, span: str) -> Expr:
        listing = self.listing(section, item)
        if listing is None or item.key == item.id:
            return self.held(listing, span) if listing else 0
        found = next((v for v in self.variants[listing] if v.item.key == item.key), None)
        return self._rating(found, span) if found else t.between(0, self.held(listing, span), 0, 0)

    def _section(self, id: str, span: str) -> Symbolic:
        section, variants = self.index.sections[id], self.variants_in(id)
        if section.form == "number":
            return self.number(id, span)
        if section.form == "ratings":
            return {v.item.key: self._cell(v, span) for v in variants}
        found = [self.member(v, span) for v in variants if span == "now" or v.origin != "grant"]
        if not section.single:
            return Bag(tuple(found))
        options = [(member.occurs, member.item) for member in found]
        empty = t.negation(t.any_of(occurs for occurs, _ in options))
        return one_of([*options, (empty, BLANK)], section.type)

    def _cell(self, variant: Variant, span: str) -> Cell:
        rating, figure = self._rating(variant, span), self.figure(variant, span)
        if variant.listing.entry and not variant.listing.choices:
            return Cell(variant.item, rating)
        rated = t.above(figure, 0)
        copies = t.between(0, inf, rated) if variant.wild else t.between(rated, 1, rated)
        if not variant.listing.base:
            self.lowering.totals[copies] = rating, figure
        return Cell(variant.item, rating, 1, copies)

    def member(self, variant: Variant, span: str) -> Member:
        """Where picks have quantities, the atom counts items, in any number of lines."""
        units, item = self.figure(variant, span), variant.item
        if not variant.listing.section.quantity:
            return Member(item, 1, units)
        lines = t.between(held := t.at_least(units, 1), units, guess=held)
        quantity = t.between(1, most := t.greatest(units, 1), guess=most)
        self.lowering.totals[lines] = quantity, units
        return Member(replace(item, answers={**item.answers, "quantity": quantity}), 1, lines)

    def option(self, id: str) -> Expr:
        if self._options is None:
            return self.atom("option", id, "", 0, 1, 1)
        return int(id in self._options)

    def allowed(self, budget: str) -> Expr:
        rule = self.index.budgets[budget].allowed
        return t.plus(self.account("funds", budget), self.run(rule) if rule else 0)

    def left(self, budget: str) -> Expr:
        return t.minus(self.allowed(budget), self.account("spent", budget))

    def budget(self, id: str, figure: str) -> Expr:
        figures = {"allowed": self.allowed, "left": self.left}
        value = figures[figure](id) if figure in figures else self.account("spent", id)
        if not self.index.budgets[id].until:
            return value
        lapsed = 0 if figure == "left" else t.between(-inf, inf, value, 0)
        return t.choose(self.lapsed(id), lapsed, value)

    def _boosts(self, to: str) -> list[Source]:
        """Of a section or a derived value."""
        found = []
        for listing, rank, bonus in self.bonuses.get(to, ()):
            for variant in self.variants[listing]:
                this, held = self._source(variant, rank)
                for count, arguments in self.each(bonus, this):
                    target = self.run(bonus.entry, *arguments) if bonus.entry else None
                    found.append((bonus, t.times(held, count), arguments, target))
        return found

    def _source(self, variant: Variant, rank: Number | None) -> tuple[Item, Expr]:
        """What a bonus sees as `this`, and how often it counts."""
        listing = variant.listing
        if listing.is_rating:
            _, rating, _, copies = self._cell(variant, "now")
            reached = t.above(rating, 0) if rank is None else t.at_least(rating, rank)
            return variant.item, t.times(copies, reached)
        item, _, copies = self.member(variant, "now")
        if rank is None:
            return item, copies
        reached = t.at_least(self.series(variant), rank)
        group = variant.repeat_group if listing.repeat.ranks_each else None
        alike = [v for v in self.variants[listing] if not group or v.repeat_group == group]
        if (listing.choices and alike[1:]) or listing.section.quantity:  # any may be the n-th
            return item, t.between(0, n_th := t.all_of([reached, t.at_least(copies, 1)]), n_th)
        return item, reached if variant is alike[0] else 0

    def _effective(self, plain: Expr, to: str, item: Item | None, without: tuple[str, ...]) -> Expr:
        aims = {item.key: item, item.id: self.index.item(item.kind, item.id)} if item else {}
        found, types = [], self.index.bonus_types
        for bonus, count, arguments, target in self.boosts(to):
            hits: Expr = int(bonus.type not in without)
            if hits and item and bonus.entry:
                hits = t.any_of(same(target, x, self.index.texts) for x in aims.values())
                by_copy = to in self.index.functions["derived"] and bonus.entry.node.op != Op.ENTRY
                if hits and by_copy and not self.is_sole(item):  # it may aim at other copies
                    count = t.between(0, count, t.smallest(count, 1))
            if hits and (when := self.run(bonus.when, *arguments) if bonus.when else 1):
                it = Member(self.run(bonus.amount, *arguments), t.all_of([hits, when]), count)
                found.append(Boost(bonus, it.item, it.occurs, it.times, self.lowering.summed(it)))
        used = [types[x.bonus.type] for x in found if x.bonus.type in types]
        caps = {type.id: self.run(type.max) for type in used if type.max}
        return fold(plain, found, {type.id: type.order for type in used}, caps)
