"""The paths under which the author's files are published."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Mapping
from itertools import count
from unicodedata import normalize

from ..runtime.values.address import file_name

_REFUSED = re.compile(r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[. ]$')


def published_paths(paths: Iterable[str]) -> Mapping[str, str]:
    """Each path in NFC, unless Windows refuses it or it differs from another only in case."""
    published: dict[str, str] = {"": ""}
    taken: set[str] = set()

    def publish(path: str) -> str:
        if path not in published:
            folder, name = posixpath.split(path)
            stem, dot, suffix = _portable(name).partition(".")
            names = (f"{stem}{f'-{n}' * (n > 1)}{dot}{suffix}" for n in count(1))
            tried = (posixpath.join(publish(folder), name) for name in names)
            published[path] = next(it for it in tried if it.casefold() not in taken)
            taken.add(published[path].casefold())
        return published[path]

    # Those that need no change choose first.
    order = sorted(paths, key=lambda p: (any(_portable(x) != x for x in p.split("/")), p))
    return {path: publish(path) for path in order}


def _portable(name: str) -> str:
    stem, dot, suffix = _REFUSED.sub("-", normalize("NFC", name)).partition(".")
    return file_name(stem) + dot + suffix
