"""OpenDocument spreadsheets, with odfdo.

Its own traversal expands repeated rows, and a sheet may end with a million. This counts them.
"""

from __future__ import annotations

import io
from functools import partial

from odfdo import Document, Element, LineBreak, Spacer, Tab

from .grid import Content, Grid, Merge, Worksheet, number, trimmed

_ROWS = "descendant::table:table-row[not(ancestor::table:table-cell or ancestor::table:shapes)]"
_CELLS = "table:table-cell|table:covered-table-cell"
_LONGEST_GAP = 100


def worksheets(archive: io.BytesIO) -> list[Worksheet]:
    document = Document(archive)
    if "spreadsheet" not in document.mimetype:
        raise ValueError(f"it is {document.mimetype}")
    return [
        Worksheet(table.name or "", document.get_table_displayed(table), partial(_fill, table))
        for table in document.body.tables
    ]


def _fill(table: Element, grid: Grid) -> None:
    merges = []
    row = 1
    for stored in table.get_elements(_ROWS):
        rows, column = _count(stored, "rows-repeated"), 1
        for cell in stored.get_elements(_CELLS):
            columns = _count(cell, "columns-repeated")
            content = _content(cell) if cell.tag == "table:table-cell" else Content("")
            if trimmed(content.text):
                down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if down > 1 or across > 1:
                    merges.append(Merge(row, column, row + down - 1, column + across - 1))
                for at in range(rows * columns):
                    grid.put(row + at // columns, column + at % columns, content)
            column += columns
        row += rows
    grid.merge(merges)


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get_attribute_string(f"table:number-{what}") or 1))


def _content(cell: Element) -> Content:
    attribute = cell.get_attribute_string
    type, formula = attribute("office:value-type"), attribute("table:formula")
    if type in ("float", "currency", "percentage") and attribute("calcext:value-type") != "error":
        return number(float(attribute("office:value") or ""), type == "percentage")
    if type == "boolean":
        return Content((attribute("office:boolean-value") or "").upper(), "truth")
    paragraphs = cell.get_elements("text:p")
    shown = "\n".join(map(_text, paragraphs))
    if attribute("calcext:value-type") == "error":
        return Content(shown or "#N/A", "error")
    if type in ("date", "time"):
        return Content(shown or attribute(f"office:{type}-value") or "", "date")
    if formula and not type and not paragraphs:
        return Content(formula.removeprefix("of:"), "uncalculated")
    return Content(attribute("office:string-value") or shown)


def _text(element: Element) -> str:
    """As the cell shows it. odfdo's `inner_text` would write a link as Markdown."""
    if isinstance(element, Spacer):
        return " " * min(element.length, _LONGEST_GAP)
    if isinstance(element, Tab | LineBreak):
        return "\t" if isinstance(element, Tab) else "\n"
    return element.text + "".join(_text(part) + (part.tail or "") for part in element.children)
