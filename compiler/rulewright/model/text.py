"""Authors' text: its links checked and its live values typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from ..diagnostics import Place, Suggestion, did_you_mean
from ..formula import facts
from ..formula.compile import type_formula
from ..formula.nodes import derived_address
from ..formula.operations import Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import TEXT
from ..mentions import CURSOR, Offer, Recorder
from ..runtime.values.address import Address
from ..source.excerpt import without
from ..source.noting import note_use
from ..source.tree import Scalar
from .context import Context
from .rulebook import Embed, Link, Text

_LIVE = r"\{\{(?P<live>.{0,2000}?)\}\}"
_MESSAGE = re.compile(_LIVE, re.DOTALL)
_MARKUP = re.compile(
    rf"{_LIVE}|(?P<embed>!)?\[\[\s*(?P<target>[^\[\]|\\\n]+?)\s*(?:\\?\|(?P<label>[^\[\]]*))?\]\]"
    r"|\\.|(?P<ticks>`+).{1,5000}?(?P=ticks)",
    re.DOTALL,
)


def _live(context: Context, text: Scalar, match: re.Match[str], scope: Scope) -> Node:
    offset = match.start("live")

    def locate(start: int, end: int) -> Place:
        return text.place_of(offset + start, offset + end)

    return type_formula(match["live"], locate, context.symbols, context.report, scope)


def read_message(
    context: Context, text: Scalar | None, address: Address, scope: Scope
) -> Formula | None:
    """Plain text with live values, as one formula."""
    if text is None:
        return None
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
    node = Node(Op.TEXT, TEXT, text.place, kept) if end else parts[0]
    return context.finish(address / "message", node, scope, text)


def _as_published(text: Scalar) -> Scalar:
    """Without the author's comments."""
    if "<!--" not in text and "]:" not in text:
        return text
    from . import markdown  # slow to import, and most books that are only checked do not need it

    def one_word(match: re.Match[str]) -> str:
        return "x" * len(match[0]) if match["live"] or match["target"] else match[0]

    # The parser counts a lone carriage return as the end of a line.
    text = without(text, markdown.comments(text.replace("\r", " ")))
    # As on a page, a link or a live value is one word, whatever brackets and spaces it has.
    masked = _MARKUP.sub(one_word, text).replace("\r", " ")
    return without(text, markdown.unused_definitions(masked))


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
        context, text = self._context, _as_published(text)
        parts: list[str | Link | Embed | Formula] = []
        end = 0
        for match in _MARKUP.finditer(text) if "[[" in text or "{{" in text else ():
            if match["live"] is None and match["target"] is None:
                continue
            parts.append(text[end : match.start()])
            end = match.end()
            if match["live"] is not None:
                formula = context.finish(
                    address / "text",
                    _live(context, text, match, scope),
                    scope,
                    match["live"].strip(),
                )
                if facts.reads_character(formula):
                    context.report.error(
                        "type_error",
                        "text is the same for every reader, so it cannot read a character",
                        formula.place,
                    )
                parts.append(formula)
            elif target := self.address(text.part(*match.span("target")), address):
                if match["embed"] and (target.parent not in ("tables", "kinds")):
                    context.report.error(
                        "type_error",
                        "only a table or a kind can be set into text",
                        text.place_of(*match.span()),
                    )
                parts.append(
                    Embed(target)
                    if match["embed"]
                    else Link(target, (match["label"] or "").strip())
                )
        parts.append(text[end:])
        return Text(tuple(part for part in parts if part != ""), text.place)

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
        if isinstance(report, Recorder):
            self._note(report, written, found)
        if len(found) == 1:
            return found[0]
        meant = [a.removeprefix("entries.") for a in found or self._by_id.get(id, [])]
        forms = " or ".join(f"`{form}`" for form in meant)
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

    def _note(self, recorder: Recorder, written: Scalar, found: list[Address]) -> None:
        """Each step of a link names something: `feat.dodge` is a kind, and then an entry."""
        if Address(written).id == CURSOR:
            recorder.offers.append(self._offers(Address(written).parent))
        steps = list(re.finditer(r"[^.]+", written))
        for address in found if len(found) == 1 else ():
            note_use(recorder, written.part(*steps[-1].span()), address)
            for step, owner in product(steps[:-1], _owners(address)):
                if step[0] == owner.id:
                    note_use(recorder, written.part(*step.span()), owner)

    def _offers(self, above: Address) -> Iterator[Offer]:
        for address in filter(None, self._context.about):
            if not above and address in self._by_id.get(address.id, ()):
                alone = len(self._by_id[address.id]) == 1
                yield Offer(address.id if alone else address.removeprefix("entries."), address)
            elif above and address.parent in (above, Address("entries", above)):
                yield Offer(address.id, address)


def _owners(address: Address) -> list[Address]:
    """The things with ids that lead to this one."""
    parts = address.parts
    if address.group != "entries":
        return [Address(*parts[:length]) for length in range(2, len(parts), 2)]
    return [Address("kinds", parts[1]), *([address.thing] if len(parts) > 3 else [])]
