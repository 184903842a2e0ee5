"""The checks that `rulewright check` runs on a compiled book. `passes` lists them in order."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..codegen import Program
    from ..diagnostics import Report


def analyse(
    program: Program, report: Report, progress: Callable[[str], None], whole: Program | None = None
) -> None:
    """`whole` is the same book with its secrets."""
    # Imported late, so that `validate` and `eval` do not pay for the passes' libraries.
    from .both_books import check_both
    from .passes import run_passes

    if whole:
        check_both(whole, program, report, progress)
    else:
        run_passes(program, report, progress)
