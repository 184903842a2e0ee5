"""What a replay remembers of earlier mistakes and waivers, so that each is reported once."""

from __future__ import annotations

from typing import NamedTuple

from ..values.numbers import Number
from ..values.things import Thing
from ..values.verdict import Path

Supposed = dict[str, tuple[Path, object]]
"""By section: the step that leaves it out, and the pick to try there."""


class Changes(NamedTuple):
    """What some steps did to a character."""

    ratings: tuple[tuple[str, Thing, Number, bool], ...] = ()
    """Each section and entry, with its rating before, and whether it rose."""
    picks: frozenset[str] = frozenset()
    """The keys of the holdings that they added."""


class StandingFaults:
    def __init__(self) -> None:
        self.unread: set[str] = set()
        """Sections with something unreadable in them. Rules that read them are not enforced."""
        self.unmade: dict[str, tuple[Thing, ...]] = {}
        """Sections that a mistake kept grants from, with the picks that they may have given."""
        self.gaps: dict[str, Path] = {}
        """The sections of a single pick that are missing, each with its step."""
        self.supposed: Supposed = {}
        """In a trial of `gaps.py`."""
        self.reported: dict[str, Number] = {}
        """By rule. For a limit or a budget, by how much it is broken."""
        self.waived: dict[str, tuple[Number, ...]] = {}
        """Those that the GM allowed, with the figures that must not grow."""
        self.causes: dict[str, Changes] = {}
        """For a waived check: the changes without which it would hold."""

    def copy(self) -> StandingFaults:
        twin = object.__new__(StandingFaults)
        vars(twin).update((name, held.copy()) for name, held in vars(self).items())
        return twin

    def forgive(self, rule: str, excess: Number) -> None:
        """That much more of a limit or a budget needs no further report."""
        self.reported[rule] = self.reported.get(rule, 0) + excess

    def mend(self, key: str) -> None:
        self.reported.pop(key, None)
        self.waived.pop(key, None)
        self.causes.pop(key, None)

    def was_waived(self, key: str, *figures: Number) -> bool:
        """Whether an earlier step's waiver left the rule broken, and no figure has grown since."""
        before = self.waived.pop(key, None)
        if before is not None and all(a <= b for a, b in zip(figures, before, strict=True)):
            self.waived[key] = figures
        return key in self.waived

    def note_breach(self, key: str, figures: tuple[Number, ...], stands: bool) -> None:
        if stands:
            self.reported[key] = 1
        else:
            self.waived[key] = figures


def breach(
    section: str, entry: Thing, side: str, rating: Number, bound: Number
) -> tuple[str, tuple[Number, Number]]:
    """The key of a rating's `min` or `max`; how far past it the rating is, and how far that way."""
    sign = 1 if side == "max" else -1
    return f"{section} {entry} {side}", (sign * (rating - bound), sign * rating)
