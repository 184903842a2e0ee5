"""The forgiving order: a purchase waits until its requirements hold."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol

from .journal import Journal, Test
from .terms import Terms


class Purchase(Protocol):
    done: bool
    terms: Terms

    def tests(self, journal: Journal) -> list[Test]:
        """What must hold for its next increment."""

    def advance(self, journal: Journal, forced: bool = False) -> bool:
        """Buys as much as it legally can, or all of it with what is wrong reported. True if any."""

    def assumed(self, journal: Journal) -> AbstractContextManager[None]:
        """Lets formulas see it as bought."""


def take_legal(journal: Journal, purchases: Sequence[Purchase]) -> list[Purchase]:
    """Goes through the purchases until a pass takes none, and returns what is left."""
    waiting = list(purchases)
    moved = True
    while waiting and moved:
        moved = False
        for purchase in waiting:
            moved = purchase.advance(journal) or moved
        waiting = [purchase for purchase in waiting if not purchase.done]
    return waiting


def settle(journal: Journal, purchases: Sequence[Purchase]) -> None:
    waiting = take_legal(journal, purchases)
    while waiting:
        _root(journal, waiting).advance(journal, forced=True)
        waiting = take_legal(journal, [purchase for purchase in waiting if not purchase.done])


def _root(journal: Journal, waiting: Sequence[Purchase]) -> Purchase:
    """The purchase to blame: one that the others would not help. They may be waiting for it."""
    tests = [purchase.tests(journal) for purchase in waiting]
    with ExitStack() as stack:
        for purchase in waiting:
            stack.enter_context(purchase.assumed(journal))
        hopeless = [not journal.passes(its) for its in tests]

    def blame(position: int) -> tuple[bool, ...]:
        # In a ring, one that counts the others is likelier at fault than one that names another.
        counts = any(condition.holds.reads for condition, _ in tests[position])
        return hopeless[position], bool(waiting[position].terms.grants), counts

    return waiting[max(range(len(waiting)), key=blame)]
