"""Grants that ask the player: which of a list to take, or how to answer a pick's choices.

The sheet lists the answers as it lists what it buys, perhaps in a section that is played before
the grant is made. So the step is first tried with everything bought, to learn what is asked. The
picks that answer are then set aside, and each is taken when its grant is made.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence

from ...messages import codes, message
from ..values.rules import Grant, Rule, Section
from ..values.things import Thing, attribute, fits
from ..values.verdict import Path
from .journal import Found, Journal
from .step_record import Answer, Question, Test
from .vacancy import is_full

_LISTED_OPTIONS = 8


def _listed(journal: Journal, section: Section[Rule], raw: object, path: Path) -> list[Answer]:
    reader = journal.book.reader(journal.book, lambda _: None, whole=False)
    picks = (
        (reader.pick(section.type.kinds, item, here, section), item, here)
        for item, here in reader.items(raw, path)
    )
    return [Answer(journal.book.make(pick), item, here) for pick, item, here in picks if pick]


def _offered(options: Sequence[Thing], thing: Thing) -> Thing | None:
    """The option that it is. Where both answer a choice, they must agree."""
    for option in options:
        if option == thing and thing.answers.get("quantity", option.quantity) == option.quantity:
            both = {id: it for id, it in thing.answers.items() if id in option.answers}
            if fits(thing.but(answers=both), option):
                return option
    return None


def _matched(
    journal: Journal, questions: list[Question], listed: list[Answer], given: Container[Thing]
) -> dict[int, int]:
    """The question of each answer, by their places: a largest matching, by augmenting paths.

    What is `given` anyway answers only where nothing else can.
    """
    places = {answer.path: at for at, answer in enumerate(listed)}

    def suits(question: Question, at: int) -> bool:
        free = listed[at].path != question.path and listed[at].path not in question.needed
        return free and _offered(question.options, listed[at].thing) is not None

    journal.count_search(len(listed) * sum(len(question.options) for question in questions))
    suitable = [[at for at in range(len(listed)) if suits(it, at)] for it in questions]
    matched: dict[int, int] = {}

    def is_in_ring(start: int, links: dict[int, int]) -> bool:
        """Picks that only give each other would cost nothing."""
        at: int | None = start
        seen = set()
        while at is not None and at not in seen:
            seen.add(at)
            asker = links.get(at, matched.get(at))
            at = None if asker is None else places.get(questions[asker].path)
        journal.count_search(len(seen))
        return at is not None

    def extend(first: int, spared: Container[Thing]) -> bool:
        came_from: dict[int, tuple[int, int] | None] = {first: None}
        pending = [first]
        for asker in pending:
            journal.count_search(len(suitable[asker]))
            for at in suitable[asker]:
                if listed[at].thing in spared:
                    continue
                if at not in matched:
                    link: tuple[int, int] | None = (asker, at)
                    links = {}
                    while link:
                        links[link[1]], link = link[0], came_from[link[0]]
                    if not any(is_in_ring(each, links) for each in links):
                        matched.update(links)
                        return True
                elif matched[at] not in came_from:
                    came_from[matched[at]] = asker, at
                    pending.append(matched[at])
        return False

    wanted = [question.wanted for question in questions]
    for spared in (given, ()):
        for number in range(len(questions)):
            while wanted[number] > 0 and extend(number, spared):
                wanted[number] -= 1
    return matched


def set_answers_aside(
    journal: Journal,
    found: Found,
    sold: Callable[[str], bool],
    play: Callable[[Journal], object],
) -> None:
    """`play` makes the purchases of the step."""
    asked = {id: given for id, given in found.items() if journal.book.sections.by_id[id].asked}
    if not asked:
        return
    trial = journal.trial()
    trial.scouting = True
    play(trial)
    journal.purchases = trial.purchases
    _share_out(journal, trial, asked, sold)
    # An asker that turns out to be an answer is granted, so it needs nothing bought.
    questions, step = trial.step.questions, journal.step
    while freed := [
        at for at, it in enumerate(questions) if it.needed and it.path in step.answering
    ]:
        for at in freed:
            questions[at] = questions[at]._replace(needed=frozenset())
        _share_out(journal, trial, asked, sold)


def _share_out(journal: Journal, trial: Journal, found: Found, sold: Callable[[str], bool]) -> None:
    sections, step = journal.book.sections.by_id, journal.step
    step.answering = frozenset()
    for id in found:
        questions = [it for it in trial.step.questions if it.section == id]
        listed = _listed(journal, sections[id], *found[id]) if questions else []
        if questions:
            step.misread |= _paths(*found[id]) - {answer.path for answer in listed}
        given = {thing for section, thing in trial.step.given if section == id}
        given.update(holding.thing for holding in journal.progress.held[id] if holding.source)
        matched = _matched(journal, questions, listed, given)
        # Where nothing can be bought, what is left over is a wrong answer.
        spare = [] if sold(id) else [at for at in range(len(listed)) if at not in matched]
        for number, question in enumerate(questions):
            own = sorted(at for at, asker in matched.items() if asker == number)
            while spare and len(own) < question.wanted:
                own.append(spare.pop(0))
            step.answers[question.key] = tuple(listed[at] for at in own)
            step.answering |= {listed[at].path for at in own}


def _paths(raw: object, path: Path) -> set[Path]:
    return {(*path, at) for at in range(len(raw))} if isinstance(raw, list | tuple) else {path}


def only_answers(journal: Journal, raw: object, path: Path) -> bool:
    """What cannot be read may well be meant as one."""
    answers = journal.step.answering | journal.step.misread
    return bool(answers) and _paths(raw, path) <= answers


def left_to_buy(journal: Journal, found: Found) -> Found:
    """The sections with picks that were set aside for a grant that was not made after all.

    Reading them now gives only those picks.
    """
    step = journal.step
    unasked = {answer.path for answers in step.answers.values() for answer in answers}
    left = {id: given for id, given in found.items() if _paths(*given) & unasked}
    step.answering = frozenset(p for given in left.values() for p in _paths(*given) - unasked)
    step.answers = {}
    return left


def _needed(journal: Journal, section: Section[Rule], source: Thing) -> frozenset[Path]:
    tests: list[Test] = [(it, (source,)) for it in journal.book.terms(None, source).requires]
    tests = [test for test in tests if journal.passes([test])]
    if not tests:
        return frozenset()
    trial, here, needed = Journal(journal.progress.fork()), journal.step.path, set()
    trial.progress.faults.unread.clear()
    for holding in journal.progress.held[section.id]:
        if holding.path[: len(here)] == here and not (holding.source or holding.dormant):
            journal.count_search(len(trial.progress.held[section.id]))
            trial.progress.update(section, holding.key, None)
            if not trial.passes(tests):
                needed.add(holding.path)
                trial.progress.hold(section, holding)
    return frozenset(needed)


def ask(
    journal: Journal,
    section: Section[Rule],
    grant: Grant[Rule],
    options: Sequence[Thing],
    count: int,
    source: Thing,
    path: Path,
    bought: bool,
) -> Iterator[tuple[Thing, Path]]:
    """Each pick that the sheet takes from a grant, and where it is listed.

    A source that was not `bought` has skipped its prerequisites.
    """
    step, book = journal.step, journal.book
    grantor = (path, source, grant.entry)
    key = (grantor, sum(it.key[0] == grantor for it in step.questions))
    journal.count_search(len(step.questions) + len(options))
    needed = _needed(journal, section, source) if journal.scouting and bought else frozenset()
    step.questions.append(Question(key, section.id, tuple(options), count, path, needed))
    if journal.scouting:
        return
    left = [
        it for it in options if not is_full(journal.progress, section, book.terms(section, it), it)
    ]
    if section.single and journal.progress.held[section.id] and grant.choose:
        left = []
    if all(book.terms(section, it).repeat.max == 1 for it in left):
        count = min(count, len(left))
    answers = step.answers.pop(key, ())
    for answer in answers:
        option = _offered(options, answer.thing)
        if option is None:
            words = message("verdict.gift_not_offered", name=answer.thing.name, source=source.name)
            if journal.report("invalid_choice", answer.path, words, section.address):
                journal.progress.faults.unread.add(section.id)
        yield _answered(journal, section, option or answer.thing, answer), answer.path
    dropped_since = journal.starting and section.id in book.sold_back
    if len(answers) < count and not dropped_since:
        _report_open(journal, section, grant, left, count - len(answers), source, path)


def _answered(journal: Journal, section: Section[Rule], option: Thing, answer: Answer) -> Thing:
    reader = journal.book.reader(journal.book, journal.misread, whole=False)
    reader.pick(section.type.kinds, answer.written, answer.path, section)
    stated = {id: it for id, it in answer.thing.answers.items() if id not in option.answers}
    stated.pop("quantity", None)
    thing = option.but(
        **{attribute(id): getattr(answer.thing, attribute(id)) for id in stated},
        answers={**option.answers, **stated},
        stated=option.stated.union(stated),
    )
    for choice in _open_choices(journal, section, thing) if not reader.errors else ():
        words = message("verdict.unanswered", what="choice", owner=thing.name, id=choice)
        reader.fault("missing_choice", answer.path, words)
    if reader.errors > reader.guesses:
        journal.progress.faults.unread.add(section.id)
    return thing


def _open_choices(journal: Journal, section: Section[Rule], thing: Thing) -> list[str]:
    choices = journal.book.terms(section, thing).choices
    return [c.id for c in choices if c.required and c.rank is None and c.id not in thing.answers]


def as_before(journal: Journal, section: Section[Rule]) -> object:
    """A trial buys what will answer a grant, which may offer only what is not yet held."""
    progress, here = journal.progress.fork(), journal.step.path
    held = progress.held[section.id]
    progress.withdraw(section, {h.key for h in held if h.path[: len(here)] == here})
    return progress.character


def leaves_open(journal: Journal, section: Section[Rule], thing: Thing) -> bool:
    return bool(_open_choices(journal, section, thing))


def _report_open(
    journal: Journal,
    section: Section[Rule],
    grant: Grant[Rule],
    options: Sequence[Thing],
    count: int,
    source: Thing,
    path: Path,
) -> None:
    if grant.choose:
        words = message(
            "verdict.gift_unchosen", source=source.name, section=section.name, count=count
        )
        few = len(options) <= _LISTED_OPTIONS
        key = "verdict.write_chosen_of" if few else "verdict.write_chosen"
        advice = message(key, section=section.id, ids=codes(it.id for it in options) if few else ())
    else:
        thing, choice = options[0], _open_choices(journal, section, options[0])[0]
        words = message(
            "verdict.gift_unanswered", source=source.name, name=thing.name, choice=choice
        )
        advice = message("verdict.write_answer", id=thing.id, choice=choice, section=section.id)
    journal.step.unanswered.append(
        (section, None if grant.choose else options[0], path, words, advice)
    )


def report_unanswered(journal: Journal) -> None:
    """At the end of a step, when it is known whether an answer was unreadable, or needless."""
    progress = journal.progress
    for section, thing, path, words, advice in journal.step.unanswered:
        given = thing and is_full(progress, section, journal.book.terms(section, thing), thing)
        if not given and section.id not in progress.faults.unread:
            journal.report("missing_choice", path, words, section.address, advice=advice)
