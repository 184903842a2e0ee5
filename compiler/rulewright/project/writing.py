"""Brings an output folder up to date without ever leaving half a file or touching another's.

All that changed is first written to a drafts folder. Only then does it move into place, one atomic
rename a file, between two versions of the manifest: the first lists the old files and the new, so
that the next build can repair whatever a killed one leaves.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..source.folder import MANIFEST
from .errors import UsageError
from .manifest import SHARED, Cover, Manifest, is_plain

Content = str | bytes
Files = Iterable[tuple[str, Content]]

_DRAFTS = ".rulewright-drafts-"


@contextlib.contextmanager
def drafting(out: Path) -> Iterator[Path]:
    """A drafts folder in `out`. A second build waits here until the first is done."""
    out.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as cleanup:
        if sys.platform != "win32":
            import fcntl

            handle = os.open(out, os.O_RDONLY)
            cleanup.callback(os.close, handle)
            with contextlib.suppress(OSError):  # some network drives have no locks
                fcntl.flock(handle, fcntl.LOCK_EX)
        for abandoned in out.glob(f"{_DRAFTS}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        yield Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix=_DRAFTS, dir=out)))


class Update:
    """The difference between a folder and what it should hold. Without `drafts` it only looks."""

    def __init__(
        self,
        folder: Path,
        books: Mapping[str, tuple[Cover, Files]],
        shared: Callable[[Sequence[Cover]], Files],
        *,
        keep_others: bool,
        drafts: Path | None,
    ) -> None:
        self.folder = folder
        self.changed: list[str] = []
        self._drafts = Path(tempfile.mkdtemp(dir=drafts)) if drafts else None
        self._real_folders: set[str] = set()
        self._old = old = Manifest.read(folder)
        self._ours = old.paths()
        self._new = Manifest(dict(old.files), dict(old.covers)) if keep_others else Manifest()
        for id, (cover, files) in books.items():
            self._new.covers[id] = cover
            self._new.files[id] = sorted(self._compare(*file) for file in files)
        covers = [cover for _, cover in sorted(self._new.covers.items())]
        self._new.files[SHARED] = sorted(self._compare(*file) for file in shared(covers))
        unwanted = sorted(self._ours - self._new.paths())
        self.stale = [p for p in unwanted if self._direct(p) and os.path.isfile(folder / p)]
        if drafts:
            owners = old.files | self._new.files
            both = {id: [*{*old.files.get(id, ()), *paths}] for id, paths in owners.items()}
            self._draft("interim", Manifest(both, old.covers).to_bytes())
            self._draft("final", self._new.to_bytes())

    def commit(self) -> None:
        assert self._drafts is not None
        if not (self.changed or self.stale) and self._old == self._new:
            return
        self.folder.mkdir(exist_ok=True)
        os.replace(self._drafts / "interim", self.folder / MANIFEST)
        for path in self.stale:  # first, for a disk on which `Jump` and `jump` are one file
            (self.folder / path).unlink()
        for parent in sorted({p for path in self.stale for p in Path(path).parents[:-1]})[::-1]:
            with contextlib.suppress(OSError):  # it still holds something
                (self.folder / parent).rmdir()
        for parent_name in {os.path.dirname(path) for path in self.changed}:
            (self.folder / parent_name).mkdir(parents=True, exist_ok=True)
        for number, path in enumerate(self.changed):
            os.replace(f"{self._drafts}/{number}", f"{self.folder}/{path}")
        os.replace(self._drafts / "final", self.folder / MANIFEST)

    def _compare(self, path: str, content: Content) -> str:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        target = f"{self.folder}/{path}"
        if not is_plain(path) or not self._direct(path):
            message = f"`{target}` would be written outside the output folder"
            raise UsageError("cannot_write", message, "remove the link that leads there")
        if os.path.isfile(target) and os.path.getsize(target) == len(data):
            with open(target, "rb") as existing:
                if existing.read() == data:
                    return path
        if self._drafts and os.path.lexists(target) and not self._may_replace(path):
            message = f"`{target}` is in the way, and no build of ours wrote it"
            raise UsageError("cannot_write", message, "move it, or choose another `--out`")
        self._draft(str(len(self.changed)), data)
        self.changed.append(path)
        return path

    def _may_replace(self, path: str) -> bool:
        target = self.folder / path
        if path in self._ours or self._old.damaged:
            return not target.is_dir()
        twins = (self.folder / ours for ours in self._ours if ours.lower() == path.lower())
        return target.exists() and any(twin.exists() and twin.samefile(target) for twin in twins)

    def _direct(self, path: str) -> bool:
        """Whether no link stands between the folder and the file."""
        parent = os.path.dirname(path)
        if parent and parent not in self._real_folders:
            if os.path.islink(self.folder / parent) or not self._direct(parent):
                return False
            self._real_folders.add(parent)
        return True

    def _draft(self, name: str, data: bytes) -> None:
        if self._drafts:
            with open(f"{self._drafts}/{name}", "wb") as draft:
                draft.write(data)
