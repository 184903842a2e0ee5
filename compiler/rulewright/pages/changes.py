"""What an overlay changes, in a reader's words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..formula.phrases import Words, join, say, spaced, tell
from ..runtime.values.address import Address
from ..source.book import OverlayChange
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


def difference(words: Wording, address: Address, changes: Iterable[OverlayChange]) -> Words:
    """All that is done to one named thing."""
    parts: dict[str, dict[Words, None]] = defaultdict(dict)
    for change in changes:
        steps = Address(change.address).parts[len(address.parts) :]
        parts[change.action][_part(words, address, *steps) if steps else ()] = None
    sentences = (
        tell(
            "pages.thing_changed" if () in said else "pages.parts_changed",
            action=action,
            parts=said,
        )
        for action, said in parts.items()
    )
    return join(sentences, " ")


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
