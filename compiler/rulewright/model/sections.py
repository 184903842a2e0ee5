"""The sections of a sheet."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

from ..formula.operations import Op
from ..formula.resolve import NAMESPACES
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, INT, NUMBER, UNKNOWN, entry_of
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from ..runtime.values.numbers import Number, parse_number
from ..runtime.values.rules import Adjustment, Kind, Scale, Section
from ..runtime.values.types import Field, Type
from ..source.tree import Keys, Scalar
from . import conditions, references
from .context import NO_SCOPE, Context, scalar, things
from .entry_rules import read_increment, read_repeat, read_scale, without_bonuses
from .kinds import entries_of, read_choices
from .pools import check_state_key, read_times

SHEET_KEYS = (
    "name",
    "notes",
    "rulebook",
    "options",
    "format",
    "version",
    "start",
    "drop",
    "waive",
    "picks",
)
_FORMS: dict[str, Literal["ratings", "picks", "number"]] = {
    "rate": "ratings",
    "pick": "picks",
    "from": "picks",
    "number": "number",
}
_ONLY_FOR = {
    "ratings": ("min", "max", "base", "increment", "open", "entry_rules", "ladder"),
    "picks": (
        "single",
        "required",
        "limit",
        "choices",
        "repeat",
        "quantity",
        "dormant",
        "records",
        "play",
        "resets",
        "entry_rules",
    ),
    "number": ("min", "max"),
}


def check_sheet_key(context: Context, id: Scalar, noun: str, also: tuple[str, ...] = ()) -> None:
    if id.lower() in SHEET_KEYS or id in also or id.startswith("_"):
        context.report.error(
            "reserved_name",
            f"sheets or formulas use `{id}` for something else, so a {noun} cannot be called that",
            id.place,
        )


def declare_section(
    context: Context,
    id: Scalar,
    keys: Keys,
    kinds: dict[str, Kind[Any]],
    earlier: dict[str, Section[Any]],
) -> Section[Any]:
    address = Address("sections", id)
    named = context.declare(address, id, keys)
    check_sheet_key(context, id, "section", NAMESPACES)
    if id in context.tree.mapping("derived"):
        context.report.error(
            "duplicate_id",
            f"`{id}` is a section and a derived value, which a verdict lists together",
            id.place,
        )
    key = next(key for key in _FORMS if key in keys)
    form, held = _FORMS[key], scalar(keys, key)
    foreign = {name for names in _ONLY_FOR.values() for name in names}.difference(_ONLY_FOR[form])
    context.misplaced(keys, foreign, f"this is a section with `{key}`")
    if form == "number":
        return Section(**named, form=form, type=NUMBER if held == "number" else INT)
    type, source = UNKNOWN, ""
    if key == "from":
        context.misplaced(keys, ["quantity", "entry_rules"], "its picks are those of another")
        picks = [other for other, its in earlier.items() if its.form == "picks"]
        if held and context.known(held, picks, "earlier section of picks", "sections"):
            type, source = earlier[held].type, str(held)
    elif held and context.known(held, kinds, "kind", "kinds"):
        type = entry_of(*context.symbols.members(held))
    members = [kinds[kind] for kind in type.kinds]
    is_open = context.flag(keys, "open")
    if is_open and members and any(field.required for field in members[0].fields):
        context.misplaced(
            keys,
            ["open"],
            "an id that the book does not list would lack the kind's required fields",
        )
    entry_rules = context.flag(keys, "entry_rules", True) and key != "from"
    scales = [keys]
    for kind in type.kinds if entry_rules and form == "ratings" else ():
        scales.append(context.tree.mapping("kinds").mapping(kind).mapping("rated"))
        scales += [its.mapping("rated") for _, its in entries_of(context, kind) if "rated" in its]
    fractional = any((read_increment(context, scale) or 1).denominator != 1 for scale in scales)
    choices = read_choices(context, address, keys, members)
    for name in keys.mapping("records"):
        if any(name in _own_names(kind, choices) for kind in members):
            message = f"`{name}` is already a field or a choice here"
            context.report.error("duplicate_id", message, name.place)
    return Section(
        **named,
        form=form,
        type=type,
        source=source,
        play=_is_of_play(context, id, keys),
        resets=read_times(context, keys, "resets"),
        ladder=_ladder(context, keys, earlier, NUMBER if fractional else INT),
        rating_type="number" if fractional else "int",
        open=is_open,
        single=context.flag(keys, "single"),
        choices=choices + read_choices(context, address, keys, members, "records"),
        quantity=context.flag(keys, "quantity"),
        dormant=context.flag(keys, "dormant"),
        entry_rules=entry_rules,
    )


def _is_of_play(context: Context, id: Scalar, keys: Keys) -> bool:
    if not context.flag(keys, "play"):
        context.misplaced(keys, ["resets"], "it is for a section with `play: true`")
        return False
    context.misplaced(keys, ["required", "quantity", "dormant", "adjustments"], "it is for history")
    check_state_key(context, id, "section of play")
    return True


def _own_names(kind: Kind[Any], choices: tuple[Field, ...]) -> set[str]:
    asked = (choice for it in (kind, *kind.entries) for choice in it.choices)
    return {field.id for field in (*kind.fields, *asked, *choices)}


def _ladder(
    context: Context, keys: Keys, earlier: dict[str, Section[Any]], type: Type
) -> tuple[tuple[str, Number], ...]:
    """A list of labels counts from 1. An id stands for the ladder of that section."""
    stated = keys.get("ladder")
    if isinstance(stated, Scalar):
        ladders = {id: section.ladder for id, section in earlier.items() if section.ladder}
        known = context.known(stated, ladders, "earlier section with a ladder", "sections")
        return ladders[stated] if known else ()
    rungs: list[tuple[Scalar, Number | None]]
    if isinstance(stated, Keys):
        rungs = [(label, context.value(rating, type)) for label, rating in stated.items()]
    else:
        rungs = [(label, rating) for rating, label in enumerate(keys.words("ladder"), 1)]
    ladder: dict[str, tuple[str, Number]] = {}
    for label, rating in rungs:
        if parse_number(label) not in (None, rating):
            message = f"a sheet that writes `{label}` means that number, so it is no label"
            context.report.error("wrong_type", message, label.place)
        elif fold(label) in ladder:
            context.report.error("duplicate_id", f"`{label}` is on this ladder twice", label.place)
        elif rating is not None:
            ladder[fold(label)] = str(label), rating
    return tuple(sorted(ladder.values(), key=lambda rung: rung[1]))


def _scale(
    context: Context, section: Section[Any], keys: Keys, scope: Scope
) -> Scale[Formula] | None:
    """A rating stays on its ladder, unless the section states other limits."""
    figure = NUMBER if section.form == "number" else Type(section.rating_type)
    scale = read_scale(context, section.address, keys, scope, figure)
    if not section.ladder:
        return scale

    def limit(name: str, rating: Number) -> Formula:
        node = Node(Op.VALUE, figure, keys["ladder"].place, value=rating)
        return context.finish(section.address / name, node, scope)

    scale, low, high = scale or Scale(), section.ladder[0][1], section.ladder[-1][1]
    least = scale.min or (limit("min", low) if low < 0 else None)
    return replace(scale, min=least, max=scale.max or limit("max", high))


def _records(context: Context, section: Section[Any], keys: Keys) -> dict[str, Formula]:
    scope, types = purchase_scope(context, section), {it.id: it.type for it in section.choices}
    rules = {
        str(id): context.formula(its, "value", section.address / "records" / id, scope, types[id])
        for id, its in things(keys, "records", "value")
        if id in types
    }
    return {id: rule for id, rule in rules.items() if rule}


def item_scope(context: Context, section: Section[Any]) -> Scope:
    """For rules about one thing in the section."""
    if section.form == "number":
        return Scope({"amount": section.type})
    return context.symbols.scope(section.type, tuple(choice.id for choice in section.choices))


def purchase_scope(context: Context, section: Section[Any]) -> Scope:
    scope = item_scope(context, section)
    if section.form == "ratings":
        return scope.plus("current", Type(section.rating_type)).plus(
            "new", Type(section.rating_type)
        )
    return scope.plus("old", section.type) if section.form == "picks" else scope


def with_rules(context: Context, section: Section[Any]) -> Section[Formula]:
    address, keys = (
        Address("sections", section.id),
        context.tree.mapping("sections").mapping(section.id),
    )
    scope = item_scope(context, section)
    readable = (
        [
            n
            for n in context.symbols.attributes(section.type.kinds[0])
            if context.symbols.attribute(section.type.kinds, n)
        ]
        if section.type.kinds
        else []
    )
    if keys.get("repeat") == "custom":
        context.misplaced(keys, ["repeat"], "`custom` is for a kind")
    return replace(
        section,
        requires=conditions.requirements(context, address, keys, scope, "not_allowed"),
        checks=(
            *references.source_condition(context, section, keys, scope),
            *references.owned_conditions(context, address, keys, section.choices, scope),
            *conditions.where_conditions(context, address, keys, "choices", scope),
        )
        if section.form == "picks"
        else (),
        adjustments=tuple(
            _adjustment(context, section, id, its) for id, its in things(keys, "adjustments")
        ),
        scale=_scale(context, section, keys, scope),
        records=_records(context, section, keys),
        required=context.formula(keys, "required", address, NO_SCOPE, BOOL),
        limit=context.formula(keys, "limit", address, NO_SCOPE, NUMBER),
        repeat=read_repeat(context, keys, readable, section.type.kinds),
    )


def _adjustment(
    context: Context, section: Section[Any], id: Scalar, keys: Keys
) -> Adjustment[Formula]:
    address = Address("sections", section.id, "adjustments", id)
    named = context.declare(address, id, keys)
    scope = purchase_scope(context, section).plus("price", NUMBER)
    price = without_bonuses(context, context.formula(keys, "price", address, scope, NUMBER))
    assert price is not None
    stages = context.tree.mapping("stages")
    return Adjustment(
        **named,
        price=price,
        when=without_bonuses(context, context.formula(keys, "when", address, scope, BOOL)),
        stages=tuple(
            str(stage)
            for stage in keys.words("stages")
            if context.known(stage, stages, "stage", "stages")
        ),
    )
