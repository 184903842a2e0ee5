"""Finding an order for the purchases of a `start`, where one of them can shut out another.

A depth-first search over what has been bought. It tries first the moves that take no waiting
purchase further from its requirements, so it seldom backtracks. Requirements that can only become
true need no search: once only those are left, the forgiving order does the rest.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from ..values.address import Address
from ..values.numbers import Number
from .journal import Journal
from .ordering import Purchase, take_legal

MOST_MOVES_TRIED = 5_000
MOST_MOVES_IN_VAIN = 300
"""After a dead end, with no better order found. An illegal start would otherwise take them all."""
MOST_WORK = 1_000_000
"""Moves times purchases, as each move copies the character."""
SLICES = 64
"""A large rating or number rises in about this many moves."""


class _Node(NamedTuple):
    journal: Journal
    purchases: list[Purchase]
    order: tuple[int, ...]
    shortfalls: dict[int, Number]
    """Of each waiting purchase for which order matters."""


def _order_may_help(journal: Journal, purchases: Sequence[Purchase]) -> bool:
    """Whether the listed order leaves something waiting that an earlier place might let in."""
    trial = journal.trial()
    return any(
        (test[0].order_matters or "ranks" in Address(test[0].id).parts) and not trial.passes([test])
        for purchase in take_legal(trial, list(map(copy, purchases)))
        for test in purchase.tests(trial)
    )


def find_order(journal: Journal, purchases: Sequence[Purchase]) -> tuple[int, ...]:
    """The positions of the purchases to advance first. If none will do, the best that was found."""
    fragile = [at for at, purchase in enumerate(purchases) if purchase.is_fragile(journal)]
    if not fragile or not _order_may_help(journal, purchases):
        return ()
    tries = most = min(MOST_MOVES_TRIED, MOST_WORK // len(purchases))
    seen: set[tuple[int, ...]] = set()
    preferred = [*fragile, *sorted(set(range(len(purchases))) - set(fragile), reverse=True)]

    def node(state: Journal, left: list[Purchase], order: tuple[int, ...]) -> _Node:
        shortfalls = {
            at: sum(state.shortfall(t) for t in left[at].tests(state) if not state.passes([t]))
            for at in fragile
            if not left[at].done
        }
        return _Node(state, left, order, shortfalls)

    def children(parent: _Node) -> Iterator[_Node]:
        harmful = []
        for at in preferred:
            purchase, order = parent.purchases[at], (*parent.order, at)
            if purchase.done or len(seen) >= tries or not purchase.is_ready(parent.journal):
                continue
            if (reached := tuple(sorted(order))) in seen:
                continue
            seen.add(reached)
            state, left = parent.journal.trial(), parent.purchases.copy()
            left[at] = copy(purchase)
            left[at].advance(state, share=SLICES)
            child = node(state, left, order)
            if any(gap > parent.shortfalls[p] for p, gap in child.shortfalls.items() if p != at):
                harmful.append(child)
            else:
                yield child
        yield from harmful

    best = node(journal, list(purchases), ())
    stack = [children(best)]
    while stack and best.shortfalls:
        if (child := next(stack[-1], None)) is None:
            stack.pop()
            tries = min(tries, len(seen) + MOST_MOVES_IN_VAIN)
            continue
        stack.append(children(child))
        if len(child.shortfalls) < len(best.shortfalls):
            best, tries = child, most
    return best.order
