"""Applies an overlay to its base: removals, then additions, changes and appended list items."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic, Note, Place, Report, did_you_mean
from ..ids import is_id
from ..runtime.values.address import Address
from .book import OverlayChange
from .layout import COLLECTIONS, ORDERED, depth_of, is_thing
from .noting import note_address, note_repeat
from .order import put_in_order
from .reader import written_twice
from .released import Released
from .tree import Items, Keys, Scalar, Tree

KeyPath = tuple[str, ...]
"""Not an `Address`, since a table's row may have dots of its own."""

_PATCHES = ("remove", "change", "append")
_NAMING = ("id", "title", "format", "version", "formerly")
_NOT_INHERITED = (*_NAMING, "examples")


@dataclass(eq=False)
class Layer:
    """One book's own files, merged."""

    id: str
    tree: Keys
    bases: list[Layer] = field(default_factory=list)
    """Every book below it, the deepest first."""
    released: Released | None = None

    @property
    def whole(self) -> Released | None:
        """The bundle, if it stands for its bases too."""
        return None if self.bases else self.released

    @property
    def ids(self) -> tuple[str, ...]:
        return (*(self.whole.bases if self.whole else ()), self.id)

    def mixed_with(self, others: Collection[Layer]) -> Layer:
        """A book of this one's name that extends them all, in whatever order they come."""
        below = {base for book in (self, *others) for base in book.bases}
        books = sorted({self, *others} - below, key=lambda book: book.id)
        bases = dict.fromkeys(layer for book in books for layer in (*book.bases, book))
        names = (pair for pair in self.tree.items() if pair[0] in _NAMING)
        return Layer(self.id, Keys.at(self.tree.place, names), list(bases), self.released)


class _Edit(NamedTuple):
    address: KeyPath
    action: Literal["added", "changed", "removed"]
    layer: Layer
    place: Place


class LayerStack:
    """The book that results as layers are applied, each after all its bases."""

    def __init__(self, report: Report, broken: Collection[str]) -> None:
        self.tree = Keys()
        self.origins: dict[Address, str] = {}
        self._inherited: list[OverlayChange] = []
        self._report = report
        self._broken = broken
        self._edits: list[_Edit] = []
        self._by_thing: dict[KeyPath, list[_Edit]] = {}
        self._conflicts: list[tuple[_Edit, _Edit]] = []

    def apply(self, layer: Layer) -> None:
        own = layer.tree
        self.tree.place = own.place
        self.tree.refill(pair for pair in self.tree.items() if pair[0] not in _NOT_INHERITED)
        if not layer.bases:
            for key in [key for key in own if key in _PATCHES and own[key]]:
                message = f"`{key}` needs a book to work on"
                self._report.error("no_base", message, key.place, help="name it in `extends`")
        for address in own.words("remove") if layer.bases else ():
            self._remove(address, layer)
        for key, value in own.items():
            if key not in ("extends", *_PATCHES):
                self._add(self.tree, (), key, value, layer)
        for address, value in own.mapping("change").items() if layer.bases else ():
            if found := self._follow(address, layer):
                parent, path = found
                self._change(parent, path, value, address.place, layer)
        for address, value in own.mapping("append").items() if layer.bases else ():
            self._append(address, value, layer)
        if layer.whole:
            self.origins |= layer.whole.origins
            self._inherited += layer.whole.changes
        for top in ORDERED:
            put_in_order(self.tree.mapping(top), top, self._broken, self._report)

    def finish(self) -> tuple[OverlayChange, ...]:
        for first, second in self._conflicts:
            address = Address(*max(first.address, second.address))
            self._report.add(
                Diagnostic(
                    "overlay_conflict",
                    f"`{first.layer.id}` and `{second.layer.id}` both change `{address}`",
                    second.place,
                    notes=(Note(f"`{first.layer.id}` does so here", first.place),),
                    help="settle it with a `change` or `remove` in the book that extends both",
                    about=address.thing if "removed" in (first.action, second.action) else address,
                )
            )
        changes = (OverlayChange(Address(*e.address), e.action, e.layer.id) for e in self._edits)
        return tuple(dict.fromkeys((*self._inherited, *changes)))

    def _add(self, into: Keys, parent: KeyPath, key: Scalar, value: Tree, layer: Layer) -> None:
        path, old = (*parent, key), into.get(key)
        note_repeat(self._report, key, () if old is None else into)
        if is_thing(path):
            if old is None:
                into[key] = value
                self.origins[Address(*path)] = layer.id
                self._record(_Edit(path, "added", layer, key.place))
            else:
                self._report.add(self._added_twice(into.key(key), key, Address(*path), layer))
        elif isinstance(value, Keys) and (old is None or isinstance(old, Keys)):
            inner = into[key] = Keys.at(value.place) if old is None else old
            for name, item in value.items():
                self._add(inner, path, name, item, layer)
        elif path == ("credits",):
            lines = [*into.words(key), *layer.tree.words(key)]
            into[key] = Items.at(value.place, dict.fromkeys(lines))
        elif path[0] == "paths" and isinstance(value, Items):
            into[key] = Items.at(value.place, [*(old or ()), *value])
            self._record(_Edit(path, "added", layer, key.place))
        else:
            into[key] = value

    def _added_twice(self, first: Scalar, key: Scalar, at: Address, layer: Layer) -> Diagnostic:
        help = f"to alter it, write `{at}` under `change`"
        twice, other = written_twice(first, key, "duplicate_id", help), self.origins.get(at)
        if other is None or any(other in base.ids for base in layer.bases):
            return twice
        message = f"`{other}` and `{layer.id}` both add `{at}`"
        help = "rename one of them; if it is from a base that they share, name that base too"
        return replace(twice, message=message, help=help, about=at)

    def _change(self, parent: Keys, path: KeyPath, new: Tree, place: Place, layer: Layer) -> None:
        old = parent.get(path[-1])
        above_things = len(path) < depth_of(path[0]) and path[0] in COLLECTIONS
        if isinstance(old, Keys) and isinstance(new, Keys):
            for key, value in new.items():
                note_repeat(self._report, key, old)
                if above_things and key not in old:
                    self._no_match(key, path, key, old, layer)
                else:
                    self._change(old, (*path, key), value, key.place, layer)
        elif new == {}:
            help = f"to take it away, list `{Address(*path)}` under `remove`"
            self._report.error("missing_value", "this change has no new value", place, help=help)
        elif isinstance(new, Items) and (signed := list(filter(_is_signed, new))):
            message = "a change replaces the whole list, so a sign has no meaning here"
            help = "use `append` to add to a list, and `remove` to take a word out"
            self._report.error("bad_value", message, signed[0].place, help=help)
        else:
            parent[Scalar.at(path[-1], place)] = new
            self._record(_Edit(path, "changed", layer, place))

    def _append(self, address: Scalar, more: Tree, layer: Layer) -> None:
        """As everywhere, one value is a list of one, and none is an empty list."""
        parent, path, rest = descend(self.tree, address)
        inside_thing = bool(path) and path[0] in COLLECTIONS and len(path) >= depth_of(path[0])
        if inside_thing and rest and "." not in rest and isinstance(parent[path[-1]], Keys):
            note_address(self._report, address, self.tree, path)
            parent, path = parent.mapping(path[-1]), (*path, rest)
        elif not self._follow(address, layer):
            return
        old = parent.pop(Scalar(path[-1]), None)  # so that a misfit is blamed on this book's key
        if old is None and path[0] == "entries" and len(path) == 4:
            fields = self.tree.mapping("kinds").mapping(path[1]).mapping("fields")
            old = fields.mapping(path[3]).get("default")
        items = (*_as_items(old), *_as_items(more))
        parent[Scalar.at(path[-1], address.place)] = Items.at(more.place, items)
        self._record(_Edit(path, "added", layer, address.place))

    def _remove(self, address: Scalar, layer: Layer) -> None:
        head, _, word = address.rpartition(".")
        parent, path, rest = descend(self.tree, head)
        note_address(self._report, address, self.tree, path)
        holder = parent[path[-1]] if path and not rest else None
        if isinstance(holder, Items) and _remove_word(holder, word):
            self._record(_Edit((*path, word), "removed", layer, address.place))
            return
        found = (parent, path) if holder == word else self._follow(address, layer, removing=True)
        if found:
            del found[0][found[1][-1]]
            self._record(_Edit(found[1], "removed", layer, address.place))

    def _follow(
        self, address: Scalar, layer: Layer, *, removing: bool = False
    ) -> tuple[Keys, KeyPath] | None:
        parent, path, rest = descend(self.tree, address)
        note_address(self._report, address, self.tree, path)
        if path and path[0] in _NOT_INHERITED:
            message = f"`{path[0]}` is not inherited, so there is nothing to change"
            self._report.error(
                "unknown_address", message, address.place, help="state it in this book"
            )
        elif path and Address(*path) == Address(address):
            return parent, path
        else:
            node = parent[path[-1]] if path else parent
            self._no_match(address, path, rest, node, layer, removing)
        return None

    def _no_match(
        self,
        written: Scalar,
        path: KeyPath,
        rest: str,
        node: Tree,
        layer: Layer,
        removing: bool = False,
    ) -> None:
        wanted = (*path, *rest.split("."))
        thing = wanted[: depth_of(wanted[0])]
        if Address(*thing) in self._broken:
            return
        for edit in self._edits_at(thing):
            gone = edit.action == "removed" and _within(wanted, edit.address)
            sibling = edit.layer is not layer and edit.layer not in layer.bases
            settling = removing and any(edit in conflict for conflict in self._conflicts)
            if gone and (sibling or settling):
                self._record(
                    _Edit(wanted, "removed" if removing else "changed", layer, written.place)
                )
                return
        step, above = wanted[len(path)], Address(*path)
        names = [node] if isinstance(node, Scalar) else [n for n in node if isinstance(n, str)]
        if suggestion := did_you_mean(step, names):
            help = suggestion
        elif removing or not path:
            help = "an address is the path of keys to a thing, such as `entries.KIND.ID`"
        elif len(path) < len(thing):
            help = f"to add it, write it under `{path[0]}` as in any book"
        elif isinstance(node, Keys):
            help = f"to add the key, write `{above}: {{{step}: ...}}`"
        else:
            help = f"`{above}` has no keys, so change it as a whole"
        start = len(written) - len(rest)
        message = f"`{above}` has nothing called `{step}`"
        if not path:
            message = f"the base has nothing called `{step}`"
        self._report.error(
            "unknown_address", message, written.place_of(start, start + len(step)), help=help
        )

    def _edits_at(self, thing: KeyPath) -> list[_Edit]:
        """Those inside a thing, or of a whole collection that holds it."""
        return [e for n in range(len(thing)) for e in self._by_thing.get(thing[: n + 1], ())]

    def _record(self, edit: _Edit) -> None:
        layer = edit.layer
        if not layer.bases:
            return
        self._edits.append(edit)
        self._conflicts = [pair for pair in self._conflicts if not _settles(edit, *pair)]
        # Lists of paths grow together, so the thing in dispute there is the kind's whole list.
        thing = edit.address[: 2 if edit.address[0] == "paths" else depth_of(edit.address[0])]
        for earlier in (
            self._edits[:-1] if len(thing) < depth_of(thing[0]) else self._edits_at(thing)
        ):
            if not _overlap(edit, earlier) or earlier.layer in layer.bases:
                continue
            if earlier.layer is not layer and {edit.action, earlier.action} not in _AGREEING:
                self._conflicts.append((earlier, edit))
            elif earlier.layer is layer and earlier.action == edit.action == "changed":
                notes = (Note("the first change is here", earlier.place),)
                message = f"this book changes `{Address(*edit.address)}` twice"
                self._report.error("duplicate_key", message, edit.place, notes=notes)
        self._by_thing.setdefault(thing, []).append(edit)


_AGREEING = ({"removed"}, {"added"})


def descend(tree: Keys, address: str) -> tuple[Keys, KeyPath, str]:
    """The mapping that holds the last key that matches, the keys to it, and what is left."""
    parent, node = tree, tree
    path: KeyPath = ()
    while address:
        step = address.partition(".")[0]
        key = step if step in node else _leading_key(node, address)
        if key is None:
            break
        parent, path, address = node, (*path, key), address[len(key) + 1 :]
        node = node.mapping(key)
    return parent, path, address


def _leading_key(node: Keys, address: str) -> Scalar | None:
    """The longest key that an address starts with: a table's row may have dots of its own."""
    found = [key for key in node if address == key or address.startswith(f"{key}.")]
    return max(found) if found else None


def _as_items(tree: Tree | None) -> list[Tree]:
    return tree if isinstance(tree, Items) else [tree] if tree else []


def _is_signed(item: Tree) -> bool:
    return isinstance(item, Scalar) and bool(re.match(r"[+-]\D", item)) and is_id(item[1:])


def _within(inner: KeyPath, outer: KeyPath) -> bool:
    return inner[: len(outer)] == outer


def _overlap(one: _Edit, other: _Edit) -> bool:
    return _within(one.address, other.address) or _within(other.address, one.address)


def _settles(edit: _Edit, first: _Edit, second: _Edit) -> bool:
    extends_both = first.layer in edit.layer.bases and second.layer in edit.layer.bases
    return extends_both and _overlap(edit, first) and _overlap(edit, second)


def _remove_word(items: Items, word: str) -> bool:
    """Take a word out of a list, or out of each list in it."""
    inner = [_remove_word(item, word) for item in items if isinstance(item, Items)]
    found = word in items
    items[:] = [item for item in items if item != word]
    return found or any(inner)
