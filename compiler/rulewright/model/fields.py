"""Declarations of fields, choices, inputs and columns, and the types written in them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ..diagnostics import Place, Suggestion
from ..formula.symbols import Scope
from ..formula.types import (
    BOOL,
    CHARACTER,
    DICE,
    INT,
    NUMBER,
    TEXT,
    UNKNOWN,
    is_known,
    is_number,
    list_of,
)
from ..mentions import field_address, offer
from ..runtime.values.address import Address
from ..runtime.values.names import closest
from ..runtime.values.types import Field, Type, Value
from ..source.noting import note_declaration, note_use
from ..source.tree import Keys, Scalar, Tree
from .context import Context, scalar, things

PLAIN_TYPES = {"int": INT, "number": NUMBER, "bool": BOOL, "text": TEXT}
_YIELDING_TYPES = {"dice": DICE, "character": CHARACTER}
"""A kind of the same name comes first."""
_DEEPEST_TYPE = 4
_OTHER_NAMES = {
    "string": "text",
    "str": "text",
    "integer": "int",
    "boolean": "bool",
    "float": "number",
}
_TYPES_HELP = (
    "a type is `int`, `number`, `bool`, `text`, `dice`, a kind, "
    "`one of ...`, `list of ...`, `pick of ...`, `owned ...` or `map of ... to ...`"
)
_OPTIONAL = re.compile(r"\s*optional\s+")
_OWNED = re.compile(r"owned\s+")
_WRAPPER = re.compile(r"(?:(list|pick|one)\s+of|map\s+of\s+(\S+)\s+to)\s+")


def held_kinds(context: Context, section: Scalar) -> tuple[str, ...]:
    """The kinds that a section of picks holds, before the sections have been declared."""
    declared = {
        id: keys for id, keys in things(context.tree, "sections") if {"pick", "from"} & {*keys}
    }
    if not context.known(section, declared, "section of picks", "sections"):
        return ()
    keys = declared[section]
    for id in reversed(declared):  # one takes only from an earlier one
        keys = declared[id] if keys.get("from") == id else keys
    kind = scalar(keys, "pick")
    return context.symbols.members(kind) if kind and kind in context.symbols.kinds else ()


def read_type(context: Context, text: Scalar, start: int = 0, depth: int = 0) -> Type:
    def kinds(name: str, at: int) -> tuple[str, ...]:
        symbols = context.symbols
        offer(context.report, name, symbols.kinds, "kinds")
        if name in symbols.kinds:
            note_use(context.report, text.part(at, at + len(name)), "kinds", name)
            return symbols.members(name)
        if name not in symbols.broken:
            meant = closest(_OTHER_NAMES.get(name, name), [*PLAIN_TYPES, *symbols.kinds])
            help = Suggestion.of(name, meant) if meant else _TYPES_HELP
            context.report.error(
                "unknown_id",
                f"there is no type or kind called `{name}`",
                text.place_of(at, at + len(name)),
                help=help,
            )
        return ()

    if owned := _OWNED.match(text, start):
        section = Scalar.at(text[owned.end() :].strip(), text.place_of(owned.end(), len(text)))
        held = held_kinds(context, section)
        return Type("pick", held, section=str(section)) if held else UNKNOWN
    wrapper = _WRAPPER.match(text, start)
    if wrapper and depth >= _DEEPEST_TYPE:
        message = f"a type is nested at most {_DEEPEST_TYPE} deep"
        context.report.error("too_large", message, text.place_of(start, len(text)))
        return UNKNOWN
    rest = wrapper.end() if wrapper else start
    name = text[rest:].strip()
    offer(context.report, name, () if wrapper else (*PLAIN_TYPES, *_YIELDING_TYPES))
    if wrapper is None and name in PLAIN_TYPES:
        return PLAIN_TYPES[name]
    if wrapper is None and name in _YIELDING_TYPES and name not in context.symbols.kinds:
        return _YIELDING_TYPES[name]
    if wrapper is None or wrapper[1] == "pick":
        found = kinds(name, rest)
        return Type("pick" if wrapper else "entry", found) if found else UNKNOWN
    if wrapper[1] == "one":
        words = tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,|]", name)))))
        return Type("text", words=words)
    keys = kinds(wrapper[2], wrapper.start(2)) if wrapper[2] else ()
    item = read_type(context, text, rest, depth + 1)
    type = Type("map", keys, item=item) if keys else list_of(item)
    return type if is_known(type) and (keys or not wrapper[2]) else UNKNOWN


def read_field(context: Context, address: Address, id: Scalar, keys: Keys, role: str) -> Field:
    """`role` is `fields`, `choices`, `records`, `inputs` or `columns`."""
    text = scalar(keys, "type")
    optional = text and _OPTIONAL.match(text)
    type = INT if text is None else read_type(context, text, optional.end() if optional else 0)
    if role != "fields":
        context.misplaced(keys, ["custom"], "it is for the fields of a kind")
    if role != "choices":
        context.misplaced(keys, ["rank"], "it is for choices")
    if role in ("inputs", "columns"):
        context.misplaced(keys, ["where", "message"], "it is for fields and choices")
    innermost = type
    while innermost.item:
        innermost = innermost.item
    if text and innermost.section:
        context.misplaced(keys, ["default"], "only a sheet can say which pick is meant")
        if role not in ("choices", "inputs") or type not in (innermost, list_of(innermost)):
            message = "`owned` is for a choice or an input: one pick, or a list of them"
            context.report.error("type_error", message, text.place)
    if text and innermost == CHARACTER:
        context.misplaced(keys, ["default"], "write `optional` before the type")
        if role != "inputs" or type not in (CHARACTER, list_of(CHARACTER)):
            message = "`character` is for an input: one character, or a list of them"
            context.report.error("type_error", message, text.place)
    if not is_number(innermost) and type != UNKNOWN:
        context.misplaced(keys, ["min", "max"], "it bounds numbers")
    if (
        role == "inputs"
        and "pick" in (type.base, innermost.base)
        or role == "inputs"
        and type.base == "map"
    ):
        context.misplaced(keys, ["default"], "write `optional` before the type")
    field = Field(
        **context.declare(address, id, keys),
        type=type,
        optional=bool(optional) or type == UNKNOWN or role == "records",
        recorded=role == "records",
        min=context.number(keys, "min"),
        max=context.number(keys, "max"),
        custom=context.flag(keys, "custom", True),
        rank=context.whole(keys.get("rank"), least=1),
    )
    note_declaration(context.report, id, address, keys, type)
    return replace(field, default=context.value(keys.get("default"), type, field))


def read_fields(context: Context, address: Address, keys: Keys, role: str) -> tuple[Field, ...]:
    return tuple(
        read_field(context, address / role / id, id, declared, role)
        for id, declared in things(keys, role, "value" if role == "records" else "type")
    )


def with_step(context: Context, scope: Scope, owner: Address, id: Scalar, type: Type) -> Scope:
    """The scope after a step of `let`, or the like."""
    address = owner / "let" / id
    note_declaration(context.report, id, address, type=type)
    return scope.plus(str(id), type, address)


def known_choice(
    context: Context, id: Scalar, ids: Collection[str], noun: str, kinds: Iterable[str]
) -> bool:
    """`Context.known` for a field or a choice of these kinds."""
    for kind in kinds if id in ids else ():
        note_use(context.report, id, field_address(kind, id))
    return context.known(id, ids, noun)


def read_record(
    context: Context,
    fields: Sequence[Field],
    items: Iterable[tuple[Scalar, Tree]],
    place: Place,
    owner: str,
    noun: str,
    home: str = "",
) -> dict[str, Value]:
    """`home` is the address that holds the `fields`."""
    unreadable = {field.id for field in fields if field.type == UNKNOWN}
    keys = Keys.at(place, ((key, tree) for key, tree in items if key not in unreadable))
    values: dict[str, Value] = context.reading(
        keys, lambda reader: reader.record(fields, keys.items(), (), owner, noun), place, home
    )
    return values
