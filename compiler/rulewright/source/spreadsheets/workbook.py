"""What `.xlsx` and `.ods` share: a zip of bounded size, and worksheets to choose from."""

from __future__ import annotations

import io
import shutil
import warnings
from collections.abc import Sequence
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ...diagnostics import File, Place, backticked, did_you_mean
from ...runtime.values.names import fold
from ..tree import Scalar
from .columns import Columns
from .grid import Grid, Unreadable, Worksheet

MAX_UNPACKED_BYTES = 32 * 2**20

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_workbook(
    data: bytes, file: File, wanted: Scalar | None, columns: Columns, asker: Place
) -> Grid:
    """The sheet `wanted`, or else the one named after the kind, or the only one with a header."""
    start = Place(file, 1, 1)
    if data.startswith(_COMPOUND_FILE):
        message = "this workbook has a password, or is in the old `.xls` format"
        raise Unreadable("bad_table", message, start, "save it as `.xlsx`, without a password")
    if file.path.lower().endswith(".ods"):
        from .ods import worksheets
    else:
        from .xlsx import worksheets
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and charts that would be lost
            sheets = worksheets(_unpacked(data, start))
            if wanted:
                return _grid(file, _named(sheets, wanted))
            return _usual(file, [sheet for sheet in sheets if sheet.visible], columns, asker)
    except Unreadable:
        raise
    except Exception as error:  # the libraries raise whatever their parsing runs into
        suffix = file.path.rpartition(".")[2].lower()
        message = f"this file is damaged, has a password, or is no `.{suffix}` workbook"
        help = f"open it, and save it again in that format ({str(error)[:100].strip()})"
        raise Unreadable("bad_table", message, start, help) from error


def _unpacked(data: bytes, start: Place) -> io.BytesIO:
    """The zip without compression. Read in pieces, no part yields more than its stated size."""
    plain = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(plain, "w") as copy:
        parts = packed.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            message = (
                f"this workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB"
            )
            help = "copy the table into a workbook of its own"
            raise Unreadable("too_large", message, start, help)
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("it is compressed in an unusual way")
            with packed.open(part) as source, copy.open(part.filename, "w") as target:
                shutil.copyfileobj(source, target)
    return plain


def _grid(file: File, sheet: Worksheet) -> Grid:
    grid = Grid(file, sheet.name)
    sheet.fill(grid)
    return grid


def _named(sheets: Sequence[Worksheet], wanted: Scalar) -> Worksheet:
    found = [sheet for sheet in sheets if sheet.name == wanted]
    found = found or [sheet for sheet in sheets if fold(sheet.name) == fold(wanted)]
    if len(found) == 1:
        return found[0]
    help = did_you_mean(wanted, (sheet.name for sheet in sheets)) or f"it has {_listed(sheets)}"
    raise Unreadable(
        "unknown_id", f"the workbook has no sheet called `{wanted}`", wanted.place, help
    )


def _usual(file: File, sheets: Sequence[Worksheet], columns: Columns, asker: Place) -> Grid:
    named = [sheet for sheet in sheets if fold(sheet.name) in columns.titles]
    grids = (_grid(file, sheet) for sheet in named or sheets)
    used = (grid for grid in grids if columns.header_of(grid))
    first = next(used, None)
    if first is None:
        return _grid(file, (named or sheets)[0])
    if next(used, None):
        message = f"this workbook has several sheets: {_listed(sheets)}"
        help = f"say which holds the entries, as in `sheet: {first.sheet}`"
        raise Unreadable("missing_key", message, asker, help)
    return first


def _listed(sheets: Sequence[Worksheet]) -> str:
    return backticked(sheet.name for sheet in sheets)
