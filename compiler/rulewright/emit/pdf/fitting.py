"""What stays together on a line, or in a column."""

from __future__ import annotations

from collections.abc import Sequence

from ...pages import blocks as b
from .outline import Item

_LONGEST_RUN_IN = 48
_LONGEST_TITLE_LINE = 54
_LONGEST_UNBROKEN = 400


def _length(row: b.FactRow) -> int:
    return len(b.text(row.label)) + sum(len(b.text(line.content)) for line in row.lines)


def is_one_line(row: b.FactRow) -> bool:
    return len(row.lines) == 1 and _length(row) <= _LONGEST_RUN_IN


def is_listed(row: b.FactRow) -> bool:
    return any(len(b.text(line.content)) > _LONGEST_RUN_IN for line in row.lines[:-1])


def is_long(row: b.GridRow) -> bool:
    return sum(len(b.text(cell.content)) for cell in row.cells) > _LONGEST_UNBROKEN


def figures_beside(
    title: str, items: tuple[Item, ...]
) -> tuple[tuple[b.FactRow, ...], tuple[Item, ...]]:
    """An entry's figures, if they fit on the line of its name, and the rest of it."""
    for place, item in enumerate(items):
        if isinstance(item, b.Facts) and item.figures:
            if len(title) + sum(_length(row) + 4 for row in item.figures) > _LONGEST_TITLE_LINE:
                break
            return item.figures, (*items[:place], *b.stat_block([*item.facts]), *items[place + 1 :])
    return (), items


def is_short(items: tuple[Item, ...]) -> bool:
    """Whether it is a few lines, which are not to be parted."""
    length = 0
    for item in items:
        if isinstance(item, b.Paragraph | b.Heading):
            lines = [item.content]
        elif isinstance(item, b.Facts):
            lines = [line.content for row in (*item.figures, *item.facts) for line in row.lines]
        else:
            return False
        if any(any(b.spans(line, "image", "footnote")) for line in lines):
            return False
        length += sum(len(b.text(line)) + 20 for line in lines)
    return length <= _LONGEST_UNBROKEN


def runs_in(before: Item | None, block: b.Block) -> bool:
    """Whether a heading opens the first line of a stat block, and takes no line of its own."""
    rows = isinstance(block, b.Facts) and not block.figures
    return rows and isinstance(before, b.Heading) and before.level == 2


def introduces(before: Item | None, block: b.Block) -> bool:
    if not (isinstance(before, b.Paragraph) and is_short((before,))):
        return False
    answers = before.quiet and isinstance(block, b.Paragraph) and not block.quiet
    return answers or isinstance(block, b.Facts | b.Grid | b.BarChart)


def without_empty_headings(items: Sequence[Item]) -> list[Item]:
    """A heading goes if all that stood under it is left out, unless a link may lead to it."""
    kept: list[Item] = []
    for item in reversed(items):
        after = kept[-1] if kept else None
        if isinstance(item, b.Heading) and not item.anchor:
            closed = isinstance(after, b.Heading) and after.level <= item.level
            if (
                after is None
                or closed
                or (isinstance(after, b.Callout) and after.tone in ("example", "ruling"))
            ):
                continue
        kept.append(item)
    return kept[::-1]
