"""What an action does to one character's pools, picks and timers."""

from __future__ import annotations

from ...messages import message
from ..replay.closing import check_limit
from ..replay.progress import Holding
from ..replay.state import Timer
from ..replay.vacancy import describe
from ..values.address import Address
from ..values.functions import bounded, same
from ..values.numbers import Number
from ..values.pools import entries_of, figure_of, limit, pool_key
from ..values.rules import Pool, Rule, Section
from ..values.things import Thing
from .cast import Actor
from .log import Log


def pool_name(pool: Pool[Rule], entry: Thing | None) -> str:
    named = (
        message("verdict.answered", name=pool.name, answers=[entry.name]) if entry else pool.name
    )
    return str(named)


def change_pool(
    log: Log, actor: Actor, pool: Pool[Rule], entry: Thing | None, change: Number, sort: str = ""
) -> None:
    """As far as its limits allow. Without a sort, a loss is of the first, and a gain mends each."""
    state, character = actor.state, actor.character
    before = figure_of(character, pool, "left", entry)
    marks = character.pools_.get(pool_key(character, pool, entry), {})
    if change < 0:
        change = max(change, min((limit(character, pool.min, entry) or 0) - before, 0))
    if pool.starts_empty:
        most = limit(character, pool.max, entry)
        after = before + change if most is None else min(before + change, max(most, 0))
        state.mark(pool, entry, "", bounded(after) - marks.get("", 0))
    elif change < 0:
        state.mark(pool, entry, sort or (pool.sorts[0].id if pool.sorts else ""), -change)
    else:
        for id in [sort] if sort else [it.id for it in pool.sorts] or [""]:
            mended = min(change, marks.get(id, 0))
            state.mark(pool, entry, id, -mended)
            change -= mended
    if (after := figure_of(character, pool, "left", entry)) != before:
        sort_name = next((it.name for it in pool.sorts if it.id == sort), "")
        words = message(
            "verdict.log_pool_sort" if sort_name else "verdict.log_pool",
            who=actor.name,
            pool=pool_name(pool, entry),
            before=before,
            after=after,
            sort=sort_name,
        )
        log.add("pool", Address("pools", pool.id), actor, words, after)


def give(log: Log, actor: Actor, section: Section[Rule], thing: Thing, timer: Timer | None) -> None:
    """A pick that is there already lasts for the longer of the two times, or else the new one."""
    state, journal = actor.state, actor.state.journal
    before = {holding.key: holding for holding in journal.progress.held[section.id]}
    holding = state.put(section, thing, journal.step.path, earned=False)
    if holding is None:
        return
    for gone in (it for key, it in before.items() if not journal.progress.holding(section, key)):
        _log_pick(log, actor, section, gone, "verdict.log_loses")
    if section.limit:
        check_limit(journal, section)
    old = state.timers.pop(holding.key, None)
    if timer and old and old.time == timer.time:
        timer = max(timer, old)
    elif holding.key in before and not old:
        timer = None
    if timer:
        state.timers[holding.key] = timer
    time = journal.book.times.by_id[timer.time].name if timer else ""
    words = message(
        "verdict.log_gains_for" if timer else "verdict.log_gains",
        who=actor.name,
        pick=describe(holding.thing),
        section=section.name,
        time=time,
        count=timer.left if timer else 0,
    )
    log.add("pick", section.address, actor, words, True)


def _log_pick(log: Log, actor: Actor, section: Section[Rule], holding: Holding, key: str) -> None:
    words = message(key, who=actor.name, pick=describe(holding.thing), section=section.name)
    log.add("pick", section.address, actor, words, False)


def _take_away(log: Log, actor: Actor, section: Section[Rule], holding: Holding, key: str) -> None:
    actor.state.remove(section, holding, actor.state.journal.step.path)
    _log_pick(log, actor, section, holding, key)


def remove(log: Log, actor: Actor, section: Section[Rule], thing: Thing | None) -> None:
    """Every copy of a printed entry, one owned pick, or with None all that the section holds."""
    for holding in actor.state.journal.progress.held[section.id].copy():
        if not holding.source and (thing is None or same(thing, holding.thing)):
            _take_away(log, actor, section, holding, "verdict.log_loses")


def pass_time(log: Log, actor: Actor, id: str, count: Number) -> None:
    state, book = actor.state, actor.character.book
    time = book.times.by_id[id]
    words = message("verdict.log_time", who=actor.name, time=time.name, count=count)
    log.add("time", Address("times", id), actor, words, count)
    over = {id, *time.ends}
    # Pools go first, as one may belong to a pick that is about to end.
    for pool in (pool for pool in book.rules.pools if not over.isdisjoint(pool.resets)):
        for entry in entries_of(actor.character, pool) if pool.section else [None]:
            moved = figure_of(actor.character, pool, "spent", entry)
            change_pool(log, actor, pool, entry, -moved if pool.starts_empty else moved)
    for section in (section for section in book.rules.sections if section.play):
        for holding in state.journal.progress.held[section.id].copy():
            timer = state.timers.get(holding.key)
            if timer and timer.time == id:
                timer = state.timers[holding.key] = Timer(id, timer.left - count)
            ended = timer and (timer.left <= 0 or timer.time in time.ends)
            if not holding.source and (ended or not over.isdisjoint(section.resets)):
                _take_away(log, actor, section, holding, "verdict.log_ends")
