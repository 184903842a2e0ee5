"""Reading what one section of a step asks for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import islice

from ...messages import message
from ..values.names import closest, fold
from ..values.numbers import LARGEST
from ..values.raw import is_empty, quoted
from ..values.reader import LONGEST_LIST
from ..values.rules import Buy, Rule, Section
from ..values.things import Thing
from ..values.verdict import Path
from .editions import note_retired
from .journal import Journal
from .picks import PickPurchase
from .ratings import RatingPurchase

_RUN_TOGETHER = re.compile(r"[\d:\N{FULLWIDTH COLON}]")


def read_picks(
    journal: Journal, section: Section[Rule], buy: Buy[Rule], raw: object, path: Path
) -> list[PickPurchase]:
    reader = journal.reader
    purchases = []
    errors = reader.errors
    items = reader.items(raw, path)
    unread = errors != reader.errors
    for item, here in items:
        if here in journal.step.answering:
            continue
        errors = reader.errors - reader.guesses
        pick = reader.pick(section.type.kinds, item, here, section)
        flawed = errors != reader.errors - reader.guesses
        unread = unread or flawed
        if pick is not None and pick.custom and not section.source:
            _warn_of_namesake(journal, section, pick.id, here)
        if pick is not None:
            thing = journal.book.make(pick)
            if journal.book.retired:
                note_retired(journal, thing, here)
            purchases.append(PickPurchase(journal, section, buy, thing, here, flawed, item))
        if pick is not None and flawed:
            journal.doubt_grants(purchases[-1].terms.grants, purchases[-1].thing)
    if unread and purchases:
        journal.progress.faults.unread.add(section.id)
    elif unread:
        journal.lose_track(section)
    return purchases


def _warn_of_namesake(journal: Journal, section: Section[Rule], name: str, path: Path) -> None:
    for printed in journal.book.entries(section.type.kinds).by_spelling.get(fold(name), ())[:1]:
        words, advice = (
            message("verdict.custom_namesake"),
            message("verdict.write_namesake", id=printed.id),
        )
        journal.report("custom_namesake", path, words, severity="warning", advice=advice)


def read_drops(
    journal: Journal, section: Section[Rule], raw: object, path: Path
) -> list[tuple[Thing, Path]]:
    """A drop names only as many choices as it takes to tell the pick from others."""
    reader = journal.book.reader(journal.book, journal.misread, whole=False)
    drops = []
    for item, here in reader.items(raw, path):
        name = f"*{fold(item)}" if isinstance(item, str) else ""
        owned = (holding.thing for holding in journal.progress.held[section.id])
        if journal.progress.copies(section, Thing(name)):
            drops.append((next(thing for thing in owned if thing == name).but(quantity=1), here))
        elif pick := reader.pick(section.type.kinds, item, here, section):
            drops.append((journal.book.make(pick), here))
    return drops


def read_ratings(
    journal: Journal, section: Section[Rule], buy: Buy[Rule], raw: object, path: Path
) -> list[RatingPurchase]:
    """In the rulebook's order, with ids that it does not list sorted last."""
    reader = journal.reader
    found: dict[str, RatingPurchase] = {}
    errors = reader.errors
    items = reader.mapping(raw, path, "ratings")
    if errors != reader.errors:
        journal.progress.faults.unread.add(section.id)
    plain = journal.book.rateable[section.id]
    for key, value in items:
        here = (*path, str(key))
        if type(value) is int and 0 <= value <= LARGEST and key in plain and key not in found:
            found[key] = RatingPurchase(journal, section, buy, plain[key], value, here)
            continue
        errors = reader.errors
        entry = _rated_entry(journal, section, key, value, here)
        if entry is None or is_empty(value):
            continue
        misspelt = errors != reader.errors
        for thing, figure, at in _specialties(journal, section, entry, value, here):
            rating = reader.rating(section, figure, at)
            if rating is None:
                journal.progress.faults.unread.add(section.id)
            elif thing not in found:
                found[thing] = RatingPurchase(journal, section, buy, thing, rating, at)
            elif not misspelt:
                reader.fault("duplicate_key", at, message("verdict.given_twice", name=thing.name))
    for purchase in found.values() if journal.book.retired else ():
        if purchase.target > journal.progress.rating(section, purchase.entry):
            note_retired(journal, purchase.entry, purchase.path)
    positions = journal.book.positions[section.id]
    last = len(positions)
    return sorted(found.values(), key=lambda p: (positions.get(p.entry.id, last), p.entry))


def _rated_entry(
    journal: Journal, section: Section[Rule], key: str, value: object, path: Path
) -> Thing | None:
    book, reader, kinds = journal.book, journal.reader, section.type.kinds
    index = book.entries(kinds)
    folded = fold(key) if section.open else ""
    if not folded.strip() or folded in index.by_spelling or folded in index.by_former_id:
        entry = reader.entry(kinds, key, path, key=True)
        return None if entry is None else book.thing(entry.kind, entry.id)
    if is_empty(value) and _RUN_TOGETHER.search(key):
        words = message("verdict.no_rating", found=quoted(key))
        reader.fault("wrong_type", path, words, message("verdict.write_rating"), key=True)
        journal.progress.faults.unread.add(section.id)
        return None
    ratings = journal.progress.view(section.id)
    # Any word is legal here, so only the likeliest slips are worth a warning.
    alike = (id for id in islice(ratings, LONGEST_LIST) if id[:1].lower() == folded[0])
    if folded not in ratings and (meant := closest(key, alike, most_edits=1)):
        words = message("verdict.possible_typo", found=quoted(key), kind=book.noun(kinds))
        advice = message("verdict.did_you_mean", id=meant)
        journal.report("possible_typo", path, words, severity="warning", advice=advice)
    name = key.strip().replace("_", " ")
    return book.unlisted(kinds[0], folded, name[0].upper() + name[1:])


def _specialties(
    journal: Journal, section: Section[Rule], entry: Thing, raw: object, path: Path
) -> list[tuple[Thing, object, Path]]:
    book, reader = journal.book, journal.reader
    choices = book.terms(section, entry).choices
    if not choices:
        return [(entry, raw, path)]
    if not isinstance(raw, Mapping):
        words = message("verdict.no_specialty", name=entry.name, choice=choices[0].id)
        advice = message("verdict.write_specialty", id=entry.id, choice=choices[0].id)
        reader.fault("missing_choice", path, words, advice)
        journal.progress.faults.unread.add(section.id)
        return []
    found = []
    for key, figure in reader.mapping(raw, path, "specialties"):
        here = (*path, str(key))
        answer = reader.value(choices[0].type, key, here)
        if answer == "":
            reader.expected("specialty", key, here)
        elif answer is not None:
            found.append((book.specialty(entry, book.link(choices[0].type, answer)), figure, here))
    return found
