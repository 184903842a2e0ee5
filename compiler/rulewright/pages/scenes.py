"""Examples of play: who takes part and in what state, and the log of what happens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..checks.staging import Staging
from ..formula.phrases import Words, capital, figure, say, series, spaced, tell
from ..messages import grammar, translate
from ..model.rulebook import Example
from ..runtime.play.actions import perform
from ..runtime.play.effects import pool_name
from ..runtime.play.log import Logged
from ..runtime.replay.state import State, pool_entries
from ..runtime.values.address import Address
from ..runtime.values.pools import figure_of
from ..runtime.values.things import show
from ..runtime.values.types import Field, Value
from . import blocks as b
from .effects import span
from .wording import Wording, named_value, qualified


def player(words: Wording, sheet: str, state: object = None) -> Words:
    """An example character, with the state that the example gives it."""
    if state is None:
        return words.sheet(sheet)
    staging = Staging(words.book, words.things)
    stands = _standing(words, staging.cast.actor(staging.sheet(sheet, state)).state)
    return qualified(words.sheet(sheet), series(stands, "semicolons"))


def _standing(words: Wording, state: State) -> Iterator[Words]:
    character, rules = state.character, words.things.rules
    for pool in rules.pools:
        for _, entry in pool_entries(character, pool) if pool.section else [("", None)]:
            if figure_of(character, pool, "spent", entry):
                left = figure(figure_of(character, pool, "left", entry))
                yield tell("pages.pool_at", pool=str(pool_name(pool, entry)), left=left)
    for section in (section for section in rules.sections if section.play):
        for holding in state.journal.progress.held[section.id]:
            said = words.show(holding.thing)
            if section.source:
                said = tell("pages.gift_in", gift=said, section=words.link(section.address))
            if timer := state.timers.get(holding.key):
                lasts = span(words, timer.time, say(figure(timer.left)), timer.left)
                said = tell("pages.lasting", effect=said, span=lasts)
            yield said
    for id, (raw, _) in state.links.items():
        yield named_value(words.link(Address("links", id)), _characters(words, raw))


def _characters(words: Wording, stated: Any) -> Words:
    if isinstance(stated, list | tuple):
        return series(_characters(words, item) for item in stated) or tell("common.none")
    if isinstance(stated, Mapping) and "sheet" in stated:
        return player(words, stated["sheet"], stated.get("state"))
    if isinstance(stated, Mapping):
        return say(str(stated.get("name") or translate("pages.someone")))
    paths = (path for path in words.book.sheets if f"/{path}".endswith(f"/{stated}"))
    path = min(paths, key=len, default=None)
    return words.sheet(path) if path else say(str(stated))


def given(words: Wording, field: Field, value: Value) -> Words:
    """An input with its value."""
    people = (field.type.item or field.type).base == "character"
    return named_value(
        field.name, _characters(words, value) if people else words.data(value, field.type)
    )


def inputs_given(words: Wording, fields: Sequence[Field], stated: Mapping[str, Any]) -> list[Words]:
    unusual = (it for it in fields if stated.get(it.id) not in (None, it.default))
    return [given(words, field, stated[field.id]) for field in unusual]


def action_example(words: Wording, example: Example) -> b.Blocks:
    action, staging = words.things.actions.by_id[example.action], Staging(words.book, words.things)
    actor = staging.cast.actor(staging.sheet(example.sheet, example.state))
    inputs = staging.inputs(action.inputs, example.inputs)
    acted, _ = perform(staging.cast, actor, action.id, inputs, faces=example.faces)
    stated = inputs_given(words, action.inputs, example.inputs)
    opening = tell(
        "pages.example_action_with" if stated else "pages.example_action",
        character=player(words, example.sheet, example.state),
        action=words.link(Address("actions", action.id)),
        inputs=stated,
    )
    if not acted.allowed:
        why = (grammar.sentence(it.message) for _, it in acted.problems if it.severity == "error")
        refusal = b.tell("pages.example_refused", why=b.with_code(" ".join(why)))
        return (b.paragraph(opening, " ", refusal),)
    gives = next(it.result for it in words.book.rules.actions if it.id == action.id)
    answer = b.styled("strong", words.result(gives, acted.result)) if gives else ()
    result = answer and b.inline(" ", b.tell("pages.example_result", answer=answer))
    return (b.paragraph(opening, result), *_steps(acted.log[1:]))


def turns_example(words: Wording, example: Example) -> b.Blocks:
    ordered = Staging(words.book, words.things).turns(example)
    turns: dict[int, list[Words]] = {}
    for place in ordered.places:
        turns.setdefault(place.turn, []).append(_characters(words, example.fighters[place.who]))
    order = [tell("pages.together", who=it) if len(it) > 1 else it[0] for it in turns.values()]
    return (b.paragraph(tell("pages.example_turns", order=order)), *_steps(ordered.log))


def _steps(lines: Iterable[Logged]) -> b.Blocks:
    """They can run to a column of a printed page, which has the outcome alone."""
    return (b.Aside(log),) if (log := _log(lines)) else ()


def _log(lines: Iterable[Logged], depth: int = 0) -> b.Blocks:
    """An inner action's lines stand under it."""
    groups: list[list[Logged]] = []
    for line in lines:
        if not groups or line.depth - (line.what == "action") <= depth:
            groups.append([])
        groups[-1].append(line)
    items = tuple((_line(first), *_log(rest, depth + 1)) for first, *rest in groups)
    return (b.Bullets(items),) if items else ()


def _line(line: Logged) -> b.Paragraph:
    rolled = [translate("pages.rolled", faces=show(line.faces))] if line.faces else []
    why = series([*rolled, *map(str, line.details)], "semicolons")
    text, value = line.text, line.value
    if line.what == "figure" and type(value) is str and value.isidentifier():  # one of some words
        text = text.removesuffix(value) + spaced(value)
    return b.paragraph(b.remarked(capital(say(text)), why))
