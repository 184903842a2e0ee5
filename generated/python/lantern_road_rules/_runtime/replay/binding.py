"""What a pick gains as it is taken: the picks that it refers to, its records, a grant's answers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...messages import message
from ..values.functions import same
from ..values.rules import Rule, Section
from ..values.terms import Terms
from ..values.things import Thing, attribute, fits, show, to_json
from ..values.types import Field
from ..values.verdict import Path
from .journal import Journal
from .progress import Holding

UNOWNED = "?"
"""The mark of a reference to nothing that is owned. A condition of the pick then fails."""


def _owned(journal: Journal, section: str, wanted: Thing, taken: list[Thing]) -> Thing:
    """The first pick that fits, and of which `taken` leaves a copy."""
    held = journal.progress.held[section]
    wanted = wanted.but(mark_="") if wanted.mark_ == UNOWNED else wanted
    journal.count_search(len(held))
    for holding in held:
        thing = holding.thing
        fitting = not holding.dormant and same(wanted, thing) and fits(wanted, thing)
        if fitting and sum(same(thing, other) for other in taken) < thing.quantity:
            return thing
    return wanted.but(mark_=UNOWNED)


def _referred(
    journal: Journal, section: Section[Rule], terms: Terms, thing: Thing, choice: Field
) -> object:
    name, home = attribute(choice.id), (choice.type.item or choice.type).section
    wanted = getattr(thing, name)
    if choice.type.item:
        found: list[Thing] = []
        for item in wanted:
            found.append(_owned(journal, home, item, found))
        return tuple(found)
    if wanted and choice.id in terms.repeat.per:  # another copy may have room where one has none
        held = journal.progress.held[section.id]
        taken = [getattr(it.thing, name) for it in held if it.thing == thing]
        if (free := _owned(journal, home, wanted, taken)).mark_ != UNOWNED:
            return free
    return wanted and _owned(journal, home, wanted, [])


def with_references(journal: Journal, section: Section[Rule], terms: Terms, thing: Thing) -> Thing:
    """The pick as it is written, with the owned picks in place of their descriptions."""
    own = {choice.id for choice in section.choices}
    for choice in terms.references:
        if choice.id in own or not section.source:
            referred = _referred(journal, section, terms, thing, choice)
            thing = thing.but(**{attribute(choice.id): referred})
    if not section.source:
        return thing
    wanted = thing.but(answers={id: it for id, it in thing.answers.items() if id not in own})
    taken = [holding.thing for holding in journal.progress.held[section.id]]
    return _taken_from(section, _owned(journal, section.source, wanted, taken), thing)


def _taken_from(section: Section[Rule], found: Thing, thing: Thing) -> Thing:
    """One of the source's pick, with the answers that `thing` gives to the section's choices."""
    own = {choice.id for choice in section.choices}
    answers = {id: value for id, value in thing.answers.items() if id in own}
    theirs = {id: value for id, value in found.answers.items() if id != "quantity"}
    return found.but(
        **{attribute(id): getattr(thing, attribute(id)) for id in own},
        answers=theirs | answers,
        stated=found.stated.union(answers),
        quantity=1,
        granted=thing.granted,
    )


def _references(journal: Journal) -> Iterator[tuple[Section[Rule], Holding]]:
    """Each holding that refers to another."""
    for id, held in journal.progress.held.items():
        section = journal.book.sections.by_id[id]
        journal.count_search(len(held))
        for holding in held.copy():
            if section.source or journal.book.terms(section, holding.thing).references:
                yield section, holding


def _targets(journal: Journal, section: Section[Rule], thing: Thing) -> Iterator[Thing]:
    for choice in journal.book.terms(section, thing).references:
        value = getattr(thing, attribute(choice.id))
        yield from value if choice.type.item else (value,)


def marks_in_use(journal: Journal, of: Section[Rule]) -> set[str]:
    """Those of the picks of a section that something refers to."""
    marks: set[str] = set()
    for section, holding in _references(journal):
        marks.update(target.mark_ for target in _targets(journal, section, holding.thing))
        if section.source == of.id:
            marks.add(holding.thing.mark_)
    return marks


def renew_references(journal: Journal, new: Thing) -> None:
    """Puts a pick in the place of the older copy that had its mark."""

    def renewed(target: Thing) -> Thing:
        return new if target.mark_ == new.mark_ else target

    for section, holding in _references(journal):
        thing = holding.thing
        if section.source and thing.mark_ == new.mark_:
            thing = _taken_from(section, new, thing)
        for choice in journal.book.terms(section, thing).references:
            value = getattr(thing, attribute(choice.id))
            value = tuple(map(renewed, value)) if choice.type.item else renewed(value)
            thing = thing.but(**{attribute(choice.id): value})
        journal.progress.update(section, holding.key, holding._replace(thing=thing))


def with_records(
    journal: Journal, section: Section[Rule], thing: Thing, old: Thing, path: Path
) -> Thing:
    """`start` has no history to record, so there the sheet's own figures stand."""
    for id, rule in section.records.items():
        name = attribute(id)
        if not (journal.starting and id in thing.answers):
            value = journal.value(rule, path, getattr(thing, name), thing, old)
            answers = {**thing.answers, id: to_json(value)}
            thing = thing.but(**{name: value}, answers=answers, stated=thing.stated | {id})
    return thing.but(recorded_=tuple(section.records)) if section.records else thing


def unrecorded(section: Section[Rule], thing: Thing) -> Thing:
    """To compare with a copy that was taken at another time."""
    return thing.but(answers={k: v for k, v in thing.answers.items() if k not in section.records})


def check_records(
    journal: Journal, section: Section[Rule], written: Thing, thing: Thing, path: Path
) -> None:
    """Where the pick is refused anyway, a record that it misstates is no second mistake."""
    for id in section.records if not journal.is_faulty(path) else ():
        value = getattr(thing, attribute(id))
        if id in written.answers and getattr(written, attribute(id)) != value:
            words = message(
                "verdict.recorded_otherwise", name=thing.name, choice=id, value=show(value)
            )
            journal.report("invalid_choice", path, words, section.address / "records" / id)


def with_answers(given: Thing, values: Mapping[str, Any]) -> Thing:
    """With the choices that a grant or an effect answers."""
    answers = {id: to_json(value) for id, value in values.items() if value != ""}
    return given.but(
        **{attribute(id): value for id, value in values.items()},
        answers={**given.answers, **answers},
        stated=given.stated.union(answers),
    )


def as_granted(journal: Journal, section: Section[Rule], given: Thing, path: Path) -> Thing:
    """With its defaults, references and records."""
    book, terms = journal.book, journal.book.terms(section, given)
    thing = given.but(granted=True)
    answers: dict[str, Any] = {}
    for choice in terms.choices:
        if choice.id in given.answers:
            answers[choice.id] = given.answers[choice.id]
        elif choice.default is not None:
            value = book.link(choice.type, choice.default)
            setattr(thing, attribute(choice.id), value)
            if value != "":
                answers[choice.id] = to_json(value)
    thing.answers = {**answers, **given.answers}
    thing.stated = given.stated.union(answers)
    thing = with_references(journal, section, terms, thing)
    return with_records(journal, section, thing, book.blank(section.type), path)
