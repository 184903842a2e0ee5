"""A page without its diagrams. Each entry states in words all that they draw."""

from __future__ import annotations

from dataclasses import replace

from ...formula.phrases import Phrase
from ...pages import blocks as b
from ...runtime.values.address import Address


def without_diagrams(blocks: b.Blocks) -> b.Blocks:
    """And without the heading over them, and the links to their own pages."""
    kept: list[b.Block] = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if not _is_diagram(block):
            kept.append(_without_links(block) if isinstance(block, b.Grid) else block)
        elif isinstance(before, b.Heading) and not isinstance(block, b.Aside):
            kept.pop()
    return tuple(kept)


def _is_diagram(block: b.Block) -> bool:
    if isinstance(block, b.Aside):
        return any(map(_is_diagram, block.blocks))
    if isinstance(block, b.Links):
        return any(map(_leads_to_one, block.links))
    return isinstance(block, b.Diagram)


def _leads_to_one(content: b.Inlines) -> bool:
    return any(isinstance(it, Phrase) and Address(it.address).group == "graphs" for it in content)


def _without_links(grid: b.Grid) -> b.Grid:
    kept = [
        at
        for at in range(len(grid.columns))
        if not any(_leads_to_one(row.cells[at].content) for row in grid.rows)
    ]
    rows = tuple(row._replace(cells=tuple(row.cells[at] for at in kept)) for row in grid.rows)
    return replace(grid, columns=tuple(grid.columns[at] for at in kept), rows=rows)
