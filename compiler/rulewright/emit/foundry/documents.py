"""Folders, journals and roll tables, in the shape that Foundry 13 stores them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ...formula.phrases import Phrase
from ...messages import translate
from ...pages import blocks as b
from ...pages.context import group_name
from ...pages.credits import base_notice
from ...pages.formulas import table_grid
from ...pages.reference import Reference
from ...probability import row_label
from ...runtime.values.address import Address
from ...runtime.values.rules import Table
from .draws import Draw
from .markup import html
from .targets import Targets

CORE_VERSION = "13.345"
"""Whose shape this is. A later Foundry migrates from it, and an earlier one cannot read it."""
_HTML_FORMAT = 1
_SORT_GAP = 100_000

Record = tuple[str, str]
"""A document's key in its pack, and its JSON. A parent holds only the ids of its children."""


def _record(collection: str, *ids: str, **fields: Any) -> Record:
    document = {"_id": ids[-1], **fields, "_stats": {"coreVersion": CORE_VERSION}}
    return f"!{collection}!{'.'.join(ids)}", json.dumps(document, ensure_ascii=False)


def journal_records(reference: Reference, targets: Targets) -> Iterator[Record]:
    """A journal for each page, since a compendium is searched by the names of its journals."""
    order = list(dict.fromkeys((*reference.reading_order, *reference.addresses)))
    holders = dict.fromkeys(filter(None, map(_holder, order)))
    folders = {it: targets.id("folder", it) for it in holders}
    for place, (address, id) in enumerate(folders.items(), 1):
        words = reference.context.words
        yield _record(
            "folders",
            id,
            name=words.plural(address.id) if address.parent else group_name(address),
            type="JournalEntry",
            folder=folders.get(address.parent),
            sorting="m",
            sort=place * _SORT_GAP,
        )
    for place, address in enumerate(order, 1):
        page = reference.page(address)
        name = page.title.strip() or address.id or reference.book.id
        journal, only = targets.id("journal", address), targets.id("page", address)
        yield _record(
            "journal",
            journal,
            name=name,
            pages=[only],
            categories=[],
            folder=folders.get(address) or folders.get(_holder(address)),
            sort=place * _SORT_GAP,
        )
        blocks = (*page.blocks, *(() if address == "credits" else _notice(reference)))
        yield _record(
            "journal.pages",
            journal,
            only,
            name=name,
            type="text",
            title={"show": False, "level": 1},
            text={"format": _HTML_FORMAT, "content": html(blocks, targets, address)},
        )


def _holder(page: Address) -> Address:
    """The page that lists it, whose folder it goes in."""
    if page.group == "entries":
        return Address("kinds", page.parent.id)
    return Address("examples") if page.group == "sheets" else page.parent


def _notice(reference: Reference) -> b.Blocks:
    """What an overlay owes its bases, in each document that can be imported alone."""
    lines = list(map(b.inline, base_notice(reference.book)))
    credits = (Phrase(translate("pages.credits_and_licence"), "credits"),)
    return (b.Divider(), b.Paragraph(b.joined((*lines, credits), b.BREAK))) if lines else ()


def table_records(
    reference: Reference, targets: Targets, table: Table, draw: Draw
) -> Iterator[Record]:
    address = Address("tables", table.id)
    grid, id = table_grid(reference.context, table), targets.id("table", address)
    rows = dict(zip(map(row_label, table.rows), grid.rows, strict=True))
    results = {row: targets.id("result", address, row) for row in draw.spans}
    about = (b.paragraph((Phrase(table.name, address),)), *_notice(reference))
    yield _record(
        "tables",
        id,
        name=table.name,
        description=html(about, targets),
        formula=draw.formula,
        replacement=True,
        displayRoll=draw.own_keys,
        results=list(results.values()),
    )
    shown = slice(draw.own_keys, 1 + len(table.columns))
    for row, (low, high, weight) in draw.spans.items():
        stated = zip(grid.columns[shown], rows[row].cells[shown], strict=True)
        facts = [b.fact(column.name, cell.content) for column, cell in stated if cell.content]
        alone = len(facts) == 1 == len(table.columns)
        blocks = (b.Paragraph(facts[0].lines[0].content),) if alone else b.stat_block(facts)
        yield _record(
            "tables.results",
            id,
            results[row],
            type="text",
            name="",
            description=html(blocks, targets),
            range=[low, high],
            weight=weight,
            drawn=False,
        )
