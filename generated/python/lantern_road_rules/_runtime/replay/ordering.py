"""The forgiving order: a purchase waits until its requirements hold."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol

from ..values.rules import Rule, Section
from .journal import Journal
from .step_record import Test

ONE_AT_A_TIME = 16
"""How many mistakes, or losses, of one list are each judged alone. The rest go in groups."""


class Purchase(Protocol):
    done: bool
    section: Section[Rule]

    @property
    def has_grants(self) -> bool: ...

    def tests(self, journal: Journal) -> list[Test]:
        """What must hold for its next increment."""

    def is_ready(self, journal: Journal) -> bool:
        """Whether its next increment is legal now."""

    def is_fragile(self, journal: Journal) -> bool:
        """Whether gaining something else can make it illegal."""

    def advance(self, journal: Journal, forced: bool = False, share: int = 1) -> bool:
        """Buys as much as it legally can, or all of it with what is wrong reported. True if any.

        It stops after about one `share`-th of the whole.
        """

    def assumed(self, journal: Journal) -> AbstractContextManager[None]:
        """Lets formulas see it as bought."""


def group_size(judged: int) -> int:
    """Groups double in size, so that a list of n mistakes takes log n rounds more."""
    return max(1, judged - ONE_AT_A_TIME)


def take_legal(journal: Journal, purchases: Sequence[Purchase]) -> list[Purchase]:
    """Goes through the purchases until a pass takes none, and returns what is left."""
    waiting = purchases
    while True:
        moved, left = False, []
        for purchase in waiting:
            moved = purchase.advance(journal) or moved
            if not purchase.done:
                left.append(purchase)
        if not (left and moved):
            return left
        waiting = left


def settle(journal: Journal, purchases: Sequence[Purchase]) -> None:
    waiting = take_legal(journal, purchases)
    blamed = 0
    while waiting:
        for purchase in _culprits(journal, waiting)[: group_size(blamed)]:
            blamed += 1
            purchase.advance(journal)
            if not purchase.done:
                purchase.advance(journal, forced=True)
        waiting = take_legal(journal, [purchase for purchase in waiting if not purchase.done])


def _culprits(journal: Journal, waiting: Sequence[Purchase]) -> list[Purchase]:
    """The purchases to blame: those that would fail even if all the others were bought."""
    tests = [purchase.tests(journal) for purchase in waiting]
    with ExitStack() as stack:
        for purchase in waiting:
            stack.enter_context(purchase.assumed(journal))
        hopeless = [at for at, its in enumerate(tests) if not journal.passes(its)]

    def blame(at: int) -> tuple[bool, ...]:
        # In a ring, one that counts the others is likelier at fault than one that names another.
        counts = any(condition.holds.reads for condition, _ in tests[at])
        return waiting[at].has_grants, counts, not journal.passes(tests[at])

    return [waiting[at] for at in sorted(hopeless or range(len(waiting)), key=blame, reverse=True)]
