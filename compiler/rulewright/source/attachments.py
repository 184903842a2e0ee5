"""The files that a book has beside its rules: spreadsheets, chapters, example sheets and assets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from ..diagnostics import Diagnostic, File, Place
from ..runtime.values.address import Address
from . import folder as files
from .example_sheets import linked_sheets, sheets_of
from .excerpt import without_front_matter
from .layers import LayerReader
from .overlay import Layer
from .reader import parse_tree
from .spellings import loosely
from .text import read_bytes, start_of
from .tree import Items, Keys, Scalar


class Attachments:
    def __init__(self, books: LayerReader) -> None:
        self.books = books
        self.report = books.report
        self.tables: set[Path] = set()
        """The spreadsheets that were read."""

    def read_table(self, name: Scalar) -> tuple[File, bytes] | None:
        path = self.books.find(name, files.SPREADSHEETS)
        data = self.books.provider(path, self.report) if path else None
        if path is None or data is None:
            return None
        self.tables.add(path)
        self.books.inputs.saw_table(path, data)
        return File(str(path), self.books.label(name, path), ""), data

    def chapters(self, tree: Keys) -> Iterator[tuple[Scalar, Path]]:
        chapters = tree.mapping("chapters")
        for chapter in chapters:
            for name in chapters.mapping(chapter).words("file"):
                if released := self.books.homes[name.place.file].released:
                    yield chapter, released.path
                elif path := self.books.find(name, files.MARKDOWN):
                    yield chapter, path
                else:
                    self.books.check.broken.add(Address("chapters", chapter))

    def sheets(self, tree: Keys) -> Iterator[tuple[Scalar, Path]]:
        for example in tree.get("examples") or ():
            for name in sheets_of(example) if isinstance(example, Keys) else ():
                if path := self.books.find(name, files.SHEETS):
                    yield name, path

    def read_chapters(self, tree: Keys, paths: dict[Scalar, Path]) -> dict[str, Scalar]:
        chapters = tree.mapping("chapters")
        texts: dict[str, Scalar] = {}
        for chapter, path in paths.items():
            [name] = chapters.mapping(chapter).words("file")
            if released := self.books.homes[name.place.file].released:
                texts[str(chapter)] = released.chapter(chapter)
            elif file := self.books.read(path, self.books.label(name, path)):
                texts[str(chapter)] = without_front_matter(Scalar.at(file.text, Place(file, 1, 1)))
        self.books.check.broken.update(
            Address("chapters", key) for key in chapters if key not in texts
        )
        chapters.refill(pair for pair in chapters.items() if pair[0] in texts)
        return texts

    def read_sheets(self, tree: Keys, paths: dict[Scalar, Path]) -> dict[str, Keys]:
        sheets: dict[str, Keys] = {}
        pending, parse = list(paths.items()), partial(parse_tree, report=self.report)
        for name, path in pending:
            text = self.books.read(path, self.books.label(name, path))
            sheet = self.books.recall(text, parse) if text else None
            if sheet is None:
                continue
            sheets[str(name)] = sheet
            for link in linked_sheets(name, sheet):
                if link not in dict(pending) and (found := self.books.find(link, files.SHEETS)):
                    pending.append((link, found))
        if isinstance(examples := tree.get("examples"), Items):
            examples[:] = [
                example
                for example in examples
                if isinstance(example, Keys) and all(n in sheets for n in sheets_of(example))
            ]
        return sheets

    def read_assets(self, tree: Keys, top: Layer) -> dict[str, bytes]:
        folders = [self.books.folders[layer] for layer in (*top.bases, top)]
        paths = {folder.inside(path): path for folder in folders for path in folder.assets}
        site = tree.mapping("site")
        for key, suffixes in (("logo", files.IMAGES), ("stylesheet", files.STYLESHEETS)):
            for name in site.words(key):
                if path := paths.get(name) or self.books.find(name, suffixes):
                    inside = (
                        name if name in paths else self.books.label(name, path).partition("/")[2]
                    )
                    paths[str(inside)] = path
                    site[site.key(key)] = Scalar.at(inside, name.place)
                else:
                    del site[key]
        read = {name: read_bytes(path, self.report) for name, path in sorted(paths.items())}
        return {name: data for name, data in read.items() if data is not None}

    def take_handouts(self, top: Layer, named: set[Path], chapters: Iterable[str]) -> None:
        """A file becomes an asset once some text names it. The pages decide what is published."""
        texts = [*chapters, *(file.text for file in self.books.homes)]
        texts += [str(top.tree.get("entries"))] if self.tables else []
        for layer, folder in self.books.folders.items():
            found = [p for p in folder.others if p.suffix.lower() in files.HANDOUTS]
            found = [path for path in found if path not in named]
            written = loosely(unquote("\n".join(texts))) if found else ""
            used = [path for path in found if layer is not top or loosely(path.name) in written]
            folder.assets += used
            named.update(used)

    def report_strays(self, named: set[Path]) -> None:
        chapter_lost = any(address.group == "chapters" for address in self.books.check.broken)
        for folder in self.books.folders.values():
            for path in folder.others:
                is_prose = path.suffix.lower() in files.MARKDOWN
                if path in named or path.resolve() in self.books.layers:
                    continue
                if path.suffix.lower() in files.DOCUMENTS:
                    message = f"no text links to `{folder.inside(path)}`, so it is not published"
                    help = f"to publish it, write `[a name](<{folder.inside(path)}>)` in a text"
                    self.report.add(
                        Diagnostic("stray_file", message, start_of(path), "warning", help=help)
                    )
                elif not (is_prose and chapter_lost):
                    help = "list it under `chapters`" if is_prose else "rule files end in `.yaml`"
                    if path.suffix.lower() in (".csv", ".tsv", *files.WORKBOOKS):
                        help = "name it under `imports`"
                    self.report.error(
                        "stray_file",
                        f"the rulebook does not use `{folder.inside(path)}`",
                        start_of(path),
                        help=f"{help}; anything else belongs outside the folder",
                    )
