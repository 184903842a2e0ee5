"""Which files a site has."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import resources
from importlib.resources.abc import Traversable

from ...pages.addresses import path_of
from ...pages.reference import Cover, Reference
from ..lazy import Content, LazyFiles
from .colours import favicon, theme
from .html import Site, template
from .search import search_index

_STATIC = resources.files(__package__) / "static"


def site_files(reference: Reference) -> Mapping[str, Content]:
    site, cover = Site(reference), reference.cover
    makers: dict[str, Callable[[], Content]] = {
        f"{path_of(old)}.html": partial(site.redirect, old, new)
        for old, new in reference.moved.items()
    }
    makers |= {f"{path_of(a)}.html": partial(site.page, a) for a in reference.addresses}
    makers |= {f"assets/{p}": partial(bytes, data) for p, data in reference.book.assets.items()}
    makers |= dict(_static(_STATIC, "static"))
    makers |= {
        "book.html": site.whole_book,
        "builder.html": site.builder,
        "static/colours.css": partial(theme, cover.colour),
        "static/icon.svg": partial(favicon, cover.colour),
        "static/search-index.js": partial(search_index, reference),
    }
    return LazyFiles(makers)


def library_files(covers: Sequence[Cover]) -> Mapping[str, Content]:
    """The index over all the books, which stands beside their folders."""
    books = sorted(covers, key=lambda cover: (cover.title.casefold(), cover.id))
    return {"index.html": template("library.html").render(books=books)}


def _static(folder: Traversable, path: str) -> Iterator[tuple[str, Callable[[], Content]]]:
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        if item.is_dir():
            yield from _static(item, f"{path}/{item.name}")
        else:
            yield f"{path}/{item.name}", item.read_bytes
