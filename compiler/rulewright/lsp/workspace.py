"""The books and sheets that an editor has before it, each analysed again only when it changes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Diagnostic, did_you_mean
from ..mentions import Recorder
from ..project.locate import PROJECT_RULES, SHIPPED
from ..runtime.values.names import fold
from ..source import Keys
from ..source.folder import MARKDOWN, books_in, is_book
from ..source.load import id_of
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
        self._analyses: dict[Path, Analysis] = {}
        self._judges: dict[Path, Analysis] = {}
        """The last sound analysis of each book."""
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

    def book(self, location: Path) -> Analysis:
        location = real(location)
        analysis = self._analyses.get(location)
        if analysis is None or not analysis.is_current():
            analysis = self._analyses[location] = Analysis(location, self.buffers)
        if analysis.sound:
            self._judges[location] = analysis
        return analysis

    def sheet(self, path: Path, home: Home, buffers: Buffers | None = None) -> Sheet:
        """`buffers` may hold another text of the sheet."""
        buffers = buffers or self.buffers
        keys, unread = read_keys(path, buffers.read)
        if keys is None:
            keys = read_keys(path, buffers.read_mended)[0] or Keys()
        location = self.judge_of(keys, home)
        if location is None:
            return Sheet(None, Recorder(), unread or self._no_book(keys))
        book = self.book(location)
        judge = self._judges.get(book.location)
        if judge is None and unread and book.mended.model and not book.mended.errors:
            judge = book.mended  # an example names the sheet, which is all that is wrong
        return Sheet(book, judge.judge(keys) if judge and keys else Recorder(), unread)

    def judge_of(self, sheet: Keys, home: Home) -> Path | None:
        """The book that it lies in, unless it names an unrelated one."""
        named = [fold(name) for name in sheet.words("rulebook")]
        model = self.book(home.book).readable.model if home.book else None
        if not named or (model and named[0] in map(fold, (model.id, *model.rules.bases))):
            return home.book
        found = self._by_id().get(named[0])
        return real(found) if found else home.book

    def _by_id(self) -> dict[str, Path]:
        books = [*books_in(SHIPPED).values(), *reversed(self.books)]
        return {fold(id_of(location)): location for location in books}

    def _no_book(self, sheet: Keys) -> list[Diagnostic]:
        return [
            Diagnostic(
                "unknown_rulebook",
                f"there is no rulebook called `{name}` here, so this sheet is not judged",
                name.place,
                "warning",
                help=did_you_mean(name, self._by_id()),
            )
            for name in sheet.words("rulebook")[:1]
        ]

    def is_installed(self, path: Path) -> bool:
        """Whether it is of a shipped book, and those are not the project that is being edited."""
        shipped = real(SHIPPED)
        ours = any(root == shipped.parent or root.is_relative_to(shipped) for root in self.roots)
        return path.is_relative_to(shipped) and not ours
