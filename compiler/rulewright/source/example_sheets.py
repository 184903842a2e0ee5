"""Which sheets a book's examples name."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from .folder import SHEETS
from .tree import Items, Keys, Scalar, Tree


def sheets_of(example: Keys) -> Iterator[Scalar]:
    """Its own sheet, those of its inputs, and those that their states link to."""
    for name in example.words("sheet"):
        yield name
        yield from _files_in(example.get("state"), name)
    for stated in (*example.mapping("inputs").values(), example.get("turn_order")):
        for item in stated if isinstance(stated, Items) else [stated]:
            yield from sheets_of(item) if isinstance(item, Keys) else _files_in(item)


def linked_sheets(name: str, sheet: Keys) -> Iterator[Scalar]:
    """Those that the sheet's own state links to."""
    for key, state in sheet.items():
        if key.lower().rstrip("_") == "state":
            yield from _files_in(state, name)


def _files_in(tree: Tree | None, beside: str = "") -> Iterator[Scalar]:
    """Each text in it that names a sheet's file, as a path from the book's folder."""
    if isinstance(tree, Scalar) and tree.lower().endswith(SHEETS):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(beside), tree))
        yield Scalar.at(path, tree.place)
    elif isinstance(tree, Keys | Items):
        for part in tree.values() if isinstance(tree, Keys) else tree:
            yield from _files_in(part, beside)
