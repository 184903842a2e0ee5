"""Excel workbooks, with openpyxl."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from functools import cache, partial
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from openpyxl import Workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from ...diagnostics import column_letters
from .grid import Content, Grid, Merge, Worksheet, number

_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-Fa-f])_")
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].')
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]']")
_LONGEST_TITLE = 31
_WIDEST_COLUMN = 60


class _Parser(WorkSheetParser):
    """openpyxl's public rows are dense, and do not tell a formula without a result from a blank."""

    placeholders = False
    """Whether the workbook asks to be calculated, so that a stored 0 is no result."""

    def parse_cell(self, element: Element) -> Any:
        cell: Any = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        no_result = cell["value"] is None or (self.placeholders and cell["value"] == 0)
        if formula is not None and cell["data_type"] == "n" and no_result:
            cell |= {"data_type": "f", "value": f"={formula.text or ''}"}
        return cell


def worksheets(archive: io.BytesIO) -> list[Worksheet]:
    reader = ExcelReader(archive, read_only=True, data_only=True, keep_links=False)
    reader.read()
    # openpyxl's own `fullCalcOnLoad` is true where the file does not state it.
    settings = fromstring(reader.archive.read(reader.parser.workbook_part_name))
    placeholders = any(it.get("fullCalcOnLoad") in ("1", "true") for it in settings)
    return [
        Worksheet(sheet.title, sheet.sheet_state == "visible", partial(_fill, sheet, placeholders))
        for sheet in reader.wb.worksheets
    ]


def _fill(sheet: Any, placeholders: bool, grid: Grid) -> None:
    @cache
    def is_percentage(style: int) -> bool:
        format = ReadOnlyCell(sheet, 1, 1, None, style_id=style).number_format
        return "%" in _LITERAL_IN_FORMAT.sub("", format or "")

    with sheet._get_source() as source:
        parser = _Parser(
            source, sheet._shared_strings, True, sheet.parent.epoch, sheet.parent._date_formats
        )
        parser.placeholders = placeholders
        for _, cells in parser.parse():
            for cell in cells:
                if cell["value"] is not None:
                    percentage = cell["data_type"] == "n" and is_percentage(cell["style_id"] or 0)
                    content = _content(cell["value"], cell["data_type"], percentage)
                    grid.put(cell["row"], cell["column"], content)
    merged: Any = parser.merged_cells.mergeCell if parser.merged_cells else ()
    grid.merge(Merge(it.min_row, it.min_col, it.max_row, it.max_col) for it in merged)


def _content(value: Any, data_type: str, percentage: bool) -> Content:
    match data_type:
        case "n":
            return number(value, percentage)
        case "b":
            return Content(str(value).upper(), "truth")
        case "d":
            return Content(str(value).removesuffix(" 00:00:00"), "date")
        case "e":
            return Content(value, "error")
        case "f":
            return Content(value, "uncalculated")
    return Content(_ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), value))


def write_xlsx(rows: Sequence[Sequence[Content]], title: str) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _NOT_IN_A_TITLE.sub(" ", title)[:_LONGEST_TITLE]
    sheet.freeze_panes = "B2"
    wrapped = Alignment(vertical="top", wrap_text=True)
    for row, contents in enumerate(rows, 1):
        for column, (text, sort, _) in enumerate(contents, 1):
            if not text:
                continue
            value = float(text) if sort == "number" else text == "true" if sort == "truth" else text
            cell = sheet.cell(row, column, value)
            cell.alignment = wrapped
            if sort == "text":
                cell.data_type = "s"  # openpyxl takes a leading `=` for a formula
                cell.quotePrefix = not text[0].isalpha()  # and so would Excel, after an edit
            if row == 1:
                cell.font = Font(name="Calibri", size=11, bold=True)
    for column, contents in enumerate(zip(*rows, strict=True), 1):
        width = min(max(len(content.text) for content in contents) + 3, _WIDEST_COLUMN)
        sheet.column_dimensions[column_letters(column)].width = width
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
