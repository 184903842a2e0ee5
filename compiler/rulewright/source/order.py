"""`after`: where an overlay's section, stage or chapter goes."""

from __future__ import annotations

from collections.abc import Collection

from ..diagnostics import Report, did_you_mean
from ..mentions import offer
from ..runtime.values.address import Address
from .noting import note_use
from .tree import Keys, Scalar


def put_in_order(things: Keys, top: str, broken: Collection[str], report: Report) -> None:
    """Move each thing that says `after`, and drop that key. Several after one keep their order."""
    afters: dict[Scalar, Scalar] = {}
    followers: dict[str | None, list[Scalar]] = {}
    for key in things:
        thing = things.mapping(key)
        for after in thing.words("after"):
            del thing["after"]
            offer(report, after, things, top)
            if after in things:
                note_use(report, after, top, after)
                afters[key] = after
            elif Address(top, after) not in broken:
                message = f"there is no {top.removesuffix('s')} called `{after}`"
                report.error("unknown_id", message, after.place, help=did_you_mean(after, things))
        followers.setdefault(afters.get(key), []).append(key)

    order: dict[Scalar, None] = {}
    waiting = followers.get(None, [])[::-1]
    while waiting:
        order[key := waiting.pop()] = None
        waiting += followers.get(key, [])[::-1]

    if unplaced := [key for key in things if key not in order]:
        message = f"`{unplaced[0]}` has no place, because `after` leads round in a circle"
        report.error("order_loop", message, afters[unplaced[0]].place)
    things.refill((key, things[key]) for key in [*order, *unplaced])
