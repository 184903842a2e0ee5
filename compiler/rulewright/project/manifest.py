"""The list of the files that builds wrote in a folder. No other file there is ours to touch."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

Cover = dict[str, str]
"""What the shared files need to know of a book when only another one is built."""

Digests = dict[str, str]
"""The SHA-256 of each file, by path."""

SHARED = ""
"""The owner of the files that belong to no one book."""

UNKNOWN = ""
"""The digest of a file in a manifest of release 0.1, which kept none."""


@dataclass
class Manifest:
    files: dict[str, Digests] = field(default_factory=dict)
    """By the id of the book that they belong to."""
    covers: dict[str, Cover] = field(default_factory=dict)
    replacing: dict[str, list[str]] = field(default_factory=dict)
    """While a build moves its files into place: what else each path may hold."""

    @classmethod
    def read(cls, path: Path) -> Manifest:
        """One that is missing or damaged vouches for no file."""
        try:
            data = json.loads(path.read_bytes())
            files = {id: _digests(listed) for id, listed in data["files"].items()}
            covers = {id: _cover(cover) for id, cover in data["covers"].items()}
            replacing = {at: [*map(str, was)] for at, was in data.get("replacing", {}).items()}
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return cls()
        return cls(files, covers, replacing) if {*files} <= {*covers, SHARED} else cls()

    def paths(self) -> set[str]:
        return {path for digests in self.files.values() for path in digests}

    def to_bytes(self, indent: int | None = None) -> bytes:
        data = {"covers": self.covers, "files": self.files}
        replacing = {"replacing": self.replacing} if self.replacing else {}
        return json.dumps(data | replacing, indent=indent, sort_keys=True).encode() + b"\n"


def is_for_gm(cover: Cover) -> bool:
    """Whether the book's files hold secrets."""
    return bool(cover.get("gm"))


def vouched_for(*manifests: Manifest) -> dict[str, set[str]]:
    """By path, the digest of everything that these manifests say a build wrote there."""
    found = defaultdict(set)
    for manifest in manifests:
        for digests in manifest.files.values():
            for path, one in digests.items():
                found[path].add(one)
        for path, several in manifest.replacing.items():
            found[path].update(several)
    return {path: digests for path, digests in found.items() if is_plain(path)}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digests(listed: Digests | list[str]) -> Digests:
    pairs = listed.items() if isinstance(listed, dict) else ((path, UNKNOWN) for path in listed)
    return {path: str(value) for path, value in pairs if is_plain(path)}


def _cover(data: dict[str, object]) -> Cover:
    """One that another version wrote may lack a key."""
    return defaultdict(str, {key: str(value) for key, value in data.items()})


def is_plain(path: str) -> bool:
    """Whether a path leads straight down from its folder, on any system."""
    steps = path.replace("\\", "/").split("/")
    return "\0" not in path and ":" not in steps[0] and not {"", ".", ".."} & set(steps)
