"""Brings an output folder up to date without ever leaving half a file or losing another's.

A file is ours only while it has the digest that a manifest gives it. There are two manifests: the
folder's own, which travels with the files through version control, and a local one, which says
what was last written on this computer and so outlives a merge or a pull.

All that changed is first written to a drafts folder. Only then does it move into place, with one
atomic rename for a file, or for a whole folder that is new. Meanwhile the local manifest vouches
for the old files and the new, so that the next build can repair whatever a killed one leaves.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from pathlib import Path

from ..source.folder import LOCAL, MANIFEST, is_book
from .errors import UsageError
from .manifest import SHARED, UNKNOWN, Cover, Manifest, digest, is_for_gm, is_plain, vouched_for

Content = str | bytes
Files = Iterable[tuple[str, Content]]

_DRAFTS = ".rulewright-drafts-"
_EDITED = "edited"
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


def lock(folder: Path, until: contextlib.ExitStack) -> None:
    if sys.platform != "win32":
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        until.callback(os.close, handle)
        with contextlib.suppress(OSError):  # some network drives have no locks
            fcntl.flock(handle, fcntl.LOCK_EX)


@contextlib.contextmanager
def drafting(out: Path) -> Iterator[Path]:
    """A drafts folder in `out`. A second build waits here until the first is done."""
    out.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as cleanup:
        lock(out, cleanup)
        for abandoned in out.glob(f"{_DRAFTS}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        yield Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix=_DRAFTS, dir=out)))


class Update:
    """The difference between `out/part` and what it should hold. Without `drafts` it only looks.

    Call `add` for each owner of files, then `finish`, and then `commit`. Unless it is for the `gm`,
    it leaves none of the files with secrets that earlier builds wrote.
    """

    def __init__(
        self, out: Path, part: str, *, gm: bool, keep_others: bool, drafts: Path | None
    ) -> None:
        self.folder = out / part
        self.changed: list[str] = []
        self.stale: list[str] = []
        self.edited: dict[str, Path] = {}
        """Outputs that someone has changed since, and where each is after the commit."""
        self._out, self._part = out, part
        self._drafts = Path(tempfile.mkdtemp(dir=drafts)) if drafts else None
        self._open_folders: set[Path] = {out}
        self._local_path = out / LOCAL / f"{part or 'output'}.json"
        self._old = Manifest.read(self.folder / MANIFEST)
        self._old_local = Manifest.read(self._local_path)
        self._ours = vouched_for(self._old, self._old_local)
        self._spellings = defaultdict(list)
        for path in self._ours:
            self._spellings[_caseless(path)].append(path)
        self.last = self._old if self._old.files else self._old_local
        """What the last build left."""
        self._new, self._new_local = Manifest(), Manifest()
        both = (self._old, self._old_local)
        secret = {
            id for it in both for id, cover in it.covers.items() if is_for_gm(cover) and not gm
        }
        self._secret = {path for it in both for id in secret for path in it.files.get(id, ())}
        for id, files in self.last.files.items():
            if id in secret:
                continue
            if keep_others and id != SHARED and (self.last is self._old or self._has_any(files)):
                self._new.files[id], self._new.covers[id] = files, self.last.covers[id]
                self._new_local.files[id] = self._old_local.files.get(id, files)
        self._new_local.covers = self._new.covers
        self._added: set[str] = set()
        self._has_folder = cache(self._find_folder)
        self._drafted: dict[str, str] = {}
        """For each folder that has changed files, the folder of their drafts."""

    def covers(self) -> list[Cover]:
        """Of all the books that the folder will hold."""
        return [cover for id, cover in sorted(self._new.covers.items()) if id != SHARED]

    def add(self, owner: str, cover: Cover, files: Files) -> None:
        digests = {path: self._compare(path, content) for path, content in files}
        for other, theirs in self._new.files.items():
            if other != owner and (both := digests.keys() & theirs.keys()):
                message = f"`{owner}` and `{other}` would both write `{self.folder / min(both)}`"
                raise UsageError("cannot_write", message, "give one of them another `id`")
        self._new.files[owner] = self._new_local.files[owner] = digests
        self._new.covers[owner] = cover
        self._added.update(digests)

    def finish(self) -> None:
        kept = self._new.paths() | self._new_local.paths()
        for path in sorted(self._ours.keys() - kept):
            target = self.folder / path
            if not self._obstacle(target.parent) and _is_file(target):
                if self._is_untouched(path):
                    self.stale.append(path)
                elif path not in self.edited:
                    leaves = self._drafts and path in self._secret
                    self.edited[path] = self._refuge(path) if leaves else target
        if self._drafts:
            for folder in (self.folder, self._local_path.parent):
                self._make_sure_of(folder)
            before = {path: sorted(digests) for path, digests in self._ours.items()}
            others = {at: was for at, was in self._old_local.replacing.items() if at in kept}
            self._new_local.replacing = {at: others[at] for at in others.keys() - self._added}
            interim = Manifest(self._new_local.files, self._new.covers, before)
            _write(self._drafts / "interim", interim.to_bytes())
            _write(self._drafts / "local", self._new_local.to_bytes())
            _write(self._drafts / "final", self._new.to_bytes(indent=1))  # people diff it
            _write(self._drafts / "ignore", b"*\n")

    def commit(self) -> None:
        assert self._drafts is not None
        listed = (self._old, self._old_local) == (self._new, self._new_local)
        if listed and not (self.changed or self.stale):
            return
        for folder in (self.folder, self._local_path.parent):
            folder.mkdir(exist_ok=True)
        os.replace(self._drafts / "ignore", self._local_path.with_name(".gitignore"))
        os.replace(self._drafts / "interim", self._local_path)
        for path, refuge in self.edited.items():
            refuge.parent.mkdir(parents=True, exist_ok=True)
            os.replace(self.folder / path, refuge)
        for path in self.stale:  # first, for a disk on which `Jump` and `jump` are one file
            (self.folder / path).unlink()
        for module in (self.folder / path for path in self._secret if path.endswith(".py")):
            for bytecode in module.parent.glob(f"__pycache__/{module.stem}.*.pyc"):
                bytecode.unlink()
        for parent in sorted({p for path in self.stale for p in Path(path).parents[:-1]})[::-1]:
            with contextlib.suppress(OSError):  # it still holds something
                (self.folder / parent).rmdir()
        for parent_name, drafts in sorted(self._drafted.items()):  # a folder before those in it
            _move_into(self.folder / parent_name, drafts)
        os.replace(self._drafts / "final", self.folder / MANIFEST)
        os.replace(self._drafts / "local", self._local_path)

    def _compare(self, path: str, content: Content) -> str:
        """Drafts the file if it differs from the one that is there, and gives its digest."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if not is_plain(path):
            message = f"`{self.folder / path}` lies outside the output folder"
            raise UsageError("cannot_write", message)
        parent, _, name = path.rpartition("/")
        if self._has_folder(parent) and os.path.lexists(f"{self.folder}/{path}"):
            target, listed = self.folder / path, self._listed_as(path)
            if listed in (path, None) and _holds(target, data):
                return digest(data)
            if self._drafts and listed is None:
                message = f"`{target}` is in the way, and no manifest says that a build wrote it"
                help = "move it or delete it, or choose another `--out`"
                raise UsageError("cannot_write", message, help)
            if self._drafts and listed and not self._is_untouched(listed):
                self.edited[listed] = self._refuge(listed)
        if self._drafts:
            _write(f"{self._drafts_for(parent)}/{name}", data)
        self.changed.append(path)
        return digest(data)

    def _find_folder(self, path: str) -> bool:
        """Whether it is there already. Raises if no output may go in it."""
        self._make_sure_of(self.folder / path)
        return os.path.isdir(self.folder / path)

    def _listed_as(self, path: str) -> str | None:
        """The manifests' name for the file that is there. Some disks ignore case and accents."""
        target = self.folder / path
        if not _is_file(target):
            return None
        if path in self._ours:
            return path
        twins = (twin for twin in self._spellings[_caseless(path)] if _is_file(self.folder / twin))
        return next((twin for twin in twins if target.samefile(self.folder / twin)), None)

    def _is_untouched(self, path: str) -> bool:
        data = (self.folder / path).read_bytes()
        as_written = data.replace(b"\r\n", b"\n")  # git may have changed the line ends
        digests = self._ours[path]
        return UNKNOWN in digests or digest(data) in digests or digest(as_written) in digests

    def _refuge(self, path: str) -> Path:
        """A free name outside all that is published."""
        first = self._out / _EDITED / self._part / path
        self._make_sure_of(first.parent)
        names = (first.with_stem(f"{first.stem}.{n}") if n > 1 else first for n in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def _has_any(self, paths: Iterable[str]) -> bool:
        return any(os.path.lexists(self.folder / path) for path in paths)

    def _make_sure_of(self, folder: Path) -> None:
        if obstacle := self._obstacle(folder):
            raise UsageError("cannot_write", obstacle, "move it, or choose another `--out`")

    def _obstacle(self, folder: Path) -> str | None:
        """Why no output may go in this folder below `out`."""
        if folder in self._open_folders:
            return None
        if above := self._obstacle(folder.parent):
            return above
        if os.path.islink(folder):
            return f"`{folder}` is a link, which may lead outside the output folder"
        if os.path.isfile(folder):
            return f"`{folder}` is a file, where the output needs a folder"
        if is_book(folder):
            return f"`{folder}` holds a rulebook, so the output cannot go there"
        self._open_folders.add(folder)
        return None

    def _drafts_for(self, folder: str) -> str:
        if folder not in self._drafted:
            self._drafted[folder] = f"{self._drafts}/{len(self._drafted)}"
            os.mkdir(self._drafted[folder])
        return self._drafted[folder]


def _write(path: str | Path, data: bytes) -> None:
    """A file object would make twice as many system calls, for each of thousands of pages."""
    handle = os.open(path, _NEW_FILE, 0o666)
    try:
        while data:
            data = data[os.write(handle, data) :]
    finally:
        os.close(handle)


def _move_into(folder: Path, drafts: str) -> None:
    if os.path.isdir(folder):
        for name in os.listdir(drafts):
            os.replace(f"{drafts}/{name}", f"{folder}/{name}")
    else:
        folder.parent.mkdir(parents=True, exist_ok=True)
        os.replace(drafts, folder)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path) and not os.path.islink(path)


def _holds(path: Path, data: bytes) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) == len(data) and path.read_bytes() == data


def _caseless(path: str) -> str:
    return unicodedata.normalize("NFD", path).casefold()
