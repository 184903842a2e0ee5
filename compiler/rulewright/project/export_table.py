"""A kind's entries as a spreadsheet."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..diagnostics import backticked, did_you_mean
from ..runtime.values.address import Address
from ..source import Keys, Source
from ..source.spreadsheets.columns import Columns
from ..source.spreadsheets.delimited import write_delimited
from ..source.spreadsheets.grid import Content
from ..source.spreadsheets.writing import rows_of
from .book import BookLike, compiled, opened
from .errors import UsageError
from .locate import Location
from .own_files import write_whole

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_LONGEST_CELL = 32_767
_NOT_IN_A_WORKBOOK = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_")


@dataclass(frozen=True)
class ExportedTable:
    path: Path
    kind: str
    columns: tuple[str, ...]
    entries: int
    complete: bool
    """False if secrets were left out."""

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "path": str(self.path), "columns": list(self.columns)}


def export_table(book: BookLike, kind: str, out: Location, *, gm: bool = False) -> ExportedTable:
    """Write a kind's entries to a `.csv`, `.tsv` or `.xlsx` file that `imports` reads back."""
    path = Path(out)
    suffix = path.suffix.lower()
    if suffix not in (*_SEPARATORS, ".xlsx"):
        raise UsageError("bad_input", f"the name `{path}` should end in .csv, .tsv or .xlsx")
    book = opened(book)
    model = compiled(book, gm=gm).model
    source = model.source
    if path.exists() and any(map(path.samefile, book._inputs.tables)):
        message = f"the rulebook imports `{path}`, so it is not overwritten"
        raise UsageError("cannot_write", message, "choose another name")
    entries = source.tree.mapping("entries").mapping(kind)
    names = {str(id): model.about[Address("entries", kind, id)].name for id in entries}
    rows = rows_of(Columns(kind, _declared(source, kind)), entries, names, typed=suffix == ".xlsx")
    _check_cells(rows, suffix == ".xlsx")
    if suffix == ".xlsx":
        from ..source.spreadsheets.xlsx import write_xlsx

        write_whole(path, write_xlsx(rows, kind))
    else:
        write_whole(path, write_delimited(rows, _SEPARATORS[suffix]))
    complete = entries == compiled(book, gm=True).model.source.tree.mapping("entries").mapping(kind)
    return ExportedTable(path, kind, tuple(cell.text for cell in rows[0]), len(entries), complete)


def _declared(source: Source, kind: str) -> Keys:
    kinds = source.tree.mapping("kinds")
    if kind not in kinds:
        listed = backticked(kinds) or "none"
        help = did_you_mean(kind, kinds) or f"its kinds are {listed}"
        raise UsageError("unknown_id", f"`{source.id}` has no kind called `{kind}`", help)
    if members := kinds.mapping(kind).words("any_of"):
        help = "export its members: " + backticked(members)
        raise UsageError("bad_input", f"`{kind}` is a family, with no entries of its own", help)
    return kinds.mapping(kind)


def _check_cells(rows: list[list[Content]], workbook: bool) -> None:
    for row in rows:
        for heading, cell in zip(rows[0], row, strict=True):
            where = f"`{heading.text}` of `{row[0].text}`"
            if len(cell.text) > _LONGEST_CELL:
                message = f"{where} is longer than the {_LONGEST_CELL:,} characters of a cell"
                raise UsageError("too_large", message)
            if workbook and (found := _NOT_IN_A_WORKBOOK.search(cell.text)):
                message = f"{where} has {found[0]!a}, which a workbook does not keep"
                raise UsageError("cannot_write", message, "write a `.csv` file")
