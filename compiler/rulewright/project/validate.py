"""Judging a sheet, and finding each problem's line in its file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Protocol

from ..diagnostics import Diagnostic, File, Note, Place, Report, as_help
from ..messages import speaking
from ..runtime.values.verdict import Problem, Verdict
from ..source import Keys, place_of_keys, read_tree
from ..source.lines import read_lines
from .book import Book, BookLike, Clash, interpreted, load, program_of
from .bundles import blaming
from .errors import RulesError, UsageError
from .locate import Location
from .mixing import mix_for, problem_of

if TYPE_CHECKING:
    from ..codegen import Validator

Sheet = Mapping[str, object] | Location
NOWHERE = Keys.at(Place(File("<sheet>", "<sheet>", ""), 1, 1, 0), ())
"""Stands in for the file of a sheet that has none."""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    diagnostics: tuple[Diagnostic, ...]
    """The verdict's problems, each on its line of the file."""
    tree: Keys | None = None


def validate(book: BookLike, sheet: Sheet) -> Verdict:
    """Judge a sheet: a mapping, or a YAML or JSON file. An unreadable file is an invalid sheet."""
    if isinstance(sheet, str | os.PathLike):
        return judge_file(judge_of(book), Path(sheet)).verdict
    return judge_of(book).validate(sheet)


class Judge(Protocol):
    def validate(self, sheet: object) -> Verdict: ...


@dataclass(frozen=True)
class MixingJudge:
    """Judges each sheet by the book with the expansions that the sheet names."""

    book: Book

    def validate(self, sheet: object) -> Verdict:
        found = mix_for(self.book, sheet) if isinstance(sheet, Mapping) else self.book
        if isinstance(found, Clash):
            with speaking(program_of(self.book).rules.language):
                return Verdict((problem_of(found),), {}, {}, {}, (), ())
        with blaming(interpreted(found)):
            return program_of(found).validate(sheet)


def judge_of(book: BookLike) -> MixingJudge:
    return MixingJudge(load(book))


def judge_file(program: Judge, path: Path) -> Judgement:
    report = Report()
    return _judge(program, path, read_tree(path, report), report)


def judge_lines(program: Judge, stream: BinaryIO, name: Path) -> Iterator[Verdict]:
    """A verdict for each sheet in a stream of JSON Lines, as it arrives."""
    for line, tree, report in read_lines(stream, name):
        try:
            verdict = _judge(program, name, tree, report).verdict
        except RulesError as error:  # in an expansion that only this sheet names
            verdict = _unjudged((it.code, f"{it.place}: {it.message}") for it in error.problems)
        except UsageError as error:
            verdict = _unjudged([(error.code, str(error))])
        problems = tuple(problem._replace(line=line) for problem in verdict.problems)
        yield replace(verdict, problems=problems, sheet=f"{name}:{line}")


def _unjudged(causes: Iterable[tuple[str, str]]) -> Verdict:
    problems = (Problem("error", code, ("rulebook",), words, None) for code, words in causes)
    return Verdict(tuple(problems), {}, {}, {}, (), ())


def _judge(program: Judge, path: Path, tree: Keys | None, report: Report) -> Judgement:
    if tree is None:
        problems = tuple(map(_unreadable, report.diagnostics))
        return Judgement(Verdict(problems, {}, {}, {}, (), (), str(path)), (*report.diagnostics,))
    verdict = program.validate(tree)
    shown = tuple(on_its_line(problem, tree) for problem in verdict.problems)
    problems = tuple(
        problem._replace(line=found.place.line, column=found.place.column)
        for problem, found in zip(verdict.problems, shown, strict=True)
    )
    return Judgement(replace(verdict, problems=problems, sheet=str(path)), shown, tree)


def read_sheet(sheet: Sheet) -> Mapping[str, object]:
    """A sheet for a command that has no answer without it."""
    if isinstance(sheet, Mapping):
        return sheet
    report = Report()
    tree = read_tree(Path(sheet), report)
    if tree is not None:
        return tree  # type: ignore[return-value]  # its keys are text
    first = report.diagnostics[0]
    if first.code == "cannot_open":
        raise UsageError(first.code, first.message)
    raise RulesError(report.diagnostics)


def sheet_errors(program: Validator, sheet: Sheet | None) -> tuple[Diagnostic, ...]:
    """The errors of a sheet from which an answer is worked out, each on its line."""
    if sheet is None:
        return ()
    tree = read_sheet(sheet)
    errors = (problem for problem in program.validate(tree).problems if problem.severity == "error")
    return tuple(on_its_line(it, tree) for it in errors)


def on_its_line(problem: Problem, sheet: object) -> Diagnostic:
    notes = tuple(Note(str(detail)) for detail in problem.details)
    if problem.rule:
        notes += (Note(f"rule: {problem.rule}"),)
    place = place_of_keys(sheet if isinstance(sheet, Keys) else NOWHERE, problem.keys)
    help = as_help(problem.words, problem.advice)
    return Diagnostic(problem.code, problem.message, place, problem.severity, "", notes, help)


def _unreadable(found: Diagnostic) -> Problem:
    line, column = found.place[1:3] if found.place.file.text else (None, None)
    return Problem("error", found.code, (), found.message, None, (), line, column, found.help)
