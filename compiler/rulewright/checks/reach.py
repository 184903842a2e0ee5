"""Can every entry be had? "Yes" takes a sheet that the validator accepts, and "no" a proof."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from ..codegen.work import OutOfWork
from ..diagnostics import Diagnostic, Note
from ..graphs.character import SymbolicCharacter
from ..graphs.graph import place_in
from ..graphs.index import Listing, own_requirements
from ..graphs.needs import Fact
from ..graphs.polarity import polarity
from ..messages import show_number
from ..runtime.values.address import Address
from ..runtime.values.verdict import Problem
from ..solve.game import Game
from ..solve.moves import Outset
from ..solve.resuming import Resumed
from ..solve.sheets import Sheets, errors
from ..solve.survey import Survey
from ..solve.witnesses import Target
from ..solve.wording import MOST_NAMES, listing
from .study import Study

_MOST_NOTICES = 5


def check_reach(study: Study) -> Iterator[Diagnostic]:
    if not study.rulebook.rules.stages:
        return
    survey = _survey(study, study.character)
    # A sheet with a waiver, or without a history, shows nothing about what can be bought.
    examples = [
        study.rulebook.sheets[path]
        for path, verdict in study.verdicts.items()
        if not any(p.code in ("waived", "unchecked_history") for p in verdict.problems)
        and survey.note(verdict)
    ]
    with suppress(OutOfWork), study.limited_work():
        survey.note(study.program.validate({}))
    survey.run(targets := _targets(study.character))
    for sheet in examples if survey.doubts else ():
        survey.build_on(Resumed(study.program, study.index, sheet, inventing=True))
    yield from (survey.explainer.impasse(clauses) for clauses in survey.impasses)
    yield from _errors(study, survey)
    yield from _notices(study, survey)
    yield from _only_by_grant(study, survey, targets)
    yield from _dead_ends(study, survey)
    yield from _pointless_choices(study, survey)
    yield from _outrun_tables(study, survey)


def _survey(study: Study, character: SymbolicCharacter) -> Survey:
    return Survey(Sheets(study.program, Game(character, Outset())), study.progress)


def _targets(character: SymbolicCharacter) -> list[Target]:
    found: dict[Hashable, list[Fact]] = {}
    entries = [
        x for x in character.every if x.entry and x.section.entry_rules and not x.section.play
    ]
    labels = {x.ref for x in entries if x.is_rating and _serves_unbought(character, x)}
    for each in (x for x in entries if x.ref not in labels):
        first = 0 if each.base else each.increment
        for level in (None, *[rank.at for rank in each.ranks if rank.at > first]):
            found.setdefault((each.ref, level), []).append(Fact(each, level))
    return list(map(tuple, found.values()))


def _serves_unbought(character: SymbolicCharacter, rating: Listing) -> bool:
    """One with no prerequisites is of use for its base, its bonuses or being lowered."""
    sold = any(rating.section.id in stage.buy for stage in character.index.rules.stages)
    lowered = any(variant.atom.low < 0 for variant in character.variants[rating])
    useful = rating.base or lowered or (not sold and character.boosts(rating.section.id))
    return bool(useful) and not (sold and (rating.requires or rating.ranks))


def _names(facts: Iterable[Fact]) -> list[Fact]:
    """A rank goes without saying where its entry is named."""
    lowest: dict[str, Fact] = {}
    for fact in facts:
        known = lowest.setdefault(fact.listing.address, fact)
        lowest[fact.listing.address] = min(known, fact, key=lambda it: it.level or 0)
    return list(lowest.values())


def _errors(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """One for each cause, though a rule of a kind or a section may shut many entries."""
    causes: dict[Hashable, tuple[Diagnostic, list[Fact], list[Fact]]] = {}
    character, unoffered = survey.game.character, dict[Address, list[Fact]]()
    chosen = {
        x.occasion.grant.to for x in character.grants if character.is_chosen(x.occasion.grant)
    }
    for obstacle in survey.obstacles:
        entry = obstacle.facts[0].listing
        if obstacle.cause == "unsold" and entry.section.id in chosen and not obstacle.blocked[1:]:
            unoffered.setdefault(Address("kinds", entry.kind.id), []).extend(obstacle.facts)
        elif entry.ref not in study.faulty:
            found = survey.explainer.explain(obstacle)
            named = [] if Address(found.about).group == "sections" else obstacle.facts
            causes.setdefault((found.code, found.place), (found, named, []))[2].extend(
                [*obstacle.facts, *obstacle.blocked]
            )
    for kind, facts in unoffered.items():  # a list to choose from may well have spare entries
        yield Diagnostic(
            "never_sold",
            f"no stage sells and no choice offers {listing(facts)}",
            study.index.place(facts[0].listing.address),
            "warning",
            help="if that is meant, say why in the kind's `accept: {never_sold: ...}`",
            about=facts[0].listing.address if len(facts) == 1 else kind,
        )
    roots = (x for _, named, _ in causes.values() for x in named if not x.listing.section.source)
    reported = {(x.listing.address, x.level) for x in roots}
    for found, _, facts in causes.values():
        others = (x for x in facts if not x.listing.section.source)
        news = (x for x in others if (x.listing.address, x.level) not in reported)
        blocked = _names(x for x in news if (x.listing.address, None) not in reported)
        note = Note(f"this also puts {listing(blocked)} out of reach") if blocked else None
        yield replace(found, notes=(*found.notes, note)) if note else found


def _notices(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """One for all that the same rule stood in the way of."""
    causes: dict[Hashable, tuple[Problem | None, list[Fact]]] = {}
    for targets, objection in survey.doubts:
        facts = [x[0] for x in targets if not survey.is_shown(x) and not survey.is_refuted(x)]
        if facts and facts[0].listing.ref not in study.faulty:
            cause = (objection.rule or objection.code) if objection else targets[0]
            causes.setdefault(cause, (objection, []))[1].extend(facts)
    found = list(causes.values())
    rest = _names(x for _, facts in found[_MOST_NOTICES:] for x in facts)
    for number, (objection, facts) in enumerate(found[:_MOST_NOTICES], 1):
        first, *others = _names(facts)
        notes = [f"the best sheet tried was refused: {objection.message}"] if objection else []
        notes += [f"that leaves {listing(others)} undecided too"] if others else []
        notes += [f"also undecided: {listing(rest)}"] if rest and number == _MOST_NOTICES else []
        yield Diagnostic(
            "undecided",
            f"found no legal sheet with {first}, but cannot prove that there is none",
            study.index.place(first.listing.address),
            "notice",
            notes=tuple(map(Note, notes)),
            help="give that rule a value for every character, or guard it with `if`"
            if objection and objection.code == "rule_error"
            else "an example with a valid sheet that has it settles the question",
            about=first.listing.address,
        )


def _only_by_grant(study: Study, survey: Survey, targets: list[Target]) -> Iterator[Diagnostic]:
    """A grant of any pick at all would otherwise hide every mistake in that section."""
    if targets := list(filter(survey.is_only_granted, targets)):
        survey.buy_outright(targets)
    doubted = {x[0].listing.address for x in targets if survey.is_only_granted(x)}
    if not doubted:
        return
    strict = _survey(study, character := SymbolicCharacter(study.index, chosen_picks=False))
    strict.run([x for x in _targets(character) if x[0].listing.address in doubted])
    for obstacle in strict.obstacles:
        found, entry = strict.explainer.explain(obstacle), obstacle.facts[0].listing
        if entry.address in doubted and found.code != "never_sold":
            notes = (
                *found.notes,
                Note("only a grant that lets the player choose any pick gets round this"),
            )
            yield replace(
                found, code="only_by_grant", severity="warning", notes=notes, about=entry.address
            )


def _dead_ends(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """A requirement above a maximum, where an alternative or a grant keeps the entry in reach."""
    rated = {id for id, section in study.index.sections.items() if section.form == "ratings"}
    for entry in study.graph.listings.values():
        for condition in own_requirements(entry):
            if rated.isdisjoint(read.id for read in condition.holds.reads):
                continue
            need = study.graph.need_of(entry, condition)
            met = (survey.is_shown((x,)) for x, _ in need.leaves(MOST_NAMES) if x.listing.is_rating)
            if all(met) or not survey.is_shown((Fact(entry),)):
                continue
            for fact in (explainer := survey.explainer).above_ceilings(need):
                yield Diagnostic(
                    "impossible_alternative",
                    f"{entry.name} asks for {fact}, but {explainer.ceiling(fact.listing)}",
                    place_in(condition.holds, fact.listing.id),
                    "warning",
                    notes=tuple(explainer.ceiling_notes(fact.listing)),
                    help="it can be had in another way, so remove this or ask for less",
                    about=entry.address,
                )


def _pointless_choices(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """An optional choice of a kind or a section may well suit only some of its entries."""
    choices = study.index.choice_names
    if not choices or choices.isdisjoint(study.index.read_fields):
        return
    index, askers, answered = study.index, dict[int, tuple[Listing, str]](), set[int]()
    for move in (move for move in survey.envelope.depth if move.action in ("take", "answer")):
        if variant := move.variant:
            for choice in (c for c in variant.listing.choices if c.id in index.read_fields):
                askers.setdefault(id(choice), (variant.listing, choice.id))
                answered |= {id(choice)} if index.is_stated(variant.item, choice.id) else set()
    for key in (key for key in askers if key not in answered):
        yield survey.explainer.impossible_choice(*askers[key])


def _outrun_tables(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """It takes a sheet that breaks no rule, but for which one cannot be worked out."""
    lowering, warned = study.character.lowering, set()
    for formula in study.index.table_readers:
        lowering.run(formula)
    if study.index.tables:
        _ = survey.game.moves  # making them shows which tables they read
    for (id, key), place in list(lowering.look_ups.items()):
        table = study.index.tables[id]
        ends = [row.key[1] for row in table.rows if isinstance(row.key, tuple)]
        is_stated = table.key.max is not None or None in ends
        last = table.key.max if is_stated else max(filter(None, ends), default=0)
        if last is None or id in warned or any(atom.role == "answer" for atom in polarity(key)):
            continue
        for candidate in survey.outrun(key, last):
            faults = errors(candidate.verdict)
            if faults and all(fault.code == "rule_error" for fault in faults):
                warned.add(id)
                yield Diagnostic(
                    "table_outrun",
                    f"a legal character can outrun the table {table.name}, "
                    f"which ends at {show_number(last)}",
                    place,
                    "warning",
                    notes=(
                        Note(f"for such a sheet, {faults[0].message}"),
                        Note("the table is here", study.index.place(Address("tables", id))),
                    ),
                    help="add rows, leave the last one open as in `20+`, or limit the character",
                    about=Address("tables", id),
                )
                break
