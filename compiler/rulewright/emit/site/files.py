"""Lists the files of a site, each with the function that makes it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import resources
from importlib.resources.abc import Traversable
from itertools import chain

from ...messages import spoken
from ...messages.collation import alphabetical
from ...pages.addresses import path_of
from ...pages.reference import BookSummary, Reference
from ..lazy import Content, LazyFiles
from .colours import favicon, theme
from .renderer import SiteRenderer
from .search import search_index
from .templating import template

_STATIC = resources.files(__package__) / "static"

Makers = dict[str, Callable[[], Content]]


class _SiteFiles(LazyFiles):
    """The pages of diagrams take work even to list, which no other page should wait for."""

    def __init__(self, makers: Makers, diagrams: Callable[[], Makers]) -> None:
        super().__init__(makers)
        self._diagrams = cache(diagrams)

    def __getitem__(self, path: str) -> Content:
        return (self._makers.get(path) or self._diagrams()[path])()

    def __contains__(self, path: object) -> bool:
        return path in self._makers or path in self._diagrams()

    def __iter__(self) -> Iterator[str]:
        return chain(self._makers, self._diagrams())

    def __len__(self) -> int:
        return len(self._makers) + len(self._diagrams())


def site_files(reference: Reference, app: Makers) -> Mapping[str, Content]:
    """`app` has the files of the builder and the roller, which the pages load."""
    site, cover = SiteRenderer(reference), reference.cover

    def pages(addresses: Iterable[str]) -> Makers:
        return {f"{path_of(address)}.html": partial(site.page, address) for address in addresses}

    makers: Makers = {
        f"{path_of(old)}.html": partial(site.redirect, old, new)
        for old, new in reference.moved.items()
    }
    makers |= pages(reference.addresses)
    makers |= {to: partial(site.assets.content, path) for path, to in site.assets.paths.items()}
    makers |= dict(_static(_STATIC, "static")) | app
    makers |= {
        "book.html": site.whole_book,
        "builder.html": site.builder,
        "static/colours.css": partial(theme, cover.colour),
        "static/icon.svg": partial(favicon, cover.colour),
        "static/messages.js": _browser_messages,
        "static/search-index.js": partial(search_index, reference),
    }
    return _SiteFiles(makers, lambda: pages(reference.diagram_addresses()))


def library_files(covers: Sequence[BookSummary]) -> Mapping[str, Content]:
    """The index over all the books, which stands beside their folders."""
    books = alphabetical(sorted(covers, key=lambda cover: cover.id), lambda cover: cover.title)
    notices = dict.fromkeys(book.notice for book in books)
    notice = [line for lines in notices for line in lines.splitlines()]
    return {"index.html": template("library.html").render(books=books, notice=notice)}


def _browser_messages() -> str:
    """The script of that name, with the part of the catalogue that it reads."""
    entries = json.dumps(spoken().part("browser"), ensure_ascii=False, indent=2)
    script = (_STATIC / "messages.js").read_text(encoding="utf-8")
    return f"{script}\nglobalThis.rulewrightMessages = {{ browser: {entries} }};\n"


def _static(folder: Traversable, path: str) -> Iterator[tuple[str, Callable[[], Content]]]:
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        if item.is_dir():
            yield from _static(item, f"{path}/{item.name}")
        else:
            yield f"{path}/{item.name}", item.read_bytes
