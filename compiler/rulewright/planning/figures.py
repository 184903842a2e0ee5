"""The figures of a character that a plan can change, and how to read them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..runtime.replay.progress import Progress
from ..runtime.values.numbers import Number

BUDGETS = "/budgets"
"""In place of a section. The entry is a budget, and the facet `spent` or `extra`."""
CHOICES = "/choices"
"""In place of a section, for the open choices of the pick that is being weighed."""
OWNED = "/owned"
"""The facet that is 1 however often a pick is held."""
BOUGHT = "/bought"
"""The facet for how many picks of a section count against its limit."""
EVERY = "/every"
"""The facet for all specialties of an entry at once."""


class Var(NamedTuple):
    """One figure: a rating, a number section, or how often a pick is held."""

    section: str
    entry: str = ""
    facet: str = ""
    """For a pick, it may be a choice: the figure is then whatever the owned copies answer."""
    answer: str | None = None
    """Narrows it to how many copies give this answer."""
    span: str = "now"


Change = tuple[Var, int]
"""A figure going up (1) or down (-1)."""
Changes = frozenset[Change]
NOTHING: Changes = frozenset()


def flipped(changes: Iterable[Change]) -> Changes:
    return frozenset((var, -way) for var, way in changes)


def both_ways(var: Var) -> Changes:
    return frozenset({(var, 1), (var, -1)})


def read(progress: Progress, var: Var, unrated: Number = 0) -> Number:
    if var.section == BUDGETS:
        account = progress.accounts[var.entry]
        return account.spent if var.facet == "spent" else account.extra
    if var.section in progress.character.owned:
        count = progress.character.owned[var.section].get(var.entry, 0)
        return min(count, 1) if var.facet == OWNED else count
    view = progress.view(var.section)
    figure: Number = view.get(var.entry, unrated) if var.entry else view
    return figure
