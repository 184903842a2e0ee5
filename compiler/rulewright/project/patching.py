"""Changes one key of a YAML or JSON text by the smallest edits, and keeps every comment.

A comment whose line goes stays on a line of its own. Only the parser's marks are trusted to find
things, and the result is read back before it is given out.
"""

from __future__ import annotations

import json
import re
import sys
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate, zip_longest
from typing import Any, NamedTuple

import yaml

from ..diagnostics import File, Report
from ..runtime.values.names import fold
from ..source.events import parse
from ..source.reader import MAX_VALUES, parse_tree

_NEWLINE = re.compile(r"\r\n|\r|\n")
_COMMENT = re.compile(r"(?<!\S)#.*")
_DASH = re.compile(r"(?m)^ *(-)\s")


def with_key(text: str, key: str, value: Mapping[str, object]) -> str | None:
    """An empty value removes the key. None if more would change, as through an alias."""
    newline = next(iter(_NEWLINE.findall(text)), "\n")
    ending = "" if text.endswith(("\n", "\r")) or not text else newline
    plain = _NEWLINE.sub("\n", text + ending)
    old = _read(plain)
    if old is None:
        return None
    key = next((name for name in old if name.lower() == key), key)
    new = {name: it for name, it in {**old, key: value}.items() if value or name != key}
    patch = _Patch(plain)
    patch.document(old, json.loads(json.dumps(new)))
    pairs = [it.start() - at for at, it in enumerate(re.finditer("\r\n", text + ending))]

    def placed(at: int) -> int:
        return at + bisect_left(pairs, at)

    edits = (
        _Edit(placed(start), placed(end), said.replace("\n", newline))
        for start, end, said in patch.edits
    )
    changed = _applied(text + ending, sorted(edits, key=lambda it: it[:2]))
    found = _read(_NEWLINE.sub("\n", changed))
    return changed.removesuffix(ending) if found is not None and _same(found, new) else None


def in_flow(value: object) -> str:
    """As YAML on one line."""
    listed = [json.loads(json.dumps(value))]
    style: Any = {"default_flow_style": True, "sort_keys": False, "allow_unicode": True}
    return str(yaml.safe_dump(listed, width=sys.maxsize, **style)).strip()[1:-1]


def _read(text: str) -> Any:
    return parse_tree(File("", "", text), Report())


def _form(value: object) -> object:
    """Equal for values that a sheet reads alike."""
    if isinstance(value, Mapping):
        return frozenset((_spelling(key), _form(it)) for key, it in value.items())
    if isinstance(value, list):
        return tuple(map(_form, value))
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    return frozenset() if value is None else json.dumps(value)


def _spelling(key: str) -> str:
    return key if key.startswith("_") else fold(unicodedata.normalize("NFC", key))


def _same(old: object, new: object) -> bool:
    return _form(old) == _form(new)


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def _applied(text: str, edits: list[_Edit]) -> str:
    kept = zip([0, *(it.end for it in edits)], [*edits, _Edit(len(text), 0, "")], strict=True)
    return "".join(text[done : edit.start] + edit.text for done, edit in kept)


@dataclass
class _Span:
    start: int
    end: int
    kind: type = str
    flow: bool = False
    text: str = ""
    parts: list[_Span] = field(default_factory=list)


class _Entry(NamedTuple):
    """A pair or an item. A new one has no `value`, and one that goes has no `new`."""

    key: _Span | None
    value: _Span | None
    old: Any = None
    new: Any = None
    """The item in a list of one, or the pair in a mapping of one."""


class _Patch:
    def __init__(self, text: str) -> None:
        self.text = text
        self.edits: list[_Edit] = []
        self._scalars: list[_Span] = []
        self._flows: list[_Span] = []
        self._rescued: list[_Edit] = []
        self._json = False
        with suppress(ValueError):
            self._json = isinstance(json.loads(text), dict)

    def document(self, old: Any, new: dict[str, Any]) -> None:
        root = next((it for it in self._spans() if it.kind is dict), None)
        if root is None:
            self.edits.append(_Edit(len(self.text), len(self.text), self._lines(new, "", True)))
        elif root.flow:
            self._change(_Entry(None, root, old, [new]))
        else:
            self._block(root, list(self._entries(root, old, new)), top=True)
        self.edits += self._rescued

    def _spans(self) -> list[_Span]:
        stack = [_Span(0, 0)]
        for event in parse(self.text, MAX_VALUES):
            span = _Span(event.start_mark.index, event.end_mark.index)
            if isinstance(event, yaml.CollectionEndEvent):
                done = stack.pop()
                done.end = span.end if done.flow else done.parts[-1].end
            elif isinstance(event, yaml.NodeEvent):
                stack[-1].parts.append(span)
                if isinstance(event, yaml.CollectionStartEvent):
                    span.kind = dict if isinstance(event, yaml.MappingStartEvent) else list
                    span.flow = bool(event.flow_style)
                    self._flows += [span] * span.flow
                    stack.append(span)
                elif isinstance(event, yaml.ScalarEvent):
                    span.text = event.value
                    span.end = span.start + len(self.text[span.start : span.end].rstrip())
                    self._scalars.append(span)
        return stack[0].parts

    def _entries(self, span: _Span, old: Any, new: Any) -> Iterator[_Entry]:
        """In their new order, with those that go."""
        if span.kind is list:
            matcher = SequenceMatcher(None, [*map(_form, old)], [*map(_form, new)], False)
            for _, first, last, start, end in matcher.get_opcodes():
                for at, to in zip_longest(range(first, last), range(start, end)):
                    item = None if to is None else [new[to]]
                    part, was = (None, None) if at is None else (span.parts[at], old[at])
                    yield _Entry(None, part, was, item)
            return
        left = {_spelling(name): {name: it} for name, it in new.items()}
        written = {_spelling(key.text) for key in span.parts[::2]}
        for key, value in zip(span.parts[::2], span.parts[1::2], strict=True):
            if key.text != "<<":
                yield _Entry(key, value, old[key.text], left.pop(_spelling(key.text), None))
        merged = {_spelling(name): it for name, it in old.items() if _spelling(name) not in written}
        for name, pair in left.items():
            if name not in merged or not _same(merged[name], *pair.values()):
                yield _Entry(None, None, None, pair)

    def _change(self, entry: _Entry) -> None:
        key, span, old, _ = entry
        [new] = entry.new.values() if key else entry.new
        if span is None or _same(old, new):
            return
        if isinstance(new, span.kind) and span.parts and new:
            entries = list(self._entries(span, old, new))
            if all(it.value and it.new for it in entries):
                for inner in entries:
                    self._change(inner)
                return
            if span.flow and self.text[span.end - 1] in "]}":
                return self._flow(span, entries)
            if not span.flow and self._block(span, entries):
                return
        said = self._said(new, self._indent(span.start), "\n" in self._slice(span))
        start = span.start
        if key and (start == span.end or not (span.flow or span.kind is str)):
            start, said = key.end, f": {said}"
        self._rescue(start, span.end)
        self.edits.append(_Edit(start, span.end, said))

    def _flow(self, span: _Span, entries: list[_Entry]) -> None:
        """Entries come or go, so the gaps between them are laid out afresh."""
        first, last = span.parts[0].start, span.parts[-1].end
        opening = span.start + len(re.split(r"[\[{]", self._slice(span))[0]) + 1
        broken = "\n" in self.text[opening:first]
        indent = self._indent(first)
        lead = f"\n{indent}" if broken else self.text[opening:first]
        tail = self.text[last : span.end - 1]
        tail = f"\n{self._indent(span.end - 1)}" if "\n" in tail else tail.replace(",", "")
        texts, done = [], opening
        for entry in (it for it in entries if it.new):
            if entry.value is None:
                texts.append(self._inside(entry.new, indent, broken))
                continue
            start, end = (entry.key or entry.value).start, entry.value.end
            self._rescue(done, start)
            outer, self.edits = self.edits, []
            self._change(entry)
            own, self.edits = self.edits, outer
            texts.append(_applied(self.text[:end], sorted(own, key=lambda it: it[:2]))[start:])
            done = end
        self._rescue(done, span.end)
        inside = lead + f",{lead if broken else ' '}".join(texts) + tail
        self.edits.append(_Edit(opening, span.end - 1, inside))

    def _block(self, span: _Span, entries: list[_Entry], top: bool = False) -> bool:
        """False if its entries do not each start a line."""
        first = self._line(span.start)
        ends = accumulate((it.value.end if it.value else 0 for it in entries), max, initial=first)
        starts = list(map(self._start, entries, ends))
        old = [start for it, start in zip(entries, starts, strict=True) if it.value]
        if any(start is None or start < span.start for start in old):
            return False
        done = self._line(next((at for at in starts if at is not None), span.parts[0].start))
        indent = self._indent(done)
        for entry, start in zip(entries, starts, strict=True):
            if entry.value is None or start is None:
                deeper = re.compile(rf"(?:{indent} +#.*\n)*").match(self.text, done)
                done = deeper.end() if deeper else done
                self.edits.append(_Edit(done, done, self._lines(entry.new, indent, top)))
                continue
            done = self.text.index("\n", entry.value.end) + 1
            if entry.new:
                self._change(entry)
            else:
                kept = "".join(f"{indent}{it}\n" for it in self._comments(start, done))
                self.edits.append(_Edit(self._line(start), done, kept))
        return True

    def _start(self, entry: _Entry, after: int) -> int | None:
        if entry.value is None:
            return None
        if entry.key:
            start = entry.key.start
            return None if self.text[self._line(start) : start].strip() else start
        dash = _DASH.search(self.text, after, entry.value.start + 1)
        return dash.start(1) if dash else None

    def _lines(self, new: Any, indent: str, top: bool) -> str:
        if isinstance(new, list):
            return f"{indent}- {in_flow(new[0])}\n"
        if not top:
            return f"{indent}{in_flow(new)[1:-1]}\n"
        [(name, value)] = new.items()
        inner = (self._lines({key: it}, f"{indent}  ", False) for key, it in value.items())
        return f"{indent}{name}:\n{''.join(inner)}"

    def _said(self, value: object, indent: str, broken: bool) -> str:
        if not self._json:
            return in_flow(value)
        step = re.search(r"\n([ \t]+)", self.text) if broken else None
        said = json.dumps(value, ensure_ascii=False, indent=step[1] if step else None)
        return said.replace("\n", f"\n{indent}")

    def _inside(self, new: Any, indent: str, broken: bool) -> str:
        """A new entry of a flow collection."""
        if isinstance(new, list):
            return self._said(new[0], indent, broken)
        [(name, value)] = new.items()
        return f"{self._said(name, '', False)}: {self._said(value, indent, broken)}"

    def _rescue(self, start: int, end: int) -> None:
        """Moves the comments of a stretch to above it, and out of all brackets."""
        above = next((it.start for it in self._flows if it.start <= start < it.end), start)
        line, indent = self._line(above), self._indent(above)
        self._rescued += (_Edit(line, line, f"{indent}{it}\n") for it in self._comments(start, end))

    def _comments(self, start: int, end: int) -> Iterator[str]:
        for scalar in (it for it in self._scalars if start <= it.start < end):
            yield from _COMMENT.findall(self.text, start, scalar.start)
            start = scalar.end
        yield from _COMMENT.findall(self.text, start, end)

    def _slice(self, span: _Span) -> str:
        return self.text[span.start : span.end]

    def _line(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _indent(self, at: int) -> str:
        line = self.text[self._line(at) : self.text.index("\n", at)]
        return line.removesuffix(line.lstrip())
