"""Single files that a command writes for the author: releases, translations and tables."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from ..diagnostics import Report
from ..source.folder import Folder, scan
from .errors import UsageError, cannot_write
from .locate import PROJECT_RULES, SHIPPED


def folder_for(location: Path, things: str) -> Folder:
    """The book's folder, if it can keep those things."""
    folder = scan(location, Report())
    if folder.root != folder.location:
        help = "make a folder for it, with this file as its `rulebook.yaml`"
        raise UsageError("bad_input", f"`{location}` has no folder to keep {things} in", help)
    if location.parent == SHIPPED and SHIPPED.resolve() != PROJECT_RULES.resolve():
        message = f"`{location.name}` comes with Rulewright, so an upgrade would lose its {things}"
        help = f"start a book on it: `rulewright init FOLDER --extends {location.name}`"
        raise UsageError("bad_input", message, help)
    return folder


def write_whole(path: Path, data: bytes, *, make_folder: bool = False) -> None:
    """Whole or not at all. The draft is hidden, so that no book reads it."""
    target = Path(os.path.realpath(path))
    try:
        if make_folder:
            target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".rulewright-draft-", dir=target.parent) as drafts:
            draft = Path(drafts, target.name)
            draft.write_bytes(data)
            os.replace(draft, target)
    except OSError as error:
        raise cannot_write(path, error) from error
