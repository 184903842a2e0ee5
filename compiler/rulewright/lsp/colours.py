"""Semantic tokens. Only the compiler knows which of a file's values are formulas."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from lark import Token

from ..formula.functions import BUILT_IN_GROUP
from ..formula.syntax import tokens
from ..runtime.values.address import Address
from .names import names_in
from .text import Span, Text
from .workspace import Workspace

COLOURS = (
    *("keyword", "operator", "number", "string"),
    *("variable", "property", "function", "enumMember", "type"),
)
_OF_TOKENS = {
    "NUMBER": "number",
    "DICE": "number",
    "STRING": "string",
    "NAME": "variable",
    "MEMBER": "variable",
}
_CALLED = ("formulas", "rolls", "tables", BUILT_IN_GROUP)


def colours(workspace: Workspace, path: Path, text: Text) -> Iterator[tuple[Span, str]]:
    """Of each formula's tokens, and of ids that are values elsewhere. In order, and apart."""
    names = names_in(workspace, path)
    found: dict[Span, str] = {}
    for formula, locate in names.formulas:
        for token in tokens(formula) if Span.of(locate(0, 1)).path == path else ():
            start, end = token.start_pos or 0, token.end_pos or 0
            if token.type == "MEMBER":
                found[Span.of(locate(start, start := start + 1))] = "operator"
            found[Span.of(locate(start, end))] = _of_token(token)
    for span in (span for span in names.written if span.path == path):
        is_key = text.line(span.line).startswith(":", span.column - 1 + span.length)
        if (meanings := names.meanings(span)) and (span in found or not is_key):
            found[span] = _of_name(meanings[0][1].address)
    reached = (0, 0)
    for span in sorted(found):
        if (span.line, span.column) >= reached and text.at(span):
            reached = span.line, span.column + len(text.at(span))
            yield span, found[span]


def _of_token(token: Token) -> str:
    if token in ("true", "false"):
        return "keyword"
    return _OF_TOKENS.get(token.type) or ("keyword" if token.isalpha() else "operator")


def _of_name(address: Address) -> str:
    if address != address.thing:
        return "variable" if address.parent.id in ("inputs", "let") else "property"
    if address.group in _CALLED:
        return "function"
    return {"entries": "enumMember", "kinds": "type"}.get(address.group, "variable")
