"""The runtime's reader of values, made to tell a `Recorder` what each id stands for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ..mentions import Recorder, offer
from ..messages import Words
from ..runtime.values.address import Address
from ..runtime.values.catalog import Catalog
from ..runtime.values.names import Index, T
from ..runtime.values.reader import Fault, Reader, Sought
from ..runtime.values.rules import Action, Budget, Entry, Link, Pool, Section, Stage, Time
from ..runtime.values.types import Field, Pick
from ..runtime.values.verdict import Path
from ..source.noting import note_use
from ..source.tree import Scalar

_GROUPS: dict[type, str] = {
    Action: "actions",
    Budget: "budgets",
    Link: "links",
    Pool: "pools",
    Section: "sections",
    Stage: "stages",
    Time: "times",
}


class NotingReader(Reader):
    def __init__(
        self,
        recorder: Recorder,
        home: str,
        catalog: Catalog,
        report: Callable[[Fault], None],
        whole: bool = True,
    ) -> None:
        """`home` is the address that holds the fields of the record that it is given, if any."""
        super().__init__(catalog, report, whole)
        self._recorder = recorder
        self._home = home

    def _address(self, index: Index[Any], sought: Sought, id: str) -> str:
        thing = index.by_id[id]
        if isinstance(thing, Entry):
            return Address("entries", thing.kind, id)
        home = self._home if isinstance(thing, Field) else _GROUPS.get(type(thing), "")
        home = "options" if sought.what == "option" else home
        return home and Address(home, id)

    def _note(self, index: Index[Any], sought: Sought, raw: object, id: str) -> None:
        if isinstance(raw, Scalar) and (address := self._address(index, sought, id)):
            note_use(self._recorder, raw, address)

    def find(
        self, index: Index[T], raw: object, path: Path, sought: Sought, *more: Any, **named: Any
    ) -> T | None:
        errors = self.errors
        found = super().find(index, raw, path, sought, *more, **named)
        if found is not None and errors == self.errors:
            self._note(index, sought, raw, found.id)
        offer(self._recorder, raw, index.by_id, partial(self._address, index, sought))
        return found

    def keyed(
        self,
        index: Index[T],
        items: Iterable[tuple[str, object]],
        path: Path,
        sought: Sought,
        code: str,
    ) -> dict[str, tuple[object, Path]]:
        items = list(items)
        for key in (key for key, _ in items if key in index.by_id):
            self._note(index, sought, key, key)
        return super().keyed(index, items, path, sought, code)

    def entry(
        self, kinds: tuple[str, ...], raw: object, path: Path, key: bool = False, advice: Words = ""
    ) -> Entry[Any] | None:
        found = super().entry(kinds, raw, path, key, advice)
        if found and raw == found.id:  # any other spelling has been through `find`
            self._note(self.catalog.entries(kinds), Sought("entry"), raw, found.id)
        if found:
            self._home = Address("kinds", found.kind, "fields")  # its choices may come next
        return found

    def pick(
        self, kinds: tuple[str, ...], raw: object, path: Path, section: Section[Any] | None = None
    ) -> Pick | None:
        custom = next((kind for kind in kinds if self.catalog.kinds[kind].custom), "")
        self._home = custom and Address("kinds", custom, "fields")
        return super().pick(kinds, raw, path, section)

    def rule(self, raw: object) -> str | None:
        if isinstance(raw, Scalar) and raw:
            note_steps(self._recorder, raw, Address(raw) if "." in raw else Address("checks", raw))
        return super().rule(raw)


def note_steps(recorder: Recorder, written: Scalar, address: Address) -> None:
    """Each step of an address may name something: `feat.dodge` is a kind, and then an entry."""
    parts, owners = address.parts, []
    for length in range(len(parts), 1, -1):
        owner = Address(*parts[:length])
        if owner.parent == "entries":
            owners.append(Address("kinds", owner.id))
        elif owner.group == "stages" and owner.parent.id in ("buy", "sell"):
            owners.append(Address("sections", owner.id))
        elif length % 2 == (owner.group == "entries"):  # between two ids stands a key
            owners.append(owner)
    steps = list(re.finditer(r"[^.]+", written))[::-1]
    for step in steps:
        renamed = step is steps[0] and address in owners  # it may be a former id
        owner = next((it for it in owners if renamed or it.id == step[0]), Address())
        if owner:
            note_use(recorder, written.part(*step.span()), owner)
            del owners[: owners.index(owner) + 1]
