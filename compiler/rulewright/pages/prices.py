"""Works out prices with the book's generated code, and puts them into words and tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, islice, takewhile
from typing import NamedTuple

from ..formula.english import label
from ..formula.phrases import Phrase, Words, capital, figure, say, series, tell, text_of
from ..formula.tree import Formula
from ..graphs.graph import Ref
from ..messages import grammar
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Adjustment, Buy, Entry, Section, Stage
from . import blocks as b
from .context import PageContext
from .terms import RuleTerms, this_one
from .wording import named_value, qualified

_MOST_STEPS = 10
_MOST_GROUPS = 6
_MOST_NAMED = 3

Step = tuple[Number, Number]
Cost = tuple[Number, ...]
"""One figure for each budget that pays."""
Ladder = dict[Step | None, Cost]


class StageOffer(NamedTuple):
    stage: Stage[Formula]
    section: Section[Formula]
    buy: Buy[Formula]

    @property
    def address(self) -> Address:
        return Address("stages", self.stage.id, "buy", self.section.id)

    @property
    def adjustments(self) -> list[Adjustment[Formula]]:
        held = self.section.adjustments if self.buy.pay else ()
        return [each for each in held if not each.stages or self.stage.id in each.stages]


class PriceGroup(NamedTuple):
    entries: list[Entry[Formula]]
    ladder: Ladder

    @property
    def flat(self) -> bool:
        return len({*self.ladder.values()}) == 1


def _can_be_named(groups: Sequence[PriceGroup]) -> bool:
    """Whether there are few, and all but the last are short."""
    return len(groups) <= _MOST_GROUPS and all(len(g.entries) <= _MOST_NAMED for g in groups[:-1])


def _is_short(price: Words) -> bool:
    return len(price) == 1 and grammar.is_one_word(price[0].text)


def _sum(cost: Cost) -> str:
    return " + ".join(map(figure, cost))


def per_purchase(offer: StageOffer, price: Words) -> Words:
    rated = offer.section.form == "ratings"
    return tell("pages.per_increase", price=price) if rated else price


class PriceList:
    def __init__(self, context: PageContext) -> None:
        self._context, self._words = context, context.words
        self.of_section = {
            section.id: [
                StageOffer(s, section, s.buy[section.id])
                for s in context.rules.stages
                if section.id in s.buy
            ]
            for section in context.rules.sections
        }
        self.sections_of = cache(self._sections_of)
        self._ladder = cache(self._find_ladder)
        self._terms = cache(self._find_terms)
        self._groups = cache(self._find_groups)

    def _sections_of(self, kind: str) -> list[Section[Formula]]:
        sections = self._context.rules.sections
        return [s for s in sections if s.form != "number" and kind in s.type.kinds]

    def terms(self, entry: Entry[Formula]) -> RuleTerms:
        return self._terms(entry.kind, entry.id)

    def _find_terms(self, kind: str, id: str) -> RuleTerms:
        entry, of_kind = self._context.graph.entries[Ref(kind, id)], self._context.kinds[kind]
        asked = (c for section in self.sections_of(kind) for c in section.choices)
        chosen = frozenset(choice.id for choice in (*of_kind.choices, *entry.choices, *asked))
        flags = (f.id for f in of_kind.fields if f.type.base == "bool" and f.id not in chosen)
        marks = {flag: bool(entry.fields.get(flag)) for flag in flags}
        return RuleTerms(
            self._context, entry.name, self._words.things.thing(kind, id), chosen, marks
        )

    def general_terms(self, section: Section[Formula]) -> RuleTerms:
        kinds = self._context.rules.kinds
        held = (kind for kind in kinds if (kind.members or (kind.id,)) == section.type.kinds)
        chosen = frozenset(choice.id for choice in section.choices)
        return RuleTerms(self._context, this_one(next(held, None)), chosen=chosen)

    def rule(self, offer: StageOffer, terms: RuleTerms | None = None) -> Words:
        """The price in words, before any adjustment."""
        terms = terms or self.general_terms(offer.section)
        prices = [
            (budget, terms.value(it), terms.known(it)) for budget, it in offer.buy.pay.items()
        ]
        joint = "all_of" if all(_is_short(price) for _, price, _ in prices) else "clauses"
        return capital(series((self.amount(*price) for price in prices), joint)) or tell(
            "pages.free"
        )

    def amount(self, budget: str, price: Words, size: Number | None) -> Words:
        """`size` is the price, if that never varies."""
        name = self._words.link(Address("budgets", budget))
        if size == 1:
            name = (name[0]._replace(text=grammar.singular(name[0].text)),)
        if _is_short(price):
            return tell("pages.amount", price=price, budget=name)
        if grammar.has_pause(text_of(price)):
            return tell("pages.amount_in_clauses", price=price, budget=name)
        return tell("pages.amount_in_words", price=price, budget=name)

    def cost(self, offer: StageOffer, terms: RuleTerms, step: Step | None = None) -> Cost | None:
        """With the adjustments that hold for every character. None if it cannot be known."""
        assert terms.thing is not None
        purchase = (terms.thing, *(step or (self._words.things.blank(offer.section.type),)))

        def known(formula: Formula, *more: Number) -> Number | None:
            value: Number | None = self._words.known(formula, *purchase, *more, chosen=terms.chosen)
            return value

        cost = []
        for rule in offer.buy.pay.values():
            if (price := known(rule)) is None:
                return None
            for adjustment in offer.adjustments:
                if adjustment.when is None or known(adjustment.when, price):
                    changed = known(adjustment.price, price)
                    price = price if changed is None else changed
            cost.append(price)
        return tuple(cost)

    def for_sale(self, offer: StageOffer, terms: RuleTerms) -> bool:
        rules = (*offer.section.requires, *offer.buy.requires)
        return not any(terms.known(rule.holds) is False for rule in rules)

    def possible_adjustments(self, offer: StageOffer, terms: RuleTerms) -> Iterator[str]:
        """The addresses of those that turn on the character."""
        for adjustment in offer.adjustments:
            applies = adjustment.when is None or terms.known(adjustment.when)
            if applies is None or (applies and adjustment.price.reads):
                yield Address("sections", offer.section.id, "adjustments", adjustment.id)

    def steps(self, offer: StageOffer, entry: Entry[Formula], terms: RuleTerms) -> list[Step]:
        """The first few rises of a rating that a stage sells."""
        own = (
            (entry.rated, self._context.kinds[entry.kind].rated)
            if offer.section.entry_rules
            else ()
        )
        scales = [scale for scale in (*own, offer.section.scale) if scale]
        base, low, high = (
            terms.known(next(filter(None, (getattr(scale, key) for scale in scales)), None))
            for key in ("base", "min", "max")
        )
        size = next(filter(None, (scale.increment for scale in scales)), 1)
        limits = [limit for limit in (high, terms.known(offer.buy.max)) if limit is not None]
        start = base if base is not None else low or 0
        rises = ((start + n * size, start + (n + 1) * size) for n in count())
        return list(islice(takewhile(lambda s: all(s[1] <= m for m in limits), rises), _MOST_STEPS))

    def _offer(self, stage: str, section: str) -> StageOffer:
        return next(offer for offer in self.of_section[section] if offer.stage.id == stage)

    def _find_ladder(self, stage: str, section: str, ref: Ref) -> Ladder:
        offer = self._offer(stage, section)
        entry = self._context.graph.entries[ref]
        terms, ladder = self.terms(entry), {}
        rated = offer.section.form == "ratings"
        for step in self.steps(offer, entry, terms) if rated else [None]:
            if (cost := self.cost(offer, terms, step)) is None:
                break
            ladder[step] = cost
        return ladder

    def ladder(self, offer: StageOffer, entry: Entry[Formula]) -> Ladder:
        """The price of each rise, or a pick's one price; empty if it cannot be known."""
        return self._ladder(offer.stage.id, offer.section.id, Ref(entry.kind, entry.id))

    def span(self, offer: StageOffer, costs: Iterable[Cost]) -> Words:
        """`3 Points`, or `3–12 Points per increase`."""
        parts = []
        for budget, figures in zip(offer.buy.pay, zip(*costs, strict=True), strict=True):
            low, high = min(figures), max(figures)
            ends = "–".join(dict.fromkeys(map(figure, (low, high))))
            parts.append(self.amount(budget, say(ends), low if low == high else None))
        return per_purchase(offer, series(parts))

    def _find_groups(self, stage: str, section: str) -> list[PriceGroup]:
        """The entries for sale, in sets that cost the same. The largest is last."""
        offer = self._offer(stage, section)
        groups: dict[tuple[tuple[Step | None, Cost], ...], list[Entry[Formula]]] = defaultdict(list)
        for kind in offer.section.type.kinds if offer.buy.pay else ():
            for entry in self._context.kinds[kind].entries:
                if self.for_sale(offer, self.terms(entry)):
                    groups[tuple(self.ladder(offer, entry).items())].append(entry)
        found = (PriceGroup(entries, dict(ladder)) for ladder, entries in groups.items())
        return sorted(found, key=lambda group: len(group.entries) > _MOST_NAMED)

    def _names(self, group: PriceGroup) -> Words:
        return series(
            [self._words.link(Address("entries", it.kind, it.id)) for it in group.entries]
        )

    def overview(self, offer: StageOffer) -> Words:
        """The range of a section's prices where all are known, and otherwise the rule."""
        groups = self._groups(offer.stage.id, offer.section.id)
        invented = any(self._context.kinds[kind].custom for kind in offer.section.type.kinds)
        if invented or not groups or not all(group.ladder for group in groups):
            return self.rule(offer)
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
        groups = [g for g in self._groups(offer.stage.id, offer.section.id) if g.ladder]
        if all(group.flat for group in groups) or not _can_be_named(groups):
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
    head = (
        b.GridColumn(say(f"{label(section, low)}→{label(section, high)}"), True)
        for low, high in steps
    )
    body = (
        b.GridRow(
            (
                b.GridCell(name),
                *(b.cell(_sum(ladder.get(step, ()))) for step in steps),
            )
        )
        for name, ladder in rows
    )
    return (
        (b.Grid(title, (b.GridColumn(tell("pages.to_raise")), *head), tuple(body)),) if rows else ()
    )
