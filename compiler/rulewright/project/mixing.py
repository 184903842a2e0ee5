"""A book with the expansions that a sheet names."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from ..diagnostics import Diagnostic, Note, Report
from ..runtime.replay.editions import clash_problem
from ..runtime.values.names import fold
from ..runtime.values.raw import as_text
from ..runtime.values.verdict import Problem
from ..source import read_tree
from ..source.folder import SHEETS
from ..source.layers import MAX_BASES
from .book import Book, BookLike, Clash, load, program_of
from .errors import RulesError
from .locate import find_expansion

_CLASHES = ("overlay_conflict", "duplicate_id")


def mix_for(book: BookLike, *sheets: object) -> Book | Clash:
    """`sheets` are mappings or paths, and anything else is passed over."""
    book = load(book)
    rules = program_of(book).rules
    own = set(map(fold, (rules.id, rules.name, *rules.names, *rules.formerly, *rules.bases)))
    names = tuple(sorted({fold(name) for it in sheets for name in _listed(it)} - own))
    if not names:
        return book
    if names not in book._mixes:
        book._mixes[names] = _mix(book, names[:MAX_BASES])
    return book._mixes[names]


def mixed(book: BookLike, *sheets: object) -> Book:
    """For a command that has no answer where the books clash."""
    found = mix_for(book, *sheets)
    if isinstance(found, Clash):
        words, place = problem_of(found).message, found.causes[0].place
        raise RulesError([with_causes(Diagnostic("books_clash", words, place), found)])
    return found


def with_causes(clash: Diagnostic, found: Clash) -> Diagnostic:
    """With the lines of the books, in place of a verdict's summary of them."""
    notes = (note for it in found.causes for note in (Note(it.message, it.place), *it.notes))
    return replace(clash, notes=tuple(notes))


def problem_of(clash: Clash) -> Problem:
    contested = {it.about for it in clash.causes if it.code in _CLASHES and it.about}
    return clash_problem(clash.first, clash.second, sorted(contested))


def _listed(sheet: object) -> Iterator[str]:
    if isinstance(sheet, str | os.PathLike):
        # A pipe can be read only once.
        is_file = Path(sheet).suffix.lower() in SHEETS and os.path.isfile(sheet)
        sheet = read_tree(Path(sheet), Report()) if is_file else None
    for key, books in sheet.items() if isinstance(sheet, Mapping) else ():
        if isinstance(books, list | tuple) and str(key).lower() == "rulebook":
            yield from filter(None, map(as_text, books))


def _mix(book: Book, names: tuple[str, ...]) -> Book | Clash:
    """Without the names that stand for no book of this game, which the verdict reports."""
    rules = program_of(book).rules
    places = {rules.id: book._location}
    for path in filter(None, (find_expansion(name, book._location) for name in names)):
        other = program_of(path).rules
        if {other.id, *other.bases} & {rules.id, *rules.bases}:
            places[other.id] = path
    if len(places) == 1:
        return book
    first, *others = places.values()
    if not (errors := _errors_of(mix := Book(first, others, book._language))):
        return mix
    ids = sorted(id for id in places if id != rules.id or rules.bases)
    for one, another in combinations(ids, 2):
        if causes := errors if len(ids) == 2 else _errors_of(Book(places[one], [places[another]])):
            return Clash(one, another, causes)
    if len(ids) < 2:  # one that was written for another edition
        raise RulesError(errors)
    return Clash(ids[0], ids[-1], errors)


def _errors_of(book: Book) -> tuple[Diagnostic, ...]:
    try:
        load(book)
    except RulesError as error:
        return error.problems
    return ()
