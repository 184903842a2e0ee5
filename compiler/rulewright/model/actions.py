"""Actions, their effects, and the order of turns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal

from ..diagnostics import backticked
from ..formula.calls import constant
from ..formula.operations import Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import CHARACTER, INT, NUMBER, UNKNOWN
from ..messages import noun, translate, word
from ..runtime.values.address import Address
from ..runtime.values.rules import Action, Effect, Figure, TurnOrder
from ..runtime.values.types import Type
from ..source.tree import Keys, Scalar
from . import conditions
from .context import Context, as_keys, as_list, name_for, scalar, things
from .effects import choices_of, for_and_when
from .fields import known_choice, read_fields, with_step
from .text import read_message

MOST_STEPS = 50
DEEPEST_ACTION = 20

_Verb = Literal["lose", "gain", "set", "give", "remove", "clear", "pass", "do", "say"]
_KEYS: dict[_Verb, tuple[str, ...]] = {
    "lose": ("from", "sort"),
    "gain": ("to", "sort"),
    "set": ("to",),
    "give": ("to", "with", "lasts"),
    "remove": ("from",),
    "clear": (),
    "pass": ("times", "by"),
    "do": ("with", "by"),
    "say": (),
}
"""What goes with each verb, besides `when` and `for`. Its target, if it has one, is the first."""

_Actions = dict[str, Action[Any]]


def read_actions(context: Context) -> tuple[Action[Formula], ...]:
    declared: _Actions = {}
    for id, keys in things(context.tree, "actions"):
        address = Address("actions", id)
        declared[str(id)] = Action(
            **context.declare(address, id, keys),
            inputs=read_fields(context, address, keys, "inputs"),
            inner=context.flag(keys, "inner"),
        )
    actions = tuple(
        _action(context, declared[id], keys, declared)
        for id, keys in things(context.tree, "actions")
    )
    _check_nesting(context, actions)
    return actions


def _figure(
    context: Context, address: Address, id: str, text: Scalar, scope: Scope, wanted: Type = UNKNOWN
) -> Figure[Formula]:
    node = context.node(text, scope._replace(dice=True), wanted)
    return Figure(
        id,
        word(id) if word(id) != id else noun(name_for(id, title=False)),
        value=context.finish(address, node, scope, text),
        rolls=node.rolls_dice,
        parts=tuple(name for name, _ in node.type.parts),
    )


def _action(context: Context, action: Action[Any], keys: Keys, every: _Actions) -> Action[Formula]:
    address = Address("actions", action.id)
    scope = Scope().given(action.inputs, address)
    requires = conditions.requirements(context, address, keys, scope, "not_allowed")
    costs = [
        _on_pool(context, "lose", address / "costs" / n, pool, amount, scope)
        for n, (pool, amount) in enumerate(keys.mapping("costs").items())
        if isinstance(amount, Scalar)
    ]
    steps: list[Figure[Formula]] = []
    for id, text in keys.mapping("let").items():
        if id in scope.locals:
            context.report.error("duplicate_id", f"`{id}` already has a value here", id.place)
        elif len(steps) == MOST_STEPS:
            context.report.error("too_large", f"a `let` has at most {MOST_STEPS} steps", id.place)
            return action
        elif isinstance(text, Scalar):
            steps.append(_figure(context, address / "let" / id, str(id), text, scope))
            scope = with_step(context, scope, address, id, steps[-1].value.node.type)
    effects = [
        _effect(context, address / "effects" / n, as_keys(item), scope, every)
        for n, item in enumerate(as_list(keys.get("effects")))
    ]
    result = context.formula(keys, "result", address, scope, UNKNOWN)
    if result and result.node.type.parts:
        context.report.error("type_error", "an action's result is one value", result.place)
    return replace(
        action,
        requires=requires,
        costs=tuple(filter(None, costs)),
        steps=tuple(steps),
        effects=tuple(filter(None, effects)),
        result=result,
    )


def _effect(
    context: Context, address: Address, keys: Keys, scope: Scope, every: _Actions
) -> Effect[Formula] | None:
    occasions, scope = for_and_when(context, address, keys, scope)
    verb = next(verb for verb in _KEYS if verb in keys)
    others = {key for its in _KEYS.values() for key in its}.difference(_KEYS[verb])
    context.misplaced(keys, others, f"it does not go with `{verb}`")
    stated, where = keys[verb], next((it for it in _KEYS[verb][:1] if it in ("from", "to")), "")
    assert isinstance(stated, Scalar)
    target = scalar(keys, where) if where else stated
    if target is None:
        context.report.error("missing_key", f"`{verb}` needs `{where}`", keys.place)
        return None
    effect: Effect[Formula] | None
    if verb == "say":
        effect = Effect(verb, amount=read_message(context, stated, address, scope))
    elif verb in ("lose", "gain", "set"):
        effect = _on_pool(context, verb, address, target, stated, scope, scalar(keys, "sort"))
    elif verb in ("give", "remove", "clear"):
        effect = _on_section(context, verb, address, keys, target, scope)
    else:
        who = context.formula(keys, "by", address, scope, CHARACTER)
        ids = every if verb == "do" else context.tree.mapping("times")
        noun, home = ("action", "actions") if verb == "do" else ("time", "times")
        if not context.known(stated, ids, noun, home):
            return None
        times = context.formula(keys, "times", address, scope, NUMBER)
        inputs = dict(_inputs(context, address, keys, every[stated], scope)) if verb == "do" else {}
        effect = Effect(verb, str(stated), who, amount=times, choices=inputs)
    return effect and replace(effect, **occasions)


def _aim(
    context: Context, address: Address, text: Scalar, scope: Scope, pool: bool
) -> tuple[Formula | None, Node] | None:
    """Whose it is, if not the actor's, and the pool or the section of play."""
    node = context.node(text, scope, aiming=pool, target=not pool)
    who, place = None, node.place
    if node.op == Op.OF:
        who, node = context.finish(address / "of", node.args[0], scope), node.args[1]
    section = context.symbols.sections.get(node.name) if node.op == Op.SECTION else None
    if (node.op == Op.POOL and node.value == "left") if pool else (section and section.play):
        return who, node
    if node.type != UNKNOWN:
        what = "a pool" if pool else "a section with `play: true`"
        context.report.error("type_error", f"this is not {what}", place)
    return None


def _on_pool(
    context: Context,
    verb: _Verb,
    address: Address,
    target: Scalar,
    amount: Scalar,
    scope: Scope,
    sort: Scalar | None = None,
) -> Effect[Formula] | None:
    aimed = _aim(context, address, target, scope, pool=True)
    if aimed is None:
        return None
    who, node = aimed
    pool = context.symbols.pools[node.name]
    figure = context.node(amount, scope, INT if pool.whole else NUMBER)
    effect: Effect[Formula] = Effect(
        verb,
        pool.id,
        who,
        context.finish(address / "entry", node.args[0], scope) if node.args else None,
        context.finish(address / verb, figure, scope, amount),
    )
    if sort and not pool.sorts:
        context.report.error("misplaced_key", f"`{pool.id}` has no `sorts`", sort.place)
    elif sort:
        named = context.node(sort, scope, Type("text", words=tuple(it.id for it in pool.sorts)))
        return replace(effect, sort=context.finish(address / "sort", named, scope, sort))
    return effect


def _on_section(
    context: Context, verb: _Verb, address: Address, keys: Keys, target: Scalar, scope: Scope
) -> Effect[Formula] | None:
    aimed = _aim(context, address, target, scope, pool=False)
    if aimed is None:
        return None
    who, section = aimed[0], context.symbols.sections[aimed[1].name]
    entry = None if verb == "clear" else context.formula(keys, verb, address, scope, section.type)
    effect = Effect(verb, section.id, who, entry)
    if verb != "give" or entry is None or entry.node.type == UNKNOWN:
        return effect
    choices = {choice.id: choice for choice in choices_of(context, section, entry.node)}
    stated = keys.mapping("with")
    answers = {
        str(id): context.formula(stated, id, address / "with", scope, choices[id].type)
        for id in stated
        if known_choice(context, id, choices, "choice of this pick", entry.node.type.kinds)
    }
    asked = section.choices if entry.node.type.base == "pick" else choices.values()
    for choice in [it for it in asked if it.required and it.id not in answers][:1]:
        message, help = (
            f"this leaves the choice `{choice.id}` open",
            f"add `with: {{{choice.id}: ...}}`",
        )
        context.report.error("missing_choice", message, entry.place, help=help)
    effect = replace(effect, choices={id: answer for id, answer in answers.items() if answer})
    lasts = keys.mapping("lasts")
    for time in lasts:
        if context.known(time, context.tree.mapping("times"), "time", "times"):
            count = context.formula(lasts, time, address / "lasts", scope, NUMBER)
            return replace(effect, time=str(time), amount=count)
    return effect


def _inputs(
    context: Context, address: Address, keys: Keys, action: Action[Any], scope: Scope
) -> Iterator[tuple[str, Formula]]:
    stated, here, place = keys.mapping("with"), address / "with", keys["do"].place
    ids = [field.id for field in action.inputs]
    noun, home = f"input of `{action.id}`", Address("actions", action.id, "inputs")
    misspelt = [id for id in stated if not context.known(id, ids, noun, home)]
    for field in action.inputs:
        if given := context.formula(stated, field.id, here, scope, field.type):
            yield field.id, given
        elif not field.required:
            usual = constant(context.symbols, field.type, field.default, place)
            yield field.id, context.finish(here / field.id, usual, scope)
        elif not misspelt:
            message, help = (
                f"`{action.id}` also needs `{field.id}`",
                f"add `with: {{{field.id}: ...}}`",
            )
            context.report.error("wrong_arguments", message, place, help=help)


def _check_nesting(context: Context, actions: tuple[Action[Formula], ...]) -> None:
    does = {it.id: [e.to for e in it.effects if e.verb == "do"] for it in actions}
    depths: dict[str, int] = {}
    try:
        for id in TopologicalSorter(does).static_order():
            depths[id] = 1 + max((depths[inner] for inner in does[id]), default=0)
            if depths[id] == DEEPEST_ACTION + 1:
                message = f"this action sets off a chain of more than {DEEPEST_ACTION} others"
                context.report.error(
                    "too_large", message, context.about[Address("actions", id)].place
                )
    except CycleError as error:
        ring = error.args[1][::-1]
        message = f"`{ring[0]}` sets itself off: " + backticked(ring, ", then ")
        context.report.error(
            "formula_loop", message, context.about[Address("actions", ring[0])].place
        )


def read_turn_order(context: Context) -> TurnOrder[Formula] | None:
    keys, address = context.tree.mapping("turn_order"), Address("turn_order")
    text = scalar(keys, "roll")
    if text is None:
        return None
    context.declare(address, Scalar.at(address, keys.place), keys, usual="verdict.turn_order")
    inputs = read_fields(context, address, keys, "inputs")
    scope, ties = Scope().given(inputs, address), keys.words("ties")
    roll = _figure(context, address / "roll", "initiative", text, scope, NUMBER)
    breakers = (
        _figure(context, address / "ties" / n, "tie_breaker", tie, scope, NUMBER)
        for n, tie in enumerate(ties)
    )
    again = context.flag(keys, "again")
    return TurnOrder(
        roll=replace(roll, name=translate("verdict.initiative")),
        inputs=inputs,
        ties=tuple(replace(it, name=translate("verdict.tie_breaker")) for it in breakers),
        again=again,
        lowest_first=keys.get("first") == "lowest",
    )
