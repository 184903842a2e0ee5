"""All that a character can hold: each listing's variants, with those that grants and sheets add."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import inf
from typing import NamedTuple

from ..formula.operations import Op
from ..formula.tree import Formula
from ..formula.types import item_of
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Bonus, Grant, Section
from ..runtime.values.types import Pick, Type
from . import terms as t
from .any_character import AnyCharacter
from .index import Listing, RuleIndex
from .lowering import Lowering
from .terms import Atom, Expr
from .values import (
    BLANK,
    OPAQUE,
    Item,
    Symbolic,
    cases,
    members,
    same,
)
from .variants import Answer, Origin, Variant, VariantMaker, custom_name, fixed, is_printed, vague

Arguments = tuple[Symbolic, ...]


class Possession(NamedTuple):
    """A pick or a rating that a sheet names, which must have a variant."""

    section: str
    pick: Pick
    origin: Origin


class Option(NamedTuple):
    """A pick with which a sheet may answer a grant."""

    offered: Expr
    target: Variant
    units: Expr
    fixed: frozenset[str]
    """The choices that the grant answers itself."""


class Occasion(NamedTuple):
    """One target of a grant."""

    grant: Grant[Formula]
    listed: Expr
    """How often its `for` lists it, which is settled before the first is carried out."""
    times: Expr
    amount: Expr
    target: Variant | None
    """None for a budget or a number."""
    options: tuple[Option, ...] = ()
    """If it asks the sheet: for `amount` of these."""


class GrantLink(NamedTuple):
    source: Variant
    rank: Number | None
    occasion: Occasion


class Variants(dict[Listing, list[Variant]]):
    """By listing. A missing one is made when it is first read, since choices take time."""

    for_sale: Callable[[Listing], list[Variant]]

    def __missing__(self, listing: Listing) -> list[Variant]:
        for variant in self.setdefault(listing, self.for_sale(listing)):
            variant.make_atoms()
        return self[listing]


class Inventory:
    def __init__(
        self, index: RuleIndex, held: Sequence[Possession], inventing: bool, chosen_picks: bool
    ) -> None:
        """Unless `inventing`, there are no new custom entries. Without `chosen_picks`, a grant of
        a pick that the player chooses gives nothing."""
        self.index, self._chosen_picks, stages = index, chosen_picks, index.rules.stages
        self.lowering = self._printed = Lowering(index, AnyCharacter(self))
        self._maker = VariantMaker(self._printed, inventing, partial(self._references, held))
        self.listings = {s.id: dict(self._listings(s, held)) for s in index.rules.sections}
        self.every = every = [x for each in self.listings.values() for x in each.values()]
        for listing in (listing for listing in every if listing.section.source):
            theirs = vague(self.source_of(listing)).answers
            listing.unknown |= {id: x for id, x in theirs.items() if id in index.read_fields}
        self.sold = {id for stage in stages for id in stage.sell}
        self.replaced = {id for stage in stages for id, buy in stage.buy.items() if buy.replaces}
        self.replaced |= {listing.section.id for listing in every if listing.replaces}
        at_once = (x for x in every if x.has_grants or x.is_rating or (x.entry and not x.choices))
        self.variants = Variants({listing: self._for_sale(listing) for listing in at_once})
        self.variants.for_sale = self._for_sale
        self.fleeting = {id for stage in stages for id, sell in stage.sell.items() if sell.granted}
        """The sections where a granted pick can stop counting while its source stays."""
        self.fleeting |= {s.id for s in index.rules.sections if self.may_vanish(s)}
        self.bonuses: dict[str, list[tuple[Listing, Number | None, Bonus[Formula]]]] = {}
        """By the section or the derived value that they are for."""
        for listing in every:
            for rank, bonus in listing.by_rank("bonuses"):
                self.bonuses.setdefault(bonus.to, []).append((listing, rank, bonus))
        self._chosen: dict[int, bool] = {}
        self._granted: dict[Hashable, Variant] = {}
        self._answering, self.grants_lower = cache(self._answering_variants), cache(self._lowers)
        self._pending = [variant for each in self.variants.values() for variant in each]
        self.possessed = [self._possess(*possession) for possession in held]
        self.grants = list(self._find_grants())
        self.granted_to: dict[Listing, list[GrantLink]] = {}
        self.granted_by: dict[Listing, list[GrantLink]] = {}
        for link in self.grants:
            self.granted_by.setdefault(link.source.listing, []).append(link)
            if link.occasion.target:
                self.granted_to.setdefault(link.occasion.target.listing, []).append(link)
        for variant in self._pending:
            if variant.listing.is_rating:
                variant.atom = self._rated(variant)
            else:
                variant.make_atoms()

    def _listings(
        self, section: Section[Formula], held: Sequence[Possession]
    ) -> Iterator[tuple[str, Listing]]:
        kinds = [self.index.kinds[id] for id in section.type.kinds]
        for kind in kinds:
            yield from ((e.id, Listing(section, kind, e, e.id)) for e in kind.entries)
            if section.open or (kind.custom and section.form == "picks"):
                yield f"*{kind.id}", Listing(section, kind, None, "")
        if section.open:
            look_ups = (n.args for n in self.index.nodes.get(Op.RATED, ()))
            named = [x.value for x, of in look_ups if x.op == Op.VALUE and of.name == section.id]
            for id in (*named, *(p.pick.id for p in held if p.section == section.id)):
                if not any((kind.id, id) in self.index.entries for kind in kinds):
                    yield id, Listing(section, kinds[0], None, id)

    def listing(self, section: str, item: Item) -> Listing | None:
        invented = item.custom or item.id == "*"
        return self.listings[section].get(f"*{item.kind}" if invented else item.id)

    def source_of(self, listing: Listing) -> Listing:
        return self.listings[listing.section.source][listing.id or f"*{listing.kind.id}"]

    def is_sole(self, item: Item) -> bool:
        """Whether a character never has two copies of it that rules can tell apart."""
        marked = (s.id for s in self.index.rules.sections if s.marked and not s.source)
        homes = [x for id in marked if (x := self.listing(id, item)) and x.kind.id == item.kind]
        return len(homes) < 2 and all(
            x.section.single or (x.entry and x.repeat.max == 1) for x in homes
        )

    def _references(self, held: Sequence[Possession], section: str) -> list[Answer]:
        """One for each entry, whose own answers are not followed, and each custom name."""
        found = []
        for listing in self.listings[section].values():
            own = (it.pick.id for it in held if it.section == section and it.pick.custom)
            item = vague(listing, OPAQUE)
            if not self.is_sole(item):  # which copy it is counts as an answer that is not known
                item = replace(item, answers={**item.answers, "": OPAQUE})
            names = [listing.id] if listing.entry else [*own, custom_name(listing)]
            found += [fixed(item, name) for name in names]
        return found

    def variants_in(self, section: str) -> list[Variant]:
        return [v for listing in self.listings[section].values() for v in self.variants[listing]]

    def may_vanish(self, section: Section[Formula]) -> bool:
        """Whether a pick can stop counting without being dropped."""
        return section.dormant or section.id in self.replaced

    def is_shared(self, listing: Listing) -> bool:
        """Whether a grant may find that another has given the pick already."""
        links = self.granted_to.get(listing, ())
        limited = listing.repeat.max is not None or listing.repeat.per or listing.section.single
        if len(links) == 1:
            source, rank, occasion = links[0]
            once = not source.listing.is_rating and source.atom.high == 1
            once = once or (rank is not None and not source.listing.repeat.ranks_each)
            return bool(limited and not (once and t.high(occasion.listed) <= 1))
        return bool(limited and links)

    def _lowers(self, listing: Listing) -> bool:
        """Whether some grant can lower a rating."""
        occasions = (link.occasion for link in self.granted_to.get(listing, ()))
        return any(
            x.grant.action == "set" or (x.grant.action == "add" and t.low(x.amount) < 0)
            for x in occasions
        )

    def _for_sale(self, listing: Listing) -> list[Variant]:
        """Answers that no character may give are dropped, unless none would be left."""
        section = listing.section
        losable = section.id in self.sold or section.id in self.replaced
        for_good = section.single and not (losable or section.dormant or section.quantity)
        variants = self._maker.for_sale(listing, losable, shared=for_good)
        if len(variants) < 2 or listing.is_rating:
            return variants
        rules = [c.holds for c in (*section.requires, *listing.requires, *listing.checks)]
        kept = variants
        for rule in rules:
            kept = list(self._passing(rule, kept))
        return kept or variants[:1]

    def _passing(self, rule: Formula, variants: Iterable[Variant]) -> Iterator[Variant]:
        """It is tried once for those that differ only in answers that are free, or not read."""
        read, results = self._printed.fields_read(rule), dict[Hashable, Expr]()
        for variant in variants:
            given = (it for id, it in variant.answers.items() if id in read)
            key = variant.wild, *(it.is_free or id(it) for it in given)
            if key not in results:
                results[key] = self._printed.run(rule, variant.item)
            if results[key]:
                yield variant

    def _add(self, variant: Variant) -> Variant:
        self.variants[variant.listing].append(variant)
        self._pending.append(variant)
        return variant

    def _possess(self, section: str, pick: Pick, origin: Origin) -> Variant:
        listing = self.listings[section][f"*{pick.kind}" if pick.custom else pick.id]
        if listing.is_rating:
            made = self._maker.specialty(listing, *pick.values.values()) if pick.values else None
            known = (v for v in self.variants[listing] if not made or v.item.key == made.item.key)
            return next(known, None) or self._add(made or Variant.wild_one(listing, "sale"))
        if origin == "grant":
            return self._granted_variant(listing, self.index.pick(pick), create=True)
        stated = {"name": pick.id} if pick.custom else pick.values
        idle = listing.section.records if listing.repeat.max == 1 else ()  # no copy to tell apart
        answers = {id: fixed(None, x) for id, x in stated.items() if id not in idle}
        return self._add(Variant(listing, self.index.pick(pick), origin, answers))

    def _granted_variant(self, listing: Listing, item: Item, create: bool) -> Variant:
        """Answers that are not plain values make it the entry's wild one."""
        asked = listing.choices if listing.entry else (*listing.kind.fields, *listing.choices)
        ids = (c.id for c in asked if self._matters(listing, c.id))
        answers = {id: item.answers[id] for id in ids if id in item.answers}
        plain = all(
            type(x) in (int, bool, Fraction, str) or is_printed(x) for x in answers.values()
        )
        key = listing, *((id, x.key if type(x) is Item else x) for id, x in answers.items())
        if plain and create and key not in self._granted:
            exact = Item(item.kind, item.id, item.key, answers, {}, True, item.custom)
            self._granted[key] = self._add(Variant(listing, exact, "grant"))
        if not plain or key not in self._granted:
            key = listing, "wild"
            if key not in self._granted:
                self._granted[key] = self._add(Variant.wild_one(listing, "grant"))
        return self._granted[key]

    def _answering_variants(self, listing: Listing) -> list[Variant]:
        """The granted ones whose choices the sheet answers."""
        sold = self._maker.for_sale(listing, bool(self.sold or self.replaced))
        return [
            self._add(replace(v, item=replace(v.item, granted=True), origin="grant")) for v in sold
        ]

    def _find_grants(self) -> Iterator[GrantLink]:
        for source in self._pending:  # grows as picks turn out to be granted
            for rank, grant in source.listing.by_rank("grants"):
                for occasion in self.occasions(grant, source.item):
                    offered: list[Variant | None] = [x.target for x in occasion.options if x.units]
                    for target in offered or [occasion.target]:
                        yield GrantLink(source, rank, occasion._replace(target=target))

    def each(
        self, effect: Grant[Formula] | Bonus[Formula], this: Item
    ) -> Iterable[tuple[Expr, Arguments]]:
        """The arguments of a grant's or a bonus's rules, with how often each set occurs."""
        if effect.each is None:
            return [(1, (this,))]
        items = members(self.lowering.run(effect.each, this), item_of(effect.each.node.type))
        return [(member.times, (this, member.item)) for member in items]

    def occasions(self, grant: Grant[Formula], this: Item) -> Iterator[Occasion]:
        run = self.lowering.run
        for listed, arguments in self.each(grant, this):
            if not (count := run(grant.when, *arguments) if grant.when else 1):
                continue
            amount = run(grant.amount, *arguments) if grant.amount else 1
            given = run(grant.entry, *arguments) if grant.entry else None
            if grant.entry and grant.choose:
                entries = members(given, item_of(grant.entry.node.type))
                each = ((m.occurs, item) for m in entries for item in self._items(grant, m.item))
                options = (
                    option._replace(offered=t.all_of([occurs, guard, option.offered]))
                    for occurs, (guard, item) in each
                    for option in self._ways(grant, item, arguments)
                )
                wanted = t.greatest(run(grant.choose, *arguments), 0)
                if offered := tuple(option for option in options if option.offered):
                    yield Occasion(grant, listed, count, wanted, None, offered)
            elif grant.entry:
                for guard, item in self._items(grant, given):
                    occasion = Occasion(grant, listed, t.times(count, guard), amount, None)
                    yield from self._aimed(occasion, item, arguments)
            else:
                yield Occasion(grant, listed, count, amount, None)

    def _items(self, grant: Grant[Formula], value: Symbolic) -> Iterator[tuple[Expr, Item]]:
        for guard, item in cases(value):
            if item is OPAQUE:
                every = self.listings[grant.to].values()
                yield from ((t.all_of([guard, t.perhaps()]), vague(each)) for each in every)
            elif item is not BLANK:
                yield guard, item

    def _aimed(self, occasion: Occasion, item: Item, arguments: Arguments) -> Iterator[Occasion]:
        """At each variant that the entry stands for."""
        grant, times = occasion.grant, occasion.times
        if (listing := self.listing(grant.to, item)) and listing.is_rating:
            for variant in self.variants[listing]:
                if item.key == variant.item.key and not variant.wild:
                    yield occasion._replace(target=variant)
                elif item.key == variant.item.id or variant.wild:  # only a specialty that is rated
                    rated = 0 if self.lowering is self._printed else t.above(variant.atom, 0)
                    perhaps = t.times(times, t.between(0, 1, rated))
                    yield occasion._replace(target=variant, times=perhaps)
        elif listing and (self._chosen_picks or not self.is_chosen(grant)):
            options = tuple(self._ways(grant, item, arguments))
            if options and options[0].target.answers:
                yield occasion._replace(options=options)
            elif options:
                [(_, target, units, _)] = options
                yield occasion._replace(target=target, times=t.times(times, units))

    def _ways(self, grant: Grant[Formula], item: Item, arguments: Arguments) -> Iterator[Option]:
        """The ways to hold a gift. Only those that the sheet must complete have `answers`."""
        if (listing := self.listing(grant.to, item)) is None:
            return
        answers = {id: self.lowering.run(it, *arguments) for id, it in grant.choices.items()}
        answers = {**item.answers, **answers}
        units = (
            self.index.field(replace(item, answers=answers), "quantity", Type("int"))
            if answers
            else 1
        )
        if grant.choose and listing.requires and not self._chosen_picks:
            units = 0
        open = [choice for choice in listing.choices if choice.id not in answers]
        if (
            open
            if grant.choose
            else grant.asks and any(c.required and c.rank is None for c in open)
        ):
            for variant in self._answering(listing):
                read = (
                    id for id in answers if id in variant.answers and self._matters(listing, id)
                )
                agrees = (
                    same(variant.answers[id].value, answers[id], self.index.texts) for id in read
                )
                yield Option(t.all_of(agrees), variant, units, frozenset(answers))
            return
        usual = {c.id: self.index.link(c.type, c.default) for c in open if c.default is not None}
        item = replace(item, answers=usual | answers) if usual or answers else item
        target = self._granted_variant(listing, item, create=self.lowering is self._printed)
        yield Option(1, target, units, frozenset())

    def _matters(self, listing: Listing, choice: str) -> bool:
        return choice in self.index.read_fields or choice in listing.repeat.per

    def is_chosen(self, grant: Grant[Formula]) -> bool:
        """Whether the player decides its target."""
        if id(grant) not in self._chosen:
            each = grant.each and grant.each.node
            source = each.args[0] if each and each.op == Op.FOR else each
            nodes = (
                n for it in (grant.entry and grant.entry.node, source) if it for n in it.walk()
            )
            names = self.index.choice_names
            named = any(n.op == Op.FIELD and n.name in names for n in nodes)
            self._chosen[id(grant)] = named or bool(grant.choose)
        return self._chosen[id(grant)]

    def _rated(self, variant: Variant) -> Atom:
        listing, given = variant.listing, variant in self.possessed
        falls = listing.section.id in self.sold or self.grants_lower(listing)
        rules = listing.min, listing.base
        least, base = (self._printed.run(rule, variant.item) if rule else 0 for rule in rules)
        below = (base != 0 and (falls or given)) or (falls and t.low(least) < 0)
        grain = 0 if given or listing in self.granted_to else listing.increment.denominator
        low = min(0, t.low(t.minus(least, base))) if below else 0
        return Atom(
            "rated", variant, low, inf, 1 if listing.section.rating_type == "int" else grain
        )
