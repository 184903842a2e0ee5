"""What to say of a name, in Markdown: its type, its text and, of an entry, what its page says."""

from __future__ import annotations

from collections.abc import Iterator

from ..formula.functions import BUILT_IN, BUILT_IN_GROUP
from ..formula.phrases import text_of
from ..formula.tree import Formula
from ..formula.types import in_words, is_known
from ..messages import speaking
from ..model.rulebook import Link, Rulebook, Text
from ..pages import blocks as b
from ..pages.wording import escape_markdown
from ..runtime.values.address import Address
from ..runtime.values.rules import Function
from .analysis import Analysis
from .names import Names
from .text import Span

_LONGEST_TEXT = 1_200
_LONGEST_FACT = 300


def describe(names: Names, span: Span) -> str:
    model = names.meanings(span)[0][0].model
    assert model is not None
    with speaking(model.language):
        return _describe(names, span)


def _describe(names: Names, span: Span) -> str:
    # A choice is read as a field of its kind, and described where it is declared.
    meanings = [it for at in (span, *names.definitions(span)) for it in names.meanings(at)]
    described = (it for it in meanings if it[0].model and it[1].address in it[0].model.about)
    book, mention = next(described, meanings[0])
    types = (it.type for _, it in meanings if it.type)
    model, address = book.model, mention.address
    assert model is not None
    if address.group == BUILT_IN_GROUP:
        return f"`{address.id}({BUILT_IN[address.id]})`\n\nA built-in function."
    about = model.about.get(address)
    function = _function(model, address)
    sections = (it for it in model.rules.sections if it.address == address)
    type = next(types, None) or next((it.value_type for it in sections), None)
    lines = [f"**{escape_markdown(about.name)}** `{address}`" if about else f"`{mention.text}`"]
    if function:
        type = function.gives
        inputs = (it for it in function.inputs if it.id != "this")
        lines += (f"Input `{it.id}`: {in_words(it.type)}" for it in inputs)
    if type and is_known(type):
        lines.append(f"Type: {in_words(type)}")
    if function and function.body.source:
        lines.append("    " + " ".join(function.body.source.split()))
    if about and about.text:
        lines.append(_cut(_markdown(book, about.text, address), _LONGEST_TEXT))
    for ruling in (it for it in model.rulings if Address("rulings", it.id) == address):
        lines.append(_cut(_markdown(book, ruling.reading, address), _LONGEST_TEXT))
    if book.sound and _is_entry(address) and about:
        lines.append("\n".join(_facts(book.pages.page(address).blocks)))
    return "\n\n".join(filter(None, lines))


def _is_entry(address: Address) -> bool:
    return address.group == "entries" and len(address.parts) == 3


def _function(model: Rulebook, address: Address) -> Function[Formula] | None:
    rules = model.rules
    every = (*rules.derived, *rules.formulas, *rules.rolls, *rules.kind_values.values())
    return next((it for it in every if it.body and it.body.address == address), None)


def _cut(text: str, longest: int) -> str:
    return text.strip() if len(text) <= longest else text[:longest].rpartition(" ")[0] + "…"


def _markdown(book: Analysis, text: Text, address: Address) -> str:
    """A live value is only worked out in a sound book."""
    assert book.model is not None
    written = []
    for part in text.parts:
        if isinstance(part, str):
            written.append(part)
        elif not isinstance(part, Formula):
            label = part.label if isinstance(part, Link) else ""
            written.append(label or escape_markdown(book.model.about[part.address].name))
        elif book.sound:
            words = book.pages.context.words
            this = words.things.thing(*address.parts[1:]) if _is_entry(address) else None
            written.append(escape_markdown(text_of(words.filled(part, this))))
        else:
            written.append(f"`{part.source}`")
    return "".join(written)


def _facts(blocks: b.Blocks) -> Iterator[str]:
    """Its fields, its prerequisites and its prices."""
    for block in (block for block in blocks if isinstance(block, b.Facts)):
        for label, lines in (*block.figures, *block.facts):
            said = _cut("; ".join(b.text(line.content) for line in lines), _LONGEST_FACT)
            yield f"- **{escape_markdown(b.text(label))}**: {escape_markdown(said)}"
