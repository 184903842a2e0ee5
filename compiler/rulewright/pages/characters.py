"""The pages of example characters, made from the validator's verdict on each sheet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..formula.english import label
from ..formula.phrases import Phrase, Words, figure, say, series
from ..formula.tree import Formula
from ..formula.types import is_number
from ..messages import grammar, translate
from ..runtime.replay.sheets import replay
from ..runtime.replay.summary import summarise
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Section
from ..runtime.values.verdict import Line, Verdict
from . import blocks as b
from .context import PageContext, group_links, group_page, member_name
from .figures import Figures
from .wording import counted, named_value


def examples_page(context: PageContext) -> b.Page:
    cards = []
    for path in context.book.sheets:
        [(name, address)] = context.words.sheet(path)
        told = (
            b.text(x.content) for x in _introduction(context, path) if isinstance(x, b.Paragraph)
        )
        cards.append(b.Card(name, address, next(told, "")))
    blocks = (
        *b.titled(translate("pages.characters"), (b.Cards(tuple(cards)),) if cards else ()),
        *b.titled(translate("pages.worked_examples"), context.examples("")),
    )
    rest = b.paragraph(
        translate("pages.examples_note"),
        quiet=True,
    )
    return group_page("examples", (*blocks, rest))


def _introduction(context: PageContext, path: str) -> b.Blocks:
    return context.prose(context.introduction(path), "examples", 2, False)


def character_page(context: PageContext, path: str) -> b.Page:
    words = context.words
    [(name, address)] = words.sheet(path)
    journal = replay(words.things, context.book.sheets[path])
    verdict = summarise(journal)
    own = Figures(context, journal.progress.character)
    views = ((section, journal.progress.view(section.id)) for section in context.rules.sections)
    facts = [
        b.FactRow(words.link(Address("sections", section.id)), tuple(map(b.FactLine, held)))
        for section, view in views
        if (held := _held(context, section, view, own))
    ]
    figures = tuple(
        b.fact(words.link(Address("derived", derived.id)), words.show(Fraction(value)))
        for derived in context.rules.derived
        if is_number(derived.gives) and (value := verdict.character[derived.id])
    )
    problems = tuple(
        (
            b.paragraph(
                b.styled("badge", translate("pages.severity", severity=p.severity)),
                " ",
                b.with_code(grammar.sentence(p.message)),
                " ",
                (Phrase(translate("pages.see_the_rule"), p.rule),) if p.rule else "",
            ),
        )
        for p in verdict.problems
    )
    blocks = (
        *_introduction(context, path),
        *((b.Facts(tuple(facts), figures),) if facts or figures else ()),
        *own.blocks(),
        *b.titled(
            translate("pages.remarks") if verdict.valid else translate("pages.what_is_wrong"),
            (b.Bullets(problems),) if problems else (),
        ),
        *_ledger(context, verdict),
    )
    return b.Page(Address(address), name, blocks, member_name("sheets"), group_links("examples"))


def _held(context: PageContext, section: Section[Formula], view: Any, own: Figures) -> list[Words]:
    if isinstance(view, Mapping):
        totals = {entry: it.total.value for entry, it in own.ratings(section)}
        view = {
            key: _rating(section, rating, totals.get(key))
            for key, rating in view.items()
            if rating or totals.get(key)
        }
    elif isinstance(view, list | tuple) and view:
        counts = (f" × {pick.quantity}" if pick.quantity != 1 else "" for pick in view)
        picks = list(map(say, map(context.words.show, view), counts))
        return picks if any(pick.custom for pick in view) else [series(picks, "commas")]
    return [context.words.show(view, section.type)] if view else []


def _rating(section: Section[Formula], plain: Number, total: Number | None) -> str:
    if total is None or total == plain:
        return label(section, plain)
    rating, after = label(section, plain), label(section, total)
    return translate("pages.rating_with_bonuses", rating=rating, total=after)


def _ledger(context: PageContext, verdict: Verdict) -> Iterator[b.Block]:
    for stage in context.rules.stages:
        lines = [line for line in verdict.ledger if line.keys[:1] == (stage.id,)]
        if lines:
            rows = tuple(
                b.GridRow((b.cell(line.item), b.GridCell(_cost(context, line)))) for line in lines
            )
            yield b.heading(translate("pages.bought_in", stage=stage.name))
            yield b.Grid(
                translate("pages.purchases_in", stage=stage.name),
                b.columns(translate("pages.item"), translate("pages.cost")),
                rows,
            )


def _cost(context: PageContext, line: Line) -> b.Inlines:
    if line.budget is None:
        return b.styled(
            "note",
            translate("pages.from_giver", giver=line.granted_by)
            if line.granted_by
            else translate("pages.free"),
        )
    changes = (named_value(name, "+" * (by > 0) + figure(by)) for name, by in line.adjustments)
    budget = context.words.link(Address("budgets", line.budget))
    price = counted(say(figure(line.cost)), budget, 1 if line.cost == -1 else line.cost)
    return b.remarked(price, series(changes, "commas"))
