"""The rules as they were written, which let a bundle be compiled, extended and mixed again.

It is all taken from the merged tree, so it holds nothing that the book has removed or withholds.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ...formula.tree import Formula
from ...model.context import name_for
from ...model.kinds import ENTRY_KEYS
from ...model.rulebook import Rulebook
from ...runtime.values.address import Address
from ...runtime.values.names import Index, fold
from ...runtime.values.raw import is_empty
from ...runtime.values.rules import Entry
from ...runtime.values.things import to_json
from ...runtime.values.types import Field
from ...source import Items, Keys, Scalar, Tree
from ...source.layout import COLLECTIONS, ORDERED, is_thing
from ...source.overlay import KeyPath, descend
from ...source.po import WORD, key_of
from .trees import Json, stated

_FRONT = ("id", "title", "version", "formerly", "language", "text", "credits", "licence")
_KEPT = (*_FRONT, *COLLECTIONS, "paths", "turn_order", "messages")
"""The rest name files that a bundle does not have."""
_FILE_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?!<?(?:[A-Za-z][A-Za-z0-9+.-]*:|#))[^()]*\)")
"""A picture or a handout, of which only the label can stay."""


def source_json(book: Rulebook) -> Json:
    writer, tree = _Writer(book), book.source.tree
    rules = {key: writer.plain(tree[key], (key,)) for key in _KEPT if tree.get(key)}
    chapters = {id: writer.text(text) for id, text in book.source.chapters.items()}
    patch = {"patch": writer.patch(rules)} if book.rules.bases else {}
    tag = book.language.tag
    translated = stated(
        translations=dict(_translations(book)), language=tag != book.source.languages[0] and tag
    )
    return {"rules": rules, **patch, "chapters": chapters, **translated}


def _translations(book: Rulebook) -> Iterator[tuple[str, list[list[str]]]]:
    """All that this language uses, and of the others the names, which sheets may use."""
    names = [key_of(Address(at, "name"), it.names[0]) for at, it in book.about.items() if it.names]
    words = (*book.rules.word_names, *(it.id for pool in book.rules.pools for it in pool.sorts))
    names += (key_of(WORD, word.replace("_", " ")) for word in words)
    elsewhere = tuple(f"{base}/" for base in book.source.linked)
    used = [it.key for it in book.units if not it.place.file.label.startswith(elsewhere)]
    for tag, texts in sorted(book.source.translations.texts.items()):
        keys = dict.fromkeys((*used, *names)) if tag == book.language.tag else names
        if found := [[*key, str(texts[key])] for key in keys if key in texts]:
            yield tag, found


def stated_fields(fields: Index[Field], entry: Keys) -> dict[str, str]:
    """The id of each field that an entry gives a value, by its key as written."""
    found = {}
    for key, value in entry.items():
        if key in ENTRY_KEYS:
            continue
        if (field := fields.by_id.get(key)) is None:
            spelt = fields.by_spelling.get(fold(key))
            field = spelt[0] if spelt else fields.by_former_id.get(fold(key))
        if field and (field.type.item or not is_empty(value)):  # an empty list is a value
            found[str(key)] = field.id
    return found


class _Writer:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._fields = {kind.id: Index(kind.fields) for kind in book.rules.kinds}
        self._entries: dict[KeyPath, Entry[Formula]] = {
            ("entries", kind.id, entry.id): entry
            for kind in book.rules.kinds
            for entry in kind.entries
        }

    def text(self, text: Scalar) -> str:
        published = self._book.published.get(text.place, text)
        return _FILE_LINK.sub(r"\1", published) if "](" in published else str(published)

    def plain(self, tree: Tree, path: KeyPath) -> Any:
        if isinstance(tree, Scalar):
            return self.text(tree)
        if isinstance(tree, Items):
            return [self.plain(item, path) for item in tree]
        if path[-1] == "accept" and self._accepts(Address(*path[:-1])):
            return dict.fromkeys(map(str, tree), "The reason is not published.")
        if entry := self._entries.get(path):
            return dict(sorted(self._entry(tree, path, entry)))
        # `kinds` has their order.
        pairs = sorted(tree.items()) if path == ("entries",) else tree.items()
        own = {str(key): self.plain(value, (*path, key)) for key, value in pairs}
        if path[:-1] == ("chapters",):  # its file is its only text
            own.pop("text", None)
            own["file"] = f"{path[1]}.md"
        return own

    def _accepts(self, address: Address) -> bool:
        about = self._book.about.get(address)
        return bool(about and about.accept)

    def _entry(self, keys: Keys, path: KeyPath, entry: Entry[Formula]) -> Iterator[tuple[str, Any]]:
        """The same however its values were spelled, in YAML or in a spreadsheet."""
        fields = stated_fields(self._fields[entry.kind], keys)
        for key, value in keys.items():
            if key in fields:
                if fields[key] in entry.fields:
                    yield fields[key], to_json(entry.fields[fields[key]])
                continue
            plain = self.plain(value, (*path, key))
            plain = plain.strip() if isinstance(plain, str) else plain
            if not is_empty(plain) and (key, plain) != ("name", name_for(path[-1], title=True)):
                yield str(key), plain

    def _is_own(self, tree: Tree) -> bool:
        return tree.place.file.label.startswith(f"{self._book.id}/")

    def patch(self, rules: Json) -> Json:
        """An overlay that makes this book of its bases."""
        book, tree = self._book, self._book.source.tree
        named = (*_FRONT, "turn_order")
        patch = {key: rules[key] for key in named if key in rules and self._is_own(tree[key])}
        patch["extends"] = list(book.rules.bases)
        for change in (change for change in book.changes if change.book == book.id):
            parent, path, rest = descend(tree, change.address)
            if change.action == "removed":
                patch.setdefault("remove", []).append(change.address)
            elif rest or path[0] not in rules:
                continue
            elif change.action == "changed":
                value = self.plain(parent[path[-1]], path)
                _put(patch, ("change", *path), value)
            elif is_thing(path):
                value, after = self.plain(parent[path[-1]], path), self._after(path)
                _put(patch, path, value | after if after else value)
            elif isinstance(items := parent[path[-1]], Items):
                own = [self.plain(item, path) for item in items if self._is_own(item)]
                _put(patch, path if path[0] == "paths" else ("append", change.address), own)
        return patch

    def _after(self, path: KeyPath) -> Json:
        if path[0] not in ORDERED:
            return {}
        ids = [str(id) for id in self._book.source.tree.mapping(path[0])]
        at = ids.index(path[1])
        later = (Address(path[0], id) for id in ids[at:])
        if at == 0 or all(self._book.book_of(address) == self._book.id for address in later):
            return {}
        return {"after": ids[at - 1]}


def _put(into: Json, path: KeyPath, value: object) -> None:
    for key in path[:-1]:
        into = into.setdefault(str(key), {})
    into[str(path[-1])] = value
