"""From rules to the output folder."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Diagnostic, Report
from ..source.folder import is_book
from .book import Compiled
from .check import Progress, check_books, fails, quietly
from .errors import UsageError, in_reading_order
from .locate import Location, locate_all
from .writing import Files, Update, drafting


@dataclass(frozen=True)
class BuildResult:
    ok: bool
    """The rules passed, and the output folder now matches them."""
    problems: tuple[Diagnostic, ...]
    books: tuple[str, ...] = ()
    """The ids of the books, if all passed."""
    changed: tuple[Path, ...] = ()
    """The files that were written; with `check`, those that would be."""
    removed: tuple[Path, ...] = ()


def build(
    *books: Location,
    out: Location = "generated",
    check: bool = False,
    strict: bool = False,
    progress: Progress = quietly,
) -> BuildResult:
    """Compile these books, or else the project's. Rules with errors leave `out` as it was.

    `check` writes nothing, and only says whether `out`, apart from its site, is up to date.
    """
    folder = Path(out)
    refuse_book_as_output(folder)
    report = Report()
    passed = check_books(locate_all(books), report, progress)
    problems = in_reading_order(report.diagnostics)
    if fails(problems, strict=strict):
        return BuildResult(False, problems)
    progress(f"{'Comparing with' if check else 'Writing'} {folder}")
    updates = write_books(passed, folder, keep_others=bool(books), only_look=check)
    changed = tuple(update.folder / path for update in updates for path in update.changed)
    removed = tuple(update.folder / path for update in updates for path in update.stale)
    ids = tuple(book.model.id for book in passed)
    return BuildResult(not (check and (changed or removed)), problems, ids, changed, removed)


def refuse_book_as_output(out: Path) -> None:
    if is_book(out):
        message = f"`{out}` holds a rulebook, so the output cannot go there"
        raise UsageError("cannot_write", message, "choose another `--out`")


def write_books(
    books: Sequence[Compiled],
    out: Path,
    *,
    keep_others: bool,
    only_look: bool = False,
    between: Callable[[], None] = lambda: None,
) -> list[Update]:
    """The site has a manifest of its own, because it is published apart and not committed.

    `between` is called after each file is drafted, and may raise to leave `out` as it was.
    """
    from .outputs import BookOutputs, shared_files, shared_site_files

    def paced(files: Files) -> Files:
        for file in files:
            yield file
            between()

    outputs = [BookOutputs(book) for book in books]
    files = {book.id: (book.cover(), paced(book.files())) for book in outputs}
    try:
        if only_look:
            return [Update(out, files, shared_files, keep_others=keep_others, drafts=None)]
        if (out / "site").is_symlink():
            message = f"`{out / 'site'}` is a link, which may lead outside the output folder"
            raise UsageError("cannot_write", message, "remove the link")
        pages = {book.id: (book.site_cover(), paced(book.site_files())) for book in outputs}
        with drafting(out) as drafts:
            updates = [
                Update(out, files, shared_files, keep_others=keep_others, drafts=drafts),
                Update(
                    out / "site", pages, shared_site_files, keep_others=keep_others, drafts=drafts
                ),
            ]
            for update in updates:
                update.commit()
        return updates
    except OSError as error:
        message = f"cannot write to `{out}`: {error.strerror}"
        raise UsageError("cannot_write", message, "mend that, and build again") from error
