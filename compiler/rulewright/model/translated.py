"""Translates what is no name or text of a thing: values of free text, and bare words.

A sheet must get one verdict in every language, so a value that a rule compares is left alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from ..diagnostics import Place
from ..formula.facts import called
from ..formula.operations import Builtin, Op
from ..formula.tree import Formula, Node
from ..formula.types import TEXT
from ..messages import grammar
from ..runtime.values.address import Address
from ..runtime.values.rules import Rules
from ..runtime.values.types import Field, Type, Value
from ..source.po import WORD, key_of
from ..source.tree import Keys, Scalar
from .context import Context, copy_with

_COMPARISONS = (
    Op.EQ,
    Op.NE,
    Op.IN,
    Op.SPECIALTY,
    Builtin.DISTINCT,
    Builtin.POSITION,
    Builtin.ALIKE,
)
_OUR_LOCALS = ("this", "current", "new", "old")


def with_translated_values(context: Context, rules: Rules[Formula]) -> Rules[Formula]:
    if context.source.translation is None:
        return rules
    context.translator.fixed |= _compared(context)

    def translated(
        home: Address, fields: Iterable[Field], values: Mapping[str, Value], place: Place
    ) -> dict[str, Value]:
        def one(id: str, value: Value) -> Value:
            if isinstance(value, tuple):
                return tuple(one(id, item) for item in value)
            return str(context.translator.text(home / id, Scalar.at(value, place)))

        texts = (it.id for it in fields if _is_free_text(it.type) and it.id in values)
        return {**values, **{id: one(id, values[id]) for id in texts}}

    kinds = []
    for kind in rules.kinds:
        home, entries = Address("kinds", kind.id, "fields"), []
        for entry in kind.entries:
            place = context.about[Address("entries", entry.kind, entry.id)].place
            entries.append(
                copy_with(entry, fields=translated(home, kind.fields, entry.fields, place))
            )
        kinds.append(replace(kind, entries=tuple(entries)))
    tables = []
    for table in rules.tables:
        address = Address("tables", table.id)
        home, place = address / "columns", context.about[address].place
        rows = (
            row._replace(cells=translated(home, table.columns, row.cells, place))
            for row in table.rows
        )
        tables.append(replace(table, rows=tuple(rows)))
    return replace(rules, kinds=tuple(kinds), tables=tuple(tables))


def _is_free_text(type: Type) -> bool:
    return (type.item if type.base == "list" else type) == TEXT


def _compared(context: Context) -> set[str]:
    """The fields and columns that are read by a formula which compares text, or which keeps it."""

    @cache
    def reach(formula: Formula) -> tuple[bool, frozenset[str]]:
        compares, read = False, set[str]()
        for node in formula.node.walk():
            if node.op in _COMPARISONS and any(_is_free_text(it.type) for it in node.args):
                compares = True
                _refuse_compared_name(context, node)
            elif node.op == Op.FIELD:
                read |= {
                    Address("kinds", it, "fields", node.name) for it in node.args[0].type.kinds
                }
            elif node.op == Op.TABLE:
                read.add(Address("tables", node.name, "columns", node.value or "value"))
            inner = node.op != Op.RECUR and context.symbols.checked.get(called(node))
            if inner and inner is not formula:
                compares, read = compares or reach(inner)[0], read | reach(inner)[1]
        return compares, frozenset(read)

    fixed: set[str] = set()
    for formula in context.formulas:
        compares, read = reach(formula)
        if compares or not {"with", "records"}.isdisjoint(formula.address.parts):
            fixed |= read
    return fixed


def _refuse_compared_name(context: Context, node: Node) -> None:
    is_named = any(it.op == Op.FIELD and it.name == "name" for it in node.args)
    is_quoted = any(it.op in (Op.VALUE, Op.LIST) and it.value != "" for it in node.args)
    if is_named and is_quoted and context.source.translation:
        message = "this compares an entry's name with a text, and a translation changes the name"
        help = "compare the entry itself, as in `this == sword`"
        context.report.error("broken_translation", message, node.place, help=help)


def with_words(context: Context, rules: Rules[Formula]) -> Rules[Formula]:
    """Keeps the translations of just the words that this book has."""
    source = context.source
    if source.translation is None and not source.translations.texts:
        return rules
    answers = dict.fromkeys(_answers(rules), source.tree.place)
    for text, place in (*answers.items(), *_other_words(context, rules)):
        context.translator.name(WORD, Scalar.at(_spaced(text), place))
    units = context.translator.units
    shown = {text: it for text, it in rules.language.words.items() if key_of(WORD, text) in units}
    names = {word: context.translator.names(WORD, _spaced(word)) for word in answers}
    language, singulars = rules.language, dict(_singulars(context, rules))
    return replace(
        rules,
        language=replace(language, words=shown, singulars=singulars)
        if source.translation
        else language,
        word_names={word: (word, *them[1:]) for word, them in names.items() if them},
    )


def _singulars(context: Context, rules: Rules[Formula]) -> Iterator[tuple[str, str]]:
    for group, things in (("budgets", rules.budgets), ("pools", rules.pools)):
        for thing in things:
            address, original = Address(group, thing.id), (*thing.names, thing.name)[0]
            one = grammar.singular(original, context.source.languages[0])
            said = context.name(address / "singular", Scalar.at(one, context.about[address].place))
            if said not in (one, thing.name):
                yield thing.name, said


def translated_sheets(context: Context) -> dict[str, Keys]:
    """The sheets of the examples, whose characters may have names such as "A bandit"."""
    sheets = dict(context.source.sheets)
    for path, sheet in sheets.items() if context.source.translation is not None else ():
        own = [key for key in ("name", "notes") if isinstance(sheet.get(key), Scalar)]
        said = {
            sheet.key(key): context.translator.text("examples", sheet.words(key)[0]) for key in own
        }
        sheets[path] = Keys.at(sheet.place, {**sheet, **said}.items())
    return sheets


def _spaced(word: str) -> str:
    return word.replace("_", " ").strip()


def _answers(rules: Rules[Formula]) -> Iterator[str]:
    """The words that a sheet or a call may give, and those of results."""
    types = [type for kind in rules.kinds for type in kind.attributes.values()]
    types += (choice.type for section in rules.sections for choice in section.choices)
    for kind in rules.kinds:
        types += (choice.type for it in (kind, *kind.entries) for choice in it.choices)
    functions = (*rules.formulas, *rules.rolls, *rules.derived)
    types += (field.type for it in (*functions, *rules.actions) for field in it.inputs)
    types += (field.type for table in rules.tables for field in (table.key, *table.columns))
    types += (function.gives for function in functions)
    for type in types:
        yield from type.words
        types += filter(None, (type.item, *(part for _, part in type.parts)))
    yield from (label for section in rules.sections for label, _ in section.ladder)


def _other_words(context: Context, rules: Rules[Formula]) -> Iterator[tuple[str, Place]]:
    """Those that only pages and logs show: the names in formulas, and questions for the GM."""
    for formula in context.formulas:
        for node in formula.node.walk():
            words = [*node.type.words, *(name for name, _ in node.type.parts)]
            if node.op in (Op.LOCAL, Op.LET, Op.FOR) and node.name not in _OUR_LOCALS:
                words += [node.name] * (len(node.name) > 1 and "." not in node.name)
            elif node.op == Op.GM:
                words.append(node.value)
            elif node.op == Op.REPEAT:
                words += node.value
            yield from ((word, node.place) for word in words)
    place = context.source.tree.place
    yield from ((step.id, place) for action in rules.actions for step in action.steps)
    yield from ((sort.id, place) for pool in rules.pools for sort in pool.sorts)
