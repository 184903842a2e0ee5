"""How much of each limit a character has used, whether or not it is past it."""

from __future__ import annotations

from contextlib import suppress

from ..values.book import LinkedBook
from ..values.calls import find
from ..values.functions import RuleError
from ..values.verdict import Limit
from .journal import TooLong
from .offers import before_step, try_step
from .sheets import blank_journal, turns


def limits(
    book: LinkedBook, sheet: object, stage: str | None = None, step: int | None = None
) -> list[Limit]:
    """At the end of a step, which is found as for `offers`. The stage may also be `start`."""
    if stage == "start":
        journal = blank_journal(book)
        journal.limits = []
        with suppress(TooLong, RuleError):
            next(turns(journal, sheet), None)
        return journal.limits
    if stage is not None:
        stage = find(book, book.stages, stage, "stage").id
    reached = before_step(book, sheet, stage, step)
    if reached is None:
        return []
    progress, turn = reached
    return try_step(progress, turn, turn.raw, quoting=True, measuring=True).limits or []
