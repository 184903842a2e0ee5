"""Which things are the same in two editions, though their ids differ."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from ..runtime.values.address import Address
from .edition import Edition, Json

K = TypeVar("K", str, tuple[str, ...])


class Renames:
    def __init__(self, old: Edition, new: Edition) -> None:
        former = {Address(was): Address(now) for was, now in new.bundle["former_ids"].items()}
        self.moved = {was: now for was, now in former.items() if was in old.things}
        """From old addresses to new ones."""
        self.undeclared = dict(_lookalikes(old, new, self.moved))
        """Those of `moved` that lack a `formerly`."""
        self.moved |= self.undeclared
        self._ids: dict[str, set[str]] = {}
        for was, now in (former | self.undeclared).items():
            self._ids.setdefault(was.id, set()).add(now.id)

    def same(self, old: Any, new: Any) -> bool:
        """Equal, once renamed things have their new ids."""
        if isinstance(old, str) and isinstance(new, str):
            return old == new or new in self._ids.get(old, ())
        if isinstance(old, list | tuple) and isinstance(new, list | tuple):
            return len(old) == len(new) and all(map(self.same, old, new))
        if isinstance(old, dict) and isinstance(new, dict):
            keys = self.pair(old, new)
            whole = len(old) == len(new) == len(keys)
            return whole and all(self.same(old[was], new[now]) for was, now in keys.items())
        return type(old) is type(new) and old == new

    def pair(self, old: Iterable[K], new: Mapping[K, Any]) -> dict[K, K]:
        """The keys that both have, in the old order."""
        old = list(old)
        fresh = set(new).difference(old)
        pairs = (
            (k, k if k in new else next((f for f in fresh if self.same(k, f)), None)) for k in old
        )
        return {was: now for was, now in pairs if now is not None}


def _lookalikes(
    old: Edition, new: Edition, moved: dict[Address, Address]
) -> Iterator[tuple[Address, Address]]:
    """One thing gone and another come in its group, with the same name or the same description."""
    gone = [at for at in old.things if at not in new.things and at not in moved]
    come = new.things.keys() - old.things.keys() - set(moved.values())
    for key in ("name", "text"):
        before, after = _by(key, old.things, gone), _by(key, new.things, come)
        for mark, [was, *twins] in before.items():
            if not twins and len(after.get(mark, ())) == 1:
                yield was, after[mark][0]
                gone.remove(was)
                come.remove(after[mark][0])


def _by(
    key: str, things: dict[Address, Json], addresses: Iterable[Address]
) -> dict[tuple[str, str], list[Address]]:
    found: dict[tuple[str, str], list[Address]] = {}
    for address in addresses:
        if key in things[address]:
            found.setdefault((address.parent, things[address][key]), []).append(address)
    return found
