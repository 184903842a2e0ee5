"""The page of a roll: how it goes, its odds, and a place to roll it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction

from ..formula.phrases import Words, say, series, spaced, tell, text_of
from ..formula.tree import Formula
from ..formula.types import is_entry, is_number
from ..messages import translate
from ..probability import Odds, percent, solve
from ..runtime.values.address import Address
from ..runtime.values.calls import InputError
from ..runtime.values.functions import RuleError
from ..runtime.values.rules import Function
from ..runtime.values.types import Field, Type, Value
from . import blocks as b
from .context import PageContext, group_links, member_name
from .formulas import ODDS_EFFORT, sample_values, working
from .wording import named_value

_USUAL_FIGURES = (5, 3, 1, 10)
_USUAL_DICE = "2d6"
_SMALLEST_TAIL = Fraction(1, 2000)
_MOST_COLUMNS = 6


def roll_page(context: PageContext, roll: Function[Formula]) -> b.Page:
    address = Address("rolls", roll.id)
    blocks = (
        *context.opening(address),
        b.Roller("roll", roll.id),
        *b.titled(translate("pages.how_it_goes"), b.stat_block(working(context, roll, address))),
        *b.titled(translate("pages.odds"), _odds(context, roll)),
        *context.closing(address),
        *context.see_also(address),
    )
    return b.Page(address, roll.name, blocks, member_name("rolls"), group_links("rolls"))


def _solved(
    context: PageContext, roll: Function[Formula], inputs: Mapping[str, Value]
) -> Odds | None:
    try:
        return solve(context.words.things, roll.id, inputs, limit=ODDS_EFFORT)
    except (InputError, RuleError):
        return None


def _candidates(context: PageContext, roll: Function[Formula]) -> Iterator[Mapping[str, Value]]:
    """Inputs to draw a chart for: the author's own examples, and then typical values."""
    yield from (example.inputs for example in context.book.examples if example.roll == roll.id)
    for usual in _USUAL_FIGURES:
        yield {
            field.id: _typical_value(context, field, usual)
            for field in roll.inputs
            if field.required
        }


def _typical_value(context: PageContext, field: Field, usual: int) -> Value:
    if is_number(field.type):
        at_least = usual if field.min is None else max(usual, field.min)
        return at_least if field.max is None else min(at_least, field.max)
    if is_entry(field.type):
        return next(map(str, context.words.things.things(field.type.kinds)), "")
    if field.type.dice:
        return _USUAL_DICE
    return next(iter(field.type.words), None) or context.words.things.blank(field.type)


def _setting(
    context: PageContext, roll: Function[Formula], inputs: Mapping[str, Value], but: str = ""
) -> Words:
    values = ((f, inputs.get(f.id, f.default)) for f in roll.inputs if f.id != but)
    shown = (
        named_value(f.name, context.words.data(v, f.type))
        for f, v in values
        if v or f.required and v == 0
    )
    return series(shown, "commas")


def _odds(context: PageContext, roll: Function[Formula]) -> b.Blocks:
    found = None
    for inputs in _candidates(context, roll):
        if (odds := _solved(context, roll, inputs)) and (found is None or len(odds.outcomes) > 1):
            found = inputs, odds
            if len(odds.outcomes) > 1:
                break
    if found is None:
        return (b.paragraph(translate("pages.too_large_to_chart"), quiet=True),)
    inputs, odds = found
    field = next((field for field in roll.inputs if field.type.base == "int"), None)
    varied = _varied(context, roll, inputs, field) if field else {}
    setting = text_of(_setting(context, roll, inputs))
    title = (
        translate("pages.odds_with", inputs=setting) if setting else translate("pages.odds_title")
    )
    blocks: list[b.Block] = []
    for name, type in roll.gives.parts or (("", roll.gives),):
        own = odds.results.get(name, odds)
        blocks += [b.heading(spaced(name).capitalize(), level=3)] if name else []
        blocks += _chart(context, roll, title, type, own)
        if field and len(varied) > 1:
            others = _setting(context, roll, inputs, but=field.id)
            rows = {value: it.results.get(name, it) for value, it in varied.items()}
            if any(it.outcomes != own.outcomes for it in rows.values()) or not name:
                by = translate("pages.by_input", input=field.name)
                blocks.append(b.heading(by, level=4 if name else 3))
                if others:
                    blocks.append(
                        b.paragraph(tell("pages.other_inputs", inputs=others), quiet=True)
                    )
                blocks.append(_by_input(context, field, type, own, rows))
    return tuple(blocks)


def _chart(
    context: PageContext, roll: Function[Formula], title: str, type: Type, odds: Odds
) -> b.Blocks:
    at_least = odds.at_least()
    bars = tuple(
        b.Bar(text_of(context.words.show(value, type)), chance, at_least.get(value))
        for value, chance in odds.outcomes.items()
        if not at_least or _SMALLEST_TAIL <= at_least[value] <= 1 + chance - _SMALLEST_TAIL
    )
    notes = (
        [translate("pages.average_is", mean=_decimal(odds.mean))] if odds.mean is not None else []
    )
    notes += [translate("pages.tails_left_out")] * (len(bars) < len(odds.outcomes))
    notes += [translate("pages.odds_of_blank_character")] * bool(roll.reads_character)
    remark = (b.paragraph(" ".join(notes), quiet=True),) if notes else ()
    return (b.BarChart(title, bars), *remark)


def _decimal(number: Fraction | int) -> str:
    return f"{float(round(number, 2)):g}"


def _varied(
    context: PageContext, roll: Function[Formula], inputs: Mapping[str, Value], field: Field
) -> dict[Value, Odds]:
    """How the odds move with one input."""
    solved = {}
    for value in sample_values(context, field):
        if (odds := _solved(context, roll, {**inputs, field.id: value})) is None:
            break
        solved[value] = odds
    return solved


def _by_input(
    context: PageContext, field: Field, type: Type, usual: Odds, solved: Mapping[Value, Odds]
) -> b.Grid:
    words = context.words
    results = list(dict.fromkeys(r for odds in (usual, *solved.values()) for r in odds.outcomes))
    if usual.numeric and len(results) > 3:
        marks = sorted(result for result in results if result > 0)[: _MOST_COLUMNS - 1]
        head = [
            translate("pages.average"),
            *(translate("pages.or_more", figure=text_of(words.show(mark))) for mark in marks),
        ]
        rows = [
            [
                _decimal(odds.mean or 0),
                *(
                    percent(sum((c for r, c in odds.outcomes.items() if r >= mark), Fraction()))
                    for mark in marks
                ),
            ]
            for odds in solved.values()
        ]
    else:
        results = sorted(results) if usual.numeric else results[:_MOST_COLUMNS]
        head = [text_of(words.show(result, type)) for result in results]
        rows = [
            [percent(odds.outcomes.get(r, Fraction())) for r in results] for odds in solved.values()
        ]
    columns = (b.GridColumn(say(field.name)), *(b.GridColumn(say(name), True) for name in head))
    body = (
        b.GridRow(
            tuple(
                b.cell("–" if text == percent(Fraction()) else text) for text in (str(value), *row)
            )
        )
        for value, row in zip(solved, rows, strict=True)
    )
    return b.Grid(translate("pages.odds_by", input=field.name), columns, tuple(body))
