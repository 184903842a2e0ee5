"""Tables, with their gaps and overlaps found."""

from __future__ import annotations

import re
from math import inf

from ..diagnostics import Note, Place
from ..formula.types import INT, UNKNOWN
from ..runtime.values.address import Address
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
    key = _key(context, as_keys(keys.get("key") or keys.mapping("key"), "type"))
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
        cells = _cells(context, columns, "columns" in keys, written, tree)
        whole = whole and found is not None
        if found is not None:
            rows.append((Row(found, cells), written.place))
    if whole:
        (_check_spans if key.type == INT else _check_ids)(context, key, rows, id.place)
    again = scalar(keys, "again")
    context.known(
        again, [c.id for c in columns if c.type in (INT, UNKNOWN)], "column of whole numbers"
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


def _key(context: Context, keys: Keys) -> Field:
    text = scalar(keys, "type")
    type = INT if text is None else read_type(context, text)
    if text is not None and type not in (INT, UNKNOWN):
        context.misplaced(keys, ["from", "to"], "it is for a key that is a number")
        if type.base != "entry" and not type.words:
            context.report.error(
                "type_error", "a table's key is a whole number, a kind or `one of ...`", text.place
            )
            type = UNKNOWN
    name = str(scalar(keys, "name") or "Key")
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
    context: Context, columns: tuple[Field, ...], named: bool, key: Scalar, tree: Tree
) -> dict[str, Value]:
    items = (
        tree.items()
        if named and isinstance(tree, Keys)
        else [(Scalar.at(columns[0].id, key.place), tree)]
    )
    return read_record(context, columns, items, key.place, f"row {key}", "field")


def _between(low: float, high: float) -> str:
    if low == -inf:
        return f"{high} or less"
    return f"{low}" if low == high else f"{low} or more" if high == inf else f"{low} to {high}"


def _check_spans(context: Context, key: Field, rows: list[tuple[Row, Place]], table: Place) -> None:
    spans: list[tuple[float, float, Place]] = []
    for row, place in rows:
        assert not isinstance(row.key, str)
        low, high = row.key
        spans.append((-inf if low is None else low, inf if high is None else high, place))
    spans.sort(key=lambda span: span[:2])
    first = -inf if key.min is None else int(key.min)
    last = inf if key.max is None else int(key.max)

    def gap(low: float, high: float, place: Place) -> None:
        help = (
            "if the table ends there, give its key `from` and `to`" if inf in (-low, high) else ""
        )
        context.report.error("table_gap", f"no row covers {_between(low, high)}", place, help=help)

    reached, reacher = None, table
    for start, end, place in spans:
        if -inf < start < first or last < end < inf or start > last or end < first:
            message = f"this row goes outside the table's key, which is {_between(first, last)}"
            context.report.error("out_of_range", message, place)
        if reached is None and start > first:
            gap(first, start - 1, place)
        elif reached is not None and start > reached + 1:
            gap(reached + 1, start - 1, place)
        elif reached is not None and start <= reached:
            message = f"two rows cover {_between(start, min(end, reached))}"
            context.report.error(
                "table_overlap", message, place, notes=(Note("the other row", reacher),)
            )
        if reached is None or end > reached:
            reached, reacher = end, place
    if reached is None:
        context.report.error("table_gap", "this table has no rows", table)
    elif reached < last:
        gap(reached + 1, last, reacher)


def _check_ids(context: Context, key: Field, rows: list[tuple[Row, Place]], table: Place) -> None:
    seen: dict[object, Place] = {}
    for row, place in rows:
        if seen.setdefault(row.key, place) is not place:
            context.report.error(
                "table_overlap",
                f"two rows cover `{row.key}`",
                place,
                notes=(Note("the other row", seen[row.key]),),
            )
    wanted = key.type.words or context.symbols.entries(key.type.kinds).by_id
    if missing := [f"`{id}`" for id in wanted if id not in seen]:
        listed = ", ".join(missing[:8]) + (
            f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        )
        context.report.error("table_gap", f"no row covers {listed}", table)
