"""Works out prices with the book's generated code, and puts them into words and tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Any, NamedTuple

from ..formula.english import label
from ..formula.facts import uses
from ..formula.operations import Op
from ..formula.phrases import Phrase, Words, capital, figure, say, series, tell
from ..formula.tree import Formula, Node
from ..graphs.graph import Ref
from ..graphs.polarity import polarity
from ..graphs.terms import FALLS, RISES
from ..graphs.variants import Variant
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Adjustment, Buy, Entry, Section, Stage
from . import blocks as b
from .context import PageContext
from .terms import RuleTerms, this_one
from .wording import counted, named_value, qualified

_MOST_STEPS, _FIRST_STEPS = 20, 10
_MOST_GROUPS = 6
_MOST_NAMED = 3
_NO_CHOICES = frozenset[str]()

Step = tuple[Number, Number]
Cost = tuple[Number, ...]
"""One figure for each budget that pays."""
Ladder = dict[Step | None, Cost]


@dataclass(frozen=True, eq=False)
class StageOffer:
    stage: Stage[Formula]
    section: Section[Formula]
    buy: Buy[Formula]

    @cached_property
    def address(self) -> Address:
        return Address("stages", self.stage.id, "buy", self.section.id)

    @cached_property
    def adjustments(self) -> list[Adjustment[Formula]]:
        held = self.section.adjustments if self.buy.pay else ()
        return [each for each in held if not each.stages or self.stage.id in each.stages]


class Quote(NamedTuple):
    """What one entry costs in one stage."""

    ladder: Ladder
    """The price of each rise, or a pick's one price; empty if it cannot be known."""
    whole: bool
    """Whether no purchase has a price that the ladder lacks."""
    left_out: list[Address]
    """The adjustments that may change these prices."""


class PriceGroup(NamedTuple):
    entries: list[Entry[Formula]]
    ladder: Ladder
    whole: bool

    @property
    def flat(self) -> bool:
        return self.whole and len({*self.ladder.values()}) == 1


def _can_be_named(groups: Sequence[PriceGroup]) -> bool:
    """Whether there are few, and all but the last are short."""
    return len(groups) <= _MOST_GROUPS and all(len(g.entries) <= _MOST_NAMED for g in groups[:-1])


def _sum(cost: Cost) -> str:
    return " + ".join(map(figure, cost))


def _per_purchase(offer: StageOffer, price: Words, figures: bool = True) -> Words:
    key = "pages.per_increase" if figures else "pages.for_each_increase"
    return tell(key, price=price) if price and offer.section.form == "ratings" else price


class PriceList:
    def __init__(self, context: PageContext) -> None:
        self._context, self._words = context, context.words
        self.of_section = {it.id: list[StageOffer]() for it in context.rules.sections}
        for it, stage in product(context.rules.sections, context.rules.stages):
            if it.id in stage.buy:
                self.of_section[it.id].append(StageOffer(stage, it, stage.buy[it.id]))
        self.sections_of = cache(self._sections_of)
        self._span = cache(self._find_span)
        self._quote = cache(self._find_quote)
        self._terms = cache(self._find_terms)
        self._groups = cache(self._find_groups)
        self._bearing = cache(self._find_bearing)

    def _sections_of(self, kind: str) -> list[Section[Formula]]:
        sections = self._context.rules.sections
        return [s for s in sections if s.form != "number" and kind in s.type.kinds]

    def is_rated(self, kind: str) -> bool:
        return {it.form for it in self.sections_of(kind) if it.entry_rules} == {"ratings"}

    def terms(self, entry: Entry[Formula]) -> RuleTerms:
        return self._terms(entry.kind, entry.id)

    def _find_terms(self, kind: str, id: str) -> RuleTerms:
        entry, sections = self._context.graph.entries[Ref(kind, id)], self.sections_of(kind)
        asked = (choice for section in sections for choice in section.choices)
        own = (*self._context.kinds[kind].choices, *entry.choices)
        recorded = (id for section in sections for id in section.records)
        chosen = frozenset([*(choice.id for choice in (*own, *asked)), *recorded]) or _NO_CHOICES
        size = self._only_increment(product(sections, [entry]))
        thing = self._words.things.thing(kind, id)
        return RuleTerms(self._context, entry.name, thing, chosen, size)

    def general_terms(self, section: Section[Formula]) -> RuleTerms:
        kinds = self._context.rules.kinds
        held = (kind for kind in kinds if (kind.members or (kind.id,)) == section.type.kinds)
        chosen = frozenset(choice.id for choice in section.choices)
        size = self._only_increment(product([section], self._entries(section)))
        return RuleTerms(self._context, this_one(next(held, None)), None, chosen, size)

    def _only_increment(
        self, held: Iterable[tuple[Section[Formula], Entry[Formula]]]
    ) -> Number | None:
        sizes = {self._increment(it, entry) for it, entry in held if it.form == "ratings"}
        return sizes.pop() if len(sizes) == 1 else None

    def _entries(self, section: Section[Formula]) -> Iterator[Entry[Formula]]:
        return (entry for kind in section.type.kinds for entry in self._context.kinds[kind].entries)

    def _scale(self, section: Section[Formula], entry: Entry[Formula], key: str) -> Any:
        own = (entry.rated, self._context.kinds[entry.kind].rated) if section.entry_rules else ()
        return next(filter(None, (it and getattr(it, key) for it in (*own, section.scale))), None)

    def _increment(self, section: Section[Formula], entry: Entry[Formula]) -> Number:
        return self._scale(section, entry, "increment") or 1

    def rule(self, offer: StageOffer, terms: RuleTerms | None = None) -> Words:
        """The price of one purchase in words, before any adjustment."""
        terms = terms or self.general_terms(offer.section)
        return capital(terms.own(offer.address) or self._exact(offer, terms))

    def line(
        self, offer: StageOffer, terms: RuleTerms | None = None, each: bool = False
    ) -> b.Inlines:
        """The same for a page. With `each`, that of a rating says that it is for one increase."""
        terms = terms or self.general_terms(offer.section)
        own, exact = terms.own(offer.address), self._exact(offer, terms)
        if not offer.buy.pay:
            return capital(own or exact)
        if each:
            figures = all(terms.known(rule) is not None for rule in offer.buy.pay.values())
            own, exact = _per_purchase(offer, own, False), _per_purchase(offer, exact, figures)
        rule, *_ = offer.buy.pay.values()
        return self._words.brief(rule.place, capital(exact), capital(own))

    def _exact(self, offer: StageOffer, terms: RuleTerms) -> Words:
        if offer.buy.pay:
            return self.amounts(offer.buy.pay, terms)
        if offer.section.form == "number":
            return tell("pages.not_bought")
        if limit := offer.section.limit:
            count = terms.known(limit)
            key = "pages.price_in_picks_in_words" if count is None else "pages.price_in_picks"
            return tell(key, most=terms.value(limit), count=count)
        checks = [self._words.link(id) for id in self._limiting(offer, terms)]
        return tell("pages.limited_by_checks", checks=checks) if checks else tell("pages.free")

    def _limiting(self, offer: StageOffer, terms: RuleTerms) -> list[str]:
        """The checks that this purchase tells against; failing those, any that it may."""
        entry = terms.thing and Ref(terms.thing.kind, terms.thing.id)
        every = (*self._context.rules.checks, *offer.stage.checks)
        checks = {it.id: self._bearing(it.holds) for it in every if it.severity == "error"}
        for way in (FALLS, FALLS | RISES)[: 1 if offer.section.single else 2]:
            read = {id: refs.get((offer.section.id, way), ()) for id, refs in checks.items()}
            if found := [id for id, refs in read.items() if (entry in refs if entry else refs)]:
                return found
        return []

    def _find_bearing(self, check: Formula) -> dict[tuple[str, int], set[Ref]]:
        """The entries that it reads, by their section and the way that more of each moves it."""
        found = defaultdict[tuple[str, int], set[Ref]](set)
        for atom, way in polarity(self._context.graph.character.run(check)).items():
            if isinstance(atom.owner, Variant):
                found[atom.owner.listing.section.id, way].add(atom.owner.listing.ref)
        return found

    def amounts(self, amounts: Mapping[str, Formula], terms: RuleTerms) -> Words:
        """Of each budget."""
        trees = {budget: terms.tree(rule) for budget, rule in amounts.items()}
        joint = "all_of" if all(tree.op == Op.VALUE for tree in trees.values()) else "clauses"
        return series((self._amount(*it, terms) for it in trees.items()), joint)

    def _amount(self, budget: str, tree: Node, terms: RuleTerms) -> Words:
        name, english = self._words.link(Address("budgets", budget)), terms.english
        if tree.op == Op.VALUE:
            return counted(english.value(tree), name, tree.value)
        if tree.op == Op.IF and tree.args[1].op == Op.VALUE:
            test, first, rest = tree.args
            key = "formula.case_of_several" if rest.op == Op.IF else "formula.case"
            value, condition = self._amount(budget, first, terms), english.statement(test)
            return tell(key, value=value, condition=condition, rest=english.value(rest))
        return tell("pages.pool_sum_in_words", amount=english.value(tree), pool=name)

    def quote(self, offer: StageOffer, entry: Entry[Formula]) -> Quote:
        return self._quote(offer, entry.kind, entry.id)

    def _find_quote(self, offer: StageOffer, kind: str, id: str) -> Quote:
        entry, rated = self._context.graph.entries[Ref(kind, id)], offer.section.form == "ratings"
        terms, ladder, unsure = self.terms(entry), Ladder(), set[str]()
        steps, bounded = self._steps(offer, entry) if rated else ([None], True)
        for step in steps:
            if (cost := self._cost(offer, entry, step, unsure)) is None:
                break
            ladder[step] = cost
        changes = (rule for it in offer.adjustments for rule in (it.when, it.price) if rule)
        rules = (*offer.buy.pay.values(), *changes)
        steady = bounded or not any(uses(terms.tree(rule), "current", "new") for rule in rules)
        whole = steady and 0 < len(ladder) == len(steps)
        left_out = [
            offer.section.address / "adjustments" / it.id
            for it in offer.adjustments
            if it.id in unsure or (not whole and terms.known(it.when) is not False)
        ]
        return Quote(ladder, whole, left_out)

    def _cost(
        self, offer: StageOffer, entry: Entry[Formula], step: Step | None, unsure: set[str]
    ) -> Cost | None:
        """With the adjustments that hold for everyone. Those that may hold join `unsure`."""
        terms, own = self.terms(entry), entry.replaces or self._context.kinds[entry.kind].replaces
        replaces = offer.buy.replaces or (offer.section.entry_rules and own)
        old = () if replaces else (self._words.things.blank(offer.section.type),)
        purchase, cost = (terms.thing, *(step or old)), []

        def known(formula: Formula, **more: Number) -> Any:
            given = dict(zip((name for name, _ in formula.parameters), purchase, strict=False))
            return terms.known(formula, **given | more)

        for rule in offer.buy.pay.values():
            if (price := known(rule)) is None:
                return None
            for adjustment in offer.adjustments:
                applies = adjustment.when is None or known(adjustment.when, price=price)
                changed = known(adjustment.price, price=price) if applies else None
                price = price if changed is None else changed
                unsure |= {adjustment.id} if changed is None and applies is not False else set()
            cost.append(price)
        return tuple(cost)

    def comes_with(self, ref: Ref, section: str) -> Ref | None:
        """What gives it to everyone who could buy it."""
        graph, rules = self._context.graph, self._context.rules
        if not (grants := graph.granted_by(ref)):
            return None
        sure = (it for it in grants if it.necessary and it.change == "gives")
        givers = {it.source: it.rank or 0 for it in sure}
        listing = graph.listings.get(ref)
        if not (givers and listing and listing.section.id == section and listing.repeat.max == 1):
            return None
        if any(stage.sell[section].granted for stage in rules.stages if section in stage.sell):
            return None
        needed = (it for it in graph.behind(ref) if it.target == ref and it.source in givers)
        return next((it.source for it in needed if (it.rating or 1) >= givers[it.source]), None)

    def for_sale(self, offer: StageOffer, entry: Entry[Formula]) -> bool:
        if entry.retired or self.comes_with(Ref(entry.kind, entry.id), offer.section.id):
            return False
        rules = offer.section.requires + offer.buy.requires
        return not rules or all(self.terms(entry).known(it.holds) is not False for it in rules)

    def _steps(self, offer: StageOffer, entry: Entry[Formula]) -> tuple[list[Step], bool]:
        """The first few rises of a rating that a stage sells, and whether there are no others."""
        terms, section = self.terms(entry), offer.section
        base, low, high = (self._scale(section, entry, key) for key in ("base", "min", "max"))
        tops = [top for top in map(terms.known, (high, offer.buy.max)) if top is not None]
        lowest, start = terms.known(low) or 0, terms.known(base) if base else 0
        character = self._context.graph.character
        listing = character.listing(section.id, character.index.item(entry.kind, entry.id))
        can_fall = section.id in character.sold or (listing and character.grants_lower(listing))
        if start is None or can_fall:
            start = min(lowest, lowest if start is None else start)
        size = self._increment(section, entry)
        rises = ((start + n * size, start + (n + 1) * size) for n in range(_MOST_STEPS + 1))
        steps = [step for step in rises if all(step[1] <= top for top in tops)]
        return (steps, True) if len(steps) <= _MOST_STEPS else (steps[:_FIRST_STEPS], False)

    def span(self, offer: StageOffer, costs: Iterable[Cost]) -> Words:
        """`3 Points`, or `3–12 Points per increase`."""
        return self._span(offer, tuple(costs))

    def _find_span(self, offer: StageOffer, costs: Iterable[Cost]) -> Words:
        parts = []
        for budget, figures in zip(offer.buy.pay, zip(*costs, strict=True), strict=True):
            low, high = min(figures), max(figures)
            ends = say("–".join(dict.fromkeys(map(figure, (low, high)))))
            if low < min(high, 0):
                ends = tell("pages.from_to", low=figure(low), high=figure(high))
            name = self._words.link(Address("budgets", budget))
            parts.append(counted(ends, name, low if low == high else None))
        return _per_purchase(offer, series(parts))

    def _find_groups(self, offer: StageOffer) -> list[PriceGroup]:
        """The entries for sale, in sets that cost the same. The largest is last."""
        groups: dict[tuple[Any, bool], list[Entry[Formula]]] = defaultdict(list)
        for entry in self._entries(offer.section) if offer.buy.pay else ():
            if self.for_sale(offer, entry):
                ladder, whole, _ = self.quote(offer, entry)
                groups[tuple(ladder.items()), whole].append(entry)
        found = (PriceGroup(its, dict(rises), whole) for (rises, whole), its in groups.items())
        return sorted(found, key=lambda group: len(group.entries) > _MOST_NAMED)

    def _names(self, group: PriceGroup) -> Words:
        return series(self._words.link(Address("entries", it.kind, it.id)) for it in group.entries)

    def overview(self, offer: StageOffer) -> b.Inlines:
        """The figures where they say it all, or else the rule; and what may change them."""
        entries = (entry for group in self._groups(offer) for entry in group.entries)
        changes = {at for entry in entries for at in self.quote(offer, entry).left_out}
        figures = self.figures(offer)
        every = (offer.section.address / "adjustments" / it.id for it in offer.adjustments)
        names = [self._words.link(at) for at in every if at in changes or not figures]
        remark = tell("pages.price_may_change", adjustments=names) if names else ()
        return b.remarked(figures or self.line(offer, each=True), remark)

    def figures(self, offer: StageOffer) -> Words:
        """The prices of a section, if all that it can hold is printed and has a known one."""
        groups, kinds = self._groups(offer), self._context.kinds
        invented = offer.section.open or any(kinds[id].custom for id in offer.section.type.kinds)
        if invented or not groups or not all(group.whole for group in groups):
            return ()
        *others, usual = groups
        if others and _can_be_named(groups) and all(group.flat for group in groups):
            figures = [named_value(self._names(g), _sum(*{*g.ladder.values()})) for g in groups]
            if len(usual.entries) > _MOST_NAMED:
                exceptions = series(figures[:-1], "semicolons")
                return qualified(self.span(offer, usual.ladder.values()), exceptions)
            if offer.section.form == "ratings":
                budgets = series([self._words.link(Address("budgets", id)) for id in offer.buy.pay])
                return tell("pages.prices_per_increase", budgets=budgets, prices=figures)
        return self.span(offer, (cost for group in groups for cost in group.ladder.values()))

    def ladders(self, offer: StageOffer) -> list[tuple[Words, Ladder]]:
        """The rows of a price table, if some price changes as a rating rises."""
        groups = [g for g in self._groups(offer) if g.ladder]
        if all(len({*g.ladder.values()}) == 1 for g in groups) or not _can_be_named(groups):
            return []
        name = offer.section.name
        rest = tell("pages.other_entries", section=name) if len(groups) > 1 else say(name)
        return [
            (rest if len(g.entries) > _MOST_NAMED else self._names(g), g.ladder) for g in groups
        ]

    def facts(self, prices: Iterable[tuple[StageOffer, b.Inlines]]) -> list[b.FactRow]:
        """One line for all the stages that ask the same."""
        stages: dict[b.Inlines, list[Words]] = defaultdict(list)
        for offer, price in prices:
            stages[price].append((Phrase(offer.stage.name, offer.address),))
        return [b.fact(series(names, "commas"), price) for price, names in stages.items()]


def ladder_grid(
    title: str, section: Section[Formula], rows: Sequence[tuple[Words, Ladder]]
) -> b.Blocks:
    """Ratings across, and what each costs from the one before."""
    steps = sorted({step for _, ladder in rows for step in ladder if step})
    rises = (f"{label(section, low)}→{label(section, high)}" for low, high in steps)
    head = (b.GridColumn(tell("pages.to_raise")), *(b.GridColumn(say(it), True) for it in rises))
    body = tuple(
        b.GridRow((b.cell(name), *(b.cell(_sum(ladder.get(step, ()))) for step in steps)))
        for name, ladder in rows
    )
    return (b.Grid(title, head, body),) if rows else ()
