"""Takes out what a site repeats on each entry's page, and a book can say once."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from ...formula.phrases import Phrase
from ...pages import blocks as b
from ...runtime.values.address import Address

_FEWEST_TO_SHARE = 3
_LONGEST_IN_AN_OVERVIEW = 24
_MOST_COLUMNS = 9

Part = b.FactRow | b.Grid
Key = tuple[str, str]
"""The heading that a row or table stands under, and its label or its first column's name."""


def listed_entries(grid: b.Grid) -> list[Address]:
    """Empty for a table that is not a list of entries."""
    names = (row.cells[0].content[0] for row in grid.rows) if grid.filters else ()
    return [Address(name.address) for name in names if isinstance(name, Phrase)]


def overview(grid: b.Grid, or_names: bool) -> b.Blocks:
    """A list's short figures, to compare at a glance. The entries themselves say the rest."""

    def is_figure(place: int) -> bool:
        lengths = [len(b.text(row.cells[place].content)) for row in grid.rows]
        filled = 2 * sum(map(bool, lengths)) >= len(lengths)
        a_field = not grid.columns[place].id.startswith("-")
        return a_field and filled and max(lengths) <= _LONGEST_IN_AN_OVERVIEW

    places = [0, *filter(is_figure, range(1, len(grid.columns)))][:_MOST_COLUMNS]
    if len(places) < 3:
        return (b.Links(tuple(row.cells[0].content for row in grid.rows)),) if or_names else ()
    rows = tuple(b.GridRow(tuple(row.cells[at] for at in places)) for row in grid.rows)
    return (b.Grid(grid.title, tuple(grid.columns[at] for at in places), rows),)


def condensed(kind: b.Blocks, entries: Sequence[b.Blocks]) -> tuple[b.Blocks, list[b.Blocks]]:
    """What most entries of a kind say alike, and each entry without that.

    A part is shared only if every entry has one of its key, so an entry that differs says so.
    """
    entries = _with_like_figures(entries)
    found: dict[Key, list[Part]] = defaultdict(list)
    for blocks in entries:
        keys = Counter(key for key, _ in _parts(blocks))
        for key, part in _parts(blocks):
            if keys[key] == 1:
                found[key].append(part)
    shared: dict[Key, Part] = {}
    for key, parts in found.items():
        [(usual, count)] = Counter(map(_content, parts)).most_common(1)
        if len(parts) == len(entries) >= _FEWEST_TO_SHARE and 3 * count >= 2 * len(parts):
            shared[key] = next(part for part in parts if _content(part) == usual)
    return _stated(shared, kind), [tuple(_without(blocks, shared)) for blocks in entries]


def _with_like_figures(entries: Sequence[b.Blocks]) -> list[b.Blocks]:
    """A field that is too long for a figure in one entry is a plain row in all."""
    long = {label for blocks in entries for (title, label), _ in _parts(blocks) if not title}

    def alike(block: b.Block) -> b.Block:
        if not isinstance(block, b.Facts):
            return block
        rows = tuple(row for row in block.figures if b.text(row.label) in long)
        return b.Facts((*rows, *block.facts), tuple(it for it in block.figures if it not in rows))

    return [tuple(map(alike, blocks)) for blocks in entries]


def _stated(shared: dict[Key, Part], kind: b.Blocks) -> b.Blocks:
    """All that the kind's own page does not say."""
    said = {_content(part) for _, part in _parts(kind)}
    sections: dict[str, list[Part]] = defaultdict(list)
    for (title, _), part in shared.items():
        if _content(part) not in said:
            sections[title].append(part)
    blocks: list[b.Block] = []
    for title, parts in sections.items():
        rows = [
            b.FactRow(it.label, tuple(b.FactLine(line.content) for line in it.lines))
            for it in parts
            if isinstance(it, b.FactRow)
        ]
        blocks += [b.heading(title)] if title else []
        blocks += (*b.stat_block(rows), *(it for it in parts if isinstance(it, b.Grid)))
    return tuple(blocks)


def _titled(blocks: b.Blocks) -> Iterator[tuple[str, b.Block]]:
    title = ""
    for block in blocks:
        title = b.text(block.content) if isinstance(block, b.Heading) else title
        yield title, block


def _parts(blocks: b.Blocks) -> Iterator[tuple[Key, Part]]:
    for title, block in _titled(blocks):
        if isinstance(block, b.Facts):
            yield from ((_key(title, row), row) for row in block.facts if not _is_formula(row))
        elif isinstance(block, b.Grid):
            yield _key(title, block), block


def _key(title: str, part: Part) -> Key:
    return title, b.text(part.columns[0].name if isinstance(part, b.Grid) else part.label)


def _content(part: Part) -> Hashable:
    """Without the anchors and titles, which name the entry."""
    if isinstance(part, b.Grid):
        return part.columns, part.rows
    return part.label, tuple(line.content for line in part.lines)


def _is_formula(row: b.FactRow) -> bool:
    """A derived value that comes to no short figure repeats the formula that its kind states."""
    homes = (Address(part.address).parts for part in row.label if isinstance(part, Phrase))
    return any(home[:1] == ("kinds",) and home[2:3] == ("derived",) for home in homes)


def _without(blocks: b.Blocks, shared: dict[Key, Part]) -> Iterator[b.Block]:
    def stays(title: str, part: Part) -> bool:
        usual = shared.get(_key(title, part))
        return usual is None or _content(usual) != _content(part)

    for title, block in _titled(blocks):
        if isinstance(block, b.Facts):
            rows = tuple(row for row in block.facts if stays(title, row) and not _is_formula(row))
            if rows or block.figures:
                yield replace(block, facts=rows)
        elif not isinstance(block, b.Grid) or stays(title, block):
            yield block
