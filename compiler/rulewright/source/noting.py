"""Tells a `Recorder` of the names in a tree. With a plain `Report`, each of these does nothing."""

from __future__ import annotations

from collections.abc import Iterable

from ..diagnostics import Report
from ..mentions import Echo, Mention, Recorder, offer
from ..runtime.values.address import Address
from ..runtime.values.types import Type
from .tree import Items, Keys, Scalar, Tree


def note_use(report: Report, name: Scalar, *address: str) -> None:
    if isinstance(report, Recorder):
        report.mentions.append(Mention(name.place_of(0, len(name)), str(name), Address(*address)))


def note_declaration(
    report: Report, id: Scalar, address: Address, keys: Keys | None = None, type: Type | None = None
) -> None:
    if isinstance(report, Recorder):
        short = next((str(key) for key in keys if key.place is keys.place), "") if keys else ""
        place = id.place_of(0, len(id))
        report.mentions.append(Mention(place, str(id), address, type, True, short))


def note_repeat(report: Report, name: Scalar, earlier: Iterable[Tree]) -> None:
    """`name` stands for its equal among the `earlier` keys or words."""
    if isinstance(report, Recorder):
        for other in earlier:
            if isinstance(other, Items):
                note_repeat(report, name, other)
            elif other == name and isinstance(other, Scalar):
                here, there = (it.place_of(0, len(it)) for it in (name, other))
                report.echoes.append(Echo(here, str(name), there))


def note_address(report: Report, written: str, tree: Keys, path: Iterable[str]) -> None:
    """Each step of a dotted address, of which `path` is the part that `tree` has."""
    if isinstance(report, Recorder) and isinstance(written, Scalar):
        node: Tree | None = tree
        start, above = 0, Address()
        for step in (*path, None):
            text = written[start:] if step is None else step
            names = [node] if isinstance(node, Scalar) else node or ()
            if text:
                note_repeat(report, written.part(start, start + len(text)), names)
                offer(
                    report, text.partition(".")[0], [n for n in names if isinstance(n, str)], above
                )
            node = node.get(text) if isinstance(node, Keys) else None
            start, above = start + len(text) + 1, above / text
