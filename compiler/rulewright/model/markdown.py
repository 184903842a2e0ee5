"""The Markdown that authors write: one parser, and the parts of a text that readers never see.

Those parts are comments, and link definitions and footnotes that nothing uses. They are cut out
before links and live values are read, so that no output can hold them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the parser is slow to import, and plain texts never need it
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

Range = tuple[int, int]

_DEEPEST = 20
"""Lists, quotes and emphasis nest no further; what lies deeper is plain text."""
_OPEN, _CLOSE = "<!--", "-->"
# Inline tokens have no positions, so each opening carries its own through the parser.
_NUMBERED = re.compile(f"{_OPEN}([0-9]+);")
_REMARK = re.compile(r"\[(//|comment)\]:\s*(#|<>)", re.IGNORECASE)
_SPACES = re.compile("[ \t]*")
_INTERRUPTS = ["paragraph", "reference", "blockquote"]


def _new_parser(strict: bool = False) -> MarkdownIt:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import paragraph
    from mdit_py_plugins.footnote import footnote_plugin

    def too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        """At its own limit, the parser would drop the rest of the text."""
        return state.level >= _DEEPEST and paragraph(state, start, end, silent)

    options = {"html": strict, "store_labels": True, "maxNesting": _DEEPEST + 4}
    made = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    made.block.ruler.before("table", "too_deep", too_deep)
    made.core.ruler.push("flatten", _flatten)
    return made.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=strict)


parser = cache(_new_parser)


@cache
def strict_parser() -> MarkdownIt:
    """For checks: it also finds HTML tags, and the marks of footnotes that are not there."""
    return _new_parser(strict=True).disable("html_block")


def syntax_tree(text: str, inline: bool = False) -> SyntaxTreeNode:
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(parser().parseInline(text) if inline else parser().parse(text))


def block_edges(text: str) -> tuple[list[int], set[int]]:
    """Where the blocks start and end, in order; and the starts of those that are code."""
    tokens: list[Token] = []
    parser().block.parse(text, parser(), {}, tokens)
    starts = _line_starts(text)
    edges = {starts[line] for token in tokens for line in token.map or ()}
    code = {starts[it.map[0]] for it in tokens if it.map and it.type in ("fence", "code_block")}
    return sorted({0, len(text) + 1, *edges}), code


def _flatten(state: StateCore) -> None:
    """The parser sets no limit on emphasis inside emphasis."""
    for token in walk_tokens(state.tokens):
        depth, kept = 0, []
        for child in token.children or ():
            depth += child.nesting
            if not child.nesting or depth + (child.nesting < 0) <= _DEEPEST:
                kept.append(child)
        token.children = token.children and kept


def walk_tokens(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from walk_tokens(token.children or ())


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _comment_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A comment that opens a line runs over any blocks, and to the end if nothing closes it."""
    opening = _NUMBERED.match(_line(state, start))
    if not opening or state.is_code_block(start):
        return False
    if not silent:
        last = next((n for n in range(start, end) if _CLOSE in _line(state, n)), end - 1)
        state.env["blocks"].add(int(opening[1]))
        state.push("inline", "", 0).content = _line(state, last).partition(_CLOSE)[2]
        state.line = last + 1
    return True


def _comment_inline(state: StateInline, silent: bool) -> bool:
    opening = _NUMBERED.match(state.src, state.pos)
    if not opening:
        return False
    closed = state.env["last_close"](state.src) >= opening.end()
    if not silent:
        state.env["closed" if closed else "open"].add(int(opening[1]))
    state.pos = state.src.index(_CLOSE, opening.end()) + len(_CLOSE) if closed else opening.end()
    return True


def _remark(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `[//]: #` line that is no valid definition, such as one right under a paragraph."""
    if state.is_code_block(start) or not _REMARK.match(_line(state, start)):
        return False
    if not silent:
        state.env.setdefault("remarks", []).append({"map": [start, start + 1]})
        state.line = start + 1
    return True


@cache
def _remark_parser() -> MarkdownIt:
    made = _new_parser()
    made.block.ruler.after("reference", "remark", _remark, {"alt": _INTERRUPTS})
    return made


@cache
def _comment_parser() -> MarkdownIt:
    made = _new_parser()
    made.block.ruler.before("too_deep", "comment", _comment_block, {"alt": _INTERRUPTS})
    made.block.ruler.after("reference", "remark", _remark, {"alt": _INTERRUPTS})
    made.inline.ruler.before("autolink", "comment", _comment_inline)
    return made


def comments(text: str) -> Iterator[Range]:
    """Each `<!-- comment -->` outside code, in order."""
    # `<!-->` is a whole comment, so its dashes are repeated after the number.
    numbered = re.sub(
        f"{_OPEN}(?=(-?>)?)", lambda m: f"{_OPEN}{m.start()};{'--' * bool(m[1])}", text
    )
    found: dict[str, set[int]] = {"blocks": set(), "closed": set(), "open": set()}
    _comment_parser().parse(numbered, {**found, "last_close": cache(lambda s: s.rfind(_CLOSE))})
    end, last_close = 0, text.rfind(_CLOSE)
    for start in sorted(set().union(*found.values())):
        if start < end:
            continue
        if start in found["open"]:
            # It may run on into later paragraphs, but takes no other comment's end.
            following = text.find(_OPEN, start + 1)
            if text.find(_CLOSE, start, following if following > 0 else len(text)) < 0:
                continue
        end = text.index(_CLOSE, start + 2) + len(_CLOSE) if last_close > start else len(text)
        if not text[start - 1 : start].strip() and (spaces := _SPACES.match(text, end)):
            end = spaces.end()  # they could come to mean code or a line break
        yield start, end


def unused_definitions(text: str) -> Iterator[Range]:
    """Each `[label]: target` or `[^label]: note` that nothing uses, in order.

    `[//]: # (remark)` is one.
    """
    env: dict[str, Any] = {}
    body: list[Token] = []
    notes: list[list[Token]] = []
    holders = [body]
    for token in _remark_parser().parse(text, env):
        if token.type == "footnote_reference_open":
            notes.append([])
            holders.append(notes[-1])
        holders[-1].append(token)
        if token.type == "footnote_reference_close":
            holders.pop()
    marked = {it.meta["label"] for it in walk_tokens(body) if it.type == "footnote_ref"}
    unused: list[dict[str, Any]] = []
    for opening, *note in notes:
        if opening.meta["label"] in marked:
            marked.remove(opening.meta["label"])  # a second note of that label is unused
            body += note
        else:
            unused.append({"map": opening.map})
    used = {it.meta.get("label") for it in walk_tokens(body) if it.type != "footnote_ref"}
    unused += (it for label, it in env.get("references", {}).items() if label not in used)
    unused += [*env.get("duplicate_refs", ()), *env.get("remarks", ())]
    starts, done = _line_starts(text), 0
    for first, after in sorted((it["map"] for it in unused), key=lambda at: (at[0], -at[1])):
        if first >= done:
            yield text.index("[", starts[first]), starts[after] - 1
            done = after
