"""Composes the back ends: which files go where under the output folder."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..codegen import python_package
from ..emit.python import pyproject_files
from .book import Compiled
from .manifest import Cover
from .writing import Content, Files


class BookOutputs:
    """One book's files. They are made as they are asked for, so few are in memory at once."""

    def __init__(self, book: Compiled) -> None:
        self.book = book
        self.id = book.model.id

    def cover(self) -> Cover:
        """What the shared files need to know of this book when only another one is built."""
        return {"id": self.id, "version": self.book.model.rules.version}

    def files(self) -> Files:
        """Everything but the site."""
        yield from _under("python", python_package(self.book.program))

    def site_cover(self) -> Cover:
        return {"id": self.id}

    def site_files(self) -> Files:
        """Relative to `site/`."""
        yield from ()


def shared_files(covers: Sequence[Cover]) -> Files:
    """The files that belong to no one book."""
    yield from _under("python", pyproject_files({c["id"]: c["version"] for c in covers}))


def shared_site_files(covers: Sequence[Cover]) -> Files:
    yield from ()


def _under(folder: str, files: Mapping[str, Content]) -> Iterator[tuple[str, Content]]:
    return ((f"{folder}/{path}", content) for path, content in files.items())
