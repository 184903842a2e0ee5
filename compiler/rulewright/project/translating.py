"""Writing a book's `.po` files, and checking them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ..diagnostics import Diagnostic, Report
from ..messages.locales import canonical_tag, shipped_entries
from ..source.languages import TAG_HELP
from ..source.po import Unit, key_of, parse_po
from ..source.text import read_text
from ..source.translations import po_path
from .book import BookLike, Compiled, compiled, opened, recompiled
from .errors import UsageError, raise_errors
from .own_files import folder_for, write_whole


@dataclass(frozen=True)
class Translating:
    """The state of a `.po` file."""

    file: Path
    translated: int
    stale: int
    """Translations whose original has changed. They are marked `fuzzy`, and are not used."""
    untranslated: int
    obsolete: int
    """Translations of what the book no longer has. They are kept at the end of the file."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"file": self.file.as_posix()}


def translate(book: BookLike, language: str, *, gm: bool = False) -> Translating:
    """Write or update `translations/LANGUAGE.po`, keeping every translation that it has.

    Only `gm` adds the texts that are secret.
    """
    from .po_files import updated

    tag, book = _tag(language), opened(book)
    rules, folder = book._compiled, folder_for(book._location, "translations")
    path, report = po_path(folder, tag), Report()
    file = read_text(path, report) if path in folder.translations else None
    old = parse_po(file, report) if file else None
    raise_errors(report)
    source = rules.model.source
    inherited = {
        key
        for key, text in source.translations.texts.get(tag, {}).items()
        if not (file and Path(text.place.file.path) == path)
    }
    units = _units(rules)
    if rules.unabridged:
        listed = {unit.key for unit in units} | {key_of(it.msgctxt, it.msgid) for it in old or ()}
        whole = {unit.key: unit for unit in (*_units(rules.unabridged), *units)}
        units = tuple(unit for key, unit in whole.items() if gm or key in listed)
    new = updated(old, units, inherited, tag, rules.model.id)
    if file is None or str(new) != file.text:
        write_whole(path, str(new).encode(), make_folder=True)
    counts = new.translated_entries(), new.fuzzy_entries(), new.untranslated_entries()
    return Translating(path, *map(len, (*counts, new.obsolete_entries())))


def _tag(language: str) -> str:
    tag = canonical_tag(language)
    if tag is None or tag == "app":
        raise UsageError("bad_input", f"`{language}` is no language tag", TAG_HELP)
    return tag


def _units(book: Compiled) -> tuple[Unit, ...]:
    source = book.model.source
    plain = replace(source.in_language(source.languages[0]), translation={})
    listed = recompiled(plain, Report())
    assert listed is not None
    return listed.model.units


def messages_of(book: BookLike, language: str) -> dict[str, Any]:
    """A rule file with each of our sentences as this book has it in that language."""
    tag = _tag(language)
    own = compiled(book).model.source.catalogues.language(tag).messages
    english = shipped_entries("en")
    return {"messages": {tag: {key: own.get(key, it) for key, it in english.items()}}}


def as_yaml(data: dict[str, Any], indent: str = "") -> Iterator[str]:
    """Each text in double quotes, on one line."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield f"{indent}{key}:"
            yield from as_yaml(value, f"{indent}  ")
        else:
            yield f"{indent}{key}: {json.dumps(value, ensure_ascii=False)}"


def check_translations(book: Compiled, report: Report) -> None:
    """Each one's errors, and one notice for each that is not finished."""
    for tag, (translated, own) in book.translations.items():
        for found in own.diagnostics:
            if found.severity == "error":  # its warnings are those of the original
                report.add(found)
        if translated is None:
            continue
        source, units = translated.model.source, translated.model.units
        lacking = [unit for unit in units if unit.key not in (source.translation or ())]
        if lacking:
            message = (
                f"{len(lacking)} of the {len(units)} names and texts are shown in the original,"
                f" as their translation into `{tag}` is missing or stale"
            )
            help = f"`rulewright translate RULEBOOK {tag}` marks them in this file"
            place = source.translations.own[tag]
            report.add(Diagnostic("untranslated", message, place, "notice", help=help))
