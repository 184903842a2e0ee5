"""What things cost, worked out by the book's own generated code."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice, takewhile
from typing import NamedTuple

from ..formula.phrases import Phrase, Words, capital, figure, say, series
from ..formula.tree import Formula
from ..runtime.numbers import Number
from ..runtime.rules import Adjustment, Buy, Entry, Section, Stage
from ..runtime.things import Thing
from . import blocks as b
from .shelf import Shelf
from .terms import Terms

_MOST_STEPS = 10
_MOST_GROUPS = 6
_MOST_NAMED = 3

Step = tuple[Number, Number]
Cost = tuple[Number, ...]
"""One figure for each budget that pays."""


class Offer(NamedTuple):
    stage: Stage[Formula]
    section: Section[Formula]
    buy: Buy[Formula]

    @property
    def address(self) -> str:
        return f"stages.{self.stage.id}.buy.{self.section.id}"

    @property
    def adjustments(self) -> list[Adjustment[Formula]]:
        held = self.section.adjustments if self.buy.pay else ()
        return [each for each in held if not each.stages or self.stage.id in each.stages]


class Prices:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._words = shelf, shelf.words
        self.of_section = {
            section.id: [
                Offer(s, section, s.buy[section.id])
                for s in shelf.rules.stages
                if section.id in s.buy
            ]
            for section in shelf.rules.sections
        }
        self.sections_of = cache(self._sections_of)

    def _sections_of(self, kind: str) -> list[Section[Formula]]:
        sections = self._shelf.rules.sections
        return [s for s in sections if s.form != "number" and kind in s.type.kinds]

    def terms(self, entry: Entry[Formula]) -> Terms:
        asked = (c for section in self.sections_of(entry.kind) for c in section.choices)
        choices = (*self._shelf.kinds[entry.kind].choices, *entry.choices, *asked)
        chosen = frozenset(choice.id for choice in choices)
        return Terms(
            self._shelf, entry.name, self._words.things.thing(entry.kind, entry.id), chosen
        )

    def general_terms(self, section: Section[Formula]) -> Terms:
        kinds = section.type.kinds
        this = f"the {self._words.name(f'kinds.{kinds[0]}')}" if len(kinds) == 1 else ""
        return Terms(self._shelf, this, chosen=frozenset(choice.id for choice in section.choices))

    def rule(self, offer: Offer, terms: Terms | None = None) -> Words:
        """The price in words, before any adjustment."""
        terms = terms or self.general_terms(offer.section)
        parts = [self.amount(budget, terms.value(price)) for budget, price in offer.buy.pay.items()]
        return capital(series(parts)) or say("Free")

    def amount(self, budget: str, price: Words) -> Words:
        name = self._words.link(f"budgets.{budget}")
        if len(price) == 1 and " " not in price[0].text:
            return say(price, " ", name)
        return say(price, ", in ", name)

    def cost(self, offer: Offer, terms: Terms, step: Step | None = None) -> Cost | None:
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

    def for_sale(self, offer: Offer, terms: Terms) -> bool:
        rules = (*offer.section.requires, *offer.buy.requires)
        return not any(terms.known(rule.holds) is False for rule in rules)

    def possible_adjustments(self, offer: Offer, terms: Terms) -> Iterator[str]:
        """The addresses of those that turn on the character."""
        for adjustment in offer.adjustments:
            applies = adjustment.when is None or terms.known(adjustment.when)
            if applies is None or (applies and adjustment.price.reads):
                yield f"sections.{offer.section.id}.adjustments.{adjustment.id}"

    def steps(self, offer: Offer, entry: Entry[Formula], terms: Terms) -> list[Step]:
        """The first few rises of a rating that a stage sells."""
        own = (
            (entry.rated, self._shelf.kinds[entry.kind].rated) if offer.section.entry_rules else ()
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

    def ladder(self, offer: Offer, entry: Entry[Formula], terms: Terms) -> dict[Step, Cost]:
        """The price of each rise; empty if they cannot be known."""
        ladder = {}
        for step in self.steps(offer, entry, terms):
            if (cost := self.cost(offer, terms, step)) is None:
                break
            ladder[step] = cost
        return ladder

    def shown(self, offer: Offer, cost: Cost) -> Words:
        parts = [self.amount(to, say(figure(n))) for to, n in zip(offer.buy.pay, cost, strict=True)]
        return series(parts) or say("Free")

    def span(self, offer: Offer, ladder: dict[Step, Cost]) -> Words:
        figures = zip(offer.buy.pay, zip(*ladder.values(), strict=True), strict=True)
        return series(
            [self.amount(to, say(f"{figure(min(n))}–{figure(max(n))}")) for to, n in figures]
        )

    def ladders(self, offer: Offer) -> b.Blocks:
        """A section's price table, with one row for each set of entries that cost the same."""
        if offer.section.form != "ratings" or not offer.buy.pay:
            return ()
        groups: dict[tuple[tuple[Step, Cost], ...], list[Thing]] = defaultdict(list)
        for kind in offer.section.type.kinds:
            for entry in self._shelf.kinds[kind].entries:
                terms = self.terms(entry)
                ladder = self.ladder(offer, entry, terms) if self.for_sale(offer, terms) else {}
                if ladder and terms.thing is not None:
                    groups[tuple(ladder.items())].append(terms.thing)
        large = [things for things in groups.values() if len(things) > _MOST_NAMED]
        flat = len({cost for ladder in groups for _, cost in ladder}) <= 1
        if flat or len(groups) > _MOST_GROUPS or len(large) > 1:
            return ()
        rest = say("Any other" if len(groups) > 1 else "Price")
        rows = [
            (rest if things in large else self._words.show(things), dict(ladder))
            for ladder, things in groups.items()
        ]
        return (
            ladder_grid(
                f"{offer.section.name}: prices in {offer.stage.name}",
                sorted(rows, key=lambda row: row[0] == rest),
            ),
        )

    def fact(self, offer: Offer, price: Words, *notes: Words) -> b.Fact:
        aside = (b.inline(" ", b.styled("note", "(", note, ")")) for note in notes if note)
        return b.fact((Phrase(offer.stage.name, offer.address),), price, *aside)


def ladder_grid(title: str, rows: Sequence[tuple[Words, dict[Step, Cost]]]) -> b.Grid:
    """Ratings across, and what each costs from the one before."""
    steps = sorted({step for _, ladder in rows for step in ladder})
    head = (b.Column(say(f"{figure(low)}→{figure(high)}"), True) for low, high in steps)
    body = (
        b.Row(
            (
                b.Cell(name),
                *(b.cell(" + ".join(map(figure, ladder.get(step, ())))) for step in steps),
            )
        )
        for name, ladder in rows
    )
    return b.Grid(title, (b.Column(say("Rating")), *head), tuple(body))
