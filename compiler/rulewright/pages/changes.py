"""What an overlay changes, in a reader's words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..formula.phrases import Words, join, say, series, spaced
from ..source.book import OverlayChange
from .wording import Wording

_PARTS = {
    **dict.fromkeys(("value", "result", "let", "rule", "holds"), "how it is worked out"),
    **dict.fromkeys(("text", "file"), "the text"),
    **dict.fromkeys(("rated", "min", "max", "base", "increment", "limit"), "its limits"),
    **dict.fromkeys(("allowed", "until", "resets", "leftover"), "what there is to spend"),
    **dict.fromkeys(("formerly", "accept", "credit"), "notes on it"),
    "requires": "what it requires",
    "excludes": "what it excludes",
    "replaces": "what it replaces",
    "grants": "what it grants",
    "repeat": "how often it can be taken",
    "problem": "the question",
    "reading": "the answer",
    "buy": "what is for sale",
    "sell": "what can be given up",
}
_NAMED_PARTS = {
    "fields": "the field",
    "choices": "the choice",
    "inputs": "the input",
    "columns": "the column",
    "checks": "the check",
    "adjustments": "the price rule",
}
_TRADES = {"pay": "the price of ", "refund": "the refund for "}


def difference(words: Wording, address: str, changes: Iterable[OverlayChange]) -> Words:
    """All that is done to one named thing."""
    parts: dict[str, dict[Words, None]] = defaultdict(dict)
    for change in changes:
        steps = change.address.removeprefix(address).split(".")[1:]
        parts[change.action][_part(words, address, *steps) if steps else ()] = None
    sentences = (
        say(action.capitalize(), "" if () in said else say(": ", series(list(said))), ".")
        for action, said in parts.items()
    )
    return join(sentences, " ")


def _part(words: Wording, address: str, key: str, id: str = "", more: str = "", *_: str) -> Words:
    group, owner = [*address.split("."), ""][:2]
    if group == "entries" and (field := f"kinds.{owner}.fields.{key}") in words.book.about:
        return say(words.name(field))
    if not id:
        return say(_PARTS.get(key, f"the {spaced(key)}"))
    if key in ("buy", "sell"):
        usual = "the rules for buying " if key == "buy" else "the rules for giving up "
        return say(_TRADES.get(more, usual), words.name(f"sections.{id}"))
    if key == "rows":
        column = words.name(f"{address}.columns.{more}")
        return say(f"{column} in " * bool(more), f"the row “{spaced(id)}”")
    if key == "ranks":
        return say(f"rank {id}")
    if key in _NAMED_PARTS:
        return say(f"{_NAMED_PARTS[key]} “{words.name(f'{address}.{key}.{id}')}”")
    return _part(words, address, key)
