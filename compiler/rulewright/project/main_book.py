"""Which of a project's books gives the generated pip and npm packages their name and version."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from pathlib import Path

from .errors import UsageError
from .manifest import SHARED, Cover, Manifest

SETTINGS = Path(".rulewright.toml")


def main_book(covers: Sequence[Cover], last: Manifest) -> Cover:
    """The one that the project names; else the one of the last build; else a game of its own."""
    books = {cover["id"]: cover for cover in covers}
    # A manifest of release 0.1 names none: there it was the first.
    before = last.covers[SHARED]["main"] if SHARED in last.covers else min(last.covers, default="")
    first = min(books, key=lambda id: (bool(books[id]["bases"]), id))
    return next(books[id] for id in (_named(), before, first) if id in books)


def _named() -> str:
    if not SETTINGS.exists():
        return ""
    try:
        return str(tomllib.loads(SETTINGS.read_text(encoding="utf-8-sig")).get("main_book", ""))
    except (OSError, ValueError, RecursionError) as error:
        help = 'it should hold one line, such as `main_book = "my_game"`'
        raise UsageError("cannot_open", f"cannot read `{SETTINGS}`: {error}", help) from error
