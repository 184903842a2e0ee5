"""What can be learnt of a rulebook that compiles.

`passes` lists the checks. Those about prerequisites build on these, each on the ones before it:
`spans` (what is known of a value), `bounds` (of a formula), `ceilings` (of any legal character),
`needs` (a condition as an and/or tree) and `reach` (whether each entry can be had).
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..codegen import Program
    from ..diagnostics import Report


def analyse(program: Program, report: Report) -> None:
    # Odds and plans live in this package too, and have no use for the passes' libraries.
    from .passes import run_passes

    run_passes(program, report)
