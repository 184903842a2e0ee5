"""A kind's entries as the rows that `imports` reads back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction

import yaml

from ...runtime.values.numbers import parse_number
from ...runtime.values.raw import is_empty
from ..reader import NULLS
from ..tree import Items, Keys, Scalar, Tree
from .cells import ERROR, GUARDED, NESTED, is_list_of_ids, split
from .columns import Column, Columns
from .grid import Content
from .numerals import AMBIGUOUS

_EMPTY = Content("")
_FORMULA_SIGNS = ("=", "+", "-", "@")
_TRUE = ("true", "yes", "on")


def rows_of(
    known: Columns, entries: Keys, names: Mapping[str, str], typed: bool
) -> list[list[Content]]:
    """The header, and a row for each entry. `typed` cells can say that they hold text."""
    rows = []
    for id in entries:
        values: dict[str, Tree] = {"id": id, "name": Scalar.at(names[id], id.place)}
        values |= known.stated(entries.mapping(id))
        rows.append({key: _cell(it, known.by_id[key], typed) for key, it in values.items()})
    used = {"id", "name", *known.fields, *(key for row in rows for key in row)}
    header = [id for id in known.by_id if id in used]
    return [[*map(Content, header)], *([row.get(id, _EMPTY) for id in header] for row in rows)]


def _cell(tree: Tree, column: Column, typed: bool) -> Content:
    shape = column.shape
    if is_empty(tree):
        return Content("[]" if column.listed else "{}")
    if column.listed or not isinstance(tree, Scalar) or shape == "yaml":
        return Content(_joined(tree, column) or _flow(tree, column.listed))
    text = tree.strip()
    if shape == "bool":
        return Content(str(text.lower() in _TRUE).lower(), "truth")
    if shape in ("int", "number"):
        return _number(text)
    nested = shape in ("formula", "pick") and NESTED.match(text)
    misread = nested or GUARDED.match(text) or ERROR.fullmatch(text)
    guarded = misread or (not typed and text.startswith(_FORMULA_SIGNS))
    return Content(f"'{text}" if guarded else text)


def _number(text: str) -> Content:
    """As a decimal where one is exact, since a spreadsheet takes `1/2` for a date."""
    value = Fraction(parse_number(text) or 0)
    decimal = f"{Decimal(f'{float(value):.15g}'):f}"
    if Fraction(decimal) == value:
        return Content(f"{decimal}0" if AMBIGUOUS.fullmatch(decimal) else decimal, "number")
    whole, rest = divmod(abs(value), 1)
    return Content(("'-" if value < 0 else "") + f"{whole} {rest}")


def _joined(tree: Tree, column: Column) -> str:
    """A list as `a, b`, if that reads back as the same list."""
    items = tree if isinstance(tree, Items) else [tree]
    if column.shape == "yaml" or not all(isinstance(item, Scalar) for item in items):
        return ""
    text = ", ".join(map(str, items))
    if column.shape == "formula":
        return text if is_list_of_ids(text) and len(split(text)) == len(items) else ""
    numeric = column.shape in ("int", "number")
    plain = all(map(str.isdecimal, map(str, items))) if numeric else text[:1].isalnum()
    same = [item for _, item in split(text)] == items
    return text if plain and same and not ERROR.fullmatch(text) else ""


def _flow(tree: Tree, listed: bool) -> str:
    """YAML on one line. It starts with a bracket or a quote, so it is no spreadsheet formula."""
    if listed and not isinstance(tree, Items):
        tree = Items.at(tree.place, [tree] if tree else [])
    body = _events(tree, alone=True)
    start = (yaml.StreamStartEvent(), yaml.DocumentStartEvent())
    events = (*start, *body, yaml.DocumentEndEvent(), yaml.StreamEndEvent())
    text: str = yaml.emit(events, width=2**30, allow_unicode=True)
    return text.strip()


def _events(tree: Tree, alone: bool = False) -> Iterator[yaml.Event]:
    if isinstance(tree, Scalar):
        quoted = alone or tree in NULLS or re.search("[\n\x85\u2028\u2029]", tree)
        yield yaml.ScalarEvent(None, None, (True, True), str(tree), style='"' if quoted else None)
    elif isinstance(tree, Items):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=True)
        yield from (event for item in tree for event in _events(item))
        yield yaml.SequenceEndEvent()
    else:
        yield yaml.MappingStartEvent(None, None, True, flow_style=True)
        yield from (event for pair in tree.items() for part in pair for event in _events(part))
        yield yaml.MappingEndEvent()
