"""Tables, with their gaps and overlaps found."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from ..diagnostics import Note, Place
from ..formula.types import INT, UNKNOWN
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.catalog import Catalog
from ..runtime.values.rules import Row, Table
from ..runtime.values.types import Field, Value
from ..source.tree import Keys, Scalar, Tree
from .context import Context, as_keys, scalar
from .fields import read_field, read_fields, read_record, read_type

_N = r"([+-]?[0-9]{1,12})"
_ROW = re.compile(rf"{_N}|{_N}\s*(?:-|\N{{EN DASH}}|\.\.)\s*{_N}|{_N}\s*(?:\+|\.\.)|\.\.\s*{_N}")

Span = tuple[int | None, int | None]


def read_table(context: Context, id: Scalar, keys: Keys) -> Table:
    address = Address("tables", id)
    named = context.declare(address, id, keys)
    key = _key(context, address, as_keys(keys.get("key") or keys.mapping("key"), "type"))
    if "columns" in keys:
        context.misplaced(keys, ["value"], "the table has `columns`")
        columns = read_fields(context, address, keys, "columns")
    else:
        declared = as_keys(keys.get("value") or keys.mapping("value"), "type")
        columns = (
            read_field(
                context,
                address / "columns" / "value",
                Scalar.at("value", id.place),
                declared,
                "columns",
            ),
        )
    rows: list[tuple[Row, Place]] = []
    whole = key.type != UNKNOWN
    for written, tree in keys.mapping("rows").items():
        found = _span(context, written) if key.type == INT else context.value(written, key.type)
        cells = _cells(context, address, columns, "columns" in keys, written, tree)
        whole = whole and found is not None
        if found is not None:
            rows.append((Row(found, cells), written.place))
    if whole:
        (_check_spans if key.type == INT else _check_ids)(context, key, rows)
        # Whether a roll can fall into a gap is known only when the book runs.
        if not rows or not ("roll" in keys or "table_gap" in keys.mapping("accept")):
            for gap in gaps(context.symbols, key, [row for row, _ in rows]):
                place = id.place if gap.beside is None else rows[gap.beside][1]
                context.report.error("table_gap", gap.message, place, help=gap.help)
    again = scalar(keys, "again")
    context.known(
        again,
        [c.id for c in columns if c.type in (INT, UNKNOWN)],
        "column of whole numbers",
        address / "columns",
    )
    if "roll" not in keys:
        context.misplaced(keys, ["again"], "the table has no `roll`")
    roll = str(scalar(keys, "roll") or "")
    return Table(
        **named,
        key=key,
        columns=columns,
        rows=tuple(row for row, _ in rows),
        roll=roll,
        again=str(again or ""),
    )


def _key(context: Context, address: Address, keys: Keys) -> Field:
    text = scalar(keys, "type")
    type = INT if text is None else read_type(context, text)
    if text is not None and type not in (INT, UNKNOWN):
        context.misplaced(keys, ["from", "to"], "it is for a key that is a number")
        if type.base != "entry" and not type.words:
            context.report.error(
                "type_error", "a table's key is a whole number, a kind or `one of ...`", text.place
            )
            type = UNKNOWN
    name = context.name(address / "key", scalar(keys, "name")) or translate("pages.table_key")
    return Field(
        "key", name, type, min=context.whole(keys.get("from")), max=context.whole(keys.get("to"))
    )


def _span(context: Context, written: Scalar) -> Span | None:
    match = _ROW.fullmatch(written.strip())
    if match:
        only, low, high, start, end = (None if n is None else int(n) for n in match.groups())
        if low is None or high is None or low <= high:
            first = next((n for n in (only, low, start) if n is not None), None)
            return first, next((n for n in (only, high, end) if n is not None), None)
    help = "write `3`, `1-4`, `-3..-1`, `9+` or `..0`; for other keys, give the key a `type`"
    context.report.error(
        "wrong_type", f"`{written}` is no number or rising range", written.place, help=help
    )
    return None


def _cells(
    context: Context,
    table: Address,
    columns: tuple[Field, ...],
    named: bool,
    key: Scalar,
    tree: Tree,
) -> dict[str, Value]:
    items = (
        tree.items()
        if named and isinstance(tree, Keys)
        else [(Scalar.at(columns[0].id, key.place), tree)]
    )
    return read_record(context, columns, items, key.place, f"row {key}", "field", table / "columns")


def _between(low: float, high: float) -> str:
    if low == -inf:
        return f"{high} or less"
    return f"{low}" if low == high else f"{low} or more" if high == inf else f"{low} to {high}"


def _bounds(key: Field) -> tuple[float, float]:
    return -inf if key.min is None else int(key.min), inf if key.max is None else int(key.max)


def _spans(rows: Iterable[Row]) -> list[tuple[float, float, int]]:
    """From low to high, each with the position of its row."""
    spans = []
    for position, row in enumerate(rows):
        assert not isinstance(row.key, str)
        low, high = row.key
        spans.append((-inf if low is None else low, inf if high is None else high, position))
    return sorted(spans)


def _check_spans(context: Context, key: Field, rows: list[tuple[Row, Place]]) -> None:
    first, last = _bounds(key)
    reached, reacher = -inf, None
    for start, end, position in _spans(row for row, _ in rows):
        place = rows[position][1]
        if -inf < start < first or last < end < inf or start > last or end < first:
            message = f"this row goes outside the table's key, which is {_between(first, last)}"
            context.report.error("out_of_range", message, place)
        if reacher and start <= reached:
            message = f"two rows cover {_between(start, min(end, reached))}"
            context.report.error(
                "table_overlap", message, place, notes=(Note("the other row", reacher),)
            )
        if end > reached:
            reached, reacher = end, place


def _check_ids(context: Context, key: Field, rows: list[tuple[Row, Place]]) -> None:
    seen: dict[object, Place] = {}
    for row, place in rows:
        if seen.setdefault(row.key, place) is not place:
            context.report.error(
                "table_overlap",
                f"two rows cover `{row.key}`",
                place,
                notes=(Note("the other row", seen[row.key]),),
            )


class Gap(NamedTuple):
    message: str
    help: str = ""
    beside: int | None = None
    """The position of the row next to it."""


def gaps(catalog: Catalog, key: Field, rows: Sequence[Row]) -> Iterator[Gap]:
    """The values of the key that no row covers."""
    if key.type != INT:
        seen = {row.key for row in rows}
        wanted = key.type.words or catalog.entries(key.type.kinds).by_id
        if missing := [f"`{id}`" for id in wanted if id not in seen]:
            more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
            yield Gap(f"no row covers {', '.join(missing[:8])}{more}")
        return
    if not rows:
        yield Gap("this table has no rows")
        return

    def gap(low: float, high: float, beside: int) -> Gap:
        help = (
            "if the table ends there, give its key `from` and `to`"
            if inf in (-low, high)
            else "if its dice never give that, name them in `roll`; or `accept` the gap"
        )
        return Gap(f"no row covers {_between(low, high)}", help, beside)

    first, last = _bounds(key)
    reached, reacher = -inf, None
    for start, end, position in _spans(rows):
        low = first if reacher is None else reached + 1
        if start > low:
            yield gap(low, start - 1, position)
        if end > reached:
            reached, reacher = end, position
    if reacher is not None and reached < last:
        yield gap(reached + 1, last, reacher)
