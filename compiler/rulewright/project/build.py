"""From rules to the output folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Diagnostic, Report
from ..source.folder import is_book, is_output, scan
from ..source.text import start_of
from .book import Compiled
from .check import Progress, check_books, fails, quietly
from .errors import UsageError, in_reading_order
from .locate import Location, locate_all
from .main_book import main_book
from .manifest import SHARED, is_for_gm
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
    out: Location | None = None,
    gm: bool = False,
    check: bool = False,
    strict: bool = False,
    progress: Progress = quietly,
) -> BuildResult:
    """Compile these books, or else the project's. Rules with errors leave `out` as it was.

    `check` writes nothing, and only says whether `out`, apart from its site, is up to date.
    Only `gm` writes the secrets.
    """
    folder = output_folder(out, gm=gm)
    refuse_rules_as_output(folder)
    report = Report()
    passed = [it.for_reader(gm=gm) for it in check_books(locate_all(books), report, progress)]
    problems = in_reading_order(report.diagnostics)
    if fails(problems, strict=strict):
        return BuildResult(False, problems)
    progress(f"{'Comparing with' if check else 'Writing'} {folder}")
    updates = write_books(passed, folder, gm=gm, keep_others=bool(books), only_look=check)
    changed = tuple(update.folder / path for update in updates for path in update.changed)
    removed = tuple(update.folder / path for update in updates for path in update.stale)
    problems += () if check else edits_kept(updates)
    ids = tuple(book.model.id for book in passed)
    return BuildResult(not (check and (changed or removed)), problems, ids, changed, removed)


def output_folder(out: Location | None, *, gm: bool) -> Path:
    """By default a GM's build stays out of the folder that is published."""
    return Path(("generated-gm" if gm else "generated") if out is None else out)


def refuse_rules_as_output(out: Path) -> None:
    """A book leaves output folders unread, so none may be made of a folder that it reads."""
    help = "choose another `--out`"
    if is_book(out):
        message = f"`{out}` holds a rulebook, so the output cannot go there"
        raise UsageError("cannot_write", message, help)
    if not os.path.isdir(out) or is_output(out):
        return
    for book in filter(is_book, Path(os.path.realpath(out)).parents):
        folder = scan(book, Report())
        for path in (*folder.rules, *folder.assets, *folder.others):
            if any(map(out.samefile, path.parents)):
                message = f"output in `{out}` would hide `{folder.inside(path)}` from its rulebook"
                raise UsageError("cannot_write", message, help)


def write_books(
    books: Sequence[Compiled],
    out: Path,
    *,
    gm: bool,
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

    def all_but_site(drafts: Path | None) -> Update:
        update = Update(out, "", gm=gm, keep_others=keep_others, drafts=drafts)
        for book in outputs:
            update.add(book.id, book.cover(), paced(book.files()))
        main = main_book(update.covers(), update.last)
        private = any(map(is_for_gm, update.covers()))
        update.add(SHARED, {"main": main["id"]}, shared_files(main, private=private))
        update.finish()
        return update

    def site(drafts: Path) -> Update:
        update = Update(out, "site", gm=gm, keep_others=keep_others, drafts=drafts)
        for book in outputs:
            update.add(book.id, book.site_cover(), paced(book.site_files()))
        update.add(SHARED, {}, shared_site_files(update.covers()))
        update.finish()
        return update

    outputs = [BookOutputs(book, book.graph) for book in books]
    try:
        refuse_rules_as_output(out)
        if only_look:
            return [all_but_site(None)]
        with drafting(out) as drafts:
            updates = [all_but_site(drafts), site(drafts)]
            for update in updates:
                update.commit()
        return updates
    except OSError as error:
        message = f"cannot write to `{out}`: {error.strerror}"
        raise UsageError("cannot_write", message, "mend that, and build again") from error


def edits_kept(updates: Sequence[Update]) -> tuple[Diagnostic, ...]:
    """Says what became of each output that was changed by hand."""
    found = []
    for update in updates:
        for path, refuge in update.edited.items():
            target = update.folder / path
            fate = "is no longer built, so it stays" if refuge == target else f"is now `{refuge}`"
            message = f"this file was changed after a build wrote it; your version {fate}"
            help = "make the change in the rules, and then delete your version"
            place = start_of(target)
            found.append(Diagnostic("edited_output", message, place, "warning", help=help))
    return tuple(found)
