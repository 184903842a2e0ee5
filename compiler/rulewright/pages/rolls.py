"""The page of a roll: how it goes, its odds, and a place to roll it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..checks.staging import Staging
from ..formula.phrases import Words, say, series, tell, text_of, titled
from ..formula.tree import Formula
from ..formula.types import is_entry, is_number
from ..graphs.graph import Ref
from ..messages import translate
from ..probability import Odds, percent, solve
from ..runtime.values.address import Address
from ..runtime.values.calls import InputError
from ..runtime.values.functions import RuleError
from ..runtime.values.rules import Function, Rank
from ..runtime.values.types import Field, Pick, Type, Value
from . import blocks as b
from .context import PageContext, group_links, member_name
from .crosslinks import holders, roll_aimed_at
from .formulas import ODDS_EFFORT, definition, sample_values
from .prices import PriceList
from .scenes import given, player
from .terms import RuleTerms, this_one
from .wording import qualified

_USUAL_FIGURES = (5, 3, 1, 10)
_USUAL_DICE = "2d6"
_SMALLEST_TAIL = Fraction(1, 2000)
_MOST_COLUMNS = 6
_MOST_SHEETS = 4


def roll_page(context: PageContext, prices: PriceList, roll: Function[Formula]) -> b.Page:
    address = Address("rolls", roll.id)
    blocks = (
        *context.opening(address),
        b.Roller("roll", roll.id),
        *b.titled(translate("pages.how_it_goes"), b.stat_block(definition(context, roll))),
        *b.titled(
            translate("pages.bonuses"), b.stat_block(list(_bonuses(context, prices, address)))
        ),
        *b.titled(translate("pages.odds"), _odds(context, roll)),
        *context.closing(address),
        *context.see_also(address),
    )
    return b.Page(address, roll.name, blocks, member_name("rolls"), group_links("rolls"))


def _bonuses(context: PageContext, prices: PriceList, roll: Address) -> Iterator[b.FactRow]:
    if roll not in context.contributors:
        return
    for address, holder in holders(context.rules):
        if aimed := [bonus for bonus in holder.bonuses if roll_aimed_at(bonus) == roll]:
            name = context.words.link(address)
            if address.group == "kinds":
                kind = context.kinds[address.id]
                terms = RuleTerms(
                    context, this_one(kind), None, frozenset(c.id for c in kind.choices)
                )
            else:
                terms = prices.terms(context.graph.entries[Ref(*address.parts[1:])])
            if isinstance(holder, Rank):
                rank = context.words.ratings.label(address.parts[1], holder.at)
                name = qualified(name, tell("pages.rank", rank=rank))
            yield terms.effects("", aimed)._replace(label=name)


class _Trial(NamedTuple):
    """What a chart is drawn for."""

    inputs: Mapping[str, Value]
    sheet: str = ""
    state: Value = None


def _solved(context: PageContext, roll: Function[Formula], trial: _Trial) -> Odds | None:
    book = context.words.things
    staging = Staging(context.book, book)
    try:
        sheet = staging.sheet(trial.sheet, trial.state) if trial.sheet else None
        inputs = staging.cast.opened(roll.inputs, staging.inputs(roll.inputs, trial.inputs))
        return solve(book, roll.id, inputs, staging.cast.character(sheet), limit=ODDS_EFFORT)
    except (InputError, RuleError):
        return None


def _needs_sheets(roll: Function[Formula]) -> bool:
    types = (field.type.item or field.type for field in roll.inputs if field.required)
    return any(type.section or type.base == "character" for type in types)


def _candidates(context: PageContext, roll: Function[Formula]) -> Iterator[_Trial]:
    """The author's own examples, and then typical values."""
    for example in (example for example in context.book.examples if example.roll == roll.id):
        yield _Trial(example.inputs, example.sheet, example.state)
    required = [field for field in roll.inputs if field.required]
    typical = [
        {field.id: _typical_value(context, field, usual) for field in required}
        for usual in _USUAL_FIGURES
    ]
    if _needs_sheets(roll):
        yield from _on_sheets(context, required, typical[0])
    else:
        yield from map(_Trial, typical)


def _on_sheets(
    context: PageContext, fields: Sequence[Field], inputs: Mapping[str, Value]
) -> Iterator[_Trial]:
    """Each of the first example characters against the next, with the first pick that fits."""
    examples = context.book.examples
    wrong = {it.sheet for it in examples if it.valid is False}
    sheets = [path for path in context.book.sheets if path not in wrong][:_MOST_SHEETS]
    staging = Staging(context.book, context.words.things)
    for sheet, other in zip(sheets, [*sheets[1:], *sheets[:1]], strict=True):
        held, own = staging.cast.actor(sheet).state.journal.progress.held, dict(inputs)
        for field in fields:
            type = field.type.item or field.type
            if type.base == "character":
                own[field.id] = other
            elif type.section:
                things = (holding.thing for holding in held[type.section])
                picks = [
                    Pick(it.kind, it.name if it.custom else it.id, {}, it.custom) for it in things
                ]
                own[field.id] = tuple(picks[:1]) if field.type.item else next(iter(picks), None)
        yield _Trial(own, sheet)


def _typical_value(context: PageContext, field: Field, usual: int) -> Value:
    if is_number(field.type):
        at_least = usual if field.min is None else max(usual, field.min)
        return at_least if field.max is None else min(at_least, field.max)
    if is_entry(field.type):
        return next(map(str, context.words.things.things(field.type.kinds)), "")
    if field.type.dice:
        return _USUAL_DICE
    return next(iter(field.type.words), None) or context.words.things.blank(field.type)


def _setting(context: PageContext, roll: Function[Formula], trial: _Trial, but: str = "") -> Words:
    words = context.words
    values = ((f, trial.inputs.get(f.id, f.default)) for f in roll.inputs if f.id != but)
    shown = [given(words, f, v) for f, v in values if v or f.required and v == 0]
    if trial.sheet:
        shown.insert(0, tell("pages.roller", who=player(words, trial.sheet, trial.state)))
    return series(shown, "commas")


def _odds(context: PageContext, roll: Function[Formula]) -> b.Blocks:
    found = None
    for trial in _candidates(context, roll):
        if (odds := _solved(context, roll, trial)) and (found is None or len(odds.outcomes) > 1):
            found = trial, odds
            if len(odds.outcomes) > 1:
                break
    if found is None:
        why = translate(
            "pages.odds_need_sheets" if _needs_sheets(roll) else "pages.too_large_to_chart"
        )
        return (b.paragraph(why, quiet=True),)
    trial, odds = found
    field = next((field for field in roll.inputs if field.type.base == "int"), None)
    varied = _varied(context, roll, trial, field) if field else {}
    setting = text_of(_setting(context, roll, trial))
    blank = roll.reads_character and not trial.sheet
    blocks: list[b.Block] = []
    for name, type in roll.gives.parts or (("", roll.gives),):
        own = odds.results.get(name, odds)
        blocks += [b.heading(titled(name), level=3)] if name else []
        blocks += _chart(context, setting, type, own, blank)
        if field and len(varied) > 1:
            others = _setting(context, roll, trial, but=field.id)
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


def _chart(context: PageContext, setting: str, type: Type, odds: Odds, blank: bool) -> b.Blocks:
    for value in (value for value, chance in odds.outcomes.items() if chance == 1):
        key = "pages.certain_result_with" if setting else "pages.certain_result"
        result, who = text_of(context.words.show(value, type)), "blank" if blank else "other"
        return (b.paragraph(translate(key, who=who, inputs=setting, result=result)),)
    title = (
        translate("pages.odds_with", inputs=setting) if setting else translate("pages.odds_title")
    )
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
    notes += [translate("pages.odds_of_blank_character")] * blank
    remark = (b.paragraph(" ".join(notes), quiet=True),) if notes else ()
    return (b.BarChart(title, bars), *remark)


def _decimal(number: Fraction | int) -> str:
    return f"{float(round(number, 2)):g}"


def _varied(
    context: PageContext, roll: Function[Formula], trial: _Trial, field: Field
) -> dict[Value, Odds]:
    """How the odds move with one input."""
    solved = {}
    for value in sample_values(context, field):
        changed = trial._replace(inputs={**trial.inputs, field.id: value})
        if (odds := _solved(context, roll, changed)) is None:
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
