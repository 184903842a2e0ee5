"""The characters of one call, read from their files. One file is one character."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from ..diagnostics import Diagnostic, Report
from ..messages import speaking
from ..runtime.play.cast import Actor, Cast
from ..runtime.values.book import LinkedBook
from ..runtime.values.character import Character
from ..runtime.values.verdict import Problem
from ..source import Scalar
from ..source.text import read_bytes
from .errors import RulesError, UsageError
from .validate import NOWHERE, Sheet, on_its_line, read_sheet

_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(eq=False)
class SheetFile:
    name: str
    """Its path without symbolic links: from the current folder, if it is in there."""
    data: bytes | None
    """As it was read. None for a pipe."""
    tree: Mapping[str, object]
    given: bool = False
    """The caller named it, and not only a link."""


class Seat(NamedTuple):
    sheet: Mapping[str, object]
    file: SheetFile | None
    """Its own, or the one that it stands inside."""
    state: dict[str, Any]
    """As it was at first."""


class Party(Cast):
    def __init__(self, book: LinkedBook, like: Party | None = None) -> None:
        """The files of `like` are not read again."""
        super().__init__(book, self._tree)
        self.seats: dict[Actor, Seat] = {}
        self._files: dict[tuple[int, int], SheetFile] = like._files if like else {}
        self._linking: Actor | None = None

    def actor(self, sheet: object, role: str = "actor", folder: str = "") -> Actor:
        """`sheet` is a mapping or a path."""
        file = self.seats[self._linking].file if self._linking else None
        if isinstance(sheet, str) and self._linking:
            file = self._follow(sheet, file)
            sheet, folder = file.name, ""
        elif isinstance(sheet, str | os.PathLike):
            file = self._open(Path(sheet))
            sheet, file.given = file.name, True
        actor = super().actor(sheet, role, folder)
        if actor not in self.seats:
            tree = sheet if isinstance(sheet, Mapping) else self._tree(actor.source)
            self.seats[actor] = Seat(tree or {}, file, actor.state.written())
        return actor

    def character_on(self, sheet: Sheet | None) -> Character | None:
        return None if sheet is None else self.actor(sheet).character

    def _tree(self, name: str) -> Mapping[str, object] | None:
        return next((file.tree for file in self._files.values() if file.name == name), None)

    def _linked(self, actor: Actor, id: str) -> tuple[Character, ...]:
        self._linking = actor
        try:
            return super()._linked(actor, id)
        finally:
            self._linking = None

    def _follow(self, link: str, home: SheetFile | None) -> SheetFile:
        """Sheets are passed around, so a link may not name just anything."""
        written = PureWindowsPath(link.strip())  # which knows both kinds of slash, and drives
        path = Path(home.name if home else "").parent.joinpath(*written.parts)
        help = "write a path from this sheet's folder, such as `crew.yaml`"
        if home is None:
            fault, help = "is a file, but this sheet is none", "write the whole sheet in its place"
        elif written.anchor:
            fault = "is not a relative path"
        elif not _is_sheet_name(written.name):
            fault = "is not a .yaml, .yml or .json file"
        elif not os.path.isfile(path):
            fault = "names no file"
        elif not _is_sheet_name(os.path.realpath(path)):
            fault = "leads to something that is not a .yaml, .yml or .json file"
        else:
            return self._open(path)
        place = link.place if isinstance(link, Scalar) else NOWHERE.place
        raise RulesError([Diagnostic("bad_link", f"the link `{link}` {fault}", place, help=help)])

    def _open(self, path: Path) -> SheetFile:
        try:
            identity = _identity(path)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise UsageError("cannot_open", f"cannot open `{path}`: {cause}") from error
        if identity not in self._files:
            real, here = Path(os.path.realpath(path)), Path.cwd().resolve()
            name = (real.relative_to(here) if real.is_relative_to(here) else real).as_posix()
            # The bytes come first: if the file changes in between, it will not be written.
            data = read_bytes(path, Report()) if path.is_file() else None
            self._files[identity] = SheetFile(name, data, read_sheet(path))
        return self._files[identity]

    def on_their_lines(self, problems: Iterable[tuple[str, Problem]]) -> tuple[Diagnostic, ...]:
        """Each is given with the role of its character."""
        sheets = {actor.role: seat.sheet for actor, seat in self.seats.items()}
        return tuple(on_its_line(problem, sheets[role]) for role, problem in problems)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        """Of the history and the state of each sheet that has been read."""
        return tuple(
            on_its_line(problem, seat.sheet)
            for actor, seat in self.seats.items()
            for problem in (*actor.history, *actor.state.journal.problems)
            if problem.severity == "error"
        )

    def changed(self) -> list[Actor]:
        """Those with a file whose state differs now, or that of a sheet inside it."""
        files = {it.file for actor, it in self.seats.items() if actor.state.written() != it.state}
        return [actor for actor, it in self.seats.items() if actor.source and it.file in files]


@contextmanager
def seated(book: LinkedBook) -> Iterator[Party]:
    """If no answer comes, the sheets' errors are reported too, as a likely cause."""
    party = Party(book)
    try:
        with speaking(book.rules.language):
            yield party
    except RulesError as error:
        raise RulesError([*party.errors, *error.problems]) from error


def _identity(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_dev, found.st_ino


def _is_sheet_name(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)
