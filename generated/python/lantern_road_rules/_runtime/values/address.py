"""The address of a thing in a rulebook, and of its page in the reference."""

from __future__ import annotations

import re
from functools import lru_cache

_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\$|conout\$) *", re.IGNORECASE)
_PAGE_DEPTH = {"entries": 3, "kinds": 2, "stages": 2, "sections": 2, "actions": 2}


class Address(str):
    """The keys that lead to a thing, as in `entries.feat.dodge`. The book's own is empty.

    Like an entry, it is its own text, so it compares, hashes and goes into JSON as that.
    """

    __slots__ = ()

    def __new__(cls, *keys: str) -> Address:
        if len(keys) == 1 and type(keys[0]) is Address:
            return keys[0]
        return _interned(".".join(filter(None, keys) if "" in keys else keys))

    def __truediv__(self, key: str | int) -> Address:
        return _interned(f"{self}.{key}" if self and key != "" else f"{self}{key}")

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple(self.split(".")) if self else ()

    @property
    def group(self) -> str:
        """The first key, such as `entries`."""
        return self.partition(".")[0]

    @property
    def id(self) -> str:
        """The last key."""
        return self.rpartition(".")[2]

    @property
    def parent(self) -> Address:
        return _interned(self.rpartition(".")[0])

    @property
    def thing(self) -> Address:
        """The entry, section, formula or the like that this is, or is a part of."""
        depth = 3 if self.startswith("entries.") else 2
        return self if self.count(".") < depth else Address(*self.parts[:depth])

    def is_within(self, other: str) -> bool:
        """Whether it is that address, or lies below it."""
        return self == other or self.startswith(f"{other}.")

    @property
    def link(self) -> str:
        """Where the reference site shows it. The anchor is the address itself."""
        page = "/".join(map(file_name, self.parts[: _PAGE_DEPTH.get(self.group, 1)]))
        return f"{page}.html#{self}"


@lru_cache(maxsize=2**15)
def _interned(text: str) -> Address:
    """A large book names each of its things many times."""
    return str.__new__(Address, text)


def file_name(id: str) -> str:
    """Windows keeps some names for devices, with any suffix. No id has the `-` that they gain."""
    return f"{id}-" if _DEVICE.fullmatch(id) else id
