"""Compares two editions, thing by thing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..messages import joined, translate
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from ..source.layout import ORDERED
from .edition import PLAY, PRICE_KEYS, Edition, Json
from .outline import PROSE, Key, Outline, Part, key_label
from .renames import Renames
from .results import Action, Change

_WORDING = {*PROSE, "name", "plural", "message", "rulings", "credit", "credits", "licence"}
_DECLARED = ("fields", "choices", "inputs", "columns", "derived", "records")
_SHAPE = ("type", "gives", "form", "single", "members")
_ORDERED_PARTS = ("choices", "inputs", "adjustments", "use_first", "pay", "steps")
_ON_SHEETS = ("", "entries", "kinds", "sections", "stages", "budgets", "options")
_ONLY_READ = ("chapters", "rulings")


def compare(old: Edition, new: Edition, renames: Renames) -> list[Change]:
    return _Comparison(old, new, renames).changes()


class _Comparison:
    def __init__(self, old: Edition, new: Edition, renames: Renames) -> None:
        self._old, self._new, self._renames = old, new, renames
        moved = self._renames.moved
        self._was = {moved.get(at, at): at for at in old.things if moved.get(at, at) in new.things}
        """The old address of each thing that stayed, in the old order."""

    def changes(self) -> list[Change]:
        old, new, kept = self._old, self._new, set(self._was.values())
        found = [self._removed(address) for address in old.things if address not in kept]
        for address in new.things:
            if address not in self._was:
                added = self._change("added", address)
                found.append(replace(added, breaks_sheets=self._binds_everyone(address)))
            elif old.things[self._was[address]] != new.things[address]:
                found += self._renamed(address)
                outlines = Outline(old, self._was[address]), Outline(new, address)
                found += self._parts(address, (), "", *(outline.parts for outline in outlines))
                found += self._prices(address)
        told = {change.address for change in found}
        return [*found, *self._reworded(told), *self._reordered()]

    def _reworded(self, told: set[Address]) -> Iterator[Change]:
        """A rule's `reads` follows the rule, so it is news only where nothing else changed."""
        old, new = self._old, self._new
        if "source" in old.bundle and "source" in new.bundle:
            for address, was in self._was.items():
                if address and address not in told and old.wordings(was) != new.wordings(address):
                    yield self._change("reworded", address, key_label("reads"))

    def _change(self, action: Action, address: Address, *details: Any, **breaks: Any) -> Change:
        edition = self._old if action == "removed" else self._new
        nouns = edition.noun(address), edition.noun(address, plural=True)
        return Change(action, address, edition.name(address), *nouns, *details, **breaks)

    def _removed(self, address: Address) -> Change:
        return self._change(
            "removed",
            address,
            breaks_apps=address.group not in (*_ONLY_READ, "checks", "sheet"),
            breaks_sheets=address.group in _ON_SHEETS,
        )

    def _binds_everyone(self, address: Address) -> bool:
        """Whether a new thing can bear on a sheet that does not name it."""
        new, thing = self._new, self._new.things[address]
        if address.group != "entries":
            asks = "required" in thing or thing.get("leftover") == "forbid"
            return asks or address.group in ("stages", "checks") and "severity" not in thing
        homes = [s for s in new.bundle["sections"] if thing["kind"] in s["type"].get("kinds", ())]
        holders = (thing, new.things[Address("kinds", thing["kind"])], *homes)
        return Address("entries", thing["kind"]) in new.judging or any(
            "open" in holder or "base" in holder.get("rated", holder.get("scale", ()))
            for holder in holders
        )

    def _renamed(self, address: Address) -> Iterator[Change]:
        was, group = self._was[address], address.group
        old, new = self._old.things[was], self._new.things[address]
        if not address and old["id"] in new["bases"]:
            return  # An overlay is another book, and judges the sheets of its base.
        if old.get("id") != new.get("id"):
            declared = old.get("id") in new.get("formerly", ())
            yield self._change(
                "renamed",
                address,
                translate("diff.id" if declared else "diff.undeclared_id"),
                old["id"],
                new["id"],
                breaks_apps=group not in _ONLY_READ and not (declared and group == "entries"),
                breaks_sheets=not declared and group in _ON_SHEETS,
            )
        if old.get("name") != new.get("name"):
            # A sheet may write the printed name in place of the id.
            known = map(fold, (new["id"], new["name"], *new.get("formerly", ())))
            lost = bool(address) and group in _ON_SHEETS and fold(old["name"]) not in known
            yield self._change(
                "renamed", address, key_label("name"), old["name"], new["name"], breaks_sheets=lost
            )

    def _parts(
        self,
        address: Address,
        path: tuple[Key, ...],
        label: str,
        old: Mapping[Key, Part],
        new: Mapping[Key, Part],
    ) -> Iterator[Change]:
        pairs = self._renames.pair(old, new)
        before = {now: was for was, now in pairs.items()}
        for key in (*(key for key in old if key not in pairs), *new):
            was = old.get(before.get(key, key))
            now = new.get(key)
            part = now or was
            assert part
            here, what = (*path, key), _within(label, part.label)
            if was and now and key[0] in _DECLARED and before[key] != key:
                ids = before[key][1], key[1]
                yield self._change(
                    "renamed", address, _within(what, translate("diff.id")), *ids, breaks_apps=True
                )
            if was and now and (was.parts or now.parts) or not part.label and part.parts:
                inner = (side.parts if side else {} for side in (was, now))
                yield from self._parts(address, here, what, *inner)
            elif not (was and now and self._renames.same(was.value, now.value)):
                yield from self._part(address, here, what, was, now)
        for list_name in _ORDERED_PARTS:
            order = [key for key in pairs.values() if key[0] == list_name]
            if order != [key for key in new if key in order]:
                what = _within(label, translate("diff.order_of_key", key=list_name))
                breaks = self._judges(address)
                yield self._change("changed", address, what, breaks_sheets=breaks)

    def _part(
        self, address: Address, path: tuple[Key, ...], what: str, was: Part | None, now: Part | None
    ) -> Iterator[Change]:
        key, lost = path[-1][0], self._lost(was, now)
        if key == "granted" and not all(
            path[0][1] in it.given_into for it in (self._old, self._new)
        ):
            return  # Where nothing is given, it makes no difference.
        if key == "formerly" and not lost:
            return  # That only keeps old sheets working, and is reported with the new id.
        old, new = (
            part and (part.shown if key in _WORDING else part.summary) for part in (was, now)
        )
        if key in ("body", "costs", "effects") and old and new:
            old, new = (it or None for it in _differing_steps(old, new))
        elif key in ("costs", "effects"):
            old, new = (it and it.replace("\n", " ") for it in (old, new))
        if (was or now or Part("")).value is True and not (was and now):  # a flag is absent if off
            old, new = (it or translate("common.no") for it in (old, new))
        if key == "retired" and not now:
            what = translate("diff.sold_again")
        if old == new or key in ("message", "retired"):
            old = new = None
        if key in _WORDING or path[0][0] == "credit" or address.group in _ONLY_READ:
            yield self._change("reworded", address, what, old, new)
            return
        optional = bool(now and not was and {("optional",), ("default",)} & set(now.parts))
        if address.group in PLAY:
            sheets = False
        elif key == "values" and address.group == "entries":
            value = (now or was or Part("")).value
            sheets = isinstance(value, list | dict) or f"fields.{path[-1][1]}" in self._new.judging
        elif path[0][0] == "derived":
            sheets = _kind_value(address, path) in self._new.judging
        elif key == "bases":
            sheets = lost
        elif key == "requires":
            sheets = self._lost(now, was)
        else:
            # Even an optional choice may take the place of the first, which needs no name.
            harmless = optional and key != "choices" or (key, now) == ("checks", None)
            sheets = self._judges(address) and not harmless
        reshaped = key in _SHAPE or key in _DECLARED and not now
        apps = reshaped or key == "inputs" and not optional
        action = self._action(address, path)
        yield self._change(action, address, what, old, new, breaks_apps=apps, breaks_sheets=sheets)

    def _lost(self, first: Part | None, second: Part | None) -> bool:
        """Whether the first is a list with an item that the second lacks."""
        items, others = (
            p.value if p and isinstance(p.value, list) else () for p in (first, second)
        )
        same = self._renames.same
        return not all(any(same(a, b) or same(b, a) for b in others) for a in items)

    def _judges(self, address: Address) -> bool:
        return (
            address.group in (*_ON_SHEETS, "checks", "bonus_types") or address in self._new.judging
        )

    def _action(self, address: Address, path: tuple[Key, ...]) -> Action:
        new, words = self._new, {key[0] for key in path}
        used = _kind_value(address, path) if path[0][0] == "derived" else address
        sold = any(price.get("cost") != {} for price in new.things[address].get("prices", ()))
        price_field = sold and "values" in words and f"fields.{path[0][1]}" in new.pricing
        if words & PRICE_KEYS or price_field or used in new.pricing:
            return "repriced"
        excludes = any(key[0] == "checks" and key[2] == "excluded" for key in path)
        if "requires" in words or excludes or used in new.gating:
            return "prerequisites_changed"
        return "changed"

    def _prices(self, address: Address) -> Iterator[Change]:
        """An entry's fixed prices. One that varies changes only with a rule, which is reported."""
        old = _list_prices(self._old.things[self._was[address]])
        new = _list_prices(self._new.things[address])
        for was, now in self._renames.pair(old, new).items():
            before, after = old[was], new[now]
            if not self._renames.same(before.get("cost"), after.get("cost")):
                several = sum(stage == now[0] for stage, *_ in new) > 1
                what = translate(
                    "diff.price_in_section" if several else "diff.price_in_stage",
                    stage=self._new.name(Address("stages", now[0])),
                    section=self._new.name(Address("sections", now[1])),
                )
                texts = before["english"], after["english"]
                yield self._change("repriced", address, what, *texts, breaks_sheets=True)

    def _reordered(self) -> Iterator[Change]:
        """A step buys sections, and the ratings of a section, in the book's order."""
        new = self._new
        sections = [section for section in new.bundle["sections"] if section["form"] == "ratings"]
        rated = {
            Address("entries", kind) for section in sections for kind in section["type"]["kinds"]
        }
        orders: dict[str, tuple[list[Address], list[Address]]] = {}
        for side, addresses in enumerate((list(self._was), list(new.things))):
            for address in (address for address in addresses if address in self._was):
                orders.setdefault(address.parent, ([], []))[side].append(address)
        for home, (before, after) in orders.items():
            if before != after and (home in ORDERED or home in rated):
                what = translate("diff.order_of_things", things=new.noun(after[0], plural=True))
                names = (joined("commas", map(new.name, order)) for order in (before, after))
                breaks = home not in ("chapters", "sheet")
                yield self._change("changed", Address(), what, *names, breaks_sheets=breaks)


def _kind_value(kind: Address, path: tuple[Key, ...]) -> Address:
    return kind / "derived" / path[0][1]


def _within(outer: str, inner: str) -> str:
    """The label of a part of a part. Either may have none."""
    return joined("commas", filter(None, (outer, inner)))


def _list_prices(entry: Json) -> dict[Key, Json]:
    return {(price["stage"], price["section"]): price for price in entry.get("prices", ())}


def _differing_steps(old: str, new: str) -> tuple[str, str]:
    """Of a formula of several named steps."""
    before, after = old.split("\n"), new.split("\n")
    gone, come = (
        [s for s in one if s not in other] for one, other in ((before, after), (after, before))
    )
    return joined("semicolons", gone), joined("semicolons", come)
