"""All of `check`, on the saved files. It has a process of its own, which the next save stops."""

from __future__ import annotations

import asyncio
import pickle
import sys
from pathlib import Path

from ..diagnostics import Diagnostic, Report


async def check_saved(location: Path) -> list[Diagnostic]:
    # With -P, no module in the current folder can stand in for ours.
    command = (sys.executable, "-P", "-m", __name__, str(location))
    pipes = asyncio.subprocess
    child = await asyncio.create_subprocess_exec(*command, stdin=pipes.DEVNULL, stdout=pipes.PIPE)
    try:
        answer, _ = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
    found: list[Diagnostic] = [] if child.returncode else pickle.loads(answer)
    return found


def _main(location: Path) -> None:
    """Errors that keep a book from compiling are shown as they are typed, and are left out."""
    from ..project.check import check_book

    report, compiled = Report(), list[object]()
    check_book(location, report, when_compiled=compiled.append)
    sys.stdout.buffer.write(pickle.dumps(report.diagnostics if compiled else []))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
