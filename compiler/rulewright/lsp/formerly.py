"""Adds an id to the `formerly` of a declaration, by insertions that leave all else as it is."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from ..source.events import parse
from ..source.reader import MAX_VALUES
from .text import Edit, Span, Text

_INDENT = "  "


class Document:
    """A file as the parser's events, which know where each value ends and in which style."""

    def __init__(self, path: Path, text: Text) -> None:
        self._path, self._text = path, text
        self._events: list[Any] = list(parse("\n".join(text.lines), MAX_VALUES))

    def with_former(self, id: Span, short: str, old: str, new: str) -> list[Edit]:
        """`short` is the key that a lone value stands for. If `new` was a former id, it goes."""
        at, in_flow = self._key(id)
        key, value = self._events[at : at + 2]
        pair = f"formerly: [{old}]"
        if isinstance(value, yaml.MappingStartEvent):
            return self._in_mapping(at, old, new)
        if isinstance(value, yaml.ScalarEvent) and not value.value and not value.style:
            rest = self._text.lines[key.end_mark.line][key.end_mark.column :]
            if not rest.lstrip().startswith(":"):
                return [self._insert(key.end_mark, f": {{{pair}}}")]
            return [self._insert(key.end_mark, f" {{{pair}}}", rest.index(":") + 1)]
        if not short and isinstance(value, yaml.ScalarEvent):  # `~` or `null`
            return [Edit(self._span(value), f"{{{pair}}}")]
        name = short or "<<"  # an alias of a mapping
        if in_flow or not short:
            opening = self._insert(value.start_mark, f"{{{name}: ")
            return [opening, self._insert(value.end_mark, f", {pair}}}")]
        return list(self._spelt_out(key, value, pair, short))

    def _key(self, id: Span) -> tuple[int, bool]:
        """Its event, and whether that stands inside brackets."""
        styles = []
        for at, event in enumerate(self._events):
            if isinstance(event, yaml.CollectionStartEvent):
                styles.append(bool(event.flow_style))
            elif isinstance(event, yaml.CollectionEndEvent):
                styles.pop()
            elif isinstance(event, yaml.ScalarEvent) and self._span(event).touches(id):
                return at, styles[-1]
        raise LookupError(id)

    def _children(self, start: int) -> Iterator[int]:
        depth = 0
        for at in range(start + 1, len(self._events)):
            event = self._events[at]
            if isinstance(event, yaml.CollectionEndEvent):
                if depth == 0:
                    return
                depth -= 1
                continue
            if depth == 0:
                yield at
            depth += isinstance(event, yaml.CollectionStartEvent)

    def _in_mapping(self, key: int, old: str, new: str) -> list[Edit]:
        events, pair = self._events, f"formerly: [{old}]"
        keys = list(self._children(key + 1))[::2]
        for at in keys:
            if getattr(events[at], "value", "") == "formerly":
                return self._in_list(at, old, new)
        if events[key + 1].flow_style:
            return [self._insert(events[key + 1].end_mark, pair + ", " * bool(keys))]
        first, line = events[keys[0]].start_mark, events[key].end_mark.line
        # Right under the id, so that a comment stays above the key that it is about.
        end = Span(self._path, line + 1, len(self._text.lines[line]) + 1, 0)
        return [Edit(end, self._text.line_end + " " * first.column + pair)]

    def _in_list(self, key: int, old: str, new: str) -> list[Edit]:
        value = self._events[key + 1]
        listed = isinstance(value, yaml.SequenceStartEvent)
        items = [self._events[at] for at in self._children(key + 1)] if listed else [value]
        for item in items:
            if getattr(item, "value", "") == new:
                return [Edit(self._span(item), old)]
        if not listed and not getattr(value, "value", "*"):
            return [self._insert(value.start_mark, f" [{old}]")]
        if not listed:
            return [self._insert(value.start_mark, "["), self._insert(value.end_mark, f", {old}]")]
        if not items:
            return [self._insert(value.end_mark, old)]
        if value.flow_style:
            return [self._insert(items[-1].end_mark, f", {old}")]
        first = items[0].start_mark
        dash = self._text.lines[first.line][: first.column]
        return [Edit(Span(self._path, first.line + 1, 1, 0), dash + old + self._text.line_end)]

    def _spelt_out(self, key: Any, value: Any, pair: str, short: str) -> Iterator[Edit]:
        """`id: value` as a mapping. Any further lines of the value move in with it."""
        margin = self._text.line_end + " " * key.start_mark.column + _INDENT
        rest = self._text.lines[key.end_mark.line][key.end_mark.column :]
        yield self._insert(key.end_mark, f"{margin}{pair}{margin}{short}:", rest.index(":") + 1)
        last = value.end_mark.line - (value.end_mark.column == 0)
        for line in range(key.end_mark.line + 1, last + 1):
            if self._text.lines[line].strip():
                yield Edit(Span(self._path, line + 1, 1, 0), _INDENT)

    def _insert(self, mark: Any, text: str, further: int = 0) -> Edit:
        return Edit(Span(self._path, mark.line + 1, mark.column + 1 + further, 0), text)

    def _span(self, event: Any) -> Span:
        start, end = event.start_mark, event.end_mark
        length = end.column - start.column if end.line == start.line else 0
        return Span(self._path, start.line + 1, start.column + 1, length)
