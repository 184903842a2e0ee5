"""An overlay without the text of the bases that it links to rather than republishes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..diagnostics import Place, Report
from ..formula.operations import Op
from ..formula.types import TEXT
from ..runtime.values.address import Address
from ..source.tree import Items, Keys, Scalar, Tree
from .build import build_model
from .rulebook import Rulebook

_LONGEST_FIGURE = 80
"""A longer field of text is prose."""


def abridged(book: Rulebook) -> Rulebook:
    """It keeps every rule and name, which sheets need."""
    source, linked = book.source, frozenset(book.site.bases)
    changed = {it.address.thing for it in book.changes if it.book not in linked}

    def is_theirs(address: Address, place: Place) -> bool:
        """A bundle is one file, whatever books its things are from."""
        untouched = book.book_of(address.thing) in linked and address.thing not in changed
        return untouched or place.file.label.partition("/")[0] in linked

    fields = {
        it.place for about in book.about.values() for its in about.fields.values() for it in its
    }
    left = {text.place: "" for at, text in book.texts() if is_theirs(at, text.place)}
    left = {place: rest for place, rest in left.items() if place not in fields}
    left |= {text.place: "…" for at, text in _prose_fields(book) if is_theirs(at, text.place)}

    def value(tree: Tree) -> Tree:
        if isinstance(tree, Scalar):
            return Scalar.at(left[tree.place], tree.place) if tree.place in left else tree
        return Items.at(tree.place, map(value, tree)) if isinstance(tree, Items) else keys(tree)

    def keys(tree: Keys) -> Keys:
        return Keys.at(tree.place, ((key, value(it)) for key, it in tree.items()))

    shorter = replace(
        source,
        tree=keys(source.tree),
        base_tree=source.base_tree and keys(source.base_tree),
        chapters={
            id: Scalar.at("", text.place) if text.place in left else text
            for id, text in source.chapters.items()
        },
        linked=linked,
    )
    model = build_model(shorter, Report())
    assert model is not None
    return model


def _prose_fields(book: Rulebook) -> Iterator[tuple[Address, Scalar]]:
    """The long values of text that no rule reads."""
    read = {node.name for it in book.formulas for node in it.node.walk() if node.op == Op.FIELD}
    for kind in book.rules.kinds:
        ids = [f.id for f in kind.fields if TEXT in (f.type, f.type.item) and f.id not in read]
        entries = book.source.tree.mapping("entries").mapping(kind.id)
        for entry in entries if ids else ():
            texts = (text for id in ids for text in entries.mapping(entry).words(id))
            address = Address("entries", kind.id, entry)
            yield from ((address, text) for text in texts if len(text) > _LONGEST_FIGURE)
