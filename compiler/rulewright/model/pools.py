"""What a character has in play: pools, the times that reset them, and links to other sheets."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..formula.tree import Formula
from ..formula.types import INT, NUMBER
from ..messages import word
from ..runtime.values.address import Address
from ..runtime.values.rules import Link, Named, Pool, Rules, Time
from ..source.po import WORD
from ..source.tree import Keys, Scalar
from .context import NO_SCOPE, Context, name_for, scalar, things
from .usage import every_grant

_FIGURES = ("left", "max", "spent")
_OF_PLAY = ("derived", "formulas", "rolls", "pools", "actions", "turn_order", "bonus_types")
_NOT_JUDGED = (*_OF_PLAY, "examples", "claims", "sheet")


def check_state_key(context: Context, id: Scalar, noun: str) -> None:
    if id.lower() in ("spent", "gained", "notes") or id.startswith("_"):
        message = (
            f"a sheet's state uses `{id}` for something else, so a {noun} cannot be called that"
        )
        context.report.error("reserved_name", message, id.place)


def read_times(context: Context, keys: Keys, name: str) -> tuple[str, ...]:
    times = context.tree.mapping("times")
    return tuple(str(id) for id in keys.words(name) if context.known(id, times, "time", "times"))


def declare_times(context: Context) -> tuple[Time, ...]:
    declared = dict(things(context.tree, "times"))
    direct = {str(id): read_times(context, keys, "ends") for id, keys in declared.items()}
    times = []
    for id, keys in declared.items():
        ends = list(direct[id])
        for shorter in ends:
            ends += (it for it in direct[shorter] if it not in ends)
        if id in ends:
            context.report.error("formula_loop", f"`{id}` ends itself", keys["ends"].place)
        times.append(Time(**context.declare(Address("times", id), id, keys), ends=tuple(ends)))
    return tuple(times)


def declare_link(context: Context, id: Scalar, keys: Keys) -> Link:
    check_state_key(context, id, "link")
    for group in ("sections", "derived", "formulas"):
        if id in context.tree.mapping(group):
            message = f"`{id}` is a link and one of the `{group}`, which formulas name alike"
            context.report.error("duplicate_id", message, id.place)
    named = context.declare(Address("links", id), id, keys)
    return Link(**named, several=context.flag(keys, "several"))


def declare_pool(context: Context, id: Scalar, keys: Keys) -> Pool[Any]:
    empty, each = keys.get("starts") == "empty", scalar(keys, "for")
    if empty:
        context.misplaced(keys, ["sorts", "min"], "it is for a pool that starts full")
    elif "max" not in keys:
        context.report.error("missing_key", f"`{id}` starts full, so it needs `max`", id.place)
    sorts: list[Named] = []
    for sort in keys.words("sorts"):
        if sort in (*_FIGURES, *(it.id for it in sorts)):
            context.report.error("duplicate_id", f"`{id}` already has `{sort}`", sort.place)
        names = context.translator.names(WORD, sort.replace("_", " "))
        sorts.append(Named(str(sort), name_for(word(sort), title=False), names=names))
    holders = {key: it for key, it in context.symbols.sections.items() if it.form != "number"}
    known = each is not None and context.known(
        each, holders, "section of ratings or picks", "sections"
    )
    return Pool(
        **context.declare(Address("pools", id), id, keys),
        sorts=tuple(sorts),
        starts_empty=empty,
        section=str(each) if known else "",
        resets=read_times(context, keys, "resets"),
        whole=keys.get("type") != "number",
    )


def with_limits(context: Context, pool: Pool[Any]) -> Pool[Formula]:
    symbols, scope = context.symbols, NO_SCOPE
    keys = dict(things(context.tree, "pools", "max"))[Scalar(pool.id)]
    if section := symbols.sections.get(pool.section):
        scope = symbols.scope(section.type, tuple(choice.id for choice in section.choices))
        symbols.told_apart.update(section.type.kinds)
    most, least = (
        context.formula(keys, name, Address("pools", pool.id), scope, INT if pool.whole else NUMBER)
        for name in ("max", "min")
    )
    return replace(pool, max=most, min=least)


def keep_play_out_of_history(context: Context, rules: Rules[Formula]) -> None:
    """History is judged fresh and rested, so a rule of it that read play would never be met."""
    playing = {section.id for section in rules.sections if section.play}
    if not (playing or rules.pools or rules.links):
        return
    held = {
        kind for it in rules.sections if not it.play and it.entry_rules for kind in it.type.kinds
    }
    for formula in context.formulas:
        group, owner, *rest = (*formula.address.parts, "")
        lasting = "bonuses" in rest or "derived" in rest or "text" in rest
        of_play = owner in playing if group == "sections" else owner not in held
        if (
            group in _NOT_JUDGED
            or lasting
            or (group in ("sections", "kinds", "entries") and of_play)
        ):
            continue
        for what in sorted(_play_in(formula, playing))[:1]:
            message = f"this rule judges a character's history, so it cannot read {what}"
            context.report.error("play_in_history", message, formula.place)
    for stage in context.tree.mapping("stages").values():
        for terms in (stage.mapping(it) for it in ("buy", "sell") if isinstance(stage, Keys)):
            context.misplaced(terms, playing, "actions fill a section of play, and no stage does")
    for grant in every_grant(rules):
        if grant.entry and grant.to in playing and grant.entry.address.parts[1] in held:
            message = f"`{grant.to}` belongs to play, so a character's history cannot give to it"
            context.report.error("play_in_history", message, grant.entry.place)


def _play_in(formula: Formula, playing: set[str]) -> Iterator[str]:
    for read in formula.reads:
        if read.what == "pool" or (read.what == "section" and read.id in playing):
            yield f"`{read.id}`, which belongs to play"
        elif read.what == "other":
            yield "another character"
