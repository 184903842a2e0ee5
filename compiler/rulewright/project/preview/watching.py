"""Notices that a book's files have changed, by looking at them again and again.

A book has few files, so looking is cheap. Unlike the system's notices it has no limit on watches,
and it works on network drives and in containers. It rests ten times as long as it works.
"""

from __future__ import annotations

import contextlib
import os
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...source.folder import MARKDOWN, SHEETS, SPREADSHEETS, STYLESHEETS, is_ignored, is_output
from ...source.text import MAX_FILE_BYTES

_LEAST_REST = 0.015
_QUIET = 0.01
"""An editor saves in several steps, and a pause of this many seconds ends them."""
_COARSEST_CLOCK = 2.5
"""Some disks keep times to two seconds, so a second save within that shows only in the text."""
_TEXTS = (*SHEETS, *MARKDOWN, *STYLESHEETS, *SPREADSHEETS, ".po")


class _Sight(NamedTuple):
    stamp: tuple[int, ...]
    checksum: int
    doubtful_until: float


class Watcher:
    """Output and hidden folders are not looked into, so they cost nothing."""

    def __init__(self, out: Path) -> None:
        self._out = os.path.realpath(out)
        self._places: frozenset[str] = frozenset()
        self._seen: dict[str, _Sight] = {}
        self._changed: set[Path] = set()
        self._unsure = False
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.stirred = threading.Event()
        """Set on a change, and whenever one may have been missed."""

    def follow(self, places: Iterable[str]) -> None:
        """Files, and folders with all that is in them. A place need not exist yet."""
        self._places = frozenset(map(os.path.realpath, places))
        if self._thread.ident is None:
            self._thread.start()

    def take(self) -> tuple[set[Path], bool]:
        """The real paths that changed since the last call, and whether others may have."""
        with self._lock:
            self.stirred.clear()
            taken = self._changed, self._unsure
            self._changed, self._unsure = set(), False
        return taken

    def close(self) -> None:
        self._stop.set()
        self.stirred.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        known: frozenset[str] = frozenset()
        rest = 0.0
        while not self._stop.wait(rest):
            started, places = time.thread_time(), self._places
            changed = self._look(places)
            rest = max(_LEAST_REST, 10 * (time.thread_time() - started))
            if places != known:  # what has just come into view, or left it, has not changed
                changed = {path for path in changed if _within(path, known, places)}
            if changed and not self._stop.wait(_QUIET):
                changed |= self._look(places)
            if changed or places != known:
                with self._lock:
                    self._changed.update(changed)
                    self._unsure |= places != known
                    self.stirred.set()
            known = places

    def _look(self, places: frozenset[str]) -> set[Path]:
        before, self._seen = self._seen, {}
        paths: set[str] = set()
        for place in sorted(places):  # most are files of a folder that has come before them
            paths.update(() if place in paths else self._files(place))
        for path in paths:
            with contextlib.suppress(OSError):  # it has just gone
                self._seen[path] = _see(path, before.get(path))
        was, now = ({(at, *it[:2]) for at, it in seen.items()} for seen in (before, self._seen))
        return {Path(path) for path, *_ in was ^ now}

    def _files(self, place: str) -> Iterator[str]:
        if not os.path.isdir(place):
            yield place
        for folder, children, files in os.walk(place):
            if folder == self._out or (folder != place and is_output(Path(folder))):
                children.clear()
            else:
                children[:] = [child for child in children if not is_ignored(child)]
                yield from (os.path.join(folder, name) for name in files if not is_ignored(name))


def _see(path: str, before: _Sight | None) -> _Sight:
    now, stat = time.monotonic(), os.stat(path)
    stamp = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
    if before is None or before.stamp != stamp:
        return _Sight(stamp, _checksum(path), now + _COARSEST_CLOCK)
    if not before.doubtful_until:
        return before
    until = before.doubtful_until if now < before.doubtful_until else 0
    return _Sight(stamp, _checksum(path), until)


def _checksum(path: str) -> int:
    if path.lower().endswith(_TEXTS) and os.path.isfile(path):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            return zlib.crc32(file.read(MAX_FILE_BYTES))
    return 0


def _within(path: Path, *views: frozenset[str]) -> bool:
    return all(any(str(it) in view for it in (path, *path.parents)) for view in views)
