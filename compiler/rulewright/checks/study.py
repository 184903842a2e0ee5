"""What the passes over one book share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from math import inf

from ..codegen import Program
from ..codegen.work import OutOfWork
from ..diagnostics import Diagnostic, Note, Place
from ..graphs.graph import PrerequisiteGraph
from ..runtime.values.functions import RuleError
from ..runtime.values.verdict import Verdict

MOST_WORK = 200_000_000
"""The operations that a book's checks share."""
_MOST_FOR_ONE = 150_000_000
_LEAST_FOR_ONE = 50_000


class Study:
    def __init__(
        self, program: Program, graph: PrerequisiteGraph, progress: Callable[[str], None]
    ) -> None:
        self.program, self.rulebook, self.progress = program, program.rulebook, progress
        self.graph, self.character, self.index = graph, graph.character, graph.character.index
        self.faulty: set[tuple[str, str]] = set()
        """Entries with an error of their own, which later passes would only echo."""
        self._work_left: float = MOST_WORK

    @contextmanager
    def limited_work(self) -> Iterator[None]:
        """Formulas raise `OutOfWork` past their share. A small share is always left."""
        meter = self.program.work
        meter.left = share = max(min(self._work_left, _MOST_FOR_ONE), _LEAST_FOR_ONE)
        try:
            yield
        finally:
            self._work_left -= share - max(meter.left, 0)
            meter.left = inf

    def too_much_work(self, place: Place, subject: str, about: str) -> Diagnostic:
        message = f"{subject} takes more work than is left for this book's checks"
        return Diagnostic("undecided", message, place, "notice", about=about)

    def no_value(self, error: RuleError, place: Place, subject: str) -> Diagnostic:
        cause = self.program.place_of(error)
        notes = (Note("it happens here", cause),) if cause and cause != place else ()
        message = f"{subject} cannot be worked out: {error.message}"
        return Diagnostic("rule_error", message, place, notes=notes)

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """On each sheet that an example names, unless that is too much work."""
        verdicts = {}
        for path, sheet in self.rulebook.sheets.items():
            with suppress(OutOfWork), self.limited_work():
                verdicts[path] = self.program.validate(sheet)
        return verdicts
