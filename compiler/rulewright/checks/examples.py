"""Runs the book's examples."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..codegen.work import OutOfWork
from ..diagnostics import Diagnostic, Note
from ..formula.operations import Op
from ..formula.tree import Formula
from ..model.rulebook import Example
from ..runtime.dice.rolling import roll
from ..runtime.dice.sources import FacesError
from ..runtime.play.actions import perform, problems_of
from ..runtime.play.cast import Actor
from ..runtime.values.calls import InputError
from ..runtime.values.character import Character
from ..runtime.values.functions import RuleError
from ..runtime.values.things import to_json
from ..solve.wording import listing
from ..source import Keys, place_of_keys
from .staging import Staging
from .study import Study

_MOST_SHOWN = 8


def check_examples(study: Study) -> Iterator[Diagnostic]:
    shared = Staging(study.rulebook, study.program.book)
    judged = study.verdicts
    for example in study.rulebook.examples:
        try:
            if example.sheet and example.sheet not in judged:
                raise OutOfWork
            with study.limited_work():
                failure = _run(study, example, shared)
        except OutOfWork:
            yield study.too_much_work(example.place, "this example", example.about)
            continue
        except RuleError as error:
            yield study.no_value(error, example.place, "this example")
            continue
        except (InputError, FacesError) as error:
            failure = f"this example cannot be rolled: {error}", []
        if failure:
            notes, help = tuple(failure[1]), _about_bonuses(study, example.formula)
            yield Diagnostic("failed_example", failure[0], example.place, notes=notes, help=help)


def _about_bonuses(study: Study, formula: Formula | None) -> str:
    if not formula or formula.node.op not in (Op.DERIVED, Op.RATED):
        return ""
    to = formula.node.name or formula.node.args[1].name
    boosted = bool(study.character.boosts(to))
    return f"that is without bonuses; for those, write `effective({formula.source})`" * boosted


_Failure = tuple[str, list[Note]] | None


def _run(study: Study, example: Example, shared: Staging) -> _Failure:
    """Examples that change nothing and state nothing have the `shared` characters."""
    program = study.program
    alone = example.action or example.fighters or example.state is not None or example.inputs
    staging = Staging(study.rulebook, program.book, shared.histories) if alone else shared
    if example.fighters:
        return _turns(study, example, staging)
    if example.sheet and (failure := _judge(study, example)):
        return failure
    if not (example.formula or example.roll or example.action):
        return None
    cast = staging.cast
    actor = cast.actor(staging.sheet(example.sheet, example.state)) if example.sheet else None
    if actor and example.action:
        return _action(study, example, staging, actor)
    character = actor.character if actor else None
    fields = program.book.rolls.by_id[example.roll].inputs if example.roll else ()
    inputs = cast.opened(fields, staging.inputs(fields, example.inputs))
    for _, fault in (it for it in problems_of(cast) if it[1].severity == "error"):
        return f"a state in this example cannot be read: {fault.message}", []
    if example.formula:
        value = program.run(example.formula, character=character)
        return _compare(f"`{example.formula.source}`", value, example.gives)
    if example.faces is not None:
        result = roll(program.book, example.roll, inputs, None, example.faces, character).result
        several = isinstance(result, dict)
        for name, expected in (example.gives or {} if several else {"": example.gives}).items():
            subject = f"with those faces, {_subject(example, name)}"
            if failure := _compare(subject, result[name] if several else result, expected):
                return failure
    return _odds(study, example, inputs, character) if example.odds is not None else None


def _action(study: Study, example: Example, staging: Staging, actor: Actor) -> _Failure:
    fields = study.program.book.actions.by_id[example.action].inputs
    inputs = staging.inputs(fields, example.inputs)
    acted, args = perform(staging.cast, actor, example.action, inputs, faces=example.faces)
    errors = [problem for _, problem in acted.problems if problem.severity == "error"]
    found, expected = sorted({it.code for it in errors}), sorted(set(example.problems or ()))
    if found != expected:
        has, says = listing(found) or "none", listing(expected) or "none"
        notes = [Note(f"{it.code}: {it.message}") for it in errors[:_MOST_SHOWN]]
        return f"the errors of `{example.action}` are {has}, but the example says {says}", notes
    outcomes = [(f"`{example.action}`", acted.result, example.gives)] * (example.gives is not None)
    for formula, stated in example.then:
        value = study.program.run(formula, *args, character=actor.character)
        outcomes.append((f"afterwards `{formula.source}`", value, stated))
    for outcome in outcomes:
        if failure := _compare(*outcome):
            return failure[0], [Note("  " * line.depth + line.text) for line in acted.log]
    return None


def _turns(study: Study, example: Example, staging: Staging) -> _Failure:
    ordered = staging.turns(example)
    turns = [place.turn for place in sorted(ordered.places, key=lambda place: place.who)]
    failure = _compare("with those faces, the order of turns", turns, example.gives)
    return failure and (failure[0], [Note(line.text) for line in ordered.log])


def _subject(example: Example, result: str) -> str:
    return f"`{example.roll}.{result}`" if result else f"`{example.roll}`"


def _written(value: Any) -> str:
    """As an author would type it."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "nothing" if value in (None, "") else str(value)


def _compare(subject: str, value: object, expected: object) -> _Failure:
    found, wanted = _plain(to_json(value)), _plain(to_json(expected))
    if found == wanted:
        return None
    return f"{subject} gives {_written(found)}, but the example says {_written(wanted)}", []


def _plain(value: Any) -> Any:
    """A number at 0 in a map is the same as absent."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if item is False or item != 0}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def _odds(
    study: Study, example: Example, inputs: Mapping[str, object], character: Character | None
) -> _Failure:
    from ..probability import solve
    from .odds_work import odds_meter

    meter = odds_meter(study.program.work)
    odds = solve(study.program.book, example.roll, inputs, character, meter=meter)
    for (name, outcome), chance in (example.odds or {}).items():
        own = odds.results[name] if name else odds
        real = sum(p for it, p in own.outcomes.items() if to_json(it) == to_json(outcome))
        if not real <= chance <= real + odds.unresolved:
            event = f"{_subject(example, name)} gives {_written(to_json(outcome))}"
            return f"the chance that {event} is {real}, but the example says {chance}", []
    return None


def _judge(study: Study, example: Example) -> _Failure:
    """A sheet that only serves a formula must be valid, unless the example says otherwise."""
    sheet = study.rulebook.sheets[example.sheet]
    assert isinstance(sheet, Keys)
    errors = [p for p in study.verdicts[example.sheet].problems if p.severity == "error"]
    problems = None if example.action else example.problems
    valid = example.valid if example.valid is not None else not problems
    notes = [
        Note(f"{p.code}: {p.message}", place_of_keys(sheet, p.keys)) for p in errors[:_MOST_SHOWN]
    ]
    if valid == bool(errors):
        should = "valid, but is not" if valid else "invalid, but is valid"
        return f"`{example.sheet}` should be {should}", notes
    found = sorted({problem.code for problem in errors})
    if problems is not None and found != sorted(set(problems)):
        has, says = listing(found) or "none", listing(sorted(set(problems))) or "none"
        return f"the errors of `{example.sheet}` are {has}, but the example says {says}", notes
    return None
