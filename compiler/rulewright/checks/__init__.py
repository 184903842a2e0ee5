"""The checks that `rulewright check` runs on a compiled book. `passes` lists them in order."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..codegen import Program
    from ..diagnostics import Report


def analyse(program: Program, report: Report, progress: Callable[[str], None]) -> None:
    # Imported late, so that `validate` and `eval` do not pay for the passes' libraries.
    from .passes import run_passes

    run_passes(program, report, progress)
