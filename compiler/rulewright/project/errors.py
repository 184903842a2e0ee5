"""The two ways in which a call can fail."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..diagnostics import Cell, Diagnostic, Report


class UsageError(Exception):
    """The call is wrong, or a file cannot be opened or written."""

    def __init__(self, code: str, message: str, help: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.help = help


def cannot_write(path: Path, error: OSError) -> UsageError:
    return UsageError("cannot_write", f"cannot write `{path}`: {error.strerror}")


class RulesError(Exception):
    """The rules, a formula or a sheet have errors that leave no answer to give."""

    def __init__(self, problems: Iterable[Diagnostic]) -> None:
        self.problems = in_reading_order(problems)
        super().__init__("\n\n".join(problem.render() for problem in self.problems))


def raise_errors(report: Report) -> None:
    if report.failed:
        raise RulesError(found for found in report.diagnostics if found.severity == "error")


def in_reading_order(problems: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    def order(problem: Diagnostic) -> tuple[object, ...]:
        file, line, column, _ = place = problem.place
        return file.path, file.sheet if isinstance(file, Cell) else "", place.position, line, column

    return tuple(sorted(problems, key=order))


def with_problems(answer: Mapping[str, Any], errors: Sequence[Diagnostic]) -> dict[str, Any]:
    """An answer's JSON form, with the errors of the sheet that it was worked out from."""
    return {**answer, **({"problems": [error.to_dict() for error in errors]} if errors else {})}
