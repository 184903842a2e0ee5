"""Joins the files of one book. Their names play no part in the result."""

from __future__ import annotations

from collections.abc import Sequence

from ..diagnostics import Note, Place, Report
from .layout import COLLECTIONS, ORDERED, is_thing
from .noting import note_repeat
from .reader import written_twice
from .tree import Items, Keys, Scalar, Tree

_LISTS = ("examples", "remove")


def merge_files(files: Sequence[Keys], place: Place, report: Report) -> Keys:
    merged = _merge(files, (), report)
    return Keys.at(place, sorted(merged.items(), key=lambda pair: pair[0]))


def _merge(blocks: Sequence[Keys], path: tuple[str, ...], report: Report) -> Keys:
    written: dict[str, list[tuple[Scalar, Tree]]] = {}
    for block in sorted(blocks, key=list):
        for key, value in block.items():
            written.setdefault(key, []).append((key, value))
    merged = Keys()
    for pairs in written.values():
        key, value = pairs[0] if len(pairs) == 1 else _join(pairs, path, report)
        merged[key] = value
    return merged


def _join(
    pairs: list[tuple[Scalar, Tree]], parent: tuple[str, ...], report: Report
) -> tuple[Scalar, Tree]:
    """One value for a key that several files have."""
    path = (*parent, pairs[0][0])
    for name, _ in pairs:
        note_repeat(report, name, (other for other, _ in pairs if other is not name))
    if not is_thing(path):
        pairs = [pair for pair in pairs if pair[1] != {}] or pairs[:1]
    (key, first), values = pairs[0], [value for _, value in pairs]
    if path[0] in _LISTS or (path[0] in ("paths", "imports") and parent):
        lists = sorted((v if isinstance(v, Items) else [v] for v in values), key=repr)
        return key, Items.at(first.place, (item for items in lists for item in items))
    if path in (("paths",), ("imports",), ("change",), ("append",)) or (
        len(path) < 3 if path[0] == "messages" else path[0] in COLLECTIONS and not is_thing(path)
    ):
        for other, _ in pairs[1:] if key in ORDERED and not parent else ():
            message = f"`{key}` stands in two files, which leaves their order open"
            notes = (Note("the other part is here", key.place),)
            help = f"move all {key} to one file"
            report.error("split_order", message, other.place, notes=notes, help=help)
        merged = _merge([value for value in values if isinstance(value, Keys)], path, report)
        merged.place = first.place
        return key, merged
    for other, _ in pairs[1:]:
        report.add(written_twice(key, other, "duplicate_id" if is_thing(path) else "duplicate_key"))
    return key, first
