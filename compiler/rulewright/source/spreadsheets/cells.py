"""One cell as a located tree."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...diagnostics import Report
from ...ids import is_id
from ..reader import parse_value
from ..text import place_at
from ..tree import Items, Scalar, Tree
from .columns import Column, Shape
from .grid import Sort, Unreadable
from .numerals import read_number, turned_into_date

GUARDED = re.compile(r"'+[-=+@#\[{]")
"""An apostrophe before one of these marks plain text, as it does in a spreadsheet."""
ERROR = re.compile(r"#(?:N/A|NV|[A-Z/0_]{3,12}[!?]|#{2,})|Err:\d{3}")
NESTED = re.compile(r"[\[{]|-\s")

_TRUTH = {
    word: truth
    for truth, words in (
        ("true", "true yes on y 1 x ✓ ✔ ☑ wahr ja vrai oui verdadero sí vero"),
        ("false", "false no off n 0 ☐ falsch nein faux non falso"),
    )
    for word in words.split()
}


def split(text: str) -> list[tuple[int, str]]:
    """The items of a list, each with its start: by lines, or else by `;`, or else by `,`."""
    separator = next((it for it in "\n;" if it in text), ",")
    items = re.finditer(rf"[^{separator}\s](?:[^{separator}]*[^{separator}\s])?", text)
    return [(item.start(), item[0]) for item in items]


def is_list_of_ids(text: str) -> bool:
    """In a column of formulas, this is no formula."""
    items = split(text)
    return len(items) > 1 and all(is_id(item) for _, item in items) and "\n" not in text


@dataclass(frozen=True)
class CellReader:
    report: Report
    mark: str
    """The decimal mark, if the table states or shows it."""
    usual_mark: str
    """The one that goes with the file's separator."""

    def read(self, cell: Scalar, sort: Sort, column: Column) -> Tree | None:
        """None if the cell has a mistake."""
        try:
            _check_value(cell, sort)
            return self._tree(cell, sort, column)
        except Unreadable as refusal:
            self.report.add(refusal.diagnostic)
            return None

    def _tree(self, cell: Scalar, sort: Sort, column: Column) -> Tree | None:
        shape = column.shape
        if sort in ("number", "percentage"):
            return CellReader(self.report, ".", ".")._scalar(cell, shape)
        if GUARDED.match(cell):
            return self._scalar(_part(cell, 1, cell[1:]), shape)
        may_nest = column.listed or shape in ("formula", "pick")
        if shape == "yaml" or (may_nest and NESTED.match(cell)):
            return parse_value(cell.place.file, self.report)
        if not column.listed and not (shape == "formula" and is_list_of_ids(cell)):
            return self._scalar(cell, shape)
        items = [_part(cell, start, item) for start, item in split(cell)]
        by_commas = shape == "number" and not re.search("[;\n]", cell)
        if by_commas and re.search(r"\d,\d", cell) and (self.mark or self.usual_mark) != ".":
            message = f"a comma in `{cell}` may part two numbers, or be a decimal comma"
            raise Unreadable("bad_cell", message, cell.place, "end each number with `;`")
        return Items.at(cell.place, (self._scalar(item, shape) for item in items))

    def _scalar(self, cell: Scalar, shape: Shape) -> Scalar:
        if shape in ("int", "number"):
            text = read_number(cell, shape == "int", self.mark, self.usual_mark)
        else:
            text = _TRUTH.get(cell.lower(), cell) if shape == "bool" else cell
        return cell if text == cell else Scalar.at(text, cell.place)


def _part(cell: Scalar, start: int, text: str) -> Scalar:
    return Scalar.at(text, place_at(cell.place.file, start)._replace(length=len(text)))


def _check_value(cell: Scalar, sort: Sort) -> None:
    if sort == "date":
        raise turned_into_date(cell)
    if sort == "error" or ERROR.fullmatch(cell):
        message = f"this cell shows the spreadsheet's error `{cell}`"
        raise Unreadable("bad_cell", message, cell.place, "mend its formula, or type the value")
    if sort == "uncalculated":
        message = "this cell has a spreadsheet formula, but the file does not hold its result"
        help = "open the workbook in a spreadsheet program, recalculate it, and save it"
        raise Unreadable("bad_cell", message, cell.place, help)
