"""How the GM's book marks its secrets. The public book has none to mark."""

from __future__ import annotations

from ..formula.phrases import tell
from ..messages import translate
from ..source.passages import passages
from . import blocks as b


def secret_badge() -> b.Inlines:
    return b.inline(" ", b.styled("badge", translate("pages.secret")))


def secret_note() -> b.Blocks:
    return (b.Callout("change", tell("pages.secret"), (b.paragraph(tell("pages.secret_note")),)),)


def with_passages_marked(markdown: str) -> str:
    """A passage with lines of its own becomes a side note, and another goes in brackets.

    Every line keeps its number, by which a link finds a heading.
    """
    pieces, end = [], 0
    for passage in passages(markdown):
        pieces.append(markdown[end : passage.start])
        end, margin = passage.end, passage.margin
        if margin is None:
            space = " " * markdown.startswith(" ", passage.start)
            pieces.append(space + translate("pages.secret_passage", text=passage.content))
        else:
            lines = (line.removeprefix(margin) for line in passage.content.split("\n")[1:-1])
            pieces += (
                f"{margin}> {line}\n" for line in (f"[!NOTE] {translate('pages.secret')}", *lines)
            )
            pieces.append(f"{margin}\n")
    return "".join([*pieces, markdown[end:]])
