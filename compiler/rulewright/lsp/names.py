"""Which places name the same thing, from what the compiler noted.

A graph joins each place to the things that it names, and a merged key to the key that it repeats.
A thing is an address in one book. A base and its overlay share places, so their things are joined
through those, and a connected component is all that one rename must change.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Place
from ..mentions import Mention, Recorder
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from .analysis import Analysis, read_keys
from .text import Span, real
from .workspace import Sheet, Workspace


class Thing(NamedTuple):
    book: Analysis
    address: Address


class Names:
    def __init__(self) -> None:
        self.written: dict[Span, str] = {}
        self.mentions: dict[Span, list[tuple[Analysis, Mention]]] = defaultdict(list)
        self.declarations: dict[Thing, list[Span]] = defaultdict(list)
        self.formulas: list[tuple[str, Callable[[int, int], Place]]] = []
        self._originals: dict[Span, list[Span]] = defaultdict(list)
        self._edges: dict[Span | Thing, set[Span | Thing]] = defaultdict(set)

    def add(self, book: Analysis, notes: Recorder) -> None:
        self.formulas += notes.formulas
        for mention in notes.mentions:
            made_up = mention.declares and mention.text != mention.address.id
            if made_up or not _is_written(mention.place, mention.text):
                continue
            span, thing = Span.of(mention.place), Thing(book, mention.address)
            self.written[span] = mention.text
            self.mentions[span].append((book, mention))
            if mention.address:
                self._join(span, thing)
            if mention.declares and span not in self.declarations[thing]:
                self.declarations[thing].append(span)
        for place, text, original in notes.echoes:
            if _is_written(place, text):
                span = Span.of(place)
                self.written[span] = text
                self._originals[span].append(Span.of(original))
                self._join(span, Span.of(original))

    def _join(self, one: Span | Thing, other: Span | Thing) -> None:
        self._edges[one].add(other)
        self._edges[other].add(one)

    def at(self, point: Span) -> Span | None:
        """The name that the cursor is in, or else just behind."""
        touched = (span for span in self.written if span.line == point.line and span.touches(point))
        return max((span for span in touched if self.meanings(span)), default=None)

    def meanings(self, span: Span) -> list[tuple[Analysis, Mention]]:
        spans = [span]
        for each in spans:
            spans += (it for it in self._originals.get(each, ()) if it not in spans)
        return [meaning for each in spans for meaning in self.mentions.get(each, ())]

    def definitions(self, span: Span) -> list[Span]:
        things = (Thing(book, mention.address) for book, mention in self.meanings(span))
        return sorted({it for thing in things for it in self.declarations.get(thing, ())})

    def references(self, span: Span) -> list[Span]:
        """With the declarations."""
        waiting: list[Span | Thing] = [span]
        found = set(waiting)
        while waiting:
            new = self._edges.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return sorted(it for it in found if isinstance(it, Span) and it in self.written)

    def declares(self, span: Span) -> bool:
        return any(mention.declares for _, mention in self.mentions.get(span, ()))


def _is_written(place: Place, text: str) -> bool:
    """The compiler makes up some names, and lends them a place."""
    if Span.of(place).packed:
        return True
    return place.length == len(text) and place.file.line(place.line).startswith(
        text, place.column - 1
    )


def names_in(workspace: Workspace, path: Path) -> Names:
    """Those of the file and of its book, which is enough to find what each means."""
    names, home = Names(), workspace.home(path)
    if home.sheet:
        book, notes, _ = workspace.sheet(path, home)
        if book:
            names.add(book.readable, notes)
    else:
        book = workspace.book(home.book) if home.book else None
    if book:
        names.add(book.readable, book.readable.notes)
    return names


def name_at(workspace: Workspace, point: Span) -> tuple[Names, Span | None]:
    names, home = names_in(workspace, point.path), workspace.home(point.path)
    if home.book and not home.sheet and not names.at(point):
        book = workspace.book(home.book)
        if book.sound:
            names.add(book, book.examples(lambda it: Span.of(it.place).touches(point)))
    return names, names.at(point)


class Reach(NamedTuple):
    """All the books that read some file, and their sheets."""

    names: Names
    books: list[Analysis]
    sheets: dict[Path, Sheet]
    examples: list[Recorder]


def reach_of(workspace: Workspace, files: Iterable[Path], *ids: str) -> Reach:
    """Of the examples, it runs those that spell one of the `ids`."""
    wanted, spellings = set(files), set(map(fold, ids))

    def readers(locations: Iterable[Path]) -> list[Analysis]:
        books = map(workspace.book, dict.fromkeys(map(real, locations)))
        return [book for book in books if wanted & book.readable.files]

    # A base may lie outside the editor's folders.
    books = readers(Path(at) for it in readers(workspace.books) for at in it.readable.inputs.books)
    reach = Reach(Names(), books, {}, [])
    for book in books:
        reach.names.add(book.readable, book.readable.notes)
        if book.sound:
            reach.examples.append(book.examples(lambda it: fold(it) in spellings))
            reach.names.add(book, reach.examples[-1])
    locations = {book.locations[0] for book in books}
    for path, home in workspace.found.items():
        keys = read_keys(path, workspace.buffers.read_mended)[0] if home.sheet else None
        if keys is not None and locations.intersection(workspace.books_for(path, keys, home)):
            sheet = workspace.sheet(path, home)
            assert sheet.book is not None
            if sheet.book not in books:  # a mix of expansions
                books.append(sheet.book)
                reach.names.add(sheet.book.readable, sheet.book.readable.notes)
            reach.names.add(sheet.book.readable, sheet.notes)
            reach.sheets[path] = sheet
    return reach
