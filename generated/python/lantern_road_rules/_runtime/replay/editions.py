"""Which books a sheet is for, and which edition."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...messages import message
from ..values.address import Address
from ..values.names import fold
from ..values.numbers import parse_number
from ..values.raw import as_text, quoted
from ..values.things import Thing
from ..values.verdict import Path, Problem
from .journal import Journal


def check_rulebooks(journal: Journal, raw: object, path: Path) -> None:
    rules = journal.book.rules
    for position, (written, here) in enumerate(journal.reader.items(raw, path)):
        named = fold(as_text(written) or "")
        if named in map(fold, rules.formerly):
            words = message("verdict.renamed", found=quoted(written), id=rules.id)
            journal.report("renamed_id", here, words, severity="notice")
        elif named not in map(fold, (rules.id, rules.name, *rules.names, *rules.bases)):
            key = "verdict.absent_expansion" if position else "verdict.wrong_rulebook"
            journal.report("wrong_rulebook", here, message(key, found=quoted(written), id=rules.id))


def clash_problem(first: str, second: str, contested: Sequence[str]) -> Problem:
    """`contested` are the addresses that both books change."""
    causes = [message("verdict.both_change", address=address) for address in contested]
    words = message("verdict.books_clash", first=first, second=second)
    details = causes or [message("verdict.relies_on_change")]
    return Problem("error", "books_clash", ("rulebook",), words, None, tuple(details))


def note_retired(journal: Journal, thing: Thing, path: Path) -> None:
    if (address := Address("entries", thing.kind, thing.id)) in journal.book.retired:
        words = message("verdict.retired", name=thing.name)
        journal.report("retired_entry", path, words, address, severity="notice")


def note_edition(journal: Journal, sheet: object) -> None:
    """Call it after the replay. A `version` is that of the first book that the sheet names."""
    rules, own = journal.book.rules, journal.header
    raw, path = own.get("version", (None, ()))
    version, named = as_text(raw), own.get("rulebook", (rules.id,))[0]
    first = as_text(named[0] if isinstance(named, list | tuple) else named) or ""
    if not version or not rules.version or fold(first) in map(fold, rules.bases):
        return
    known = (rules.version, *(edition.version for edition in rules.editions))
    if version not in known and not isinstance(raw, str):  # 1.0 may have been read as a number
        version = next((it for it in known if parse_number(it) == parse_number(version)), version)
    if version == rules.version:
        return
    edition = next((it for it in rules.editions if it.version == version), None)
    words = {fold(word) for word in _words(sheet)} | set(_held(journal))
    changes = [what for at, what in edition.changed if _concerns(at, words)] if edition else []
    compared = "verdict.changed_edition" if changes else "verdict.same_edition"
    key = "verdict.other_edition" if edition is None else compared
    journal.report(
        "earlier_edition",
        path,
        message(key, earlier=version, now=rules.version),
        details=tuple(changes),
        severity="notice",
        advice=message("verdict.write_version", version=rules.version),
    )


def _concerns(address: str, words: set[str]) -> bool:
    """Rules with no name on a sheet, such as formulas, may concern any character."""
    group, id = address.partition(".")[0], address.rpartition(".")[2]
    return group not in ("entries", "kinds", "sections", "stages", "options") or fold(id) in words


def _held(journal: Journal) -> Iterator[str]:
    """What a character has without naming it, such as grants."""
    for section in journal.book.rules.sections:
        if section.form == "picks":
            things = [holding.thing for holding in journal.progress.held[section.id]]
        elif section.form == "ratings":
            things = [thing for thing, n in journal.progress.view(section.id).items() if n]
        else:
            continue
        for thing in things:
            yield from map(fold, (section.id, thing.kind, thing.id))


def _words(sheet: object) -> Iterator[str]:
    pending, seen = [sheet], set()
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, Mapping | list | tuple) and id(value) not in seen:
            seen.add(id(value))
            pending += [*value, *(value.values() if isinstance(value, Mapping) else ())]
