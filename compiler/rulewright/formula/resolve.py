"""Name resolution: of a bare name, a name in a namespace, or a field of an entry."""

from __future__ import annotations

import re
from collections.abc import Collection

from ..diagnostics import backticked
from ..runtime.values.address import Address
from ..runtime.values.names import closest
from ..runtime.values.types import Type
from . import types
from .calls import call_function, use
from .checker import Checker
from .nodes import derived_address
from .operations import Op
from .ownership import entry_node, holds, rating_of, section_node
from .play import link, pool_named, read_pool
from .symbols import Scope, Symbols
from .syntax import Syntax
from .tree import Node
from .types import BOOL, CHARACTER, INT, TEXT, UNKNOWN, entry_of, is_entry, is_number, list_of

NAMESPACES = (
    "step",
    "stage",
    "budgets",
    "options",
    "entries",
    "sections",
    "derived",
    "formulas",
    "tables",
    "rolls",
)
_TRUTH = {"yes": True, "true": True, "no": False, "false": False}


def name(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    symbols, id = checker.symbols, syntax.value
    if checker.aiming and (named := pool_named(checker, syntax, scope)):
        return read_pool(checker, syntax, scope, *named)
    if id in scope.locals:
        checker.mention(syntax, scope.origins.get(id, ""), type=scope.locals[id])
        return checker.node(Op.LOCAL, scope.locals[id], syntax, name=id)
    if id in scope.fields:
        field = field_of(checker, syntax, _this(checker, syntax, scope), id)
        return field._replace(type=scope.words.get(id, field.type))
    if id in wanted.words:
        return checker.node(Op.VALUE, Type("text", words=(id,)), syntax, value=id)
    kinds = symbols.kinds_with.get(id, [])
    if is_entry(wanted) and (expected := [kind for kind in kinds if kind in wanted.kinds]):
        checker.mention(syntax, "entries", expected[0], id)
        return entry_node(expected[0], id, checker.place(syntax))
    groups: dict[str, Collection[str]] = {"sections": symbols.sections, **symbols.functions}
    found = [
        group for group, ids in groups.items() if id in ids and (group != "rolls" or scope.dice)
    ]
    if len(found) > 1:
        return _ambiguous(checker, syntax, [Address(group, id) for group in found])
    if found:
        return qualified(checker, syntax, scope, found[0], id)
    if id in symbols.links:
        return link(checker, syntax, id)
    if kinds and not (is_entry(wanted) or wanted.words):
        return _bare_entry(checker, syntax, scope, wanted, kinds)
    if id in symbols.kinds and not is_entry(wanted):
        return qualified(checker, syntax, scope, "entries", id)
    this = scope.locals.get("this")
    if this and (this == UNKNOWN or symbols.attribute(this.kinds, id)):
        return field_of(checker, syntax, _this(checker, syntax, scope), id)
    if wanted == BOOL and id.lower() in _TRUTH:
        return checker.node(Op.VALUE, BOOL, syntax, value=_TRUTH[id.lower()])
    if id in symbols.former and symbols.former[id] not in symbols.former:
        return name(checker, syntax._replace(value=symbols.former[id]), scope, wanted)
    if id == "self":
        return checker.node(Op.SELF, CHARACTER, syntax)
    label = checker.label(id, syntax) if is_number(wanted) or wanted == UNKNOWN else None
    return label or _nothing(checker, syntax, scope, wanted)


def _this(checker: Checker, syntax: Syntax, scope: Scope) -> Node:
    return checker.node(Op.LOCAL, scope.locals["this"], syntax, name="this")


def _nothing(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    symbols, id = checker.symbols, syntax.value
    near = [*scope.locals, *sorted(scope.fields)]
    if wanted.words:
        return checker.unknown(
            id, "possible answer", syntax, [*wanted.words, *near], f"it is {types.in_words(wanted)}"
        )
    if is_entry(wanted):
        return printed_entry(checker, syntax, wanted.kinds, id, near)
    this = scope.locals.get("this", UNKNOWN)
    for kind in symbols.kinds:
        if renamed := symbols.entries((kind,)).by_former_id.get(id):
            return _bare_entry(checker, syntax._replace(value=renamed.id), scope, wanted, [kind])
    help = ""
    if id in symbols.tables:
        help = f"look a row up with `{id}(key)`"
    elif id in symbols.budgets:
        help = f"for the budget, write `budgets.{id}.left`, `.spent` or `.allowed`"
    elif id in symbols.pools:
        help = f"for the pool, write `pools.{id}`"
    elif id in symbols.options:
        help = f"for the option, write `options.{id}`"
    elif id in symbols.functions["rolls"]:
        help = "only a roll can use another roll"
    if help:
        return checker.error("unknown_id", f"`{id}` is no value here", syntax, help)
    if re.fullmatch(r"[0-9]*d([0-9]+\w+|[A-Z])", id):
        help = "write dice as `2d6`, and keep some with `highest(3, 4, d6)`"
        return checker.error("unknown_id", f"`{id}` is no die", syntax, help)
    own = symbols.entries(this.kinds).by_id if wanted == BOOL else {}
    if closest(id, own):
        return checker.unknown(id, symbols.noun(this.kinds), syntax, own)
    named = [*symbols.sections, *symbols.functions["derived"], *symbols.functions["formulas"]]
    help = "if it is a result, declare the words: `gives: one of a, b`" if scope.dice else ""
    return checker.unknown(
        id, "entry, section or formula", syntax, [*near, *named, *symbols.kinds_with], help
    )


def _ambiguous(checker: Checker, syntax: Syntax, forms: list[str]) -> Node:
    help = "write " + backticked(forms, " or ")
    return checker.error(
        "ambiguous_name", f"`{syntax.value}` could mean more than one thing", syntax, help
    )


def _bare_entry(
    checker: Checker, syntax: Syntax, scope: Scope, wanted: Type, kinds: list[str]
) -> Node:
    symbols, id = checker.symbols, syntax.value
    this = scope.locals.get("this", UNKNOWN)
    meanings: dict[str, Node] = {}
    for kind in kinds:
        entry = entry_node(kind, id, checker.place(syntax))
        meaning: Node | None = entry
        if wanted == BOOL:
            meaning = holds(symbols, entry, this)
        elif is_number(wanted):
            meaning = rating_of(symbols, entry)
        if meaning is not None:
            meanings[kind] = meaning
    own = [kind for kind in this.kinds if kind in meanings]
    if len(meanings) == 1 or (len(own) == 1 and wanted == BOOL):
        [kind, *_] = own or meanings
        checker.mention(syntax, "entries", kind, id)
        return meanings[kind]
    if not meanings:
        verb = "holds" if wanted == BOOL else "rates"
        return checker.error(
            "type_error", f"no section {verb} a {symbols.noun(tuple(kinds))} such as `{id}`", syntax
        )
    forms = [
        f"{next((n.name for n in meaning.walk() if n.op == Op.SECTION), f'entries.{kind}')}.{id}"
        for kind, meaning in meanings.items()
    ]
    return _ambiguous(checker, syntax, forms)


def printed_entry(
    checker: Checker, syntax: Syntax, kinds: tuple[str, ...], id: str, also: list[str] | None = None
) -> Node:
    index = checker.symbols.entries(kinds)
    entry = index.by_id.get(id) or index.by_former_id.get(id)
    if entry is None:
        return checker.unknown(
            id, checker.symbols.noun(kinds), syntax, [*index.by_id, *(also or ())]
        )
    checker.mention(syntax, "entries", entry.kind, entry.id)
    return entry_node(entry.kind, entry.id, checker.place(syntax))


def qualified(checker: Checker, syntax: Syntax, scope: Scope, group: str, id: str) -> Node:
    symbols = checker.symbols
    if group in symbols.functions:
        return call_function(checker, syntax, scope, group, id, ())
    if group == "entries":
        if id not in symbols.kinds:
            return checker.unknown(id, "kind", syntax, symbols.kinds)
        checker.mention(syntax, "kinds", id)
        return checker.node(Op.ENTRIES, list_of(entry_of(*symbols.members(id))), syntax, name=id)
    if group == "options":
        if id not in symbols.options:
            return checker.unknown(id, "option", syntax, symbols.options)
        checker.mention(syntax, group, id)
        return checker.node(Op.OPTION, BOOL, syntax, name=id)
    if group == "budgets" and id not in symbols.budgets:
        return checker.unknown(id, "budget", syntax, symbols.budgets)
    if group == "tables" and id not in symbols.tables:
        return checker.unknown(id, "table", syntax, symbols.tables)
    if group in ("budgets", "tables"):
        checker.mention(syntax, group, id)
    if group == "budgets":
        return checker.error(
            "type_error",
            "a budget has three figures",
            syntax,
            "add `.left`, `.spent` or `.allowed`",
        )
    if group == "tables":
        return checker.error("type_error", "a table needs a key", syntax, f"write `{id}(key)`")
    if (group, id) == ("step", "number") and id not in symbols.sections:
        return checker.node(Op.STEP, INT, syntax)
    if id not in symbols.sections:
        return checker.unknown(id, "section", syntax, symbols.sections)
    checker.mention(syntax, "sections", id)
    span = "now" if group == "sections" else group
    return section_node(symbols, symbols.sections[id], checker.place(syntax), span)


def _left_to_players(symbols: Symbols, entry: Node, id: str) -> bool:
    printed = symbols.entries(entry.type.kinds).by_id[entry.name]
    sections = [None, *symbols.holders(printed.kind, "picks")]
    asked = (c.id for section in sections for c in symbols.choices(printed.kind, printed, section))
    return id in asked and id not in printed.fields


def _not_printed(checker: Checker, syntax: Syntax, entry: Node, id: str) -> Node:
    """It would always be blank, since only a character's own pick has the answer."""
    homes = checker.symbols.holders(entry.type.kinds[0], "picks")
    section = homes[0].id if homes else "section"
    help = f"ask the owned picks: `any(p == {entry.name} and p.{id} == ... for p in {section})`"
    if homes and homes[0].single:
        help = f"write `{section}.{id}`"
    message = f"`{id}` is each player's choice, so the printed `{entry.name}` has none"
    return checker.error("type_error", message, syntax, help)


def field_of(checker: Checker, syntax: Syntax, owner: Node, id: str) -> Node:
    symbols, kinds = checker.symbols, owner.type.kinds
    if owner.type.parts:
        return _result(checker, syntax, owner, id)
    if not is_entry(owner.type):
        help = f"write `[x.{id} for x in ...]`" if owner.type.base == "list" else ""
        return checker.mismatch(f"an entry with a field `{id}`", owner, help)
    type = symbols.attribute(kinds, id)
    if type is not None and owner.op == Op.ENTRY and _left_to_players(symbols, owner, id):
        return _not_printed(checker, syntax, owner, id)
    if type is not None:
        for kind in kinds:
            checker.mention(syntax, "kinds", kind, "fields", id, type=type)
        return checker.node(Op.FIELD, type, syntax, owner, name=id)
    if name := symbols.kind_value(kinds, id):
        checker.mention(syntax, derived_address(name))
        if owner.type.foreign:
            message = f"this belongs to another character, and `{id}` would be worked out for you"
            return checker.error("type_error", message, syntax, f"write `on(CHARACTER, x.{id})`")
        node = checker.node(Op.DERIVED, UNKNOWN, syntax, owner, name=name)
        return use(checker, symbols.kind_values[name], node)
    if all(symbols.kind_value((kind,), id) for kind in kinds):
        message = f"`{id}` is a different derived value in each of {symbols.noun(kinds)}"
        return checker.error("type_error", message, syntax, "declare it once, on their family")
    lacking = tuple(kind for kind in kinds if id not in symbols.attributes(kind))
    if not lacking:
        return checker.error(
            "type_error", f"`{id}` has different types in {symbols.noun(kinds)}", syntax
        )
    names = [*symbols.attributes(lacking[0]), *(it.id for it in symbols.kinds[lacking[0]].derived)]
    return checker.unknown(id, f"field of {symbols.noun(lacking)}", syntax, names)


def _result(checker: Checker, syntax: Syntax, results: Node, id: str) -> Node:
    parts = dict(results.type.parts)
    if id not in parts:
        return checker.unknown(id, "result", syntax, parts)
    checker.mention(syntax, type=parts[id])
    place = checker.node(Op.VALUE, INT, syntax, value=list(parts).index(id) + 1)
    return checker.node(Op.INDEX, parts[id], syntax, results, place, name=id)


def of_character(checker: Checker, syntax: Syntax, scope: Scope, id: str) -> Node:
    """What a character has by this name, as though it were the one that asks."""
    symbols = checker.symbols
    groups: dict[str, Collection[str]] = {"sections": symbols.sections, **symbols.functions}
    found = [group for group, ids in groups.items() if id in ids]
    if found:
        return qualified(checker, syntax, scope, found[0], id)
    if id in symbols.links:
        return link(checker, syntax, id)
    if id == "name":
        return checker.node(Op.NAME, TEXT, syntax)
    help = f"for the pool, write `.pools.{id}`" if id in symbols.pools else ""
    names = ["name", *symbols.links, *(name for ids in groups.values() for name in ids)]
    return checker.unknown(id, "section, value or formula", syntax, () if help else names, help)
