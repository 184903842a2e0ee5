"""Keeps a book's public bundle, as the record of an edition."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Report
from ..runtime.values.address import file_name
from ..source.folder import RELEASES
from .bundles import open_bundle
from .check import Progress, check_book, quietly
from .errors import UsageError, raise_errors
from .locate import Location, locate
from .outputs import BookOutputs
from .own_files import folder_for, write_whole


@dataclass(frozen=True)
class Release:
    id: str
    version: str
    path: Path
    written: bool
    """False if the very same bundle was there already."""


def release(book: Location, *, progress: Progress = quietly) -> Release:
    """Check a book, and write its bundle to `releases/` in its folder. None is ever replaced."""
    location, report = locate(book), Report()
    folder = folder_for(location, "releases")
    checked = check_book(location, report, progress=progress)
    raise_errors(report)
    assert checked is not None
    public = checked.for_reader(gm=False)
    id, version = public.model.id, public.model.rules.version
    if not version:
        help = 'write `version: "1.0"` in its `rulebook.yaml`'
        raise UsageError("bad_input", f"`{id}` has no version to release", help)
    data = BookOutputs(public).bundle_file
    name = file_name(re.sub(r"[^\w.+-]|^\.", "_", version))
    same = (path for path in folder.releases if open_bundle(path)["version"] == version)
    path = next(same, folder.root / RELEASES / f"{name}.json")
    if path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == data:
        return Release(id, version, path, written=False)
    if path.exists():
        help = "raise the `version`; or, if that release never went out, delete its file"
        raise UsageError("cannot_write", f"`{path}` is a release already, and differs", help)
    write_whole(path, data, make_folder=True)
    return Release(id, version, path, written=True)
