"""Every check of a book, without any output."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from ..diagnostics import Diagnostic, Note, Report
from ..source.inputs import Inputs
from ..source.layers import Parsed
from .book import Compiled, compile_book, for_authors
from .errors import in_reading_order
from .locate import Location, locate_all
from .translating import check_translations

Progress = Callable[[str], None]


def quietly(_step: str) -> None:
    """Shows no progress."""


def check(*books: Location) -> tuple[Diagnostic, ...]:
    """All the errors, warnings and notices of these books; by default, of the project's."""
    report = Report()
    check_books(locate_all(books), report)
    return in_reading_order(report.diagnostics)


def check_books(
    locations: Sequence[Path], report: Report, progress: Progress = quietly
) -> list[Compiled]:
    """The books that passed."""
    passed = []
    for location in locations:
        progress(f"Checking {location}")
        if book := check_book(location, report, progress=progress):
            passed.append(book)
    return distinct_books(passed, report)


def distinct_books(books: Sequence[Compiled], report: Report) -> list[Compiled]:
    """The first book of each id."""
    passed: dict[str, Compiled] = {}
    for book in books:
        first = passed.setdefault(book.model.id.lower(), book)
        if first is not book:
            report.error(
                "duplicate_id",
                f"two rulebooks are called `{book.model.id}`",
                book.model.about[""].place,
                notes=(Note("the other is here", first.model.about[""].place),),
                help="give each an `id` of its own",
            )
    return list(passed.values())


def check_book(
    location: Path,
    report: Report,
    inputs: Inputs | None = None,
    when_compiled: Callable[[Compiled], None] = lambda _: None,
    progress: Progress = quietly,
    parsed: Parsed | None = None,
) -> Compiled | None:
    """None if the rules have errors. `inputs` is filled with what was read, even then."""
    own = Report()
    book = compile_book(location, own, inputs, parsed=parsed)
    if book:
        when_compiled(book)
        _analyse(book, own, lambda step: progress(f"Checking {location}: {step}"))
        check_translations(book, own)
    report.extend(own)
    return None if own.failed else book


def _analyse(book: Compiled, report: Report, progress: Progress) -> None:
    # Imported late, so that `validate` and `eval` do not pay for the passes' libraries.
    from ..checks.both_books import check_both
    from ..checks.passes import run_passes
    from ..checks.study import Study

    def study(one: Compiled) -> Study:
        one = for_authors(one)
        return Study(one.program, one.graph, progress)

    if book.unabridged:
        check_both(study(book.unabridged), study(book), report)
    else:
        run_passes(study(book), report)


def fails(problems: Sequence[Diagnostic], *, strict: bool) -> bool:
    return any(p.severity == "error" or (strict and p.severity == "warning") for p in problems)
