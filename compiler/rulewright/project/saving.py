"""Writes new play states into their sheets: into all of them, or into none."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..runtime.play.cast import Actor
from ..source.text import decode
from .errors import UsageError
from .party import Party, SheetFile
from .patching import with_key
from .writing import lock

_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_MARK = "\ufeff"


def save_states(party: Party, actors: Sequence[Actor]) -> None:
    contents = {}
    for actor in actors:
        file = party.seats[actor].file
        assert file is not None
        contents[Path(file.name)] = _contents(party, actor, file)
    try:
        with contextlib.ExitStack() as cleanup:
            for folder in sorted({path.parent.resolve() for path in contents}):
                lock(folder, cleanup)
            drafts = {at: [_draft(at, it, cleanup) for it in contents[at]] for at in contents}
            for path, (old, _) in contents.items():
                if path.read_bytes() != old:
                    raise _refusal(path, "it has changed since it was read", "act again")
            with contextlib.ExitStack() as undo:
                for path, (before, after) in drafts.items():
                    os.replace(after, path)
                    undo.callback(os.replace, before, path)
                undo.pop_all()
    except OSError as error:
        names = "`, `".join(map(str, contents))
        raise _refusal(names, str(error.strerror)) from error


def _contents(party: Party, actor: Actor, file: SheetFile) -> tuple[bytes, bytes]:
    """The old and the new."""
    if not _is_sheet(party, actor, file):
        id = party.book.rules.id
        help = f"if it is one, give it the line `rulebook: {id}`"
        raise _refusal(file.name, f"it does not look like a sheet of `{id}`", help)
    if file.data is None or not os.access(file.name, os.W_OK):
        raise _refusal(file.name, "it is read-only")
    text = with_key(decode(file.data), party.book.state_key, actor.written())
    if text is None:
        help = "write its state out in full, without `&`, `*` or `<<`"
        raise _refusal(file.name, "its state cannot be changed without changing more", help)
    marked = next((it for it in _ENCODINGS if file.data.startswith(_MARK.encode(it))), None)
    return file.data, (_MARK + text).encode(marked) if marked else text.encode()


def _is_sheet(party: Party, actor: Actor, file: SheetFile) -> bool:
    """Most mappings pass for a blank character, so one that is only linked must show more."""
    keys = {key.lower() for key, value in file.tree.items() if value}
    faults = {problem.code for problem in actor.history if len(problem.keys) <= 1}
    if faults & {"wrong_rulebook", "unknown_format"}:
        return False
    own = {"start", party.book.state_key, *map(str.lower, party.book.stages.by_id)}
    return "rulebook" in keys or ("unknown_key" not in faults and (file.given or bool(keys & own)))


def _draft(beside: Path, data: bytes, until: contextlib.ExitStack) -> Path:
    handle, name = tempfile.mkstemp(prefix=".rulewright-draft-", dir=beside.parent)
    until.callback(Path(name).unlink, missing_ok=True)
    with open(handle, "wb") as draft:
        draft.write(data)
        draft.flush()
        os.fsync(handle)
    if hasattr(os, "chown"):
        for owner in (-1, beside.stat().st_uid):  # only root may give a file away
            with contextlib.suppress(PermissionError):
                os.chown(name, owner, beside.stat().st_gid)
    shutil.copymode(beside, name)
    return Path(name)


def _refusal(name: object, cause: str, help: str = "") -> UsageError:
    return UsageError("cannot_write", f"cannot write `{name}`: {cause}. No sheet was changed", help)
