"""The symbolic character: an atom for each figure, and each section as formulas see it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import inf, lcm
from typing import NamedTuple

from ..formula.operations import Op
from ..formula.tree import Formula
from ..formula.types import item_of
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Bonus, Grant, Section
from ..runtime.values.types import Pick, Type
from . import terms as t
from .index import Listing, RuleIndex
from .lowering import Lowering
from .terms import Atom, Expr, Term
from .values import (
    BLANK,
    OPAQUE,
    Bag,
    Cases,
    Cell,
    FreeText,
    Item,
    Member,
    Symbolic,
    cases,
    members,
    one_of,
    same,
    unknown,
)
from .variants import Origin, Variant, VariantMaker, fixed


class Possession(NamedTuple):
    """A pick or a rating that a sheet names, which must have a variant."""

    section: str
    pick: Pick
    origin: Origin


class Occasion(NamedTuple):
    """One target of a grant."""

    grant: Grant[Formula]
    listed: Expr
    """How often its `for` lists it, which is settled before the first is carried out."""
    times: Expr
    arguments: tuple[Symbolic, ...]
    target: Variant | None
    """None for a budget."""


class GrantLink(NamedTuple):
    source: Variant
    rank: Number | None
    occasion: Occasion
    amount: Expr


class _AnyCharacter:
    """Knows nothing, so what is worked out with it holds for every character."""

    def __init__(self, character: SymbolicCharacter) -> None:
        self._character = character
        self.section = cache(self._section)

    def _section(self, id: str, span: str) -> Symbolic:
        section = self._character.index.sections[id]
        listings = self._character.listings[id].values()
        items = [replace(self._character.maker.vague(x), granted=OPAQUE) for x in listings]
        if section.form == "number":
            return unknown(section.type)
        if section.form == "ratings":
            return {x.key: Cell(x, self.rating(x, id, span), 1, t.between(0, inf)) for x in items}
        if section.single:
            return Cases(tuple((t.between(0, 1), item) for item in (*items, BLANK)))
        return Bag(tuple(Member(item, 1, t.between(0, inf)) for item in items))

    def owns(self, item: Item, section: str, span: str) -> Expr:
        return t.between(0, 1)

    def rating(self, item: Item, section: str, span: str) -> Expr:
        found: Expr = unknown(Type(self._character.index.sections[section].rating_type))
        return found

    def bonus(self, to: str, item: Item | None) -> Expr:
        return t.between(-inf, inf, grain=0)

    def option(self, id: str) -> Expr:
        return t.between(0, 1)

    def budget(self, id: str, figure: str) -> Expr:
        return t.between(-inf, inf, grain=0)


class SymbolicCharacter:
    def __init__(
        self,
        index: RuleIndex,
        possessions: Sequence[Possession] = (),
        options: frozenset[str] | None = None,
        inventing: bool = True,
        chosen_picks: bool = True,
    ) -> None:
        """Without `options`, any may be on. Unless `inventing`, there are no new custom entries.
        Without `chosen_picks`, a grant of a pick that the player chooses gives nothing."""
        self.index, self._options, self._chosen_picks = index, options, chosen_picks
        self._printed = Lowering(index, _AnyCharacter(self))
        self.lowering = Lowering(index, self)
        self.run = self.lowering.run
        self.maker = VariantMaker(self._printed, inventing)
        self.listings = {s.id: dict(self._listings(s, possessions)) for s in index.rules.sections}
        self.variants = {
            x: self._for_sale(x) for each in self.listings.values() for x in each.values()
        }
        self._chosen: dict[int, bool] = {}
        self._atoms: dict[Hashable, Atom] = {}
        self._granted: dict[Hashable, Variant] = {}
        self._pending = [variant for each in self.variants.values() for variant in each]
        self.possessed = [self._possess(possession) for possession in possessions]
        self.grants = list(self._find_grants())
        self.granted_to: dict[Listing, list[GrantLink]] = {}
        self.granted_by: dict[Listing, list[GrantLink]] = {}
        for link in self.grants:
            self.granted_by.setdefault(link.source.listing, []).append(link)
            if link.occasion.target:
                self.granted_to.setdefault(link.occasion.target.listing, []).append(link)
        for variant in self._pending:
            variant.atom = self._own_atom(variant)
        self.section, self.base, self.held = (
            cache(self._section),
            cache(self._base),
            cache(self._held),
        )
        self.section_count = cache(self._section_count)
        self._replacing = {x.section.id for x in self.variants if x.replaces}
        self._replacing |= {
            id for s in index.rules.stages for id, buy in s.buy.items() if buy.replaces
        }
        self.bonus, self._bonuses = cache(self._bonus), cache(self._bonuses_to)

    def _listings(
        self, section: Section[Formula], possessions: Sequence[Possession]
    ) -> Iterator[tuple[str, Listing]]:
        for kind in (self.index.kinds[id] for id in section.type.kinds):
            yield from ((e.id, Listing(section, kind, e, e.id)) for e in kind.entries)
            if section.open or (kind.custom and section.form == "picks"):
                yield f"*{kind.id}", Listing(section, kind, None, "")
        if section.open:
            kind = self.index.kinds[section.type.kinds[0]]
            look_ups = (n.args for n in self.index.nodes.get(Op.RATED, ()))
            named = [x.value for x, of in look_ups if x.op == Op.VALUE and of.name == section.id]
            for id in (*named, *(p.pick.id for p in possessions if p.section == section.id)):
                if not any((each, id) in self.index.entries for each in section.type.kinds):
                    yield id, Listing(section, kind, None, id)

    def listing(self, section: str, item: Item) -> Listing | None:
        return self.listings[section].get(
            f"*{item.kind}" if item.custom or item.id == "*" else item.id
        )

    def _for_sale(self, listing: Listing) -> list[Variant]:
        """Answers that no character may give are dropped, unless none would be left."""
        variants = self.maker.for_sale(listing)
        if len(variants) < 2 or listing.is_rating:
            return variants
        rules = [c.holds for c in (*listing.section.requires, *listing.requires, *listing.checks)]
        run = self._printed.run
        return [v for v in variants if all(run(rule, v.item) for rule in rules)] or variants[:1]

    def _add(self, variant: Variant) -> Variant:
        self.variants[variant.listing].append(variant)
        self._pending.append(variant)
        return variant

    def _possess(self, possession: Possession) -> Variant:
        section, pick, origin = possession
        listing = self.listings[section][f"*{pick.kind}" if pick.custom else pick.id]
        if listing.is_rating:
            made = self.maker.specialty(listing, *pick.values.values()) if pick.values else None
            known = (v for v in self.variants[listing] if not made or v.item.key == made.item.key)
            return next(known, None) or self._add(made or self.maker.wild(listing, "sale"))
        item = replace(self.index.pick(pick), granted=origin == "grant")
        if origin == "grant":
            return self._granted_variant(listing, item, create=True)
        stated = {"name": pick.id} if pick.custom else pick.values
        return self._add(
            Variant(listing, item, origin, {id: fixed(None, x) for id, x in stated.items()})
        )

    def _granted_variant(self, listing: Listing, item: Item, create: bool) -> Variant:
        """Answers that are not plain values make it the entry's wild one."""
        asked = listing.choices if listing.entry else (*listing.kind.fields, *listing.choices)
        matter = [
            c.id for c in asked if c.id in self.index.read_fields or c.id in listing.repeat.per
        ]
        answers = {id: item.answers[id] for id in matter if id in item.answers}
        plain = all(
            type(x) in (int, bool, Fraction, str) or (type(x) is Item and not x.answers)
            for x in answers.values()
        )
        key = listing, *((id, x.key if type(x) is Item else x) for id, x in answers.items())
        if plain and create and key not in self._granted:
            exact = replace(item, answers=answers, stated={}, granted=True)
            self._granted[key] = self._add(Variant(listing, exact, "grant"))
        if not plain or key not in self._granted:
            key = listing, "wild"
            if key not in self._granted:
                self._granted[key] = self._add(self.maker.wild(listing, "grant"))
        return self._granted[key]

    def _find_grants(self) -> Iterator[GrantLink]:
        for source in self._pending:  # grows as picks turn out to be granted
            listing = source.listing
            ranked = [(rank.at, grant) for rank in listing.ranks for grant in rank.grants]
            for rank, grant in (*((None, grant) for grant in listing.grants), *ranked):
                for occasion in self.occasions(grant, source.item, self._printed):
                    amount = (
                        self._printed.run(grant.amount, *occasion.arguments) if grant.amount else 1
                    )
                    yield GrantLink(source, rank, occasion, amount)

    def occasions(
        self, grant: Grant[Formula], this: Item, lowering: Lowering | None = None
    ) -> Iterator[Occasion]:
        run = (lowering or self.lowering).run
        for listed, arguments in _each(grant, this, run):
            if not (count := run(grant.when, *arguments) if grant.when else 1):
                continue
            if not grant.entry or grant.choose:
                yield Occasion(grant, listed, count, arguments, None)
                continue
            for guard, item in self._targets(grant.to, run(grant.entry, *arguments)):
                listing = self.listing(grant.to, item)
                if listing and listing.is_rating:
                    for variant in self.variants[listing]:
                        if item.key in (variant.item.key, variant.item.id) or variant.wild:
                            sure = item.key == variant.item.key and not variant.wild
                            joined = (
                                1
                                if sure
                                else t.between(
                                    0, 1, guess=0 if lowering else t.above(variant.atom, 0)
                                )
                            )
                            yield Occasion(
                                grant,
                                listed,
                                t.times(count, t.all_of([guard, joined])),
                                arguments,
                                variant,
                            )
                elif listing and (self._chosen_picks or not self.is_chosen(grant)):
                    answers = {
                        c.id: self.index.link(c.type, c.default)
                        for c in listing.choices
                        if c.default is not None
                    }
                    answers |= item.answers
                    answers |= {id: run(rule, *arguments) for id, rule in grant.choices.items()}
                    given = self._granted_variant(
                        listing, replace(item, answers=answers), create=bool(lowering)
                    )
                    units = self.index.field(
                        replace(item, answers=answers), "quantity", Type("int")
                    )
                    yield Occasion(
                        grant, listed, t.times(t.times(count, guard), units), arguments, given
                    )

    def is_chosen(self, grant: Grant[Formula]) -> bool:
        """Whether a choice decides its target."""
        if id(grant) not in self._chosen:
            each = grant.each and grant.each.node
            roots = (
                grant.entry and grant.entry.node,
                each.args[0] if each and each.op == Op.FOR else each,
            )
            nodes = (node for root in roots if root for node in root.walk())
            self._chosen[id(grant)] = any(
                n.op == Op.FIELD and n.name in self.index.choice_names for n in nodes
            )
        return self._chosen[id(grant)]

    def _targets(self, section: str, value: Symbolic) -> Iterator[tuple[Expr, Item]]:
        for guard, item in cases(value):
            if item is OPAQUE:
                for listing in self.listings[section].values():
                    yield t.all_of([guard, t.between(0, 1, guess=0)]), self.maker.vague(listing)
            elif item is not BLANK:
                yield guard, item

    def _own_atom(self, variant: Variant) -> Atom:
        listing = variant.listing
        if not listing.is_rating:
            return Atom("held", variant, 0, self._most_copies(variant))
        links = self.granted_to.get(listing, ())
        falls = any(listing.section.id in stage.sell for stage in self.index.rules.stages) or any(
            link.occasion.grant.action == "set"
            or (link.occasion.grant.action == "add" and t.low(link.amount) < 0)
            for link in links
        )
        least, base = (
            self._printed.run(r, variant.item) if r else 0 for r in (listing.min, listing.base)
        )
        below = base != 0 and (falls or variant in self.possessed) or (falls and t.low(least) < 0)
        whole = listing.section.rating_type == "int"
        grain = (
            1
            if whole
            else 0
            if links or variant in self.possessed
            else lcm(listing.increment.denominator)
        )
        return Atom(
            "rated", variant, min(0, t.low(t.minus(least, base))) if below else 0, inf, grain
        )

    def _most_copies(self, variant: Variant) -> t.Bound:
        listing, repeat = variant.listing, variant.listing.repeat
        if listing.section.single and not listing.section.quantity:
            return 1
        if variant.item.custom or variant.origin in ("sheet", "written"):
            return 1 if variant.origin != "sale" and not listing.section.quantity else inf
        most = inf if repeat.max is None else repeat.max
        return min(most, repeat.max_each) if self.repeat_group(variant) else most

    def repeat_group(self, variant: Variant) -> Hashable:
        """The answers that its `repeat` is counted by, if they are known."""
        answers = [variant.item.answers.get(id, "") for id in variant.listing.repeat.per]
        if any(
            x is OPAQUE or isinstance(x, Term | FreeText) or type(x) not in (int, bool, str, Item)
            for x in answers
        ):
            return None
        return tuple(x.key if type(x) is Item else x for x in answers)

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
        sold = variant.listing.is_rating and any(
            variant.listing.section.id in s.sell for s in self.index.rules.stages
        )
        return self.atom("bought", variant, span, -inf if sold else 0, inf, variant.atom.grain)

    def number(self, id: str, span: str) -> Atom:
        section = self.index.sections[id]
        least = section.scale and section.scale.min
        rises = least and least.node.op == Op.VALUE and least.node.value >= 0
        whole = int(section.type.base == "int")
        return self.atom(
            "number", id, "" if span == "now" else span, 0 if rises else -inf, inf, whole
        )

    def account(self, role: str, budget: str) -> Atom:
        """What is `spent` of a budget, or the `funds` that grants have added to it."""
        return self.atom(role, budget, self.index.budgets[budget].resets)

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
        return t.total(self.held(listing) for listing in self.listings[id].values())

    def may_be_replaced(self, section: Section[Formula]) -> bool:
        return section.id in self._replacing

    def may_vanish(self, section: Section[Formula]) -> bool:
        """Whether a pick can stop counting without being dropped."""
        return section.dormant or section.id in self._replacing

    def owns(self, item: Item, section: str, span: str) -> Expr:
        listing = self.listing(section, item)
        owned = t.at_least(self.held(listing, span), 1) if listing else 0
        return t.between(0, owned, guess=owned) if item.custom else owned

    def rating(self, item: Item, section: str, span: str) -> Expr:
        listing = self.listing(section, item)
        if listing is None or item.key == item.id:
            return self.held(listing, span) if listing else 0
        found = [v for v in self.variants[listing] if v.item.key == item.key]
        return (
            self._rating(found[0], span) if found else t.between(0, self.held(listing, span), 0, 0)
        )

    def _section(self, id: str, span: str) -> Symbolic:
        section = self.index.sections[id]
        if section.form == "number":
            return self.number(id, span)
        variants = [v for listing in self.listings[id].values() for v in self.variants[listing]]
        if section.form == "ratings":
            return {v.item.key: self._cell(v, span) for v in variants}
        found = [self.member(v, span) for v in variants if span == "now" or v.origin != "grant"]
        if not section.single:
            return Bag(tuple(found))
        options = [(member.occurs, member.item) for member in found]
        return one_of(
            [*options, (t.negation(t.any_of(x for x, _ in options)), BLANK)], section.type
        )

    def _cell(self, variant: Variant, span: str) -> Cell:
        rating, figure = self._rating(variant, span), self.figure(variant, span)
        if variant.listing.entry and not variant.listing.choices:
            return Cell(variant.item, rating)
        rated = t.above(figure, 0)
        copies = (
            t.between(0, inf, guess=rated) if variant.wild else t.between(rated, 1, guess=rated)
        )
        if not variant.listing.base:
            self.lowering.totals[copies] = rating, figure
        return Cell(variant.item, rating, 1, copies)

    def member(self, variant: Variant, span: str) -> Member:
        """Where picks have quantities, the atom counts items, in any number of lines."""
        units = self.figure(variant, span)
        if not variant.listing.section.quantity:
            return Member(variant.item, 1, units)
        lines = t.between(held := t.at_least(units, 1), units, guess=held)
        quantity = t.between(1, most := t.greatest(units, 1), guess=most)
        self.lowering.totals[lines] = quantity, units
        return Member(
            replace(variant.item, answers={**variant.item.answers, "quantity": quantity}), 1, lines
        )

    def option(self, id: str) -> Expr:
        return (
            self.atom("option", id, "", 0, 1, 1)
            if self._options is None
            else int(id in self._options)
        )

    def allowed(self, budget: str) -> Expr:
        rule = self.index.budgets[budget].allowed
        return t.plus(self.account("funds", budget), self.run(rule) if rule else 0)

    def budget(self, id: str, figure: str) -> Expr:
        spent = self.account("spent", id)
        value = {
            "spent": spent,
            "allowed": self.allowed(id),
            "left": t.minus(self.allowed(id), spent),
        }[figure]
        if not self.index.budgets[id].until:
            return value
        lapsed = 0 if figure == "left" else t.between(-inf, inf, value, 0)
        return t.choose(self.lapsed(id), lapsed, value)

    def lapsed(self, budget: str) -> Atom:
        return self.atom("lapsed", budget, "", 0, 1, 1)

    def _bonuses_to(
        self, to: str
    ) -> list[tuple[Bonus[Formula], Expr, tuple[Symbolic, ...], Symbolic]]:
        """Each with how often its source is held, its arguments and its target."""
        found = []
        for listing, variants in self.variants.items():
            ranked = [(rank.at, bonus) for rank in listing.ranks for bonus in rank.bonuses]
            for rank, bonus in (*((None, bonus) for bonus in listing.bonuses), *ranked):
                for variant in variants if bonus.to == to else ():
                    this, held = self._source(variant, rank)
                    for count, arguments in _each(bonus, this, self.run):
                        target = self.run(bonus.entry, *arguments) if bonus.entry else None
                        found.append((bonus, t.times(held, count), arguments, target))
        return found

    def has_bonuses(self, to: str) -> bool:
        """Of a section or a derived value."""
        return bool(self._bonuses(to))

    def _source(self, variant: Variant, rank: Number | None) -> tuple[Item, Expr]:
        if variant.listing.is_rating:
            _, rating, _, copies = self._cell(variant, "now")
            return variant.item, t.times(
                copies, t.above(rating, 0) if rank is None else t.at_least(rating, rank)
            )
        item, _, copies = self.member(variant, "now")
        if rank is None:
            return item, copies
        reached = t.at_least(self.held(variant.listing), rank)
        if (
            variant.listing.choices or variant.listing.section.quantity
        ):  # any of them may be the n-th
            return item, t.between(
                0, n_th := t.all_of([reached, t.at_least(copies, 1)]), guess=n_th
            )
        return item, reached if variant is self.variants[variant.listing][0] else 0

    def _bonus(self, to: str, item: Item | None) -> Expr:
        stacking: list[Expr] = []
        by_type: dict[str, list[Expr]] = {}
        for bonus, count, arguments, target in self._bonuses(to):
            hits: Expr = 1
            if item and target is not None:
                entry = self.index.item(item.kind, item.id)
                hits = t.any_of(
                    same(target, x, self.index.texts)
                    for x in {item.key: item, item.id: entry}.values()
                )
            if hits and (when := self.run(bonus.when, *arguments) if bonus.when else 1):
                member = Member(self.run(bonus.amount, *arguments), t.all_of([hits, when]), count)
                if bonus.stacks:
                    stacking.append(self.lowering.summed(member))
                else:
                    by_type.setdefault(bonus.type, []).append(t.choose(member.occurs, member.item))
        extremes = (
            pick(0, *each) for each in by_type.values() for pick in (t.greatest, t.smallest)
        )
        return t.total([*stacking, *extremes])


def _each(
    effect: Grant[Formula] | Bonus[Formula], this: Item, run: Symbolic
) -> Iterable[tuple[Expr, tuple[Symbolic, ...]]]:
    if effect.each is None:
        return [(1, (this,))]
    items = members(run(effect.each, this), item_of(effect.each.node.type))
    return [(member.times, (this, member.item)) for member in items]
