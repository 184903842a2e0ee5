"""The pages of named formulas and of tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from ..formula.english import English
from ..formula.nodes import is_local
from ..formula.operations import Op
from ..formula.phrases import Words, capital, figure, say, tell, titled
from ..formula.tree import Formula, Node
from ..formula.types import is_number
from ..messages import grammar, translate
from ..messages.collation import alphabetical
from ..probability import percent, row_label, solve_table
from ..runtime.values.address import Address
from ..runtime.values.functions import RuleError
from ..runtime.values.rules import Function, Table
from ..runtime.values.types import Field
from . import blocks as b
from .context import PageContext, change_badge, group_links, group_page, member_name
from .terms import RuleTerms, this_one
from .wording import labelled

ODDS_EFFORT = 50_000
"""The steps that a page may spend on one set of odds."""
_VALUES_SHOWN = 10
_MOST_NAMED_VALUES = 12


def working(context: PageContext, function: Function[Formula]) -> list[b.FactRow]:
    """Each named step, and the result."""
    words = context.words
    english = words.naming(function.inputs)
    for input in function.inputs:
        if is_number(input.type) or len(input.id) <= 2:  # these read as symbols
            english = english.calling(input.id, input.name)
    chosen: frozenset[str] = frozenset()
    if function.body.address.group == "kinds":
        kind = context.kinds[function.body.address.parts[1]]
        english, chosen = words.english(this_one(kind)), frozenset(c.id for c in kind.choices)
    return list(_steps(english, words.tree(function.body, chosen=chosen, links=True)))


def definition(context: PageContext, function: Function[Formula]) -> list[b.FactRow]:
    """Its inputs and its working, as its page has them."""
    address = function.body.address
    inputs = () if address.group == "kinds" else function.inputs
    fields = ((address / "inputs" / field.id, field) for field in inputs)
    steps = (briefly(context, function.body, row) for row in working(context, function))
    return [RuleTerms(context).choices(translate("pages.given"), fields), *steps]


def briefly(context: PageContext, formula: Formula, row: b.FactRow) -> b.FactRow:
    """With all of it behind a disclosure, if a line is long and the thing has a text."""
    at = formula.address
    about = context.book.about.get(at) or context.book.about.get(at.thing if at.parent else at)
    lines = [line.content for line in row.lines]
    if long := next((it for it in lines if grammar.is_long(b.text(it))), None):
        if about and about.text:
            return b.fact(row.label, b.styled("detail", b.joined(lines, b.BREAK)))
        context.words.long.setdefault(formula.place, say(b.text(long)))
    return row


def derived_part(context: PageContext, value: Function[Formula], level: int = 2) -> b.Blocks:
    """A derived value of the character, or of a kind."""
    address, facts = value.body.address, definition(context, value)
    if bonuses := context.some_links(context.contributors.get(address, ())):
        facts.append(b.fact(translate("pages.bonuses_from"), bonuses))
    return context.part(address, *b.stat_block(facts), *_recursion(value), level=level)


def _recursion(function: Function[Formula]) -> b.Blocks:
    note = tell("pages.uses_itself", type=function.gives.base)
    return (b.paragraph(note, quiet=True),) if function.recursive else ()


def _steps(english: English, node: Node) -> Iterator[b.FactRow]:
    while node.op == Op.LET:
        name = titled(node.name)
        yield b.FactRow(say(name), tuple(map(b.FactLine, cases(english, node.args[0]))))
        english, node = english.calling(node.name, name), node.args[1]
    if node.op == Op.REPEAT:
        names, (start, again, step, node) = node.value, node.args
        first = [
            labelled(titled(n), english.value(v)) for n, v in zip(names, start.args, strict=True)
        ]
        for name in names:
            english = english.calling(name, titled(name))
        yield b.FactRow(tell("pages.start_with"), tuple(map(b.FactLine, first)))
        yield b.fact(translate("pages.repeat_while"), capital(english.statement(again)))
        yield b.FactRow(
            tell("pages.each_round"), tuple(map(b.FactLine, _round(english, names, step)))
        )
    if node.type.parts and node.op == Op.LIST:
        for (name, _), result in zip(node.type.parts, node.args, strict=True):
            lines = cases(english, result)
            if result.type.base == "bool" and result.op not in (Op.IF, Op.VALUE):
                lines = iter([tell("pages.yes_if", condition=english.statement(result))])
            yield b.FactRow(say(titled(name)), tuple(map(b.FactLine, lines)))
        return
    label = (
        translate("pages.true_if")
        if node.type.base == "bool" and node.op not in (Op.IF, Op.VALUE)
        else translate("pages.result")
    )
    yield b.FactRow(say(label), tuple(map(b.FactLine, cases(english, node))))


def _round(english: English, names: Sequence[str], node: Node) -> Iterator[Words]:
    while node.op == Op.LET:
        name = titled(node.name)
        yield tell("pages.step_is", name=name, value=english.value(node.args[0]))
        english, node = english.calling(node.name, name), node.args[1]
    for name, value in zip(names, node.args, strict=True):
        if not is_local(value, name):
            whether = value.type.base == "bool" and value.op != Op.VALUE
            yield tell(
                "pages.becomes_whether" if whether else "pages.becomes",
                name=titled(name),
                value=english.value(value),
            )


def cases(english: English, node: Node) -> Iterator[Words]:
    """A line for each branch of a choice."""
    first = True
    while node.op == Op.IF:
        condition, value = english.statement(node.args[0]), english.value(node.args[1])
        yield tell(
            "pages.first_case" if first else "pages.next_case", condition=condition, value=value
        )
        first, node = False, node.args[2]
    last = english.value(node)
    yield capital(last) if first else tell("pages.last_case", value=last)


def sample_values(context: PageContext, field: Field) -> Sequence[object]:
    """All the values of an input, or the first few of a number; none if there are too many."""
    type = field.type
    if is_number(type):
        low = 1 if field.min is None else field.min
        values = (low + step for step in range(_VALUES_SHOWN + (low == 0)))
        return [value for value in values if field.max is None or value <= field.max]
    if type.base == "bool":
        return (False, True)
    if type.base == "entry":
        few = sum(len(context.kinds[kind].entries) for kind in type.kinds) <= _MOST_NAMED_VALUES
        return list(context.words.things.things(type.kinds)) if few else ()
    return type.words


def _values(context: PageContext, function: Function[Formula]) -> b.Blocks:
    """A table of results, for a formula of one or two inputs that reads no character."""
    words = context.words
    varied = [field for field in function.inputs if field.required] or list(function.inputs[:1])
    if function.body.reads or not 0 < len(varied) <= 2 or function.body.node.op == Op.LOCAL:
        return ()
    *down, across = sorted(varied, key=lambda field: is_number(field.type))
    tops = sample_values(context, across)
    sides = sample_values(context, down[0]) if down else [None]
    if down and is_number(down[0].type) and down[0].max is None:
        return ()

    def result(side: object, top: object) -> b.GridCell:
        given = {**{field.id: side for field in down}, across.id: top}
        usual = (
            given[f.id]
            if f.id in given
            else words.things.blank(f.type)
            if f.default is None
            else words.things.link(f.type, f.default)
            for f in function.inputs
        )
        value = words.known(function.body, *usual)
        return b.cell(() if value is None else words.show(value, function.gives))

    numeric = is_number(function.gives)
    tops = [top for top in tops if any(result(side, top).content for side in sides)]
    if not is_number(across.type) and not down:
        if function.body.node.op == Op.IF:
            return ()
        rows = [
            b.GridRow((b.GridCell(words.show(top, across.type)), result(None, top))) for top in tops
        ]
        columns = [b.GridColumn(say(across.name)), b.GridColumn(tell("pages.result"), numeric)]
    elif len(tops) <= _VALUES_SHOWN + 1:
        label = f"{down[0].name} ↓ {across.name} →" if down else across.name
        columns = [
            b.GridColumn(say(label)),
            *(b.GridColumn(words.show(top, across.type), numeric) for top in tops),
        ]
        rows = [
            b.GridRow(
                (
                    b.cell(words.show(side, down[0].type) if down else translate("pages.result")),
                    *(result(side, top) for top in tops),
                )
            )
            for side in sides
        ]
    else:
        return ()
    results = [cell.content for row in rows for cell in row.cells[1:]]
    varies = len({*results}) > 1 and results != [column.name for column in columns[1:]]
    title = translate("pages.values_of", name=function.name)
    return (b.Grid(title, tuple(columns), tuple(rows)),) if varies else ()


def formulas_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = []
    figures: list[b.GridRow] = []
    for function in alphabetical(context.rules.formulas, lambda function: function.name):
        address = Address("formulas", function.id)
        if function.inputs or function.body.node.op != Op.VALUE or context.closing(address):
            facts = b.stat_block(definition(context, function))
            blocks += context.part(
                address, *facts, *_recursion(function), *_values(context, function)
            )
        else:
            users = context.users(address)
            note = context.note(address) or b.styled(
                "note", users and tell("pages.used_in", users=users)
            )
            cells = (
                b.cell(function.name, context.badge(address)),
                b.cell(context.words.value(function.body)),
                b.GridCell(note),
            )
            figures.append(b.GridRow(cells, address))
    if figures:
        grid = b.Grid(
            translate("pages.fixed_figures"),
            b.columns(
                translate("pages.figure"), translate("pages.value"), translate("pages.notes")
            ),
            tuple(figures),
        )
        blocks += (
            b.heading(translate("pages.fixed_figures"), Address("formulas", "fixed-figures")),
            grid,
        )
    return group_page("formulas", blocks)


def _key(context: PageContext, table: Table, key: str | tuple[int | None, int | None]) -> Words:
    if isinstance(key, str):
        return capital(context.words.data(key, table.key.type))
    low, high = key
    if low is None:
        return tell("pages.any_row") if high is None else tell("pages.or_less", figure=high)
    if high is None:
        return tell("pages.or_more", figure=low)
    if low == high:
        return say(figure(low))
    return tell("pages.from_to", low=low, high=high) if low < 0 else say(f"{low}–{high}")


def _row_chances(context: PageContext, table: Table) -> Mapping[str, Fraction]:
    """Empty unless they are the same for every character."""
    book = context.words.things
    if table.roll and not book.rolls.by_id[table.roll].reads_character:
        with suppress(RuleError):
            return solve_table(book, table.id, limit=ODDS_EFFORT).outcomes
    return {}


def table_grid(context: PageContext, table: Table) -> b.Grid:
    def cell(column: Field, value: object) -> b.GridCell:
        unsaid = value is None or value is False or (column.id == table.again and not value)
        return b.cell(() if unsaid else context.words.data(value, column.type))

    address = Address("tables", table.id)
    places = (Address(change.address).parts[2:4] for change in context.changes.get(address, ()))
    changed = set(places)
    columns = [b.GridColumn(say(c.name), is_number(c.type)) for c in table.columns]
    chances = _row_chances(context, table)
    columns += [b.GridColumn(tell("pages.chance"), True)] * bool(chances)
    rows = (
        b.GridRow(
            (
                b.cell(
                    _key(context, table, row.key),
                    change_badge() if ("rows", row_label(row)) in changed else (),
                ),
                *(cell(c, row.cells.get(c.id)) for c in table.columns),
                *[b.cell(percent(chances.get(row_label(row), Fraction())))] * bool(chances),
            )
        )
        for row in table.rows
    )
    return b.Grid(table.name, (b.GridColumn(say(table.key.name)), *columns), tuple(rows))


def table_page(context: PageContext, table: Table) -> b.Page:
    address = Address("tables", table.id)
    draw: b.Blocks = ()
    if table.roll:
        how = b.paragraph(
            tell("pages.draw_with", roll=context.words.link(Address("rolls", table.roll))),
            quiet=True,
        )
        draw = (how, b.Roller("table", table.id))
    notes = [
        b.fact(c.name, note)
        for c in table.columns
        if (note := context.note(address / "columns" / c.id))
    ]
    blocks = (
        *context.opening(address),
        *draw,
        table_grid(context, table),
        *b.stat_block(notes),
        *context.closing(address),
        *context.see_also(address),
    )
    return b.Page(address, table.name, blocks, member_name("tables"), group_links("tables"))
