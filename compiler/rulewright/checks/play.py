"""Parts of play that nothing uses, and times that never pass."""

from __future__ import annotations

from collections.abc import Iterator

from ..diagnostics import Diagnostic
from ..formula.nodes import address_of
from ..formula.operations import Op
from ..formula.tree import Formula
from ..model.rulebook import Link
from ..runtime.values.address import Address
from ..runtime.values.rules import Effect
from .study import Study
from .unused import inherited

_AIMS = {"lose": "pools", "gain": "pools", "set": "pools", "pass": "times", "do": "actions"}


def aim_of(effect: Effect[Formula]) -> Address:
    """The pool, section, time or action that it names."""
    return Address(_AIMS.get(effect.verb, "sections"), effect.to) if effect.to else Address()


def _used(study: Study) -> Iterator[str]:
    rules = study.rulebook.rules
    for formula in study.rulebook.formulas:
        named = (address_of(it) for it in formula.node.walk() if it.op in (Op.POOL, Op.LINK))
        yield from (address for address in named if address != formula.address.thing)
    for (
        address,
        text,
    ) in study.rulebook.texts():  # players may keep by hand what a text tells them of
        linked = (part.address.thing for part in text.parts if isinstance(part, Link))
        yield from (it for it in linked if it != address.thing and it.group != "actions")
    for action in rules.actions:
        for effect in (*action.costs, *action.effects):
            yield from (aim_of(effect), Address("times", effect.time))
    for block in rules.sheet:
        yield from (Address("pools", shown.id) for shown in block.show if shown.what == "pool")
    named_times = (
        *(it.resets for it in rules.pools),
        *(it.resets for it in rules.sections),
        *(it.ends for it in rules.times),
    )
    yield from (Address("times", id) for ids in named_times for id in ids)


def check_play(study: Study) -> Iterator[Diagnostic]:
    rules = study.rulebook.rules
    declared = [
        *((Address("pools", it.id), "pool") for it in rules.pools),
        *((Address("times", it.id), "time") for it in rules.times),
        *((Address("links", it.id), "link") for it in rules.links),
        *((Address("actions", it.id), "") for it in rules.actions if it.inner),
    ]
    used = {*_used(study), *inherited(study)} if declared else set()
    for address, noun in (it for it in declared if it[0] not in used):
        message = f"nothing uses the {noun} `{address.id}`"
        help = f"use it in a rule, link to it as [[{address}]], or remove it"
        if not noun:
            message = f"players are not offered `{address.id}`, and no action does it"
            help = f"add `{{do: {address.id}}}` to an action's effects, or take out `inner`"
        place = study.index.place(address)
        yield Diagnostic("unused_in_play", message, place, "warning", help=help, about=address)
    yield from _endless(study)


def _endless(study: Study) -> Iterator[Diagnostic]:
    rules, times = study.rulebook.rules, study.program.book.times.by_id
    effects = [effect for action in rules.actions for effect in action.effects]
    passing = {id for it in effects if it.verb == "pass" for id in (it.to, *times[it.to].ends)}
    for effect in effects:
        if effect.time and effect.amount and effect.time not in passing:
            passing.add(effect.time)  # once is enough
            yield Diagnostic(
                "time_never_passes",
                f"no action passes `{effect.time}`, so what this gives never runs out",
                effect.amount.place,
                "warning",
                help=f"add an action with the effect `{{pass: {effect.time}}}`",
                about=Address("times", effect.time),
            )
