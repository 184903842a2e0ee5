"""A grid as entries: finds the header, and makes each row below it one entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...diagnostics import Note, Place, Report, backticked, column_letters, did_you_mean
from ...runtime.values.names import fold, slug
from ...runtime.values.numbers import parse_number
from ..tree import Keys, Scalar
from .cells import CellReader
from .columns import Column, Columns
from .grid import Grid, Unreadable
from .numerals import decimal_mark

_TOTALS = ("total", "totals", "grand_total", "sum")
_USUAL_MARKS = {",": ".", ";": ","}


class Table:
    """Raises `Unreadable` if the grid has no header."""

    def __init__(self, grid: Grid, known: Columns, ignored: Sequence[str], report: Report) -> None:
        self._grid = grid
        self._report = report
        filled, header = sorted(grid.rows), known.header_of(grid)
        if header is None:
            message = "this table has no header: no row has a cell that says `id` or `name`"
            place = grid.place(filled[0], min(grid.rows[filled[0]])) if filled else None
            help = "put a row of headings above the entries, such as `name` and the kind's fields"
            raise Unreadable("bad_table", message, place or Place(grid.file, 1, 1), help)
        self._header = header
        self._keys = {
            at for at, content in grid.rows[self._header].items() if known.score([content.text])
        }
        """The columns `id` and `name`."""
        filled = [row for row in filled if not self._is_comment(row)]
        headings = self._texts(self._header)
        self._body = [it for it in filled if it > self._header and self._texts(it) != headings]
        self._columns: dict[int, Column] = {}
        self.sound = True
        """Whether every column is understood. If not, all its rows would repeat the mistake."""
        self._read_header(known, {fold(heading) for heading in ignored})
        self._check_above([row for row in filled if row < self._header])
        self._check_total()

    def _texts(self, row: int) -> list[str]:
        return [content.text for _, content in sorted(self._grid.rows[row].items())]

    def _is_comment(self, row: int) -> bool:
        cells = self._grid.rows[row]
        first = min(cells)
        in_another_column = first not in self._keys and not self._keys.isdisjoint(cells)
        return cells[first].text.startswith("# ") and not in_another_column

    def _fail(
        self, code: str, message: str, place: Place, help: str, notes: tuple[Note, ...] = ()
    ) -> None:
        self.sound = False
        self._report.error(code, message, place, help=help, notes=notes)

    def _read_header(self, known: Columns, ignored: set[str]) -> None:
        grid, headings = self._grid, self._grid.rows[self._header]
        first: dict[str, Place] = {}
        for at, (heading, _, _) in sorted(headings.items()):
            place, found = grid.place(self._header, at), known.called(heading)
            if fold(heading) in ignored:
                continue
            if not found:
                help = did_you_mean(heading, known.by_id) or "head it with the name of a field"
                help += f"{'' if help.endswith('?') else '.'} To leave it out, list it in `ignore`"
                self._fail("unknown_key", f"an entry has nothing called `{heading}`", place, help)
            elif len(found) > 1:
                help = "write " + backticked((column.id for column in found), " or ")
                self._fail("ambiguous_name", f"several fields are called `{heading}`", place, help)
            elif (other := first.setdefault(found[0].id, place)) is not place:
                notes = (Note("the first is here", other),)
                message = f"two columns hold `{found[0].id}`"
                self._fail("duplicate_key", message, place, "join them, or rename one", notes)
            else:
                self._columns[at] = found[0]
        unheaded = {
            at: row for row in reversed(self._body) for at in grid.rows[row] if at not in headings
        }
        strays = [at for at in sorted(unheaded) if column_letters(at).lower() not in ignored]
        for at in strays[:1]:
            help = f"give it one, or leave it out with `ignore: [{column_letters(at)}]`"
            if grid.separator in (",", ";"):
                help += f". A cell with a `{grid.separator}` in it needs quotes"
            place = grid.place(unheaded[at], at)
            self._fail("bad_table", "this cell's column has no heading", place, help)

    def _check_above(self, rows: Sequence[int]) -> None:
        """A title is passed over. A row that looks like an entry, as after sorting, is not."""
        width = len(self._columns)
        for row in rows if width > 1 else ():
            cells, headings = self._grid.rows[row], self._grid.rows[self._header]
            filled = {at for at in self._columns if cells.get(at, headings[at]) != headings[at]}
            if filled & self._keys and len(filled) >= min(width, max(3, width // 2 + 1)):
                message = (
                    f"this looks like an entry, but the header is below, in row {self._header}"
                )
                help = "move the header above it, or start a title with `# `"
                self._fail("bad_table", message, self._grid.place(row, min(filled)), help)
                return

    def _check_total(self) -> None:
        """Where every field is a number, a row of sums would pass for an entry."""
        if len(self._body) < 3:
            return
        *above, last = (self._grid.rows[row] for row in self._body)
        label = min(last)
        if fold(last[label].text) not in _TOTALS:
            return
        for at, content in last.items():
            total = parse_number(content.text)
            parts = (parse_number(row[at].text) or 0 for row in above if at in row)
            if total and total == sum(parts):
                help = "move it to another sheet, or start it with `# `"
                place = self._grid.place(self._body[-1], label)
                self._fail(
                    "bad_table", "this row adds up the others, so it is no entry", place, help
                )
                return

    def entries(self, mark: str) -> Iterator[tuple[Scalar, Keys | None]]:
        """Each row by its id, or None if it has a mistake. `mark` is a stated decimal mark."""
        numerals = (
            content.text
            for row in self._body
            for at, content in self._grid.rows[row].items()
            if (column := self._columns.get(at)) and content.sort == "text"
            if column.shape in ("int", "number") and not column.listed
        )
        usual = _USUAL_MARKS.get(self._grid.separator, "")
        reader = CellReader(self._report, mark or decimal_mark(numerals), usual)
        for row in self._body:
            if entry := self._entry(row, reader):
                yield entry

    def _entry(self, row: int, reader: CellReader) -> tuple[Scalar, Keys | None] | None:
        values, places = {}, {}
        for at, (text, sort, last) in sorted(self._grid.rows[row].items()):
            if column := self._columns.get(at):
                place = places[column.id] = self._grid.place(row, at)
                if last and any(at < other <= last for other in self._columns):
                    message = "this cell is merged across several columns"
                    help = "unmerge it. If the row is only a heading, start it with `# `"
                    self._fail("bad_cell", message, place, help)
                    return None
                values[column.id] = reader.read(Scalar.at(text, place), sort, column)
        if not values:
            return None
        if "id" not in values and "name" not in values:
            help = "fill that in. If the row is only a remark, start it with `# `"
            self._fail("missing_key", "this row has no `id` or `name`", [*places.values()][0], help)
            return None
        named = values.get("id", values.get("name"))
        if not isinstance(named, Scalar):
            self.sound = False
            return None
        id = named if values.pop("id", None) else Scalar.at(slug(named), named.place)
        pairs = [(Scalar.at(key, places[key]), it) for key, it in values.items() if it is not None]
        if len(pairs) < len(values):
            return id, None
        for at, column in self._columns.items():  # so that a missing field is blamed on its cell
            if column.required and not column.plural and column.id not in values:
                place = self._grid.place(row, at)
                pairs.append((Scalar.at(column.id, place), Keys.at(place)))
        return id, Keys.at(id.place, pairs)
