"""The schema of a sheet's play state."""

from __future__ import annotations

from ...formula.tree import Formula
from ...runtime.replay.state import GAINED, SPENT
from ...runtime.values.rules import Named, Pool, Section
from .values import FOR_APPS, Schema, ValueSchemas, either, keyed, number, one_or_list

_LINK: Schema = {"type": ["string", "object", "null"]}


def state_schema(values: ValueSchemas) -> Schema:
    hints, rules = values.hints, values.hints.rules
    parts: dict[str, Schema] = {
        **{section.id: _picks(values, section) for section in rules.sections if section.play},
        **{link.id: one_or_list(_LINK) for link in rules.links},
    }
    keys = [it for group in ("sections", "links") for it in hints.group(group) if it[0].id in parts]
    for key, text in ((SPENT, "What each pool has lost."), (GAINED, "What each pool has gained.")):
        parts[key] = _pools(values, starts_empty=key == GAINED)
        keys.append((Named(key, key), text))
    keys.append((Named("notes", "notes"), "Anything that you want to keep here."))
    state = keyed(keys, lambda it: parts.get(it.id, {}))
    state["patternProperties"] |= FOR_APPS
    return {"description": "How the character stands in play. Without it, it is rested.", **state}


def _pools(values: ValueSchemas, starts_empty: bool) -> Schema:
    pools = {it.id: it for it in values.hints.rules.pools if it.starts_empty == starts_empty}
    listed = [it for it in values.hints.group("pools") if it[0].id in pools]
    return keyed(listed, lambda it: _pool(pools[it.id])) | {"doNotSuggest": not pools}


def _pool(pool: Pool[Formula]) -> Schema:
    figure = number(pool.whole, 0)
    if pool.sorts:
        by_sort = keyed([(sort, sort.name) for sort in pool.sorts], lambda _: number(pool.whole, 0))
        figure = either({"type": "object"}, by_sort, figure)
    return keyed((), lambda _: figure, others=figure) if pool.section else figure


def _picks(values: ValueSchemas, section: Section[Formula]) -> Schema:
    pick = values.pick(section.type.kinds, section)
    lasts = keyed(values.hints.group("times"), lambda _: number(False)) | {"maxProperties": 1}
    timed = {"properties": {"pick": pick, "lasts": lasts}, "additionalProperties": False}
    return one_or_list(either({"type": "object", "required": ["pick", "lasts"]}, timed, pick))
