"""Every check of a compiled book, in order."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..diagnostics import Diagnostic, Report
from .accepting import without_accepted
from .claims import check_claims
from .examples import check_examples
from .hiding import check_hidden_names
from .idle import check_redundant, check_unrated
from .play import check_play
from .printed import check_filters, check_live_values, check_markup, check_printed_entries
from .reach import check_reach
from .roll_bonuses import check_roll_bonuses
from .study import Study
from .table_dice import check_table_dice
from .unused import check_unused

PASSES: tuple[Callable[[Study], Iterable[Diagnostic]], ...] = (
    check_hidden_names,
    check_live_values,
    check_filters,
    check_markup,
    check_printed_entries,
    check_examples,
    check_table_dice,
    check_roll_bonuses,
    check_claims,
    check_reach,
    check_redundant,
    check_unrated,
    check_unused,
    check_play,
)


def run_passes(study: Study, report: Report) -> None:
    found = [diagnostic for check in PASSES for diagnostic in check(study)]
    report.diagnostics[:] = without_accepted(study.rulebook, [*report.diagnostics, *found])
