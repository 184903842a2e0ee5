"""Can every entry be had?

"Yes" takes a sheet that the validator accepts, which `shop` may extend, and "no" takes a proof.
The rest is undecided.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..diagnostics import Diagnostic, Note
from ..graphs.catalogue import Key
from ..graphs.need_trees import Fact, Need
from ..graphs.study import Study
from ..graphs.words import Words, listing
from ..runtime.values.verdict import Problem
from .answers import Answerer
from .reasons import Reasons
from .survey import Finding, Survey
from .ways import Ways

_MOST_NOTICES = 5


def check_reach(study: Study) -> Iterator[Diagnostic]:
    unanswerable, pointless = _choices(study)
    known = [
        (study.rulebook.sheets[path], verdict)
        for path, verdict in study.verdicts.items()
        if verdict.valid and not any(map(_is_excuse, verdict.problems))
    ]
    ways = Ways(study.needs, unanswerable, free_gifts=False)
    goals = list(ways.goals())
    survey = strict = Survey(ways, goals, study.program, known)
    missed = [goal for goal in goals if strict.is_missed(goal[0])]
    if missed and _gives_freely(study):
        ways = Ways(study.needs, unanswerable, free_gifts=True)
        survey = Survey(ways, missed, study.program, known)
        yield from _only_by_grant(study, strict, survey)
    yield from _errors(study, survey)
    yield from _notices(study, survey)
    for key, choice in pointless:
        if not survey.is_impossible(Fact(key, study.ceilings.first_level(key))):
            yield Reasons(ways).impossible_choice(key, choice)


def _is_excuse(problem: Problem) -> bool:
    """A sheet with a waiver, or without a history, shows nothing about what can be bought."""
    return problem.code in ("waived", "unchecked_history")


def _gives_freely(study: Study) -> bool:
    return any(gift.grant.action == "give" and not gift.target for gift in study.ceilings.gifts.all)


def _choices(study: Study) -> tuple[dict[Key, Need], list[tuple[Key, str]]]:
    """The entries that a choice shuts, and for each choice that never has an answer, one entry.

    An optional choice of a kind or a section may well suit only some of its entries.
    """
    answerer, shut = Answerer(study.ceilings), {}
    askers: dict[int, tuple[Key, str] | None] = {}
    for keys in study.catalogue.keys.values():
        for key in keys:
            for choice in study.catalogue.choices(key) if key.id else ():
                always = choice.required and choice.rank in (None, 1)
                if not always and askers.get(id(choice), True) is None:
                    continue
                if answerer.refusals(key, choice) is None:
                    askers[id(choice)] = None
                    continue
                askers.setdefault(id(choice), (key, choice.id))
                if always:
                    shut[key] = Need("never", choice=choice.id, possible=False)
    return shut, [asker for asker in askers.values() if asker]


def _names(study: Study, facts: Iterable[Fact]) -> list[str]:
    """A rank goes without saying where its entry is named."""
    lowest: dict[tuple[str, str], Fact] = {}
    for fact in facts:
        lowest[fact.key[1:]] = min(fact, lowest.get(fact.key[1:], fact), key=lambda it: it.level)
    return [Words(study.ceilings).fact(fact) for fact in lowest.values()]


def _grouped(
    study: Study, survey: Survey, findings: Iterable[Finding]
) -> Iterator[tuple[Diagnostic, list[Fact]]]:
    """One diagnostic for each cause, though a kind's rule may shut many entries."""
    reasons = Reasons(survey.ways)
    causes: dict[object, tuple[Diagnostic, list[Fact], list[Fact]]] = {}
    for finding in (it for it in findings if it.facts[0].key[1:] not in study.faulty):
        found = reasons.of(finding)
        _, named, others = causes.setdefault((found.code, found.place), (found, finding.facts, []))
        if found.about.startswith("sections.") or named is not finding.facts:
            others += finding.facts
        others += finding.blocked
    for found, named, others in causes.values():
        keys = {fact.key for fact in named} if not found.about.startswith("sections.") else set()
        others = [fact for fact in others if survey.is_missed(fact)]
        if blocked := _names(study, (fact for fact in others if fact.key not in keys)):
            note = Note(f"this also puts {listing(blocked)} out of reach")
            found = replace(found, notes=(*found.notes, note))
        yield found, [*named, *others]


def _impossible(survey: Survey) -> Iterator[Finding]:
    for finding in survey.findings:
        facts = (*finding.facts, *finding.blocked)
        if finding.certain and any(survey.is_missed(f) and survey.is_impossible(f) for f in facts):
            yield finding


def _errors(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    return (found for found, _ in _grouped(study, survey, _impossible(survey)))


def _only_by_grant(study: Study, strict: Survey, lenient: Survey) -> Iterator[Diagnostic]:
    """A grant of any pick at all would otherwise hide every mistake in that section."""
    for found, facts in _grouped(study, strict, _impossible(strict)):
        meant = found.code == "never_sold" or _is_never_bought(study, facts[0].key)
        if not meant and lenient.is_reached(facts[0]):
            note = Note("only a grant that lets the player choose any pick gets round this")
            notes, about = (*found.notes, note), facts[0].key.address
            yield replace(found, code="only_by_grant", severity="warning", notes=notes, about=about)


def _is_never_bought(study: Study, key: Key) -> bool:
    """`requires: false` says so on purpose."""
    return any(condition.holds.node.op == "value" for condition in study.catalogue.requires(key))


def _notices(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """One for all that the same rule stood in the way of."""
    causes: dict[object, tuple[Finding, list[Fact]]] = {}
    for finding in survey.findings:
        facts = [fact for fact in (*finding.facts, *finding.blocked) if survey.is_missed(fact)]
        if facts and not finding.certain and finding.facts[0].key[1:] not in study.faulty:
            cause = finding.objection and (finding.objection.rule or finding.objection.message)
            causes.setdefault(cause or finding, (finding, []))[1].extend(facts)
    for rule in list(causes):  # Without any pick of a required section, no sheet is legal.
        for other, (finding, facts) in causes.items():
            if other != rule == f"sections.{finding.facts[0].key.section}.required":
                facts += causes.pop(rule)[1]
                break
    undecided = list(causes.values())
    for position, (finding, facts) in enumerate(undecided[:_MOST_NOTICES], 1):
        notes = []
        if finding.objection:
            notes.append(Note(f"the best sheet tried was refused: {finding.objection.message}"))
        name, *others = _names(study, facts)
        if others:
            notes.append(Note(f"that leaves {listing(others)} undecided too"))
        rest = [fact for _, more in undecided[_MOST_NOTICES:] for fact in more]
        if rest and position == _MOST_NOTICES:
            notes.append(Note(f"also undecided: {listing(_names(study, rest))}"))
        yield Diagnostic(
            "undecided",
            f"found no legal sheet with {name}, but cannot prove that there is none",
            study.catalogue.place(facts[0].key.address),
            "notice",
            notes=tuple(notes),
            help="give that rule a value for every character, or guard it with `if`"
            if finding.objection and finding.objection.code == "rule_error"
            else "an example with a valid sheet that has it settles the question",
            about=facts[0].key.address,
        )
