"""A record of all that was read to load a book, to tell later whether any of it has changed."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from ..diagnostics import File, Report
from .folder import Folder, find_base, scan
from .text import read_bytes, read_text


@dataclass
class Inputs:
    """Plain JSON data. Paths are absolute."""

    books: dict[str, list[str]] = field(default_factory=dict)
    """The location of the book and of each base, with the names of its files."""
    bases: list[list[str]] = field(default_factory=list)
    """For each `extends`: the book that says it, what it says, and the location that it led to."""
    texts: dict[str, str] = field(default_factory=dict)
    """A hash of each file that was read."""
    tables: dict[str, str] = field(default_factory=dict)
    """The same for each spreadsheet, by its bytes."""
    bundles: dict[str, str] = field(default_factory=dict)
    """The same for each bundle, which may be larger than any text."""

    def saw_bundle(self, path: Path) -> None:
        self.bundles[str(path.absolute())] = _digest(path)

    def saw_book(self, folder: Folder) -> None:
        self.books[str(folder.location.absolute())] = _listing(folder)

    def saw_base(self, folder: Folder, name: str, location: Path) -> None:
        self.bases.append([str(folder.location.absolute()), name, str(location.resolve())])

    def saw_text(self, file: File) -> None:
        self.texts[str(Path(file.path).absolute())] = _hash(file)

    def saw_table(self, path: Path, data: bytes) -> None:
        self.tables[str(path.absolute())] = hashlib.sha256(data).hexdigest()

    def unchanged(self, shipped: Path) -> bool:
        report = Report()
        folders = {location: scan(Path(location), report) for location in self.books}
        if report.failed or any(_listing(folders[at]) != self.books[at] for at in folders):
            return False
        for location, name, expected in self.bases:
            base = find_base(name, folders[location], shipped)
            if base is None or str(base.resolve()) != expected:
                return False
        for path, hash in self.tables.items():
            data = read_bytes(Path(path), report)
            if data is None or hashlib.sha256(data).hexdigest() != hash:
                return False
        if any(_digest(Path(path)) != digest for path, digest in self.bundles.items()):
            return False
        files = ((read_text(Path(path), report), hash) for path, hash in self.texts.items())
        return all(file is not None and _hash(file) == hash for file, hash in files)


def _listing(folder: Folder) -> list[str]:
    paths = (*folder.rules, *folder.assets, *folder.others, *folder.releases, *folder.translations)
    return [folder.inside(path) for path in paths]


def _hash(file: File) -> str:
    return hashlib.sha256(file.text.encode(errors="surrogatepass")).hexdigest()


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
