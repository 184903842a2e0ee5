"""Noticing that a book's files have changed."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from watchfiles import Change, watch

from ...source.folder import MANIFEST, is_ignored

_QUIET_MS = 10
"""An editor saves in several steps, and a pause this long ends them."""
_LOOK_MS = 250


class Watcher:
    """Watches folders one by one, so that output and hidden folders cost nothing."""

    def __init__(self, out: Path) -> None:
        self._out = os.path.realpath(out)
        self._places: frozenset[str] = frozenset()
        self._changed: set[Path] = set()
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.stirred = threading.Event()
        """Set on a change, and whenever one may have been missed."""

    def follow(self, places: Iterable[str]) -> None:
        """A folder is watched with all that is in it, and a file with its neighbours."""
        self._places = frozenset(map(os.path.realpath, places))
        if self._thread.ident is None:
            self._thread.start()

    def take(self) -> set[Path]:
        """The real paths that changed since the last call."""
        with self._lock:
            self.stirred.clear()
            changed, self._changed = self._changed, set()
        return changed

    def close(self) -> None:
        self._stop.set()
        self.stirred.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                self._watch(self._folders())
            except OSError:  # a folder went away before it could be watched
                self._stop.wait(_LOOK_MS / 1000)

    def _watch(self, folders: dict[str, int]) -> None:
        """Returns when other folders need watching, or one was replaced."""
        batches = watch(
            *folders,
            recursive=False,
            watch_filter=self._matters,
            step=_QUIET_MS,
            rust_timeout=_LOOK_MS,
            yield_on_timeout=True,
            stop_event=self._stop,
        )
        for number, batch in enumerate(batches):
            if batch or number == 0:
                with self._lock:
                    self._changed.update(Path(path) for _, path in batch)
                    self.stirred.set()
            if self._folders() != folders:
                return

    def _matters(self, _change: Change, path: str) -> bool:
        return not is_ignored(os.path.basename(path)) and path != self._out

    def _folders(self) -> dict[str, int]:
        return {
            folder: os.stat(folder).st_ino for place in self._places for folder in self._of(place)
        }

    def _of(self, place: str) -> Iterator[str]:
        if not os.path.isdir(place):
            yield str(next(parent for parent in Path(place).parents if parent.is_dir()))
        for folder, children, files in os.walk(place):
            if folder == self._out or MANIFEST in files:
                children.clear()
            else:
                children[:] = [child for child in children if not is_ignored(child)]
                yield folder
