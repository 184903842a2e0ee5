"""The books and sheets that an editor has before it, each analysed again only when it changes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Diagnostic, Note, did_you_mean
from ..mentions import Recorder
from ..project.locate import PROJECT_RULES, SHIPPED, find_expansion
from ..runtime.values.names import fold
from ..source import Keys, Scalar
from ..source.folder import MARKDOWN, books_in, is_book
from ..source.layers import Parsed, id_of
from .analysis import Analysis, read_keys
from .buffers import Buffers
from .survey import Home, home_of, survey
from .text import real


class Sheet(NamedTuple):
    book: Analysis | None
    notes: Recorder
    """Empty if its book has never been free of errors."""
    unread: Sequence[Diagnostic] = ()
    """Why it cannot be judged as it stands. The `notes` are then of mended text."""


class Workspace:
    def __init__(
        self, buffers: Buffers, roots: Iterable[Path], found: dict[Path, Home] | None = None
    ) -> None:
        self.buffers = buffers
        self.roots = list(roots)
        self._analyses: dict[tuple[Path, ...], Analysis] = {}
        self._judges: dict[tuple[Path, ...], Analysis] = {}
        """The last sound analysis of each book."""
        self._parsed: dict[tuple[Path, ...], Parsed] = {}
        self._found = found

    def look_again(self) -> None:
        """Files may have come or gone."""
        real.cache_clear()
        self._found = None
        self._analyses = {at: it for at, it in self._analyses.items() if it.sound}

    @property
    def found(self) -> dict[Path, Home]:
        """The books and sheets in the editor's folders, and the books near its open files."""
        if self._found is None:
            homes = {path: home_of(path, self.buffers) for path in self.buffers.open}
            ours = [path for path, home in homes.items() if home != Home()]
            shelves = {up / PROJECT_RULES for path in ours for up in path.parents}
            shelves |= {home.book.parent for home in homes.values() if home.book}
            near = [it for shelf in sorted(shelves) for it in books_in(shelf).values()]
            self._found = dict(survey([*self.roots, *filter(is_book, near)], self.buffers))
            for path in (path for path in (*near, *ours) if os.path.isfile(path)):
                home = homes.get(path) or home_of(path, self.buffers)
                if home.sheet or home.book == path:
                    self._found[path] = home
        return self._found

    @property
    def books(self) -> list[Path]:
        return [path for path, home in self.found.items() if not home.sheet]

    def home(self, path: Path) -> Home:
        home = home_of(path, self.buffers)
        if home.book is None and path.suffix.lower() in MARKDOWN:
            lone = (it for it in self.books if it.parent in path.parents and os.path.isfile(it))
            return Home(next((it for it in lone if path in self.book(it).readable.files), None))
        return home

    def book(self, *locations: Path) -> Analysis:
        locations = tuple(map(real, locations))
        analysis = self._analyses.get(locations)
        if analysis is None or not analysis.is_current():
            parsed = self._parsed.setdefault(locations, {})
            analysis = self._analyses[locations] = Analysis(locations, self.buffers, parsed=parsed)
        if analysis.sound:
            self._judges[locations] = analysis
        return analysis

    def sheet(self, path: Path, home: Home, buffers: Buffers | None = None) -> Sheet:
        """`buffers` may hold another text of the sheet."""
        buffers = buffers or self.buffers
        keys, unread = read_keys(path, buffers.read)
        if keys is None:
            keys = read_keys(path, buffers.read_mended)[0] or Keys()
        if not (locations := self.books_for(path, keys, home)):
            return Sheet(None, Recorder(), unread or [*map(self._no_book, _books_named(keys)[:1])])
        book = self.book(*locations)
        judge = self._judges.get(book.locations)
        if judge is None and unread and book.mended.model and not book.mended.errors:
            judge = book.mended  # an example names the sheet, which is all that is wrong
        if judge is None and keys:
            return Sheet(book, Recorder(), unread or [_not_judged(keys, book.errors)])
        return Sheet(book, judge.judge(keys) if judge and keys else Recorder(), unread)

    def books_for(self, path: Path, sheet: Keys, home: Home) -> list[Path]:
        """The book that it lies in, or else the first that it names; then its expansions."""
        books = [real(home.book)] if home.book else []
        for name in map(fold, _books_named(sheet)):
            if books and name in self._family(books[0]):
                continue
            found = self._by_id().get(name) or find_expansion(name, books[0] if books else path)
            if found and (not books or self._family(found) & self._family(books[0])):
                books.append(real(found))
        return list(dict.fromkeys(books))

    def _family(self, location: Path) -> set[str]:
        """Its id, and those of its bases."""
        model = self.book(location).readable.model
        return set(map(fold, (model.id, *model.rules.bases))) if model else set()

    def _by_id(self) -> dict[str, Path]:
        return {fold(id_of(location)): location for location in reversed(self.books)}

    def _no_book(self, name: Scalar) -> Diagnostic:
        message = f"there is no rulebook called `{name}` here, so this sheet is not judged"
        help = did_you_mean(name, [*self._by_id(), *books_in(SHIPPED)])
        return Diagnostic("unknown_rulebook", message, name.place, "warning", help=help)

    def is_installed(self, path: Path) -> bool:
        """Whether it is of a shipped book, and those are not the project that is being edited."""
        shipped = real(SHIPPED)
        ours = any(root == shipped.parent or root.is_relative_to(shipped) for root in self.roots)
        return path.is_relative_to(shipped) and not ours


def _books_named(sheet: Keys) -> list[Scalar]:
    return [name for key in sheet if key.lower() == "rulebook" for name in sheet.words(key)]


def _not_judged(sheet: Keys, errors: Sequence[Diagnostic]) -> Diagnostic:
    [first, *_] = *_books_named(sheet), *sheet
    notes = tuple(Note(error.message, error.place) for error in errors[:1])
    message = "this sheet is not judged, since its rules have errors"
    return Diagnostic("unknown_rulebook", message, first.place, "warning", notes=notes)
