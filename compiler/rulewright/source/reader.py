"""YAML or JSON text as a located tree, built from the parser's events.

The parser's own composer overflows the stack on deep nesting, expands aliases without limit and
lets a key appear twice.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from yaml import YAMLError, events

from ..diagnostics import Cell, Diagnostic, File, Note, Place, Report, did_you_mean
from .events import parse
from .layout import is_thing
from .syntax_errors import MAX_DEPTH, QUOTE_IT, explain_error, too_deep
from .text import read_text
from .tree import Items, Keys, Scalar, Tree

T = TypeVar("T")

MAX_VALUES = 1_000_000
MAX_ALIASED_VALUES = 200_000

NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_CORE_TAG = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|null|seq|map|merge)")


def read_tree(path: Path, report: Report) -> Keys | None:
    """The mapping in a YAML or JSON file, or None if the file has any error."""
    own = Report()
    file = read_text(path, own)
    tree = parse_tree(file, own) if file else None
    report.extend(own)
    return None if own.failed else tree


def parse_tree(file: File, report: Report) -> Keys | None:
    """The mapping in a text. Of a key that is written twice, it keeps the first."""
    return _parse(file, report, _Builder.mapping)


def parse_value(file: File, report: Report) -> Tree | None:
    """The same for a text that may also hold a list or a scalar."""
    return _parse(file, report, _Builder.document)


def _parse(file: File, report: Report, result: Callable[[_Builder], T]) -> T | None:
    builder = _Builder(file)
    try:
        builder.build(parse(file.text, MAX_VALUES))
        return result(builder)
    except _Unreadable as refusal:
        builder.problems.append(refusal.args[0])
    except YAMLError as error:
        builder.problems.append(explain_error(error, file))
    finally:
        for problem in builder.problems:
            report.add(problem)
    return None


class _Unreadable(Exception):
    """Carries the diagnostic that ends the reading of a file."""


@dataclass(slots=True)
class _Open:
    """A list or mapping that is still being read."""

    node: Items | Keys
    anchor: str | None
    key: Scalar | None = None
    merges: list[Keys] = field(default_factory=list)
    names: dict[str, Scalar] = field(default_factory=dict)


class _Builder:
    def __init__(self, file: File) -> None:
        self.file = file
        self.problems: list[Diagnostic] = []
        self.anchors: dict[str, Tree] = {}
        self.aliased = 0
        self.documents = Items()
        self.stack = [_Open(self.documents, None)]

    def build(self, stream: Iterable[Any]) -> None:
        stack = self.stack
        for count, event in enumerate(stream):
            kind = type(event)
            node: Tree
            if kind is events.ScalarEvent:
                node = self.scalar(event)
            elif kind is events.MappingStartEvent or kind is events.SequenceStartEvent:
                self.open(event, Keys() if kind is events.MappingStartEvent else Items())
                continue
            elif kind is events.MappingEndEvent or kind is events.SequenceEndEvent:
                node = self.close(event)
            elif kind is events.AliasEvent:
                node = self.alias(event)
            else:
                continue
            if count > MAX_VALUES:
                message = f"this file has more than the limit of {MAX_VALUES:,} keys and values"
                raise _refusal("too_large", message, node.place, "split it into smaller files")
            self.attach(stack[-1], node)

    def place(self, event: Any) -> Place:
        start, end = event.start_mark, event.end_mark
        length = end.column - start.column if end.line == start.line else len(self.file.text)
        # Every scalar needs one, and this is quicker than the constructor.
        return tuple.__new__(Place, (self.file, start.line + 1, start.column + 1, length))

    def scalar(self, event: Any) -> Tree:
        text, top = event.value, self.stack[-1]
        if event.tag is not None:
            self.check_tag(event)
        node: Tree
        if text in NULLS and not event.style and (top.key is not None or type(top.node) is Items):
            node = Keys.at(top.key.place if top.key and not text else self.place(event))
        else:
            node = Scalar(text)
            node.place = self.place(event)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def check_tag(self, event: Any) -> None:
        if not _CORE_TAG.fullmatch(event.tag):
            message = "YAML reads a leading `!` as a tag, and tags have no meaning here"
            raise _refusal("yaml_syntax", message, self.place(event), QUOTE_IT)

    def open(self, event: Any, node: Items | Keys) -> None:
        node.place = self.place(event)
        if event.tag is not None:
            self.check_tag(event)
        if len(self.stack) > MAX_DEPTH:
            raise _Unreadable(too_deep(node.place))
        self.stack.append(_Open(node, event.anchor))

    def close(self, event: Any) -> Tree:
        done = self.stack.pop()
        node, end = done.node, event.end_mark
        file, line, column, _ = node.place
        if end.line + 1 == line:
            node.place = Place(file, line, column, end.column + 1 - column)
        if done.merges and isinstance(node, Keys):
            for merged in done.merges:
                for key, value in merged.items():
                    node.setdefault(key, value)
        if done.anchor:
            self.anchors[done.anchor] = node
        return node

    def alias(self, event: Any) -> Tree:
        place = self.place(event)
        if isinstance(self.file, Cell):  # a table would multiply the limit on aliases
            message = "YAML reads a leading `*` as an alias, and a cell cannot have one"
            raise _refusal("yaml_syntax", message, place, QUOTE_IT)
        if event.anchor not in self.anchors:
            name = self.file.line(place.line)[place.column : place.column + place.length - 1]
            message = f"`*{name}` repeats `&{name}`, but none is complete before it"
            help = did_you_mean(name, self.anchors) or f"if this is text, {QUOTE_IT}"
            raise _refusal("yaml_syntax", message, place, help)
        return self.copy(self.anchors[event.anchor], len(self.stack), place)

    def copy(self, node: Tree, depth: int, alias: Place) -> Tree:
        """Overlays change trees in place, so no list or mapping may be shared."""
        self.aliased += 1 + (len(node) // 50 if isinstance(node, Scalar) else 0)
        if self.aliased > MAX_ALIASED_VALUES:
            message = f"aliases repeat more than the limit of {MAX_ALIASED_VALUES:,} values"
            raise _refusal("too_large", message, alias)
        if isinstance(node, Scalar):
            return node
        if depth > MAX_DEPTH:
            raise _Unreadable(too_deep(alias))
        if isinstance(node, Items):
            return Items.at(node.place, (self.copy(item, depth + 1, alias) for item in node))
        return Keys.at(node.place, ((k, self.copy(v, depth + 1, alias)) for k, v in node.items()))

    def attach(self, top: _Open, node: Tree) -> None:
        if isinstance(top.node, Items):
            top.node.append(node)
        elif top.key is None:
            if not isinstance(node, Scalar):
                message = "a list or mapping stands where a key should be"
                help = f"if this is text that starts with a bracket, {QUOTE_IT}"
                raise _refusal("yaml_syntax", message, node.place, help)
            if not node.isascii() and node[0].isspace():
                message = "this line is indented with a special space, which YAML reads as text"
                place = node.place._replace(length=1)
                raise _refusal("yaml_syntax", message, place, "retype it with ordinary spaces")
            top.key = node
        else:
            key, top.key = top.key, None
            if key == "<<":
                top.merges += _merged(node)
            elif key in top.names:
                self.duplicate(top.names[key], key)
            else:
                top.names[key] = key
                top.node[key] = node

    def duplicate(self, first: Scalar, second: Scalar) -> None:
        path = [*(level.key for level in self.stack[1:-1]), second]
        self.problems.append(
            written_twice(first, second, "duplicate_id" if is_thing(path) else "duplicate_key")
        )

    def document(self) -> Tree:
        written = [document for document in self.documents if document != {}]
        if len(written) > 1:
            message = "a second YAML document starts here, but a file holds only one"
            help = "remove the `---` above it, or move what follows to a file of its own"
            raise _refusal("second_document", message, written[1].place, help)
        return written[0] if written else Keys.at(Place(self.file, 1, 1))

    def mapping(self) -> Keys:
        tree = self.document()
        if not isinstance(tree, Keys):
            found = "a list" if isinstance(tree, Items) else "plain text"
            message = f"this file should hold keys with values, but it is {found}"
            raise _refusal("wrong_type", message, tree.place, "write lines such as `key: value`")
        return tree


def written_twice(first: Scalar, second: Scalar, code: str, help: str = "") -> Diagnostic:
    return Diagnostic(
        code,
        f"`{second}` is written twice",
        second.place,
        notes=(Note("the first is here", first.place),),
        help=help or "join the two, or rename one of them",
    )


def _merged(node: Tree) -> Iterator[Keys]:
    for item in node if isinstance(node, Items) else [node]:
        if not isinstance(item, Keys):
            message = "`<<` merges mappings, and this is not one"
            raise _refusal("yaml_syntax", message, item.place, "write `<<: *name`")
        yield item


def _refusal(code: str, message: str, place: Place, help: str = "") -> _Unreadable:
    return _Unreadable(Diagnostic(code, message, place, help=help))
