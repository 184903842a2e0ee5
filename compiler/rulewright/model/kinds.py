"""Kinds and their entries, as data: ids, fields and choices, before any formula."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ..diagnostics import Note, Place, did_you_mean
from ..formula import types
from ..formula.symbols import Symbols
from ..mentions import field_address
from ..runtime.values.address import Address
from ..runtime.values.names import closest
from ..runtime.values.rules import Entry, Kind, Rules, Section
from ..runtime.values.types import Field, Type
from ..source.noting import note_declaration
from ..source.tree import Keys, Scalar
from .context import Context, copy_with, scalar, things
from .fields import PLAIN_TYPES, read_fields, read_record

_DESCRIBING = ("name", "text", "formerly", "rulings", "credit", "accept")
_RULES = (
    "requires",
    "checks",
    "excludes",
    "choices",
    "repeat",
    "replaces",
    "grants",
    "bonuses",
    "rated",
    "ranks",
)
ENTRY_KEYS = (*_DESCRIBING, *_RULES)
_OWN_KEYS = (*ENTRY_KEYS, "retired")
"""With those that yield to a field of the same name."""
_BUILT_IN = ("id", "granted", "owner", "quantity")


def entries_of(context: Context, kind: str) -> Iterator[tuple[Scalar, Keys]]:
    return things(context.tree.mapping("entries"), kind)


def declare_kinds(context: Context) -> list[Kind[Any]]:
    """Each kind with its fields and choices, and its entries with their choices."""
    declared = dict(things(context.tree, "kinds"))
    for id in context.tree.mapping("entries"):
        context.known(id, declared, "kind", "kinds")
    kinds = [_named(context, id, keys, declared) for id, keys in declared.items()]
    context.symbols = Symbols(Rules("", "", kinds=tuple(kinds)), context.source.broken)
    for kind in kinds:
        _check_family(context, kind)
    return [
        _with_fields(context, kind, keys)
        for kind, keys in zip(kinds, declared.values(), strict=True)
    ]


def _named(context: Context, id: Scalar, keys: Keys, declared: dict[Scalar, Keys]) -> Kind[Any]:
    if id in PLAIN_TYPES:
        context.report.error(
            "reserved_name", f"`{id}` is a built-in type, so a kind cannot be called that", id.place
        )
    named = context.declare(Address("kinds", id), id, keys)
    real = [other for other, its in declared.items() if "any_of" not in its]
    members = [
        str(m)
        for m in keys.words("any_of")
        if context.known(m, real, "kind with entries of its own", "kinds")
    ]
    if "any_of" in keys:
        context.misplaced(
            keys, [*_RULES, "fields", "custom", "part_of"], "a family has only its members' rules"
        )
        context.misplaced(
            context.tree.mapping("entries"), [id], "a family has no entries of its own"
        )
    entries: list[Entry[Any]] = [
        Entry(**context.declare(Address("entries", id, entry), entry, its), kind=str(id))
        for entry, its in (() if members else entries_of(context, id))
    ]
    # An entry that broke the schema keeps its id, so that what refers to it stays quiet.
    lost = sorted(it for it in context.source.broken if it.parent == Address("entries", id))
    entries += [Entry(it.id, it.id, kind=str(id)) for it in lost if it not in context.about]
    owner = scalar(keys, "part_of")
    return Kind(
        **named,
        custom=context.flag(keys, "custom"),
        part_of=str(owner) if context.known(owner, real, "kind", "kinds") else "",
        members=tuple(dict.fromkeys(members)),
        entries=tuple(entries),
    )


def _check_family(context: Context, family: Kind[Any]) -> None:
    first: dict[str, str] = {}
    for kind in family.members:
        for entry in context.symbols.kinds[kind].entries:
            other = first.setdefault(entry.id, kind)
            about = context.about.get(Address("entries", kind, entry.id))
            if other != kind and about:
                message = f"`{entry.id}` is both a `{other}` and a `{kind}` in `{family.id}`"
                context.report.error("duplicate_id", message, about.place)


def _with_fields(context: Context, kind: Kind[Any], keys: Keys) -> Kind[Any]:
    address = Address("kinds", kind.id)
    fields = read_fields(context, address, keys, "fields")
    for id in keys.mapping("fields"):
        if id in ENTRY_KEYS or id in _BUILT_IN:
            context.report.error(
                "reserved_name",
                f"every entry has `{id}`, so a field cannot be called that",
                id.place,
            )
    kind = replace(kind, fields=fields, attributes={field.id: field.type for field in fields})
    choices = read_choices(context, address, keys, [kind])
    stated = {str(id): its for id, its in entries_of(context, kind.id)}
    entries = tuple(
        replace(
            entry, choices=read_choices(context, Address("entries", kind.id, entry.id), its, [kind])
        )
        if (its := stated.get(entry.id)) and "choices" in its
        else entry
        for entry in kind.entries
    )
    return replace(kind, choices=choices, entries=entries)


def read_choices(
    context: Context,
    address: Address,
    keys: Keys,
    kinds: Iterable[Kind[Any]],
    role: str = "choices",
) -> tuple[Field, ...]:
    """Reads choices, and adds them to what formulas can read of these kinds."""
    choices = list(read_fields(context, address, keys, role))
    context.choices.update(it.id for it in choices if it.required and role == "choices")
    for kind in kinds:
        attributes = kind.attributes
        assert isinstance(attributes, dict)
        for position, (id, choice) in enumerate(zip(keys.mapping(role), choices, strict=True)):
            if id in _BUILT_IN or id == "name":
                context.report.error(
                    "reserved_name",
                    f"every pick has `{id}`, so a choice cannot be called that",
                    id.place,
                )
                continue
            note_declaration(context.report, id, field_address(kind.id, id))
            attributes[choice.id] = _one_type(
                context, kind, choice, attributes.get(choice.id, choice.type), id.place
            )
            for field in kind.fields:
                if field.id == choice.id:
                    low, high = (
                        f if c is None else c
                        for c, f in ((choice.min, field.min), (choice.max, field.max))
                    )
                    choices[position] = replace(choice, min=low, max=high)
    return tuple(choices)


def _one_type(context: Context, kind: Kind[Any], choice: Field, before: Type, place: Place) -> Type:
    joined = types.common(before, choice.type)
    is_field = any(field.id == choice.id for field in kind.fields)
    if joined and (not is_field or types.fits(choice.type, before)):
        return joined
    message = (
        f"`{choice.id}` is {types.in_words(choice.type)} here, "
        f"but {types.in_words(before)} elsewhere in `{kind.id}`"
    )
    context.report.error("type_error", message, place, help="within a kind, a name has one type")
    return before


def with_values(context: Context, kind: Kind[Any], sections: Iterable[Section[Any]]) -> Kind[Any]:
    """The kind with the fields of its entries read."""
    shared = {c.id for c in kind.choices} | {
        c.id for s in sections if kind.id in s.type.kinds for c in s.choices
    }
    stated = {str(id): (id, keys) for id, keys in entries_of(context, kind.id)}
    names = [field.id for field in kind.fields]
    entries, home = [], Address("kinds", kind.id, "fields")
    for entry in kind.entries:
        if entry.id not in stated:
            entries.append(entry)
            continue
        id, keys = stated[entry.id]
        chosen = shared.union(choice.id for choice in entry.choices)
        fields = [replace(f, optional=True) if f.id in chosen else f for f in kind.fields]
        items = []
        is_secret = context.about[Address("entries", kind.id, id)].secret
        for key, tree in keys.items():
            if key == "secret" and is_secret and key not in names:
                continue
            if key in names or (key not in _OWN_KEYS and not _misspelt_key(context, key, names)):
                items.append((key, tree))
        values = (
            read_record(context, fields, items, id.place, entry.name, "field", home)
            if fields or items
            else {}
        )
        retired = "retired" not in names and context.flag(keys, "retired")
        entries.append(copy_with(entry, fields=values, retired=retired))
    return replace(kind, entries=tuple(entries))


def _misspelt_key(context: Context, key: Scalar, fields: list[str]) -> bool:
    known = (*_OWN_KEYS, "secret")
    if key in known or closest(key, fields) or not closest(key, known):
        return False
    context.report.error(
        "unknown_key", f"an entry has no key `{key}`", key.place, help=did_you_mean(key, known)
    )
    return True


def check_spellings(context: Context) -> None:
    """Sheets find an id in any letter case, and by its former ids, so these must not clash."""
    seen: dict[tuple[str, str], tuple[str, Place]] = {}
    for former in (False, True):
        for address, about in context.about.items():
            group, id = address.parent, address.id
            for spelling in about.formerly if former else (id,):
                other, place = seen.setdefault((group, spelling.lower()), (id, about.place))
                if other != id or (former and spelling == id):
                    message = f"`{spelling}` already stands for `{other}`"
                    context.report.error(
                        "duplicate_id", message, about.place, notes=(Note("here", place),)
                    )
