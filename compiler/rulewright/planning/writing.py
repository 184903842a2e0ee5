"""Adding a move to a step, as a sheet writes it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..runtime.values.names import fold
from ..runtime.values.numbers import Number, number_to_json, parse_number
from ..runtime.values.reader import is_empty
from ..runtime.values.rules import Section
from ..runtime.values.things import Thing, to_json
from .world import World

Step = Mapping[str, Any]


def _key(written: Step, *names: str) -> str:
    """The sheet's own spelling, if it has one."""
    if not written or names[0] in written:
        return names[0]
    spellings = set(map(fold, names))
    return next((key for key in written if fold(str(key)) in spellings), names[0])


def _section_key(step: Step, section: Section[Any]) -> str:
    return _key(step, section.id, section.name, *section.formerly)


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if is_empty(value) else [value]


def with_pick(step: Step, section: Section[Any], pick: object) -> Step:
    key = _section_key(step, section)
    picks = [*_listed(step.get(key)), pick]
    return {**step, key: picks[0] if section.single and len(picks) == 1 else picks}


def with_drop(step: Step, section: Section[Any], pick: object) -> Step:
    key = _key(step, "drop")
    drops = step.get(key) or {}
    own = _section_key(drops, section)
    return {**step, key: {**drops, own: [*_listed(drops.get(own)), pick]}}


def with_number(step: Step, section: Section[Any], more: Number) -> Step:
    key = _section_key(step, section)
    return {**step, key: number_to_json((parse_number(step.get(key)) or 0) + more)}


def _rating_keys(world: World, step: Step, section: Section[Any], thing: Thing) -> list[str]:
    keys = [_section_key(step, section)]
    ratings = step.get(keys[0]) or {}
    entry = world.book.entry_of(thing)
    keys.append(_key(ratings, thing.id, *((entry.name, *entry.formerly) if entry else ())))
    if thing != thing.id:
        keys += [_key(ratings.get(keys[1]) or {}, str(answer)) for answer in thing.answers.values()]
    return keys


def written_rating(world: World, step: Step, section: Section[Any], thing: Thing) -> Number | None:
    found: Any = step
    for key in _rating_keys(world, step, section, thing):
        found = (found or {}).get(key)
    return parse_number(found)


def with_rating(world: World, step: Step, section: Section[Any], thing: Thing, to: Number) -> Step:
    def put(within: Any, keys: list[str]) -> Any:
        if not keys:
            return number_to_json(to)
        return {**(within or {}), keys[0]: put((within or {}).get(keys[0]), keys[1:])}

    written: Step = put(step, _rating_keys(world, step, section, thing))
    return written


def before_section(world: World, step: Step, section: Section[Any]) -> Step:
    """Without the sections that come after this one."""
    later = world.rules.sections[world.order[section.id] + 1 :]
    keys = {_section_key(step, other) for other in later}
    return {key: value for key, value in step.items() if key not in keys}


def dropping(thing: Thing) -> object:
    """One of an owned pick, told from others by its answers."""
    if thing.custom:
        return thing.name
    answers = {id: answer for id, answer in thing.answers.items() if id != "quantity"}
    return {thing.id: to_json(answers)} if answers else thing.id


def joined(world: World, first: Step, second: Step) -> Step:
    """Two of a plan's own steps as one."""
    found = dict(first)
    for key, value in second.items():
        if key not in found:
            found[key] = value
        elif key == "drop":
            both = {id: [*found[key].get(id, ()), *picks] for id, picks in value.items()}
            found[key] = {**found[key], **both}
        elif world.sections[key].form == "picks":
            found[key] = _listed(found[key]) + _listed(value)
        elif world.sections[key].form == "number":
            found = dict(with_number(found, world.sections[key], parse_number(value) or 0))
        else:
            found[key] = {**found[key]}
            for id, rating in value.items():
                deeper = isinstance(rating, Mapping)
                found[key][id] = {**found[key].get(id, {}), **rating} if deeper else rating
    return found


def with_quantities(world: World, step: Step) -> Step:
    """The same pick several times over, as one with a quantity."""
    found = dict(step)
    for key, value in step.items():
        if key == "drop":
            found[key] = with_quantities(world, value)
        elif key in world.sections and world.sections[key].quantity and isinstance(value, list):
            plain = [pick for pick in value if isinstance(pick, str)]
            found[key] = [
                {pick: {"quantity": plain.count(pick)}} if plain.count(pick) > 1 else pick
                for position, pick in enumerate(value)
                if pick not in plain or pick not in value[:position]
            ]
    return found


def in_order(world: World, step: Step) -> dict[str, Any]:
    """Its keys as they are played."""
    order = {_section_key(step, section): n for n, section in enumerate(world.rules.sections)}
    found = {key: step[key] for key in sorted(step, key=lambda key: order.get(key, -1))}
    for id, places in world.book.positions.items():
        if found.get(id):
            found[id] = dict(sorted(found[id].items(), key=lambda r: places.get(r[0], len(places))))
    return found
