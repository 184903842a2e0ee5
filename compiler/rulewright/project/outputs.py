"""Composes the back ends: which files go where under the output folder."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from .. import __version__
from ..codegen.package import package_name, python_package
from ..emit.builder import builder_files, listing
from ..emit.bundle import bundle_bytes
from ..emit.bundle.schema import schema_text
from ..emit.bundle.versions import format_of
from ..emit.js import package_files, runtime_modules
from ..emit.js.book_types import book_types
from ..emit.js.project import book_files, project_files
from ..emit.lazy import InLanguage, WithFolders
from ..emit.markdown import markdown_files
from ..emit.python import pyproject_files
from ..emit.python_lookups import lookup_files
from ..emit.schemas import schema_files
from ..emit.site import library_files, site_files
from ..graphs.graph import PrerequisiteGraph
from ..messages import speaking
from ..messages.locales import canonical_tag, shipped_language
from ..pages.credits import notice_comment
from ..pages.reference import BookSummary, Reference
from ..pages.wording import Wording
from ..runtime.values.address import file_name
from .book import Compiled
from .manifest import Cover
from .writing import Content, Files


class BookOutputs:
    """One book's files. They are made as they are asked for, so few are in memory at once."""

    def __init__(self, book: Compiled, graph: PrerequisiteGraph | None = None) -> None:
        """Without a `graph` it makes its own, and can so be read while the checks run."""
        self.book, self._graph = book, graph
        self.id = book.model.id
        self.name = file_name(self.id)
        """Of its files and folders."""
        self._reader: Cover = {"gm": "true"} if book.model.gm else {}

    @cached_property
    def reference(self) -> Reference:
        with speaking(self.book.model.language):
            return Reference(self.book.model, self.book.program, self._graph)

    @cached_property
    def bundle_file(self) -> bytes:
        with speaking(self.book.model.language):
            return bundle_bytes(self.reference)

    @property
    def bundle(self) -> str:
        return self.bundle_file.decode()

    @cached_property
    def _translations(self) -> dict[str, BookOutputs]:
        return {tag: BookOutputs(it) for tag, (it, _) in self.book.translations.items() if it}

    @cached_property
    def site(self) -> Mapping[str, Content]:
        """Relative to `site/<id>/`. Each file is made when it is read."""

        def translated(tag: str) -> Mapping[str, Content]:
            return self._translations[tag]._own_site if tag in self._translations else {}

        others = self.book.model.source.languages[1:]
        return WithFolders(self._own_site, {tag: partial(translated, tag) for tag in others})

    @cached_property
    def _own_site(self) -> Mapping[str, Content]:
        app = builder_files(
            runtime_modules, self.id, lambda: self.bundle_file, self.book.model.folder
        )
        return self._worded(lambda: site_files(self.reference, app))

    def _worded(self, files: Callable[[], Mapping[str, Content]]) -> Mapping[str, Content]:
        with speaking(self.book.model.language):
            return InLanguage(files())

    def _markdown(self) -> Mapping[str, Content]:
        return self._worded(lambda: markdown_files(self.reference))

    def cover(self) -> Cover:
        rules = self.book.model.rules
        cover = {"id": self.id, "version": rules.version, "bases": " ".join(rules.bases)}
        return cover | self._reader

    def files(self) -> Files:
        """Everything but the site."""
        model = self.book.model
        yield from _under(f"schemas/{self.name}", schema_files(Wording(model, self.book.program)))
        yield from _under("python", python_package(model.rules, notice_comment(model, "#")))
        bundle = self.bundle_file
        yield from _under(f"python/{package_name(self.id)}", lookup_files(model.rules, bundle))
        yield f"bundles/{self.name}.json", bundle
        types = notice_comment(model, "//") + book_types(model.rules, format_of(model))
        yield f"js/books/{self.name}.d.ts", types
        yield from _under("npm", book_files(self.name, bundle, types))
        yield from _under(f"docs/{self.name}", self._markdown())
        for tag, translated in self._translations.items():
            yield f"bundles/{self.name}.{tag}.json", translated.bundle_file
            yield from _under(
                "npm", book_files(f"{self.name}.{tag}", translated.bundle_file, types)
            )
            yield from _under(f"docs/{self.name}/{tag}", translated._markdown())

    def site_cover(self) -> Cover:
        return self.reference.cover._asdict() | self._reader

    def site_files(self) -> Files:
        """Relative to `site/`."""
        yield from _under(self.name, self.site)


def shared_files(main: Cover, *, private: bool) -> Files:
    """The files that belong to no one book. `private` keeps git, PyPI and npm from the folder."""
    if private:
        yield ".gitignore", "*\n"
    yield from _under("python", pyproject_files(main["id"], main["version"], private=private))
    yield from _under("js", package_files(__version__))
    yield from _under(
        "npm", project_files(main["id"], file_name(main["id"]), main["version"], private=private)
    )
    yield "bundles/bundle.schema.json", schema_text()


def shared_site_files(covers: Sequence[Cover]) -> Files:
    books = [BookSummary(*(cover.get(key, "") for key in BookSummary._fields)) for cover in covers]
    tag, *others = {book.languages.partition(" ")[0] for book in books} or ["en"]
    with speaking(shipped_language("en" if others else canonical_tag(tag) or "en")):
        files = library_files(books)
    yield from files.items()
    yield "books.js", listing(books)


def _under(folder: str, files: Mapping[str, Content]) -> Iterator[tuple[str, Content]]:
    return ((f"{folder}/{path}", content) for path, content in files.items())
