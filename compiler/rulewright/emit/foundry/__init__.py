"""The reference as a Foundry VTT module, whose compendium packs need no compiling."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from html import escape

from ...diagnostics import Diagnostic, Report
from ...messages import translate
from ...pages.context import group_name
from ...pages.credits import base_notice
from ...pages.reference import Reference
from ...runtime.values.address import Address
from ...runtime.values.functions import RuleError
from ...runtime.values.rules import Table
from ..lazy import Content
from .dice import dice_formula
from .documents import CORE_VERSION, Record, journal_records, table_records
from .draws import MOST_SIDES, Draw, draw_of
from .leveldb import database_files
from .markup import link
from .targets import JOURNALS, TABLES, Targets, module_id

PACKS = "packs"
_GM_ONLY = {"PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER"}


def module_files(reference: Reference, report: Report) -> tuple[str, dict[str, Content]]:
    """The module's id, and its files. `report` is told of each table that it cannot match."""
    targets, book = Targets(reference), reference.book
    rolls = {roll.id: roll for roll in book.rules.rolls}
    formulas = {id: dice_formula(it, rolls) for id, it in rolls.items() if not it.reads_character}
    for id, formula in formulas.items():
        if formula:
            targets.rollers[Address("rolls", id)] = f"[[/r {formula}]]"
    tables: list[Record] = []
    for table, draw in _draws(reference, formulas, report):
        address = Address("tables", table.id)
        targets.rollers[address] = link(targets.table_uuid(address), table.name)
        tables += table_records(reference, targets, table, draw)

    files: dict[str, Content] = {to: book.assets[path] for path, to in targets.assets.items()}
    packs, access = [], {"ownership": _GM_ONLY} if book.gm else {}

    def pack(name: str, type: str, label: str, records: Iterable[Record]) -> None:
        path = f"{PACKS}/{name}"
        packs.append({"name": name, "label": label, "path": path, "type": type, **access})
        files.update((f"{path}/{it}", data) for it, data in database_files(dict(records)).items())

    title = book.rules.name
    pack(JOURNALS, "JournalEntry", title, journal_records(reference, targets))
    if tables:
        label = translate("pages.labelled", label=title, value=group_name("tables"))
        pack(TABLES, "RollTable", label, tables)
    about = (reference.cover.summary, *base_notice(book))
    manifest: dict[str, object] = {
        "id": targets.module,
        "title": title,
        "description": "".join(f"<p>{escape(line)}</p>" for line in about if line),
        "version": re.sub("""['"<>&]""", "", book.rules.version).strip() or "0",
        "compatibility": {"minimum": CORE_VERSION},
        "packs": packs,
    }
    if linked := [module_id(id) for id in book.rules.bases if id in book.source.linked]:
        manifest["relationships"] = {"recommends": [{"id": it, "type": "module"} for it in linked]}
    files["module.json"] = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
    return targets.module, files


def _draws(
    reference: Reference, formulas: dict[str, str], report: Report
) -> Iterator[tuple[Table, Draw]]:
    """`formulas` has each roll that is the same for every character."""

    def note(table: Table, message: str) -> None:
        place = reference.book.about[Address("tables", table.id)].place
        report.add(Diagnostic("inexact_export", f"`{table.id}` {message}", place, "notice"))

    for table in (table for table in reference.book.rules.tables if table.roll):
        if reference.elsewhere.base_of(Address("tables", table.id)):
            continue
        if table.roll not in formulas:
            note(table, "gets a journal but no roll table, since its roll reads the character")
            continue
        try:
            draw = draw_of(reference.context.words.things, table, formulas[table.roll])
        except RuleError as error:
            note(table, f"gets a journal but no roll table: {error}")
            continue
        if not draw.exact:
            note(table, f"has its odds rounded to a die of {MOST_SIDES:,} sides")
        yield table, draw
