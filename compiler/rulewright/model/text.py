"""Authors' text: its links checked and its live values typed."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from ..diagnostics import Diagnostic, Place, Report, Suggestion, backticked, did_you_mean
from ..formula import facts
from ..formula.compile import type_formula
from ..formula.nodes import derived_address
from ..formula.operations import Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, TEXT, UNKNOWN, entry_of
from ..mentions import CURSOR, Offer, Recorder
from ..runtime.values.address import Address
from ..runtime.values.types import Type
from ..source.excerpt import kept, without
from ..source.tree import Keys, Scalar
from . import markdown
from .context import Context, check_cost, scalar
from .noting import note_steps
from .rulebook import Embed, Link, Text

_WORDED_KEYS = frozenset(
    ("value", "let", "repeat", "result", "results", "faces", "rule", "pay", "refund", "allowed")
)
_LIVE = r"\{\{(?P<live>.{0,2000}?)\}\}"
_MESSAGE = re.compile(_LIVE, re.DOTALL)
_MARKUP = re.compile(
    rf"{_LIVE}|!\[\[\s*(?P<listed>[^\s\[\]|]+)\s+where\b(?P<where>.{{0,2000}}?)\]\](?!\])"
    r"|(?P<embed>!)?\[\[\s*(?P<target>[^\[\]|\\\n]+?)\s*(?:\\?\|(?P<label>[^\[\]]*))?\]\]"
    r"|\\.|(?P<ticks>`+).{1,5000}?(?P=ticks)",
    re.DOTALL,
)


_MAY_HOLD_CODE = re.compile("`|~~~|    |\t")


def _is_slot(match: re.Match[str]) -> bool:
    return any(match[name] is not None for name in ("live", "target", "listed"))


def _slots(text: str) -> Iterator[re.Match[str]]:
    """Each link, embed and live value outside code."""
    if "[[" not in text and "{{" not in text:
        return
    edges: list[int] = [0, len(text)]
    code: set[int] = set()
    if _MAY_HOLD_CODE.search(text):
        from . import markdown

        edges, code = markdown.block_edges(text.replace("\r", " "))
    at = 0
    while match := _MARKUP.search(text, at):
        block = bisect_right(edges, match.start())
        at = match.end()
        if edges[block - 1] in code:
            at = edges[block]
        elif match["ticks"] and at > edges[block]:  # code in a line ends with its paragraph
            at = match.end("ticks")
        elif _is_slot(match):
            yield match


def _live(
    context: Context,
    text: Scalar,
    match: re.Match[str],
    scope: Scope,
    group: str = "live",
    wanted: Type = UNKNOWN,
) -> Node:
    offset = match.start(group)

    def locate(start: int, end: int) -> Place:
        return text.place_of(offset + start, offset + end)

    return type_formula(match[group], locate, context.symbols, context.report, scope, wanted)


def read_message(
    context: Context, text: Scalar | None, address: Address, scope: Scope
) -> Formula | None:
    """Plain text with live values, as one formula."""
    if text is None:
        return None
    text = context.translator.text(address / "message", text)
    return context.finish(address / "message", _template(context, text, scope), scope, text)


def read_wording(context: Context, address: Address, keys: Keys, scope: Scope) -> Node | None:
    """The `reads` of a rule. It is only ever put into words, so it is no formula of the book."""
    text = scalar(keys, "reads")
    if not (text and text.strip()) or _is_outdated(context, address):
        return None
    text = context.translator.text(address / "reads", text)
    whole = _template(context, text, scope._replace(dice=False))
    check_cost(whole, context.symbols, context.estimates, context.report)
    parts = []
    for part in whole.args or (whole,):
        body = context.symbols.checked[facts.called(part)].node if part.op == Op.CALL else part
        parts.append(body if body.op == Op.VALUE else part)
    node = Node(Op.TEXT, TEXT, text.place, tuple(parts), "reads", tuple(scope.locals))
    context.symbols.wordings[address] = node
    return node


def _is_outdated(context: Context, address: Address) -> bool:
    """Whether an overlay changed the rule, and neither it nor a later one gave new words."""
    outdated, worded_by = False, ""
    for change in context.source.changes:
        if change.address != address and Address(change.address).is_within(address):
            key = Address(change.address).parts[len(address.parts)]
            if key == "reads":
                outdated, worded_by = False, change.book
            elif key in _WORDED_KEYS and change.book != worded_by:
                outdated = True
    return outdated


def _template(context: Context, text: Scalar, scope: Scope) -> Node:
    parts = []
    end = 0
    for match in _MESSAGE.finditer(text):
        parts += [
            Node(Op.VALUE, TEXT, text.place, value=text[end : match.start()]),
            _live(context, text, match, scope),
        ]
        end = match.end()
    parts.append(Node(Op.VALUE, TEXT, text.place, value=text[end:].rstrip()))
    kept = tuple(part for part in parts if part.op != Op.VALUE or part.value != "")
    return Node(Op.TEXT, TEXT, text.place, kept) if end else parts[0]


def _as_published(text: Scalar) -> Scalar:
    """Without the author's comments."""
    if "<!--" in text or "]:" in text:
        for cuts in _unpublished(str(text)):
            text = without(text, cuts)
    return text


@lru_cache(maxsize=256)
def _unpublished(text: str) -> tuple[list[markdown.Range], ...]:
    """Its comments, and then the unused definitions in the rest. Most edits leave it as it was."""

    def one_word(match: re.Match[str]) -> str:
        return "x" * len(match[0]) if _is_slot(match) else match[0]

    # The parser counts a lone carriage return as the end of a line.
    comments = list(markdown.comments(text.replace("\r", " ")))
    # As on a page, a link or a live value is one word, whatever brackets and spaces it has.
    masked = _MARKUP.sub(one_word, "".join(kept(text, comments))).replace("\r", " ")
    return comments, list(markdown.unused_definitions(masked))


class TextReader:
    """Made once every thing in the book has been declared."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._by_id: dict[str, list[Address]] = {}
        for address in context.about:
            if address and address == address.thing:
                self._by_id.setdefault(address.id, []).append(address)
        self._renamed = {
            address.parent / old: address
            for address, about in context.about.items()
            for old in about.formerly
        }
        for old, address in self._renamed.items():
            self._by_id.setdefault(old.id, [address])

    def read(self, text: Scalar, address: Address, scope: Scope) -> Text:
        if (published := _as_published(text)) != text:
            self._context.published[text.place] = str(published)
        # An example keeps its translation when another is put before it.
        home = address.group if address.group == "examples" else address / "text"
        translated = self._context.translator.text(home, published)
        read = self._read(translated, address, scope)
        return read if translated is published else read._replace(original=str(published))

    def read_field(self, text: Scalar, address: Address, scope: Scope) -> Text:
        """A field is data too: it keeps its comments, and brackets that mean nothing are text."""
        context = self._context
        report, formulas = context.report, len(context.formulas)
        context.report = trial = Report()
        self._read(text, address, scope)
        context.report = report
        del context.formulas[formulas:]
        if not trial.failed or CURSOR in text:
            return self._read(text, address, scope)
        first = next(it for it in trial.diagnostics if it.severity == "error")
        message = f"this field's links and live values are shown as written: {first.message}"
        report.add(
            Diagnostic(
                "shown_as_written", message, first.place, "warning", help=first.help, about=address
            )
        )
        return Text((str(text),), text)

    def _read(self, text: Scalar, address: Address, scope: Scope) -> Text:
        parts: list[str | Link | Embed | Formula] = []
        end = 0
        for match in _slots(text):
            parts.append(text[end : match.start()])
            end = match.end()
            if match["live"] is not None:
                parts.append(self._formula(text, match, "live", address, scope, UNKNOWN))
            elif match["embed"] or match["listed"]:
                parts.append(self._embed(text, match, address) or "")
            elif to := self.address(text.part(*match.span("target")), address):
                parts.append(Link(to, (match["label"] or "").strip()))
        parts.append(text[end:])
        return Text(tuple(part for part in parts if part != ""), text)

    def _formula(
        self,
        text: Scalar,
        match: re.Match[str],
        group: str,
        address: Address,
        scope: Scope,
        wanted: Type,
    ) -> Formula:
        context = self._context
        node = _live(context, text, match, scope, group, wanted)
        formula = context.finish(address / "text", node, scope, match[group].strip())
        if facts.reads_character(formula):
            message = "text is the same for every reader, so it cannot read a character"
            context.report.error("type_error", message, formula.place)
        return formula

    def _embed(self, text: Scalar, match: re.Match[str], origin: Address) -> Embed | None:
        context, group = self._context, "listed" if match["listed"] else "target"
        written = text.part(*match.span(group))
        if in_full := Address(written).parent == "entries" and not self.meanings(written):
            id = written.part(len("entries."), len(written))
            if not context.known(id, context.symbols.kinds, "kind", "kinds"):
                return None
            target = Address("kinds", id)
        else:
            target = self.address(written, origin)
        is_entry = target.group == "entries" and target == target.thing
        if target.parent == "kinds" and match["listed"]:
            kind = context.symbols.kinds[target.id]
            scope = context.symbols.scope(entry_of(*(kind.members or (kind.id,))))
            return Embed(target, in_full, self._formula(text, match, "where", origin, scope, BOOL))
        if target and match["listed"]:
            message = "`where` chooses among the entries of a kind, and this is no kind"
            context.report.error("type_error", message, written.place)
        elif is_entry or target.parent in ("tables", "kinds"):
            return Embed(target, in_full or is_entry)
        elif target:
            message = "only a table, a kind or an entry can be set into text"
            context.report.error("type_error", message, text.place_of(*match.span()))
        return None

    def meanings(self, written: str, origin: str = "") -> list[Address]:
        """All that a link could mean, in the text of `origin`."""
        about = self._context.about
        if Address(written).id != written:
            of_kind = [] if Address("entries", written) in about else [derived_address(written)]
            return [
                self._renamed.get(a, a)
                for a in (Address(written), Address("entries", written), *of_kind)
                if a in about or a in self._renamed
            ]
        found = self._by_id.get(written, [])
        siblings = [
            a for a in found if a.group == "entries" and Address(origin).is_within(a.parent)
        ]
        return siblings or found

    def address(self, written: Scalar, origin: str = "") -> Address:
        """The thing that a link means; empty after an error."""
        report, id, place = self._context.report, Address(written).id, written.place
        found = self.meanings(written, origin)
        if isinstance(report, Recorder) and id == CURSOR:
            report.offers.append(self._offers(Address(written).parent))
        if isinstance(report, Recorder) and len(found) == 1:
            note_steps(report, written, found[0])
        if len(found) == 1:
            return found[0]
        meant = [a.removeprefix("entries.") for a in found or self._by_id.get(id, [])]
        forms = backticked(meant, " or ")
        if found:
            report.error(
                "ambiguous_name",
                f"`{written}` could mean more than one thing",
                place,
                help=f"write {forms}",
            )
        elif id not in self._context.symbols.broken:
            help = Suggestion.of(written, *meant) if meant else did_you_mean(id, self._by_id)
            report.error(
                "unknown_id", f"there is nothing called `{written}` to link to", place, help=help
            )
        return Address()

    def _offers(self, above: Address) -> Iterator[Offer]:
        for address in filter(None, self._context.about):
            if not above and address in self._by_id.get(address.id, ()):
                alone = len(self._by_id[address.id]) == 1
                yield Offer(address.id if alone else address.removeprefix("entries."), address)
            elif above and address.parent in (above, Address("entries", above)):
                yield Offer(address.id, address)
