"""Taking an action: a pure function from sheets, inputs and dice to new states and a log."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...messages import message, word
from ..dice.rolling import falling
from ..dice.sources import Face, FallingDice
from ..replay.binding import with_answers
from ..replay.journal import TooLong
from ..replay.state import Timer
from ..values.address import Address
from ..values.book import LinkedBook
from ..values.calls import find, read_inputs
from ..values.functions import RuleError
from ..values.numbers import Number
from ..values.pools import figure_of
from ..values.rules import Action, Effect, Figure, Rule
from ..values.things import Thing, to_json
from ..values.verdict import Problem
from . import effects
from .cast import Actor, Cast, Sheets
from .log import Log, Logged

MOST_EFFECTS = 10_000


@dataclass(frozen=True)
class Acted:
    problems: tuple[tuple[str, Problem], ...]
    """Each with the role of its character. An error means that nothing happened."""
    result: Any = None
    faces: tuple[Any, ...] = ()
    log: tuple[Logged, ...] = ()
    states: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By role: the new play state of each character, as JSON data for its sheet."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """By role: the name of each sheet that was given or linked by one."""

    @property
    def allowed(self) -> bool:
        return all(problem.severity != "error" for _, problem in self.problems)

    def to_dict(self) -> dict[str, Any]:
        return {
            "allowed": self.allowed,
            "problems": [{"who": role, **problem.to_dict()} for role, problem in self.problems],
            "result": to_json(self.result),
            "faces": to_json(self.faces),
            "log": [line.to_dict() for line in self.log],
            "states": to_json(self.states),
            "sources": dict(self.sources),
        }


class _Refused(Exception):
    pass


def work_out(figure: Figure[Rule], actor: Actor, dice: FallingDice, args: Sequence[object]) -> Any:
    return figure.value.run(actor.character, *[dice] * figure.rolls, *args)


def problems_of(cast: Cast) -> tuple[tuple[str, Problem], ...]:
    """Play goes on with a faulty history, but not with a state that would be written back wrong."""
    return tuple(
        (actor.role, problem)
        for actor in cast.actors
        for problem in (
            *(error._replace(severity="warning") for error in actor.history),
            *actor.state.journal.problems,
        )
    )


class Scene:
    """One action under way, with those that it sets off."""

    def __init__(self, cast: Cast, dice: FallingDice) -> None:
        self.cast, self._book, self._dice = cast, cast.book, dice
        self.log = Log(cast.book, dice)
        self._effects = 0
        cast.on_entry = self.log.listen
        for actor in cast.actors:
            self.log.listen(actor)

    def stop_at_errors(self) -> None:
        for actor in self.cast.actors:
            if any(problem.severity == "error" for problem in actor.state.journal.problems):
                raise _Refused

    def take(self, action: Action[Rule], actor: Actor, inputs: Sequence[object]) -> Any:
        address, journal, args = Address("actions", action.id), actor.state.journal, [*inputs]
        words = message("verdict.log_action", who=actor.name, action=action.name)
        self.log.add("action", address, actor, words)
        for condition in action.requires:
            if not condition.holds.run(actor.character, *args):
                journal.refuse(condition, tuple(args), action.name, ())
            elif condition.approvals:
                journal.review([(condition, tuple(args))], action.name, ())
        self.stop_at_errors()
        self._pay(action, actor, args)
        for step in action.steps:
            args.append(work_out(step, actor, self._dice, args))
            self._log_step(address / step.id, actor, step, args[-1])
        for effect in action.effects:
            for given in self._occasions(effect, actor, args):
                self._apply(effect, actor, given)
                self.stop_at_errors()
        return action.result.run(actor.character, *args) if action.result else None

    def _log_step(self, address: Address, actor: Actor, step: Figure[Rule], value: object) -> None:
        if not step.parts:
            self.log.figure(address, actor, step.name, value)
        for name, part in zip(step.parts, value if isinstance(value, tuple) else (), strict=False):
            self.log.figure(address / name, actor, word(name).replace("_", " "), part)

    def _pay(self, action: Action[Rule], actor: Actor, args: Sequence[object]) -> None:
        """Every cost is worked out before any is paid."""
        costs = [
            (cost, *self._aim(cost, actor, args), self._run(cost.amount, actor, args, 0))
            for cost in action.costs
        ]
        for cost, payer, entry, amount in costs:
            pool = self._book.pools.by_id[cost.to]
            left = figure_of(payer.character, pool, "left", entry) if payer else 0
            if amount > 0 and (payer is None or left < amount):
                name = effects.pool_name(pool, entry)
                words = message(
                    "verdict.cannot_pay", action=action.name, cost=amount, pool=name, left=left
                )
                rule = Address("actions", action.id, "costs")
                actor.state.journal.report("cannot_pay", (), words, rule)
            elif amount > 0 and payer:
                effects.change_pool(self.log, payer, pool, entry, -amount)
        self.stop_at_errors()

    def _run(self, rule: Rule | None, actor: Actor, args: Sequence[object], otherwise: Any) -> Any:
        return rule.run(actor.character, *args) if rule else otherwise

    def _occasions(
        self, effect: Effect[Rule], actor: Actor, args: Sequence[object]
    ) -> Iterator[Sequence[object]]:
        """Each `when` sees what the effect has done so far."""
        items = list(self._run(effect.each, actor, args, [None]))
        for given in ([*args, item] if effect.each else args for item in items):
            self._effects += 1
            if self._effects > MOST_EFFECTS:
                raise RuleError(message("verdict.too_many_effects", most=MOST_EFFECTS))
            if self._run(effect.when, actor, given, True):
                yield given

    def _aim(
        self, effect: Effect[Rule], actor: Actor, args: Sequence[object]
    ) -> tuple[Actor | None, Thing | None]:
        """Whom it befalls, which is None for a blank, and its entry."""
        who = self.cast.actor_of(effect.who.run(actor.character, *args)) if effect.who else actor
        entry = self._run(effect.entry, actor, args, None)
        return who if entry is None or entry else None, entry

    def _apply(self, effect: Effect[Rule], actor: Actor, args: Sequence[object]) -> None:
        book, log, verb = self._book, self.log, effect.verb
        who, entry = self._aim(effect, actor, args)
        if who is None:
            return
        amount = self._run(effect.amount, actor, args, 1)
        choices = {id: rule.run(actor.character, *args) for id, rule in effect.choices.items()}
        if verb == "say":
            log.add("text", "", who, amount)
        elif verb == "do":
            log.depth += 1
            self.take(book.actions.by_id[effect.to], who, list(choices.values()))
            log.depth -= 1
        elif verb == "pass":
            if amount > 0:
                effects.pass_time(log, who, effect.to, amount)
        elif verb == "give":
            assert entry is not None
            if amount > 0:
                timer = Timer(effect.time, amount) if effect.time else None
                section = book.sections.by_id[effect.to]
                effects.give(log, who, section, with_answers(entry, choices), timer)
        elif verb in ("remove", "clear"):
            effects.remove(log, who, book.sections.by_id[effect.to], entry)
        else:
            pool = book.pools.by_id[effect.to]
            change: Number = -max(amount, 0) if verb == "lose" else max(amount, 0)
            if verb == "set":
                change = amount - figure_of(who.character, pool, "left", entry)
            sort = self._run(effect.sort, actor, args, "")
            effects.change_pool(log, who, pool, entry, change, sort)


def perform(
    cast: Cast,
    actor: Actor,
    id: str,
    inputs: Mapping[str, object],
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
) -> tuple[Acted, list[Any]]:
    """Changes the cast. Also gives the inputs as the action read them."""
    action = find(cast.book, cast.book.actions, id, "action")
    opened = cast.opened(action.inputs, inputs)
    args = read_inputs(cast.book, action.name, action.inputs, opened, actor.character)
    try:
        with falling(seed, faces) as dice:
            scene = Scene(cast, dice)
            result = scene.take(action, actor, args)
            scene.stop_at_errors()
    except _Refused:
        return Acted(problems_of(cast)), args
    except TooLong as error:
        raise RuleError(message("verdict.too_many_effects", most=MOST_EFFECTS)) from error
    for each in cast.actors:
        each.character.note_ = None
    states = {each.role: each.written() for each in cast.actors}
    sources = {each.role: each.source for each in cast.actors if each.source}
    log = tuple(scene.log.lines)
    return Acted(problems_of(cast), result, tuple(dice.faces), log, states, sources), args


def act(
    book: LinkedBook,
    id: str,
    sheet: object,
    inputs: Mapping[str, object],
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
    sheets: Sheets | None = None,
) -> Acted:
    cast = Cast(book, sheets)
    return perform(cast, cast.actor(sheet), id, inputs, seed, faces)[0]
