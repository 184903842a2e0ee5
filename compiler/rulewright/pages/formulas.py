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
from .wording import labelled, row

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
    steps = (briefly(context, function.body, it) for it in working(context, function))
    return [RuleTerms(context).choices(translate("pages.given"), fields), *steps]


def briefly(context: PageContext, formula: Formula, step: b.FactRow) -> b.FactRow:
    """With all of it behind a disclosure, if a line is long and the thing has a text."""
    at = formula.address
    about = context.book.about.get(at) or context.book.about.get(at.thing if at.parent else at)
    lines = [line.content for line in step.lines]
    if long := next((it for it in lines if grammar.is_long(b.text(it))), None):
        if about and about.text:
            return b.fact(step.label, b.styled("detail", b.joined(lines, b.BREAK)))
        context.words.long.setdefault(formula.place, say(b.text(long)))
    return step


def derived_part(context: PageContext, value: Function[Formula], level: int = 2) -> b.Blocks:
    """A derived value of the character, or of a kind."""
    address, facts = value.body.address, definition(context, value)
    facts.append(
        row("pages.bonuses_from", context.some_links(context.contributors.get(address, ())))
    )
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
        first = [*zip(map(titled, names), map(english.value, start.args), strict=True)]
        for name in names:
            english = english.calling(name, titled(name))
        yield row("pages.start_with", *(labelled(*it) for it in first))
        yield row("pages.repeat_while", capital(english.statement(again)))
        yield row("pages.each_round", *_round(english, names, step))
    if not (node.type.parts and node.op == Op.LIST):
        yield row("pages.true_if" if _is_test(node) else "pages.result", *cases(english, node))
        return
    for (name, _), result in zip(node.type.parts, node.args, strict=True):
        lines = cases(english, result)
        if _is_test(result):
            lines = iter([tell("pages.yes_if", condition=english.statement(result))])
        yield b.FactRow(say(titled(name)), tuple(map(b.FactLine, lines)))


def _is_test(node: Node) -> bool:
    return node.type.base == "bool" and node.op not in (Op.IF, Op.VALUE)


def _round(english: English, names: Sequence[str], node: Node) -> Iterator[Words]:
    while node.op == Op.LET:
        name = titled(node.name)
        yield tell("pages.step_is", name=name, value=english.value(node.args[0]))
        english, node = english.calling(node.name, name), node.args[1]
    for name, value in zip(names, node.args, strict=True):
        if not is_local(value, name):
            whether = value.type.base == "bool" and value.op != Op.VALUE
            key = "pages.becomes_whether" if whether else "pages.becomes"
            yield tell(key, name=titled(name), value=english.value(value))


def cases(english: English, node: Node) -> Iterator[Words]:
    """A line for each branch of a choice."""
    key = "pages.first_case"
    while node.op == Op.IF:
        test, value, node = node.args
        yield tell(key, condition=english.statement(test), value=english.value(value))
        key = "pages.next_case"
    last = english.value(node)
    yield capital(last) if key == "pages.first_case" else tell("pages.last_case", value=last)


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

    things = words.things
    usual = {
        it.id: things.blank(it.type) if it.default is None else things.link(it.type, it.default)
        for it in function.inputs
    }

    def result(side: object, top: object) -> Words:
        given = usual | {field.id: side for field in down} | {across.id: top}
        value = words.known(function.body, *given.values())
        return () if value is None else words.show(value, function.gives)

    tops = [top for top in tops if any(result(side, top) for side in sides)]
    names = [words.show(top, across.type) for top in tops]
    results = [result(side, top) for side in sides for top in tops]
    listed = function.body.node.op == Op.IF and not (down or is_number(across.type))
    if listed or results == names or len({*results}) < 2 or len(tops) > _MOST_NAMED_VALUES:
        return ()
    corner = f"{down[0].name} ↓ {across.name} →" if down else across.name
    head = (*b.columns(corner), *(b.GridColumn(it, is_number(function.gives)) for it in names))
    labels = (words.show(side, down[0].type) if down else tell("pages.result") for side in sides)
    rows = tuple(
        b.GridRow((b.cell(label), *(b.cell(result(side, top)) for top in tops)))
        for label, side in zip(labels, sides, strict=True)
    )
    return (b.Grid(translate("pages.values_of", name=function.name), head, rows),)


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
            continue
        users = context.users(address)
        note = context.note(address) or b.styled(
            "note", users and tell("pages.used_in", users=users)
        )
        name, value = (
            b.cell(function.name, context.badge(address)),
            context.words.value(function.body),
        )
        figures.append(b.GridRow((name, b.cell(value), b.cell(note)), address))
    if figures:
        title = translate("pages.fixed_figures")
        head = b.columns(*map(translate, ("pages.figure", "pages.value", "pages.notes")))
        heading = b.heading(title, Address("formulas", "fixed-figures"))
        blocks += (heading, b.Grid(title, head, tuple(figures)))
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

    changes = context.changes.get(Address("tables", table.id), ())
    changed = {Address(change.address).parts[2:4] for change in changes}
    chances, rows = _row_chances(context, table), []
    for it in table.rows:
        badge = change_badge() if ("rows", row_label(it)) in changed else ()
        cells = [b.cell(_key(context, table, it.key), badge)]
        cells += (cell(column, it.cells.get(column.id)) for column in table.columns)
        cells += [b.cell(percent(chances.get(row_label(it), Fraction())))] if chances else []
        rows.append(b.GridRow(tuple(cells)))
    columns = [b.GridColumn(say(c.name), is_number(c.type)) for c in table.columns]
    columns += [b.GridColumn(tell("pages.chance"), True)] if chances else []
    return b.Grid(table.name, (*b.columns(table.key.name), *columns), tuple(rows))


def table_page(context: PageContext, table: Table) -> b.Page:
    address = Address("tables", table.id)
    draw: b.Blocks = ()
    if table.roll:
        how = tell("pages.draw_with", roll=context.words.link(Address("rolls", table.roll)))
        draw = (b.paragraph(how, quiet=True), b.Roller("table", table.id))
    notes = ((it.name, context.note(address / "columns" / it.id)) for it in table.columns)
    blocks = (
        *context.opening(address),
        *draw,
        table_grid(context, table),
        *b.stat_block([b.fact(name, note) for name, note in notes if note]),
        *context.closing(address),
        *context.see_also(address),
    )
    return b.Page(address, table.name, blocks, member_name("tables"), group_links("tables"))
