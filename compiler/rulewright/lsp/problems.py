"""What is wrong with the open files and their books, and the quick fixes for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Diagnostic, File, Place, Suggestion
from .text import Edit, Span, Text
from .workspace import Workspace


class Problem(NamedTuple):
    diagnostic: Diagnostic
    span: Span
    """Where it is in the text as that stands now."""


def problems_by_file(
    workspace: Workspace, saved: Mapping[Path, Iterable[Diagnostic]]
) -> dict[Path, list[Problem]]:
    """`saved` has what the slow checks found in each book when it was last saved."""
    found: list[Diagnostic] = []
    books = {}
    for path in workspace.buffers.open:
        home = workspace.home(path)
        if home.sheet:
            book, notes, unread = workspace.sheet(path, home)
            found += unread or notes.diagnostics
            books.update({at: workspace.book(at) for at in (book.locations if book else ())})
        elif home.book and home.book not in books:
            books[home.book] = workspace.book(home.book)
    found += (it for book in books.values() for it in book.notes.diagnostics)
    problems = [Problem(it, Span.of(it.place)) for it in found]
    text_of = cache(workspace.buffers.text)
    for diagnostic in (it for location in books for it in saved.get(location, ())):
        if span := _moved(diagnostic.place, text_of):
            problems.append(Problem(diagnostic, span))
    distinct = {(it.diagnostic.code, it.diagnostic.message, it.span): it for it in problems}
    by_file = defaultdict(list)
    for problem in distinct.values():
        by_file[problem.span.path].append(problem)
    return by_file


def _moved(place: Place, text_of: Callable[[Path], Text]) -> Span | None:
    """None once its line has been edited."""
    span = Span.of(place)
    if span.packed or not place.file.text:
        return span
    line = _same_lines(place.file, tuple(text_of(span.path).lines)).get(span.line)
    return span._replace(line=line) if line else None


@lru_cache(maxsize=16)
def _same_lines(then: File, now: tuple[str, ...]) -> dict[int, int]:
    blocks = SequenceMatcher(None, then.lines, now).get_matching_blocks()
    return {old + n: new + n for old, new, size in blocks for n in range(1, size + 1)}


def fixes(problem: Problem, text: Text) -> Iterator[Edit]:
    help, span = problem.diagnostic.help, problem.span
    if isinstance(help, Suggestion) and (at := text.at(span).rfind(help.typed)) >= 0:
        word = span._replace(column=span.column + at, length=len(help.typed))
        yield from (Edit(word, meant) for meant in help.meant)
