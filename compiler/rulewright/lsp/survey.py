"""Finds the books and the sheets in a folder, and tells which of the two a file is."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Report
from ..project.locate import PROJECT_RULES
from ..source.folder import SHEETS, YAML, is_book, is_ignored, is_output
from ..source.text import read_text
from .analysis import read_keys
from .buffers import Buffers

MOST_FOLDERS = 5_000
_LARGEST_LOOSE_FILE = 2**20
_TELLING_KEYS = ("rulebook", "extends", "kinds")


class Home(NamedTuple):
    """What a file is. It is nothing of ours if it has no book and is no sheet."""

    book: Path | None = None
    sheet: bool = False


def home_of(path: Path, buffers: Buffers) -> Home:
    suffix = path.suffix.lower()
    if book := next(filter(is_book, path.parents), None):
        parts = path.relative_to(book).parts
        if any(map(is_ignored, parts)):
            return Home()
        if parts[0] == "sheets":
            return Home(book, True) if suffix in SHEETS else Home()
        return Home(book, suffix == ".json" and "rulebook" in _keys(path, buffers))
    file = read_text(path, Report(), provider=buffers.read) if suffix in SHEETS else None
    if file is None or len(file.text) > _LARGEST_LOOSE_FILE:
        return Home()
    if not any(key in file.text.lower() for key in _TELLING_KEYS):
        return Home()
    keys = _keys(path, buffers)
    if "rulebook" in keys:
        return Home(None, True)
    shelved = path.parent.name == PROJECT_RULES.name
    return (
        Home(path)
        if suffix in YAML and (shelved or "extends" in keys or "kinds" in keys)
        else Home()
    )


def _keys(path: Path, buffers: Buffers) -> set[str]:
    return {key.lower() for key in read_keys(path, buffers.read_mended)[0] or ()}


def survey(roots: Iterable[Path], buffers: Buffers) -> Iterator[tuple[Path, Home]]:
    """Each book and each sheet."""
    for folder, files in islice(_folders(roots), MOST_FOLDERS):
        if is_book(folder):
            yield folder, Home(folder)
        for path in (path for path in files if path.suffix.lower() in SHEETS):
            home = home_of(path, buffers)
            if home.sheet or home.book == path:
                yield path, home


def _folders(roots: Iterable[Path]) -> Iterator[tuple[Path, list[Path]]]:
    """The nearest first, each with its files."""
    waiting, seen = deque(roots), set()
    while waiting:
        folder = waiting.popleft()
        foreign = folder.name == "node_modules" or os.path.exists(folder / "pyvenv.cfg")
        if folder in seen or foreign or is_output(folder):
            continue
        seen.add(folder)
        for _, folders, files in islice(os.walk(folder), 1):
            inner = (folder / name for name in sorted(folders) if not is_ignored(name))
            waiting += (path for path in inner if not path.is_symlink())
            yield folder, [folder / name for name in sorted(files) if not is_ignored(name)]
