"""From rules to the folder of a Foundry VTT module."""

from __future__ import annotations

import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ..diagnostics import Diagnostic, Report
from ..emit.foundry import PACKS, module_files
from ..messages import speaking
from ..pages.reference import Reference
from ..source.text import start_of
from .book import BookLike, compiled, opened
from .build import edits_kept, refuse_rules_as_output
from .check import Progress, check_book, quietly
from .errors import UsageError, in_reading_order, raise_errors
from .locate import Location
from .manifest import Cover, is_for_gm
from .writing import Content, Update, drafting

_OWNER = "Foundry module"
"""In the manifest, where no book can have this id."""


@dataclass(frozen=True)
class FoundryModule:
    id: str
    """What its folder must be called in Foundry's `Data/modules`."""
    folder: Path
    problems: tuple[Diagnostic, ...]
    changed: tuple[Path, ...]
    removed: tuple[Path, ...]


def export_foundry(
    book: BookLike, out: Location | None = None, *, gm: bool = False, progress: Progress = quietly
) -> FoundryModule:
    """Check a book, and write it as a module: by default in a folder named for the module's id.

    Only `gm` writes the secrets.
    """
    checked, report = Report(), Report()
    book = opened(book)
    passed = check_book(book._location, checked, progress=progress)
    raise_errors(checked)
    assert passed is not None
    passed = compiled(book, gm=gm) if book._language else passed.for_reader(gm=gm)
    progress("Writing the module")
    with speaking(passed.model.language):
        id, files = module_files(Reference(passed.model, passed.program), report)
    if passed.model.gm:
        files[".gitignore"] = "*\n"
    cover = {"gm": "yes"} if passed.model.gm else {}
    folder = Path(id + "-gm" * gm if out is None else out)
    try:
        refuse_rules_as_output(folder)
        with drafting(folder) as drafts:
            update = _drafted(folder, cover, files, drafts)
            if moved := _set_aside_opened_packs(update):
                update = _drafted(folder, cover, files, drafts)
            update.commit()
    except OSError as error:
        message = f"cannot write to `{folder}`: {error.strerror}"
        raise UsageError("cannot_write", message, "close Foundry, or mend that") from error
    return FoundryModule(
        id,
        folder,
        (*in_reading_order(report.diagnostics), *moved, *edits_kept([update])),
        tuple(folder / path for path in update.changed),
        tuple(folder / path for path in update.stale),
    )


def _drafted(folder: Path, cover: Cover, files: dict[str, Content], drafts: Path) -> Update:
    update = Update(folder, "", gm=is_for_gm(cover), keep_others=False, drafts=drafts)
    if update.last.files.keys() - {_OWNER}:
        message = f"`{folder}` holds the output of `build`, so the module cannot go there"
        raise UsageError("cannot_write", message, "choose another `--out`")
    update.add(_OWNER, cover, files.items())
    update.finish()
    return update


def _set_aside_opened_packs(update: Update) -> list[Diagnostic]:
    """Foundry rewrites a pack when it opens it, and keeps there whatever a user then changes.

    Such a pack moves as a whole. Of files that were left, it would replay some and delete others.
    """
    refuges = {
        update.folder / Path(path).parent: refuge.parent
        for path, refuge in update.edited.items()
        if path.startswith(f"{PACKS}/") and refuge != update.folder / path
    }
    notes = []
    for pack, first in refuges.items():
        names = (first.with_name(f"{first.name}.{n}") if n > 1 else first for n in count(1))
        refuge = next(name for name in names if not os.path.lexists(name))
        refuge.parent.mkdir(parents=True, exist_ok=True)
        pack.rename(refuge)
        message = f"this pack was opened after the last export; that version is now `{refuge}`"
        help = "delete it, unless you changed the compendium in Foundry"
        notes.append(Diagnostic("edited_output", message, start_of(pack), "warning", help=help))
    return notes
