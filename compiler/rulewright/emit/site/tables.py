"""Tables as HTML, with what a script needs to sort and filter them."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from ...pages import blocks as b

if TYPE_CHECKING:
    from .pen import Pen

_MOST_COLUMNS_ON_A_PHONE = 3


def scrolling(title: str, content: str) -> str:
    """A box that the keyboard can scroll too."""
    label = f'role="group" aria-label="{escape(title)}"'
    return f'<div class="scroll" tabindex="0" {label}>\n{content}</div>\n'


def grid(pen: Pen, it: b.Grid) -> str:
    cards = it.wordy or (it.filters and len(it.columns) > _MOST_COLUMNS_ON_A_PHONE)
    classes = " ".join(["filters"] * it.filters + ["wordy"] * it.wordy + ["wide"] * cards)
    looks = [' class="number"' * column.numeric for column in it.columns]
    labels = [f' data-label="{escape(b.text(column.name))}"' * cards for column in it.columns]
    lines = [f'<table class="{classes}">' if classes else "<table>", "<thead><tr>"]
    for column, look in zip(it.columns, looks, strict=True):
        tag, id = "th" if column.name else "td", column.id and f' data-id="{escape(column.id)}"'
        lines.append(f"<{tag}{look}{id}>{pen.words(column.name)}</{tag}>")
    lines.append("</tr></thead>\n<tbody>")
    for (first, *rest), anchor in it.rows:
        tag, scope = ("th", ' scope="row"') if first.content else ("td", "")
        row = f"<tr{pen.id(anchor)}><{tag}{scope}{looks[0]}>{pen.words(first.content)}</{tag}>"
        for cell, look, label in zip(rest, looks[1:], labels[1:], strict=True):
            data = (label if cell.content else "") + _sorting(cell)
            row += f"<td{look}{data}>{pen.words(cell.content)}</td>"
        lines.append(f"{row}</tr>")
    return scrolling(it.title, "\n".join([*lines, "</tbody>\n</table>\n"]))


def _sorting(cell: b.Cell) -> str:
    number = "" if cell.number is None else f' data-number="{float(cell.number)}"'
    tags = escape("\n".join(cell.tags))
    return f'{number} data-tags="{tags}"' if tags else number
