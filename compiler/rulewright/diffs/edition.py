"""One side of a comparison: a bundle's things by address, their names, and what uses what."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ..formula.nodes import derived_address
from ..formula.phrases import titled
from ..messages import joined, noun, show_number, translate
from ..runtime.values.address import Address
from ..runtime.values.numbers import parse_number

Json = dict[str, Any]

GROUPS = (
    *("kinds", "sections", "stages", "budgets", "checks", "options", "bonus_types", "derived"),
    *("formulas", "rolls", "tables", "chapters", "rulings"),
)
PLAY = ("pools", "times", "links", "actions", "sheet", "turn_order")
"""A bundle may lack these, and no verdict depends on them."""
PRICE_KEYS = frozenset(["pay", "refund", "refund_paid", "use_first", "adjustments"])
_FRONT = ("id", "name", "formerly", "text", "licence", "credits", "bases")
_JUDGING = ("kinds", "entries", "sections", "stages", "budgets", "checks", "bonus_types")
_USES = {"call": "formulas", "derived": "derived", "table": "tables"}
_USES |= {"field": "fields", "stated": "fields"}
_COUNTING_ZEROS = ("all", "count", "min", "sort")
"""What one more rating at 0 can change."""
_LINK = re.compile(r"\[([^\]]*)\]\(rule:([^)]*)\)")


class Edition:
    def __init__(self, bundle: Json) -> None:
        self.bundle = bundle
        self.things: dict[Address, Json] = {
            Address(): {k: bundle[k] for k in _FRONT if k in bundle}
        }
        for kind in bundle["kinds"]:
            for id in kind.get("order", ()):
                self.things[Address("entries", kind["id"], id)] = bundle["entries"][kind["id"]][id]
        for group in GROUPS:
            for thing in bundle[group]:
                self.things[Address(thing.get("address", "")) or Address(group, thing["id"])] = (
                    thing
                )
        for group in (group for group in PLAY if group in bundle):
            if group == "turn_order":
                self.things[Address(group)] = {"name": translate("diff.turn_order")} | bundle[group]
            else:
                own = (it for it in bundle[group] if "id" in it)  # the usual sheet follows the rest
                self.things |= {Address(group, thing["id"]): thing for thing in own}
        self.kind_values = {
            Address("kinds", kind["id"], "derived", value["id"]): value
            for kind in bundle["kinds"]
            for value in kind.get("derived", ())
        }

    def wordings(self, address: Address) -> list[str]:
        """What the author wrote under `reads`, which only a bundle's source keeps apart."""
        written = self.bundle["source"]["rules"]
        for key in address.parts:
            written = written.get(key) if isinstance(written, dict) else None
        return sorted(" ".join(str(it).split()) for it in _under(written, {"reads"}))

    def name(self, address: Address) -> str:
        name: str | None = self.things.get(address, {}).get("name")
        return name or titled(address.id)

    def noun(self, address: Address, plural: bool = False) -> str:
        if address.group != "entries":
            return translate("diff.nouns" if plural else "diff.noun", group=address.group)
        name: str = self.things[Address("kinds", address.parts[1])]["plural" if plural else "name"]
        return noun(name)

    def show(self, value: Any, type: Json) -> str:
        """A value of a field or a cell."""
        if isinstance(value, list):
            items = (self.show(item, type.get("item", {})) for item in value)
            return joined("commas", items) or translate("common.none")
        if isinstance(value, dict):
            pairs = (
                (self.show(k, type), self.show(v, type.get("item", {}))) for k, v in value.items()
            )
            return self.show(
                [translate("common.entry_with_figure", entry=a, figure=b) for a, b in pairs], {}
            )
        if isinstance(value, bool):
            return translate("common.yes" if value else "common.no")
        if type.get("base") == "number" and (number := parse_number(value)) is not None:
            return show_number(number)
        entries = (
            self.things.get(Address("entries", kind, str(value))) for kind in type.get("kinds", ())
        )
        return next((str(entry["name"]) for entry in entries if entry), str(value))

    def prose(self, text: str) -> list[str]:
        """Cut at its links, so that it stays the same when a thing that it names is renamed."""
        before, *links = _LINK.split(text)
        parts = [" ".join(before.split())]
        for label, target, after in zip(links[::3], links[1::3], links[2::3], strict=True):
            address = Address(target)
            own = "" if label == self.name(address) else label
            parts += [own, *address.parts, " ".join(after.split())]
        return parts

    @cached_property
    def judging(self) -> set[str]:
        """What the rules for sheets use. Beside addresses: `fields.ID`, and `entries.KIND`."""
        kinds = [kind | {"derived": ()} for kind in self.bundle["kinds"]]
        return self._used_by(
            kinds if group == "kinds" else self.bundle[group] for group in _JUDGING
        )

    @cached_property
    def given_into(self) -> set[str]:
        """The sections to which some grant gives picks."""
        lists = _under([self.bundle["kinds"], self.bundle["entries"]], {"grants"})
        grants = (it for each in lists if isinstance(each, list) for it in each)
        return {it["to"] for it in grants if isinstance(it, dict) and it.get("action") == "give"}

    @cached_property
    def pricing(self) -> set[str]:
        return self._used_by(_under([self.bundle["stages"], self.bundle["sections"]], PRICE_KEYS))

    @cached_property
    def gating(self) -> set[str]:
        return self._used_by(_under([self.bundle[group] for group in _JUDGING], {"requires"}))

    def _used_by(self, users: Iterable[object]) -> set[str]:
        used: set[str] = set()
        pending = list(_under(list(users), {"tree"}))
        while pending:
            tree = pending.pop()
            if not isinstance(tree, list) or not tree:
                continue
            pending += tree[1:]
            if tree[0] == "entries":
                used.update(Address("entries", kind) for kind in tree[1:])
            elif tree[0] in _COUNTING_ZEROS:
                used.update(Address("entries", kind) for kind in self._rated_in(tree))
            elif tree[0] in _USES and (address := _used(tree[0], str(tree[1]))) not in used:
                used.add(address)
                pending += _under(
                    self.things.get(address) or self.kind_values.get(address), {"tree"}
                )
        return used

    def _rated_in(self, tree: object) -> Iterator[str]:
        """The kinds of the sections of ratings that a tree goes through."""
        match tree:
            case ["keys" | "values", ["section", id, *_]]:
                yield from self.things[Address("sections", str(id))]["type"]["kinds"]
            case [_, *parts]:
                for part in parts:
                    yield from self._rated_in(part)


def without_links(text: str) -> str:
    return _LINK.sub(r"\1", text)


def _used(op: str, name: str) -> Address:
    return derived_address(name) if op == "derived" else Address(_USES[op], name)


def _under(value: object, keys: set[str] | frozenset[str]) -> Iterator[Any]:
    """The values of those keys, at any depth."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            yield from (item for key, item in value.items() if key in keys)
            pending += (item for key, item in value.items() if key not in keys)
        elif isinstance(value, list):
            pending += value
