"""Printing results and problems, for people and for programs."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import click

from ..diagnostics import Cell, Diagnostic, printable
from ..messages.grammar import plural
from ..project.errors import RulesError, UsageError, cannot_write, with_problems
from .options import JSONL, Format
from .streams import write

_COLOURS = {"error": "red", "warning": "yellow", "notice": "cyan"}
_MARGIN = re.compile(r"^( *(?:-->|\d* \|| =))( +\^+.*)?", re.MULTILINE)
_LONG_SECONDS = 3


def say(text: str = "", *, err: bool = False) -> None:
    write(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def print_json(value: object) -> None:
    say(json.dumps(value))


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise cannot_write(path, error) from error


def show_problems(problems: Sequence[Diagnostic], format: Format, *, err: bool = False) -> None:
    """Print problems for people. In a GitHub workflow they also annotate their lines."""
    for problem in problems:
        say(_coloured(problem.render(), problem.severity) + "\n", err=err)
        if format is Format.github or os.environ.get("GITHUB_ACTIONS") == "true":
            say(_annotation(problem), err=err)


def print_answer(
    data: Mapping[str, object], lines: Iterable[str], errors: Sequence[Diagnostic], format: Format
) -> NoReturn:
    """An answer that was worked out from a sheet, with that sheet's errors and the exit status."""
    print_play(with_problems(data, errors), lines, errors, format)


def print_play(
    data: object, lines: Iterable[str], problems: Sequence[Diagnostic], format: Format
) -> NoReturn:
    """An answer that has its problems in it. Warnings do not fail it."""
    if format is Format.json:
        print_json(data)
    else:
        show_problems(problems, format, err=True)
        say(printable("\n".join(lines)))
    raise SystemExit(int(any(problem.severity == "error" for problem in problems)))


def tally(problems: Sequence[Diagnostic]) -> str:
    """`2 errors, 1 notice`"""
    found = Counter(str(problem.severity) for problem in problems)
    return ", ".join(counted(found[word], word) for word in _COLOURS if found[word])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun, 'en')}"


def reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Turns the API's exceptions into messages, in the command's `format`, and an exit status."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        asked = arguments.get("format", "")
        format = Format.json if asked == JSONL else Format.__members__.get(asked, Format.text)
        try:
            command(**arguments)
        except RulesError as error:
            if format is Format.json:
                print_json({"problems": [problem.to_dict() for problem in error.problems]})
            else:
                show_problems(error.problems, format, err=True)
            raise SystemExit(1) from None
        except UsageError as error:
            show_usage_error(error, format)
            raise SystemExit(2) from None
        except OSError as error:
            what = f"`{error.filename}`" if error.filename else "the current folder or a file"
            message = f"cannot open {what}: {error.strerror}"
            show_usage_error(UsageError("cannot_open", message), format)
            raise SystemExit(2) from None

    return run


@contextlib.contextmanager
def showing_progress(logged: bool = True) -> Iterator[Callable[[str], None]]:
    """A spinner in a terminal; elsewhere, if `logged`, a line for each step of long work.

    What follows `: ` is a detail of a step, which only a terminal shows.
    """
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("") as status:
            yield lambda step: status.update(Text(printable(step)))
        return
    started, seen = time.monotonic(), set()

    def log(step: str) -> None:
        step = step.partition(": ")[0]
        if logged and step not in seen and time.monotonic() - started > _LONG_SECONDS:
            say(printable(step), err=True)
        seen.add(step)

    yield log


def show_usage_error(error: UsageError, format: Format) -> None:
    if format is Format.json:
        problem = {"severity": "error", "code": error.code, "message": str(error)}
        place = {"file": None, "line": None, "column": None}
        print_json({"problems": [problem | place | ({"help": error.help} if error.help else {})]})
    else:
        text = f"error[{error.code}]: {error}" + (f"\nhelp: {error.help}" if error.help else "")
        say(_coloured(printable(text), "error"), err=True)


def _coloured(text: str, severity: str) -> str:
    colour = _COLOURS[severity]
    kind, _, rest = text.partition(":")
    message, newline, body = rest.partition("\n")

    def margin(match: re.Match[str]) -> str:
        return click.style(match[1], fg="blue") + click.style(match[2] or "", fg=colour)

    body = re.sub("(?m)^help:", click.style("help:", bold=True), _MARGIN.sub(margin, body))
    heading = click.style(kind, fg=colour, bold=True) + click.style(f":{message}", bold=True)
    return heading + newline + body


def _annotation(problem: Diagnostic) -> str:
    def escaped(text: str, special: str) -> str:
        return re.sub(f"[%\n{special}]", lambda match: f"%{ord(match[0]):02X}", printable(text))

    file, (line, column) = problem.place.file, problem.place.position
    root = os.environ.get("GITHUB_WORKSPACE")
    path = escaped(os.path.relpath(file.path, root).replace(os.sep, "/"), ":,")
    lines = [problem.message, *(note.text for note in problem.notes), problem.help]
    if isinstance(file, Cell):  # a workbook has no lines to show it on
        lines.insert(1, str(problem.place))
    message = escaped("\n".join(filter(None, lines)), "")
    where = f"file={path},line={line},col={column}"
    return f"::{problem.severity} {where},title={problem.code}::{message}"
