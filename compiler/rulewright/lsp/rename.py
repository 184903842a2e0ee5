"""Renaming: every place that names a thing is edited, or none is.

The edits are tried first. Every book that they touch is compiled again without the help of
`formerly`, so a place that was missed, or a name that is now taken for another, shows.
"""

from __future__ import annotations

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from lsprotocol.types import LSPErrorCodes
from pygls.exceptions import JsonRpcException

from ..diagnostics import Diagnostic
from ..ids import MAX_ID, is_id
from ..runtime.values.names import fold
from ..source.po import Key, Unit
from ..source.released import is_bundle
from ..source.schema import allows
from .formerly import Document
from .names import Names, Reach, reach_of
from .survey import Home
from .text import Edit, Span
from .translations import moved_units, po_edits
from .workspace import Workspace

_STAND_IN = "zz_former_zz"


class Refusal(JsonRpcException):
    """Says why nothing is renamed."""

    CODE = LSPErrorCodes.RequestFailed.value


def id_to_rename(workspace: Workspace, names: Names, span: Span) -> str:
    """The id that is declared, if the thing is the author's to rename."""
    declarations = names.definitions(span)
    if not declarations:
        raise Refusal(f"`{names.written[span]}` is not declared in the rules, so it has no id")
    id = names.written[declarations[0]]
    for declaration in declarations:
        _check_editable(workspace, declaration, f"`{id}` is declared")
    return id


def rename(workspace: Workspace, names: Names, span: Span, new: str) -> dict[Path, list[Edit]]:
    old, new = id_to_rename(workspace, names, span), unicodedata.normalize("NFC", new.strip())
    if not is_id(new):
        raise Refusal(f"`{new}` is no id: an id has up to {MAX_ID} letters, digits and `_`")
    if new == old:
        return {}
    [first, *_] = declarations = names.definitions(span)
    before = reach_of(workspace, (it.path for it in declarations), old, new)
    for error in _errors(before):
        raise Refusal(f"an error could hide a use of `{old}`, so mend it first: {_told(error)}")
    references = before.names.references(first)
    # A sheet may call it by its name, and anything by an older id, and those still hold.
    spelt = [it for it in references if fold(before.names.written[it]) == fold(old)]
    for reference in spelt:
        _check_editable(workspace, reference, f"`{old}` is used")

    def edits(former: str) -> list[Edit]:
        noted = _former_ids(workspace, before.names, references, former, new)
        return [*(Edit(it, new) for it in spelt), *noted]

    trial = _trial(workspace, before, edits(_STAND_IN))
    if translated := list(_translations(workspace, trial, before)):
        trial = _trial(workspace, before, [*edits(_STAND_IN), *translated])
    after = reach_of(trial, (it.path for it in declarations), old, new)
    for problem in (*_errors(after), *_new_problems(before, after)):
        raise Refusal(f"renaming `{old}` to `{new}` would break the rules: {_told(problem)}")
    _check_meanings(before.names, after.names, first, new)
    return _by_file([*edits(old), *translated])


def _by_file(edits: Iterable[Edit]) -> dict[Path, list[Edit]]:
    by_file = defaultdict(list)
    for edit in edits:
        by_file[edit.span.path].append(edit)
    return by_file


def _trial(workspace: Workspace, reach: Reach, edits: Iterable[Edit]) -> Workspace:
    """Just these books and sheets, as the edits would leave them."""
    texts = {at: workspace.buffers.text(at).edited(its) for at, its in _by_file(edits).items()}
    found = {at: Home(at) for it in reach.books for at in it.locations}
    found |= {path: workspace.found[path] for path in reach.sheets}
    return Workspace(workspace.buffers.but(texts), workspace.roots, found)


def _translations(workspace: Workspace, trial: Workspace, reach: Reach) -> Iterator[Edit]:
    moved: dict[Path, dict[Key, Unit]] = defaultdict(dict)
    for book in reach.books:
        paths = sorted(path for path in book.files if path.suffix.lower() == ".po")
        if paths and (renamed := trial.book(*book.locations)).sound:
            units = moved_units(book, renamed)
            if units is None:
                raise Refusal(f"the translations in `{paths[0].name}` could not follow this rename")
            for path in paths:
                moved[path] |= units
    for path, its in moved.items():
        for edit in po_edits(path, workspace.buffers.text(path), its):
            _check_editable(workspace, edit.span, "it is translated")
            yield edit


def _check_meanings(before: Names, after: Names, declaration: Span, new: str) -> None:
    """Each file must name the thing as often as it did."""
    address = before.meanings(declaration)[0][1].address.parent / new
    twins = (
        at
        for thing, spans in after.declarations.items()
        for at in spans
        if thing.address == address and at.path == declaration.path
    )
    differences = Counter(it.path for it in after.references(next(twins, declaration)))
    differences.subtract(it.path for it in before.references(declaration))
    for path in (path for path, count in differences.items() if count):
        raise Refusal(f"`{new}` already means something else in `{path.name}`")


def _check_editable(workspace: Workspace, span: Span, what: str) -> None:
    path = span.path
    if workspace.is_installed(path):
        why = "which is part of Rulewright's installation"
    elif span.packed and is_bundle(path):
        why = "a bundle, which a rename cannot edit"
    elif span.packed:
        why = f"row {span.line}, and a rename cannot edit a spreadsheet"
    elif not os.access(path, os.W_OK):
        why = "which is read-only"
    else:
        return
    raise Refusal(f"{what} in `{path.name}`, {why}")


def _former_ids(
    workspace: Workspace, names: Names, references: list[Span], old: str, new: str
) -> Iterator[Edit]:
    documents: dict[Path, Document] = {}
    for span in references:
        declared = [it for _, it in names.mentions.get(span, ()) if it.declares]
        if declared and all(allows(it.address.parts, "formerly") for it in declared):
            if span.path not in documents:
                documents[span.path] = Document(span.path, workspace.buffers.text(span.path))
            short = max(it.short for it in declared)
            yield from documents[span.path].with_former(span, short, old, new)


def _errors(reach: Reach) -> Iterator[Diagnostic]:
    for book in reach.books:
        yield from book.errors
    for sheet in reach.sheets.values():
        yield from sheet.unread


def _problems(reach: Reach) -> list[Diagnostic]:
    """Warnings, and the errors of sheets and examples, which may be wrong on purpose."""
    notes = [
        *(it.notes for it in reach.books),
        *reach.examples,
        *(it.notes for it in reach.sheets.values()),
    ]
    return [problem for it in notes for problem in it.diagnostics if problem.code != "renamed_id"]


def _new_problems(before: Reach, after: Reach) -> Iterator[Diagnostic]:
    known = Counter((it.place.file.path, it.code) for it in _problems(before))
    for problem in _problems(after):
        known[problem.place.file.path, problem.code] -= 1
        if known[problem.place.file.path, problem.code] < 0:
            yield problem


def _told(problem: Diagnostic) -> str:
    span = Span.of(problem.place)
    return f"{problem.message} ({span.path.name}, line {span.line})"
