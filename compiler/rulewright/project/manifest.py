"""The list of the files that we wrote in a folder. No other file there is ours to touch."""

from __future__ import annotations

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ..source.folder import MANIFEST

Cover = dict[str, str]

SHARED = ""
"""The owner of the files that belong to no one book."""


@dataclass
class Manifest:
    files: dict[str, list[str]] = field(default_factory=dict)
    """By the id of the book that they belong to."""
    covers: dict[str, Cover] = field(default_factory=dict)
    damaged: bool = False
    """The folder is ours, but which of its files are is unknown."""

    @classmethod
    def read(cls, folder: Path) -> Manifest:
        try:
            data = json.loads((folder / MANIFEST).read_bytes())
            files = {id: [*filter(is_plain, paths)] for id, paths in data["files"].items()}
            covers = {id: _cover(data["covers"][id]) for id in files if id != SHARED}
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return cls(damaged=True)
        return cls(files, covers)

    def paths(self) -> set[str]:
        return {path for paths in self.files.values() for path in paths}

    def to_bytes(self) -> bytes:
        data = {"covers": self.covers, "files": {id: sorted(p) for id, p in self.files.items()}}
        return json.dumps(data, indent=1, sort_keys=True).encode() + b"\n"


def _cover(data: dict[str, object]) -> Cover:
    """One that another version wrote may lack a key."""
    return defaultdict(str, {key: str(value) for key, value in data.items()})


def is_plain(path: str) -> bool:
    """Whether a path leads straight down from its folder, on any system."""
    steps = path.replace("\\", "/").split("/")
    return "\0" not in path and ":" not in steps[0] and not {"", ".", ".."} & set(steps)
