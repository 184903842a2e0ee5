"""A rulebook as a PDF."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from ..diagnostics import Place
from ..emit.pdf import BadPicture, BookPaper, book_pdf
from ..emit.typesetter import CannotSet, MissingGlyph
from ..messages import speaking
from ..model.rulebook import Rulebook
from ..pages.reference import Reference
from ..source.folder import is_ignored, is_output
from .book import BookLike, compiled, opened
from .errors import UsageError


def pdf(book: BookLike, *, paper: BookPaper = "a4", gm: bool = False) -> bytes:
    """Typeset the whole rulebook. The same rules give the same bytes."""
    if paper not in get_args(BookPaper):
        raise UsageError("bad_input", f"the paper is `a4`, `letter` or `a5`, not `{paper}`")
    rules = compiled(book, gm=gm)
    with setting(rules.model):
        return book_pdf(Reference(rules.model, rules.program), paper)


def check_destination(book: BookLike, out: Path) -> None:
    """Refuses to write over another sort of file, or where the next `check` would find a stray."""
    if out.suffix.lower() != ".pdf":
        message = f"`{out}` is not the name of a PDF, so it is not written"
        raise UsageError("bad_input", message, "give `--out` a name that ends in `.pdf`")
    location, path = opened(book)._location.resolve(), out.resolve()
    root = location.parent if location.is_file() and location.stem == "rulebook" else location
    between = [it for it in path.parents if it != root and it.is_relative_to(root)]
    if path.is_relative_to(root) and not any(is_ignored(p.name) or is_output(p) for p in between):
        message = f"`{out}` is inside the rulebook's folder, where every file is part of the book"
        raise UsageError("bad_input", message, "write it outside that folder")


@contextmanager
def setting(book: Rulebook) -> Iterator[None]:
    """Speaks the book's language, and says why a PDF of it or of a sheet cannot be made."""
    try:
        with speaking(book.language):
            yield
    except CannotSet as error:
        message, help = f"cannot set the PDF: {error}", ""
        if isinstance(error, MissingGlyph):
            place = next(_places_of(error.text, book), None)
            message += f", which is at {place}" if place else ""
            help = "put a `.ttf`, `.otf` or `.ttc` font that has it in the rulebook's folder"
            help += "".join(f"; `{path}` cannot be read as a font" for path in error.unreadable)
        elif isinstance(error, BadPicture):
            help = "save it in RGB colours, as PNG, JPEG, GIF, WebP or SVG"
        raise UsageError("cannot_write", message, help) from error


def _places_of(text: str, book: Rulebook) -> Iterator[Place]:
    places = (it.text.place if it.text else it.place for it in book.about.values())
    for file in dict.fromkeys(place.file for place in places):
        for number, line in enumerate(file.lines, 1):
            if text in line and not line.lstrip().startswith("# "):
                yield Place(file, number, line.index(text) + 1)
