"""A text as the events of libyaml, the one parser for YAML and JSON alike.

libyaml implements YAML 1.1. The few spellings that only YAML 1.2 and JSON allow are rewritten for
it, and the columns that it reports are moved back. Most files hold none, and go to it as they are.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import yaml

_SHIELD = "\ufdd0"  # a noncharacter, which makes what follows it text, and is then removed
_BETWEEN, _PLAIN, _SINGLE, _DOUBLE, _BLOCK = "between tokens", "", "'", '"', "|"
_OUTSIDE_BLOCKS = (_BETWEEN, _PLAIN, _SINGLE, _DOUBLE)
_ANYWHERE = (*_OUTSIDE_BLOCKS, _BLOCK)

_NO_BLOCK_STARTS = r"(?![-?:]\s|[^\s\[{#][^\n#]*?:\s)"  # a tab may not indent a key or an item
_IN_QUOTES = r'(?:[^"\\\n]|\\.)'
_ODD_NAME = r"[A-Za-z0-9_-]*+(?:[\w.-]|[^\0-\x7f\s])++"  # with a dot, or a letter outside ASCII


class _Spelling(NamedTuple):
    """Where its first group stands `within` one of these, it is rewritten."""

    clues: str
    """The pattern matches only a text that has one of these characters, which is quick to see."""
    pattern: str
    rewrite: Callable[[str], str]
    within: tuple[str, ...]
    harmless: str | None = None
    """What stands in while its surroundings are unknown, if the rewriting might change them."""


def _escaped(text: str) -> str:
    """JSON's escapes as YAML's. Half of a surrogate pair stands for no character."""
    whole: bytes = json.loads(f'"{text}"', strict=False).encode("utf-16", "surrogatepass")
    return whole.decode("utf-16", "replace").encode("unicode_escape").decode()


def _ascii(name: str) -> str:
    return "_" + name.encode().hex()


_CONTROLS = "".join(map(chr, (*range(0x7F, 0x85), *range(0x86, 0xA0), 0xFFFE, 0xFFFF)))
_BREAKS = "\x85\u2028\u2029"
_SPELLINGS = (
    # Tabs: before nothing, a comment, a closing bracket or a value, and first in a block of text.
    _Spelling("\t", r"(?m)^ *+(\t[ \t]*+)(?=[#,\]}]|$)", lambda _: "", _OUTSIDE_BLOCKS),
    _Spelling(
        "\t", r"(?m)^ ++(\t[ \t]*+)(?![#,\]}]|$)" + _NO_BLOCK_STARTS, lambda _: "", _OUTSIDE_BLOCKS
    ),
    _Spelling("\t", r"\A(?:[ \t]*+\n)*+(\t[ \t]*+)[\[{]", lambda _: "", (_BETWEEN,)),
    _Spelling(
        "\t", r"(?m)^ *+(?:- +)*- *+(\t[ \t]*+)" + _NO_BLOCK_STARTS, lambda _: " ", (_BETWEEN,)
    ),
    _Spelling("\t", r"[|>][-+]?\n++ ++()\t[ \t]*+\S", lambda _: _SHIELD, (_BLOCK,)),
    # JSON: surrogate pairs, unescaped controls, and a key that is far from its colon.
    _Spelling("\\", r"\\\\|((?:\\u[dD][89a-fA-F][0-9a-fA-F]{2})+)", _escaped, (_DOUBLE,), "_"),
    _Spelling(_CONTROLS, f"([{_CONTROLS}])", _escaped, (_DOUBLE,), "_"),
    _Spelling(
        '"',
        rf'[{{,]\s*+()"(?:{_IN_QUOTES}*+"[ \t]*+\n|{_IN_QUOTES}{{100,}}+")\s*+:',
        lambda _: "? ",
        (_BETWEEN,),
        " ",
    ),
    # YAML 1.1 breaks lines at these, and editors do not.
    _Spelling(_BREAKS, f"([{_BREAKS}])", _escaped, (_DOUBLE,), ""),
    _Spelling(_BREAKS, f"([{_BREAKS}])", lambda _: " ", (_BETWEEN, _PLAIN, _SINGLE, _BLOCK)),
    # `{a:, b:}`, `[:a]`, and `&épée` with its `*épée`.
    _Spelling(":", r"(:)[,\]}]", lambda _: ": ", (_BETWEEN,), " "),
    _Spelling(":", r"(?:[\[,]|: ) *+():[^\s,\[\]{}]", lambda _: _SHIELD, _ANYWHERE),
    _Spelling("&", rf"&({_ODD_NAME})\s", _ascii, (_BETWEEN,)),
    _Spelling("*", rf"(?m)\*({_ODD_NAME}) *+(?:[,\]}}#]|$)", _ascii, (_BETWEEN,)),
)


class _Rewrite(NamedTuple):
    start: int
    end: int
    text: str


def parse(text: str, limit: int) -> Iterator[Any]:
    """The events of a text, of which the caller will read at most `limit`."""
    edits = list(_edits(text, limit))
    events = yaml.parse(_edited(text, edits), yaml.CBaseLoader)
    return _moved_back(events, text, edits) if edits else events


def _edits(text: str, limit: int) -> Iterator[_Rewrite]:
    """The rewritings that apply. libyaml's scanner tells what each candidate stands within."""
    found = [
        (_Rewrite(*match.span(1), spelling.rewrite(match[1])), spelling)
        for spelling in _SPELLINGS
        if any(clue in text for clue in spelling.clues)
        for match in islice(re.finditer(spelling.pattern, text), limit)
        if match[1] is not None
    ]
    if not found:
        return
    found.sort(key=lambda pair: pair[0][:2])
    trials = [e if s.harmless is None else e._replace(text=s.harmless) for e, s in found]
    trial = _edited(text, trials)
    scalars, scalar = islice(_scalars(trial, limit), limit), _Scalar(0, 0, _BETWEEN, 0)
    for (edit, spelling), at in zip(found, _positions(trials), strict=True):
        while scalar.end <= at:
            scalar = next(scalars, _Scalar(0, len(trial) + 1, _BETWEEN, 0))
        indenting = scalar.indent and "\n" in trial[max(at - scalar.indent, 0) : at]
        if (_BETWEEN if at <= scalar.start or indenting else scalar.style) in spelling.within:
            yield edit


class _Scalar(NamedTuple):
    start: int
    end: int
    style: str
    indent: int


def _scalars(text: str, limit: int) -> Iterator[_Scalar]:
    with suppress(yaml.YAMLError):  # parsing will meet it too
        for token in islice(yaml.scan(text, yaml.CBaseLoader), 4 * limit):
            if type(token) is yaml.ScalarToken and token.start_mark and token.end_mark:
                start, end = token.start_mark.index, token.end_mark.index
                if token.style in ("|", ">"):
                    first = re.compile(r"\n( *+)\S").search(text, start, end)
                    yield _Scalar(start, end, _BLOCK, len(first[1]) if first else end - start)
                else:
                    yield _Scalar(start, end, token.style or _PLAIN, 0)


def _edited(text: str, edits: Iterable[_Rewrite]) -> str:
    parts, done = list[str](), 0
    for start, end, new in edits:
        parts += text[done:start], new
        done = end
    return "".join(parts) + text[done:]


def _positions(edits: Iterable[_Rewrite]) -> Iterator[int]:
    """Where each edit starts in the edited text."""
    shift = done = 0
    for start, end, new in edits:
        start = max(start, done)
        yield start + shift
        shift, done = shift + len(new) - (end - start), end


def _moved_back(events: Iterator[Any], text: str, edits: list[_Rewrite]) -> Iterator[Any]:
    """The events, and any error, with the marks and values of the text as it was written."""
    ends = [at + len(edit.text) for at, edit in zip(_positions(edits), edits, strict=True)]
    lines = [0, *(newline.end() for newline in re.finditer("\n", text)), len(text)]

    def back(mark: Any) -> Any:
        if mark is None or not (passed := bisect_right(ends, mark.index)):
            return mark
        index = edits[passed - 1].end + mark.index - ends[passed - 1]
        return yaml.Mark("", index, mark.line, max(index - lines[mark.line], 0), None, 0)

    try:
        for event in events:
            event.start_mark, event.end_mark = back(event.start_mark), back(event.end_mark)
            if type(event) is yaml.ScalarEvent:
                event.value = event.value.replace(_SHIELD, "")
            yield event
    except yaml.MarkedYAMLError as error:
        error.problem_mark, error.context_mark = back(error.problem_mark), back(error.context_mark)
        raise
