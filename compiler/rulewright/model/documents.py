"""Reads the parts of a book that are no rules: descriptions, rulings, examples and claims."""

from __future__ import annotations

import re
from dataclasses import replace

from ..diagnostics import backticked
from ..formula import types
from ..formula.symbols import Scope
from ..formula.tree import Formula
from ..formula.types import BOOL, INT, TEXT, UNKNOWN, item_of, list_of
from ..messages import grammar
from ..runtime.values.address import Address
from ..runtime.values.numbers import parse_number
from ..runtime.values.rules import Action, Function, Rules
from ..runtime.values.types import Field, Type, Value
from ..source.noting import note_use
from ..source.tree import Keys, Scalar, Tree
from .context import NO_SCOPE, Context, as_keys, as_list, copy_with, scalar
from .fields import read_record, with_step
from .rulebook import Claim, Example, Ruling, Text
from .text import TextReader

_CHANCE = Field("odds", "A chance", types.NUMBER, min=0, max=1)
_MAY_BE_MARKED_UP = re.compile(r"[*_`~\[{<&\\]|\n.")


def _text(texts: TextReader, keys: Keys, name: str, address: Address) -> Text | None:
    text = scalar(keys, name)
    return texts.read(text, address, NO_SCOPE) if text else None


def describe_all(context: Context, texts: TextReader) -> None:
    """Completes `context.about`."""
    rulings = context.tree.mapping("rulings")
    of_text = {
        Address("entries", kind.id): [
            it
            for it in kind.fields
            if (it.type.item if it.type.base == "list" else it.type) == TEXT
        ]
        for kind in context.symbols.kinds.values()
    }
    for address, (keys, scope) in context.described.items():
        about = context.about[address]
        group, id = address.parent, address.id
        text = context.source.chapters.get(id) if group == "chapters" else scalar(keys, "text")
        plural = ""
        if group in ("kinds", "times"):
            plural = _plural(context, address, keys)
        said: dict[str, object] = {}
        if text:
            said["text"] = texts.read(text, address, scope)
        if "rulings" in keys:
            named = keys.words("rulings")
            said["rulings"] = tuple(
                str(id) for id in named if context.known(id, rulings, "ruling", "rulings")
            )
        if credit := keys.get("credit") if address else keys:
            for key in ("source", "licence"):
                said[key] = context.name("credits", scalar(as_keys(credit), key))
        if "accept" in keys:
            said["accept"] = {str(code): str(why) for code, why in keys.mapping("accept").items()}
        if fields := of_text.get(group):
            said["fields"] = _field_texts(context, texts, address, fields, keys, scope)
        context.about[address] = copy_with(about, plural=plural, **said)


def _plural(context: Context, address: Address, keys: Keys) -> str:
    about = context.about[address]
    original = about.names[0] if about.names else about.name
    guessed = grammar.plural(original, context.source.languages[0])
    stated = scalar(keys, "plural") or Scalar.at(guessed, about.place)
    return context.name(address / "plural", stated)


def _field_texts(
    context: Context,
    texts: TextReader,
    address: Address,
    fields: list[Field],
    keys: Keys,
    scope: Scope,
) -> dict[str, tuple[Text, ...]]:
    found = {}
    for field in fields:
        values = keys.words(field.id)
        if field.id not in keys and field.default:
            declared = context.tree.mapping("kinds").mapping(address.parent.id).mapping("fields")
            values = declared.mapping(field.id).words("default")
        home = Address("kinds", address.parent.id, "fields", field.id)
        values = [context.translator.text(home, value) for value in values]
        if any(map(_MAY_BE_MARKED_UP.search, values)):
            found[field.id] = tuple(texts.read_field(value, address, scope) for value in values)
    return found


def read_ruling(texts: TextReader, id: Scalar, keys: Keys) -> Ruling:
    problem, reading = (
        _text(texts, keys, name, Address("rulings", id)) or Text((), Scalar.at("", id.place))
        for name in ("problem", "reading")
    )
    return Ruling(str(id), problem, reading)


def read_claim(context: Context, id: Scalar, keys: Keys) -> Claim:
    address, scope = Address("claims", id), NO_SCOPE
    ranges = []
    for name in keys.mapping("for"):
        values = context.formula(
            keys.mapping("for"), name, address / "for", scope, list_of(UNKNOWN)
        )
        if values:
            ranges.append((str(name), values))
            scope = with_step(context, scope, address, name, item_of(values.node.type))
    holds = context.formula(keys, "holds", address, scope, BOOL)
    assert holds is not None
    fails = scalar(keys, "fails")
    context.known(fails, context.tree.mapping("rulings"), "ruling", "rulings")
    return Claim(
        str(id),
        tuple(ranges),
        context.formula(keys, "where", address, scope, BOOL),
        holds,
        str(fails or ""),
    )


def read_examples(
    context: Context, texts: TextReader, rules: Rules[Formula]
) -> tuple[Example, ...]:
    examples = []
    for n, item in enumerate(as_list(context.tree.get("examples"))):
        keys, address = as_keys(item), Address("examples", str(n))
        about = scalar(keys, "about")
        example = Example(
            keys.place,
            text=_text(texts, keys, "text", address),
            about=texts.address(about) if about else "",
            sheet=str(scalar(keys, "sheet") or ""),
            state=keys.get("state"),
        )
        if "sheet" not in keys:
            context.misplaced(keys, ["state"], "there is no `sheet`")
        if "action" in keys or "turn_order" in keys:
            context.misplaced(
                keys, ["formula", "roll", "valid", "odds"], "this is an example of play"
            )
            examples += _of_play(context, example, keys, address, rules)
            continue
        context.misplaced(keys, ["then"], "it is for an example of an action")
        if "roll" in keys:
            context.misplaced(
                keys, ["formula", "valid", "problems"], "this is an example of a roll"
            )
            examples += _of_roll(context, example, keys, {roll.id: roll for roll in rules.rolls})
            continue
        context.misplaced(keys, ["inputs", "faces", "odds"], "it is for an example of a roll")
        if formula := context.formula(keys, "formula", address, NO_SCOPE, UNKNOWN):
            context.misplaced(keys, ["valid", "problems"], "this is an example of a formula")
            _needs(context, keys, "gives")
            gives = context.value(keys.get("gives"), _as_stated(formula.node.type))
            examples.append(replace(example, formula=formula, gives=gives))
        else:
            context.misplaced(keys, ["gives"], "this is an example of a sheet")
            problems = context.value(keys.get("problems"), list_of(TEXT))
            examples.append(
                replace(example, valid=context.flag(keys, "valid", not problems), problems=problems)
            )
    return tuple(examples)


def _needs(context: Context, keys: Keys, *names: str) -> None:
    if not any(name in keys for name in names):
        context.report.error(
            "missing_key", f"this example needs {backticked(names, ' or ')}", keys.place
        )


def _as_stated(type: Type) -> Type:
    """The type of an example's `gives`: any number for a whole one, and an id for a pick."""
    if not types.is_known(type):
        return UNKNOWN
    if type.item:
        return type._replace(item=_as_stated(type.item))
    return types.NUMBER if type == INT else type._replace(base="entry") if type.kinds else type


def _of_roll(
    context: Context, example: Example, keys: Keys, rolls: dict[str, Function[Formula]]
) -> list[Example]:
    id = scalar(keys, "roll")
    if id is None or not context.known(id, rolls, "roll", "rolls"):
        return []
    roll = rolls[id]
    _needs(context, keys, "gives", "odds")
    odds = {}
    for name, type, stated in _by_result(context, roll, keys.get("odds")):
        if not isinstance(stated, Keys):
            message = f"`{name}` needs the chance of each outcome, as in `{{2: 1/36}}`"
            context.report.error("wrong_type", message, stated.place)
            continue
        for outcome, chance in stated.items():
            odds[name, context.value(outcome, type)] = context.value(chance, _CHANCE.type, _CHANCE)
    gives = {
        name: context.value(stated, type)
        for name, type, stated in _by_result(context, roll, keys.get("gives"))
    }
    faces = tuple(_face(str(face)) for face in keys.words("faces"))
    return [
        replace(
            example,
            roll=roll.id,
            inputs=_inputs(context, keys, Address("rolls", id), roll, id),
            faces=faces or (() if "gives" in keys else None),
            odds=odds or None,
            gives=gives if roll.gives.parts else gives.get(""),
        )
    ]


def _of_play(
    context: Context, example: Example, keys: Keys, address: Address, rules: Rules[Formula]
) -> list[Example]:
    example = replace(example, faces=tuple(_face(str(face)) for face in keys.words("faces")))
    if "turn_order" in keys:
        _needs(context, keys, "gives")
        fighters, turns = (
            as_list(keys["turn_order"]),
            context.value(keys.get("gives"), list_of(INT)),
        )
        for name in (name for it in fighters for name in as_keys(it).mapping("inputs")):
            note_use(context.report, name, "turn_order", "inputs", name)
        return [replace(example, fighters=tuple(fighters), gives=turns)]
    id, actions = scalar(keys, "action"), {action.id: action for action in rules.actions}
    _needs(context, keys, "sheet")
    _needs(context, keys, "then", "gives", "problems")
    if id is None or not context.known(id, actions, "action", "actions"):
        return []
    action = actions[id]
    if action.result is None:
        context.misplaced(keys, ["gives"], f"`{id}` has no `result`")
    scope, then = Scope().given(action.inputs, Address("actions", id)), []
    for n, (text, stated) in enumerate(keys.mapping("then").items()):
        formula = context.finish(address / "then" / n, context.node(text, scope), scope, text)
        then.append((formula, context.value(stated, _as_stated(formula.node.type))))
    gives = action.result and context.value(keys.get("gives"), _as_stated(action.result.node.type))
    return [
        replace(
            example,
            action=action.id,
            inputs=_inputs(context, keys, Address("actions", id), action, id),
            then=tuple(then),
            gives=gives,
            problems=context.value(keys.get("problems"), list_of(TEXT)),
        )
    ]


def _inputs(
    context: Context, keys: Keys, at: Address, of: Function[Formula] | Action[Formula], id: Scalar
) -> dict[str, Value]:
    items = keys.mapping("inputs").items()
    return read_record(context, of.inputs, items, id.place, of.name, "input", at / "inputs")


def _face(written: str) -> int | str:
    number = parse_number(written)
    return number if isinstance(number, int) else written


def _by_result(
    context: Context, roll: Function[Formula], stated: Tree | None
) -> list[tuple[str, Type, Tree]]:
    """What an example states of each result. The only result of a roll has no name."""
    parts = dict(roll.gives.parts)
    if stated is None:
        return []
    if not parts:
        return [("", _as_stated(roll.gives), stated)]
    if not isinstance(stated, Keys) or not stated:
        message = f"`{roll.id}` has several results, so say which is meant"
        help = f"write `{{{next(iter(parts))}: ...}}`"
        context.report.error("wrong_type", message, stated.place, help=help)
        return []
    return [
        (str(name), _as_stated(parts[name]), tree)
        for name, tree in stated.items()
        if context.known(name, parts, f"result of `{roll.id}`")
    ]
