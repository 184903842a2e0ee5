"""One round of the editing loop after another."""

from __future__ import annotations

import gc
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Self

from ...diagnostics import Diagnostic, Report
from ...source.inputs import Inputs
from ...source.layers import Parsed
from ..book import Compiled
from ..build import edits_kept, output_folder, refuse_rules_as_output, write_books
from ..check import check_book, distinct_books
from ..errors import UsageError, in_reading_order
from ..locate import PROJECT_RULES, SHIPPED, Location, locate_all
from ..outputs import BookOutputs, shared_site_files
from .server import LOOPBACK, Sites, listen
from .watching import Watcher

# The open page is served first; the slow checks follow, and last the files on disk.
_SECONDS_FOR_THE_PAGE = 0.25
_SECONDS_BEFORE_WRITING = 0.5


@dataclass(frozen=True)
class Round:
    """What came of one save."""

    ok: bool
    problems: tuple[Diagnostic, ...]
    books: tuple[str, ...]
    """The ids of the books that are on show."""
    seconds: float
    unwritten: str | None = None
    """Why the output folder could not be brought up to date."""


@dataclass
class _Watched:
    location: Path
    inputs: Inputs = field(default_factory=Inputs)
    parsed: Parsed = field(default_factory=dict)
    problems: Sequence[Diagnostic] = ()
    last_good: BookOutputs | None = None
    places: set[str] = field(default_factory=set)
    on_trial: BookOutputs | None = None
    """It compiles, and its examples and claims are still running."""

    def rebuild(self, show_early: Callable[[], None], gm: bool) -> None:
        def try_out(book: Compiled) -> None:
            self.on_trial = BookOutputs(book.for_reader(gm=gm))
            show_early()

        report, self.inputs = Report(), Inputs()
        if check_book(self.location, report, self.inputs, try_out, parsed=self.parsed):
            self.last_good, self.places = self.on_trial, set()
        self.problems, self.on_trial = report.diagnostics, None
        # A broken book may not get as far as naming its bases.
        self.places |= {str(self.location), *self.inputs.books}
        self.places |= set(filter(os.path.exists, (*self.inputs.texts, *self.inputs.tables)))

    def is_stale(self, changed: set[Path], unsure: bool) -> bool:
        if not self.places or (unsure and not self.inputs.unchanged(SHIPPED)):
            return True
        places = {Path(os.path.realpath(place)) for place in self.places}
        return any(not places.isdisjoint((path, *path.parents)) for path in changed)


class _Superseded(Exception):
    """The rules were saved again."""


class Preview:
    """A site that is being served. It follows the rules for as long as `rounds` is read."""

    def __init__(
        self, locations: Sequence[Path], port: int | None, out: Path, all: bool, gm: bool
    ) -> None:
        self._books = [_Watched(location) for location in locations]
        self._out, self._whole_project, self._gm = out, all, gm
        self._shown: Mapping[str, BookOutputs] = {}
        self._sites: Sites = {}
        self._all_well = False
        self._closed = False
        self._watcher = Watcher(out)
        self._server = listen(port)
        self.url = f"http://{LOOPBACK}:{self._server.server_address[1]}/"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._watcher.close()
            self._server.shutdown()
            self._server.server_close()

    def rounds(self) -> Iterator[Round]:
        """Builds at once and then after each save, until the preview is closed."""
        stale, regrouped, to_write = self._books, False, None
        while not self._closed:
            if stale or regrouped:
                round = self._rebuild(stale)
                to_write = round if round.ok else None
                yield round
            if to_write and not self._watcher.stirred.wait(_SECONDS_BEFORE_WRITING):
                try:
                    notes = self._write()
                except _Superseded:
                    pass
                except UsageError as error:
                    yield replace(to_write, unwritten=str(error))
                    to_write = None
                else:
                    if notes:
                        yield replace(to_write, problems=(*to_write.problems, *notes))
                    to_write = None
            if not self._watcher.stirred.wait(_SECONDS_FOR_THE_PAGE):
                gc.collect()  # while nobody waits, or it would happen during the next save
            while not self._watcher.stirred.wait(1):  # on Windows, Ctrl+C ends no endless wait
                pass
            if not self._closed:
                news = self._watcher.take()
                regrouped = self._whole_project and self._regroup()
                stale = [book for book in self._books if book.is_stale(*news)]

    def _regroup(self) -> bool:
        """Takes in the books that have joined the project, and lets go of those that have left."""
        known = {book.location: book for book in self._books}
        try:
            locations = locate_all(())
        except UsageError:  # with none left, each book reports its own loss
            return False
        self._books = [known.get(location) or _Watched(location) for location in locations]
        return locations != list(known)

    def _rebuild(self, stale: Sequence[_Watched]) -> Round:
        started = time.monotonic()
        report = Report()
        for book in self._books:
            if book in stale:
                book.rebuild(self._show_early, self._gm)
            for problem in book.problems:
                report.add(problem)
        places = [place for book in self._books for place in book.places]
        self._watcher.follow([*places, str(PROJECT_RULES)] if self._whole_project else places)
        distinct_books(self._compiled(), report)
        self._all_well = not report.failed
        problems = in_reading_order(report.diagnostics)
        self._show(problems, final=True)
        return Round(self._all_well, problems, tuple(self._shown), time.monotonic() - started)

    def _show_early(self) -> None:
        """Most saves pass, so the page need not wait for the slow checks. A mend does wait."""
        if self._all_well:
            self._show((), final=False)
            self._watcher.stirred.wait(_SECONDS_FOR_THE_PAGE)
            with self._server.rendering:  # a page that is being made would compete with the checks
                pass

    def _show(self, problems: Sequence[Diagnostic], *, final: bool) -> None:
        shown = {it.name: it for book in self._books if (it := book.on_trial or book.last_good)}
        if shown != self._shown:
            self._shown = shown
            self._sites = {
                **{id: partial(getattr, book, "site") for id, book in shown.items()},
                "": lambda: dict(shared_site_files([it.site_cover() for it in shown.values()])),
            }
        self._server.show(self._sites, problems, final=final)

    def _compiled(self) -> list[Compiled]:
        return [book.last_good.book for book in self._books if book.last_good]

    def _write(self) -> tuple[Diagnostic, ...]:
        def give_way() -> None:
            if self._watcher.stirred.is_set():
                raise _Superseded

        keep_others = not self._whole_project
        done = write_books(
            self._compiled(), self._out, gm=self._gm, keep_others=keep_others, between=give_way
        )
        return edits_kept(done)


def serve(
    *books: Location, port: int | None = None, out: Location | None = None, gm: bool = False
) -> Preview:
    """Serve the site of these books, or else of the project's, on the loopback address."""
    folder = output_folder(out, gm=gm)
    refuse_rules_as_output(folder)
    return Preview(locate_all(books), port, folder, all=not books, gm=gm)
