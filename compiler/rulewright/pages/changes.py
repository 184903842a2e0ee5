"""What an overlay changes, in a reader's words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from ..formula.phrases import Words, capital, figure, join, say, spaced, tell, text_of
from ..formula.types import TEXT
from ..probability.solving import row_label
from ..runtime.values.address import Address
from ..runtime.values.numbers import parse_number
from ..runtime.values.types import Field, Value
from ..source.book import OverlayChange
from ..source.tree import Keys, Scalar, Tree
from .wording import Wording

_PARTS = {
    **dict.fromkeys(("value", "result", "let", "rule", "holds"), "working"),
    **dict.fromkeys(("text", "file"), "text"),
    **dict.fromkeys(("rated", "min", "max", "base", "increment", "limit"), "limits"),
    **dict.fromkeys(("allowed", "until", "resets", "leftover"), "allowance"),
    **dict.fromkeys(("formerly", "accept", "credit"), "notes"),
}
"""The keys of a rule file that readers know by one name."""
_NAMED_PARTS = (
    "fields",
    "choices",
    "inputs",
    "columns",
    "checks",
    "adjustments",
    "derived",
    "records",
)
_LONGEST_VALUE = 70


def difference(
    words: Wording, base: Wording | None, address: Address, changes: Iterable[OverlayChange]
) -> Words:
    """All that is done to one named thing, with the old and the new where they are soon said."""
    parts: dict[str, dict[Words, None]] = defaultdict(dict)
    told: dict[Words, None] = {}
    for change in changes:
        steps = Address(change.address).parts[len(address.parts) :]
        action, part = str(change.action), _part(words, address, *steps) if steps else ()
        values = None
        if base and action == "changed":
            values = _values(base, words, address, steps)
            is_part = len(steps) == 2 and steps[0] in (*_NAMED_PARTS, "rows")
            if is_part and _written(base, address, steps) is None:
                action = "new"
        if values and part and steps != ("value",):
            told[capital(tell("pages.part_became", part=part, old=values[0], new=values[1]))] = None
        elif values:
            told[tell("pages.thing_became", old=values[0], new=values[1])] = None
        elif not part and action == "changed" and address.group in ("formulas", "derived"):
            parts[action][_part(words, address, "value")] = None
        else:
            parts[action][part] = None
    if () in parts.get("added", ()):
        return tell("pages.thing_changed", action="added")
    sentences = (
        tell(
            "pages.thing_changed" if () in said else "pages.parts_changed",
            action=action,
            parts=said,
        )
        for action, said in parts.items()
    )
    return join((*told, *sentences), " ")


def _values(
    base: Wording, words: Wording, address: Address, steps: tuple[str, ...]
) -> tuple[Words, Words] | None:
    """None for a rule that is long or has no figure, and for text: that stays private."""
    old, new = (_value(it, address, steps) for it in (base, words))
    shown = all(it.address in words.book.about for it in old if it.address)
    brief = all(0 < len(text_of(it)) <= _LONGEST_VALUE for it in (old, new))
    return (old, new) if shown and brief and text_of(old) != text_of(new) else None


def _value(words: Wording, address: Address, steps: tuple[str, ...]) -> Words:
    if stated := _stated(words, address, steps):
        field, value = stated
        if (field.type.item or field.type) == TEXT:
            return ()
        return tell("common.none") if value is None else words.data(value, field.type)
    written = _written(words, address, steps)
    if not isinstance(written, Scalar):
        return ()
    if (number := parse_number(written)) is not None:
        return say(figure(number))
    if address.group in ("rolls", "actions"):  # their steps are worded only as a whole
        return ()
    found = (it for it in words.book.formulas if it.source == written)
    formula = next((it for it in found if it.address.is_within(address)), None)
    said = words.value(formula) if formula and formula.node.type != TEXT else ()
    return said if any(map(str.isdecimal, text_of(said))) else ()


def _stated(words: Wording, address: Address, steps: tuple[str, ...]) -> tuple[Field, Value] | None:
    """A field of an entry, or a cell of a table."""
    rules = words.book.rules
    match *address.parts, *steps:
        case "entries", kind_id, id, name if address in words.book.about:
            kind = next(it for it in rules.kinds if it.id == kind_id)
            entry = next(it for it in kind.entries if it.id == id)
            return next(((it, entry.fields.get(name)) for it in kind.fields if it.id == name), None)
        case "tables", id, "rows", label, *column if address in words.book.about:
            table = next(it for it in rules.tables if it.id == id)
            for row, field in product(table.rows, table.columns):
                if row_label(row) == label and [field.id] == (column or ["value"]):
                    return field, row.cells.get(field.id)
    return None


def _written(words: Wording, address: Address, steps: tuple[str, ...]) -> Tree | None:
    tree: Tree | None = words.book.source.tree
    for key in (*address.parts, *steps):
        if isinstance(tree, Keys):
            tree = tree.get(key)
        elif key != "value":  # a lone formula is short for its `value`
            return None
    return tree


def _part(
    words: Wording, address: Address, key: str, id: str = "", more: str = "", *_: str
) -> Words:
    field = Address("kinds", address.parent.id, "fields", key)
    if address.group == "entries" and field in words.book.about:
        return say(words.name(field))
    if not id:
        return tell("pages.changed_part", part=_PARTS.get(key, key), key=spaced(key))
    if key in ("buy", "sell"):
        return tell(
            "pages.changed_trade",
            part=more if more in ("pay", "refund") else key,
            section=words.name(Address("sections", id)),
        )
    if key == "rows" and more:
        return tell(
            "pages.changed_cell", column=words.name(address / "columns" / more), row=spaced(id)
        )
    if key == "rows":
        return tell("pages.changed_row", row=spaced(id))
    if key == "ranks":
        return tell("pages.rank", rank=id)
    if key in _NAMED_PARTS:
        return tell("pages.changed_named_part", part=key, name=words.name(address / key / id))
    return _part(words, address, key)
