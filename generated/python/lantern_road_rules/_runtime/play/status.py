"""A character as it stands in play."""

from __future__ import annotations

from typing import Any

from ..replay.state import pool_entries
from ..replay.summary import summarise
from ..values.pools import figure_of, limit
from ..values.rules import Pool, Rule
from ..values.things import Thing, to_json
from .actions import problems_of
from .cast import Actor, Cast
from .effects import pool_name


def status(cast: Cast, sheet: object) -> dict[str, Any]:
    """As JSON data: a verdict's figures with the bonuses of play, and every pool."""
    book, actor = cast.book, cast.actor(sheet)
    state = actor.state
    verdict = summarise(state.journal).to_dict()
    held = (holding for holdings in state.journal.progress.held.values() for holding in holdings)
    for pick, holding in zip(verdict["picks"], held, strict=True):
        if timer := state.timers.get(holding.key):
            pick["lasts"] = {timer.time: to_json(timer.left)}
    pools = [
        pool_status(actor, pool, key, entry)
        for pool in book.rules.pools
        for key, entry in (pool_entries(actor.character, pool) if pool.section else [(None, None)])
    ]
    return {
        "name": actor.character.name_ or None,
        "problems": [{"who": role, **problem.to_dict()} for role, problem in problems_of(cast)],
        **{key: verdict.get(key, {}) for key in ("character", "effective", "derived", "picks")},
        "pools": pools,
    }


def pool_status(actor: Actor, pool: Pool[Rule], key: str | None, entry: Thing | None) -> Any:
    character = actor.character
    return to_json(
        {
            "id": pool.id,
            "entry": key,
            "name": pool_name(pool, entry),
            "left": figure_of(character, pool, "left", entry),
            "min": limit(character, pool.min, entry) or 0,
            "starts_empty": pool.starts_empty,
            "max": limit(character, pool.max, entry),
            "sorts": {
                it.id: figure_of(character, pool, f"spent.{it.id}", entry) for it in pool.sorts
            },
        }
    )
