"""Can every entry be had? "Yes" takes a sheet that the validator accepts, and "no" a proof."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from ..diagnostics import Diagnostic, Note
from ..formula.operations import Op
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.graph import place_in
from ..graphs.index import Listing, own_requirements
from ..graphs.needs import Fact
from ..messages import show_number
from ..runtime.values.address import Address
from ..solve.reasons import Explainer, listing
from ..solve.sheets import Sheets, errors
from ..solve.survey import Doubt, Survey, Target
from .study import Study

_MOST_NOTICES = 5


def check_reach(study: Study) -> Iterator[Diagnostic]:
    if not study.rulebook.rules.stages:
        return
    survey = Survey(Sheets(study.program, study.character), study.graph, study.progress)
    # A sheet with a waiver, or without a history, shows nothing about what can be bought.
    examples = [
        path
        for path, verdict in study.verdicts.items()
        if verdict.valid
        and not any(p.code in ("waived", "unchecked_history") for p in verdict.problems)
    ]
    for path in examples:
        survey.witness(study.verdicts[path])
    targets = _targets(survey)
    survey.run(targets)
    for path in examples if survey.doubts else ():
        survey.build_on(
            Sheets(study.program, study.index, study.rulebook.sheets[path], inventing=True)
        )
    yield from _errors(study, survey)
    yield from _notices(study, survey)
    yield from _only_by_grant(study, survey, targets)
    yield from _dead_ends(study, survey)
    yield from _pointless_choices(study, survey)
    yield from _outrun_tables(study, survey)


def _targets(survey: Survey) -> list[Target]:
    found: dict[Hashable, list[Fact]] = {}
    labels = set()
    for each in survey.game.character.variants:
        if each.entry and each.section.entry_rules:
            if _serves_unbought(survey, each):
                labels.add(each.address)
            first = each.increment if not each.base else 0
            for level in (None, *(rank.at for rank in each.ranks if rank.at > first)):
                found.setdefault((each.address, level), []).append(Fact(each, level))
    return [tuple(facts) for facts in found.values() if facts[0].listing.address not in labels]


def _serves_unbought(survey: Survey, entry: Listing) -> bool:
    """A rating with no prerequisites is of use for its base, its bonuses or being lowered."""
    character, section = survey.game.character, entry.section.id
    sold = any(section in stage.buy for stage in survey.game.rules.stages)
    if not entry.is_rating or (sold and (entry.requires or entry.ranks)):
        return False
    lowered = any(variant.atom.low < 0 for variant in character.variants[entry])
    return bool(entry.base or lowered or (not sold and character.has_bonuses(section)))


def _names(facts: Iterable[Fact]) -> list[Fact]:
    """A rank goes without saying where its entry is named."""
    lowest: dict[str, Fact] = {}
    for fact in facts:
        known = lowest.setdefault(fact.listing.address, fact)
        lowest[fact.listing.address] = min(known, fact, key=lambda it: it.level or 0)
    return list(lowest.values())


def _errors(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """One for each cause, though a rule of a kind or a section may shut many entries."""
    explainer = Explainer(survey.game, survey.envelope)
    causes: dict[Hashable, tuple[Diagnostic, list[Fact], list[Fact]]] = {}
    character, unoffered = survey.game.character, dict[Address, list[Fact]]()
    chosen = {
        x.occasion.grant.to for x in character.grants if character.is_chosen(x.occasion.grant)
    }
    for obstacle in survey.obstacles:
        entry = obstacle.facts[0].listing
        if obstacle.cause == "unsold" and entry.section.id in chosen and not obstacle.blocked[1:]:
            unoffered.setdefault(Address("kinds", entry.kind.id), []).extend(obstacle.facts)
        elif (obstacle.facts[0].listing.kind.id, obstacle.facts[0].listing.id) not in study.faulty:
            found = explainer.explain(obstacle)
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
    reported = {(x.listing.address, x.level) for _, named, _ in causes.values() for x in named}
    for found, _, others in causes.values():
        if blocked := _names(
            fact
            for fact in others
            if reported.isdisjoint((fact.listing.address, level) for level in (None, fact.level))
        ):
            found = replace(
                found, notes=(*found.notes, Note(f"this also puts {listing(blocked)} out of reach"))
            )
        yield found


def _notices(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """One for all that the same rule stood in the way of."""
    causes: dict[Hashable, list[Fact]] = {}
    doubts: dict[Hashable, Doubt] = {}
    for doubt in survey.doubts:
        facts = [
            x[0]
            for x in (doubt.target, *doubt.others)
            if not survey.is_shown(x) and not survey.is_refuted(x)
        ]
        if facts and (facts[0].listing.kind.id, facts[0].listing.id) not in study.faulty:
            cause: Hashable = (
                (doubt.objection.rule or doubt.objection.code) if doubt.objection else doubt.target
            )
            causes.setdefault(cause, []).extend(facts)
            doubts.setdefault(cause, doubt)
    shown, rest = (
        list(causes)[:_MOST_NOTICES],
        [x for facts in list(causes.values())[_MOST_NOTICES:] for x in facts],
    )
    for cause in shown:
        objection, (first, *others) = doubts[cause].objection, _names(causes[cause])
        notes = [f"the best sheet tried was refused: {objection.message}"] if objection else []
        notes += [f"that leaves {listing(others)} undecided too"] if others else []
        notes += [f"also undecided: {listing(_names(rest))}"] if rest and cause == shown[-1] else []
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
    doubted = {
        x[0].listing.address for x in targets if survey.is_shown(x) and survey.is_only_granted(x)
    }
    if not doubted:
        return
    strict = Survey(
        Sheets(study.program, SymbolicCharacter(study.index, chosen_picks=False)),
        study.graph,
        study.progress,
    )
    strict.run([x for x in _targets(strict) if x[0].listing.address in doubted])
    explainer = Explainer(strict.game, strict.envelope)
    for obstacle in strict.obstacles:
        found, entry = explainer.explain(obstacle), obstacle.facts[0].listing
        meant = found.code == "never_sold" or any(
            c.holds.node.op == Op.VALUE for c in entry.requires
        )
        if entry.address in doubted and not meant:
            notes = (
                *found.notes,
                Note("only a grant that lets the player choose any pick gets round this"),
            )
            yield replace(
                found, code="only_by_grant", severity="warning", notes=notes, about=entry.address
            )


def _dead_ends(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """A requirement above a maximum, where an alternative or a grant keeps the entry in reach."""
    explainer = Explainer(survey.game, survey.envelope)
    for entry in study.graph.listings.values():
        for condition in own_requirements(entry) if survey.is_shown((Fact(entry),)) else ():
            for fact in explainer.above_ceilings(study.graph.need_of(entry, condition)):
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
    takes = [
        move.variant for move in survey.envelope.depth if move.action == "take" and move.variant
    ]
    askers = {
        id(c): (v.listing, c)
        for v in reversed(takes)
        for c in v.listing.choices
        if c.id in study.index.read_fields
    }
    for variant in takes:
        for choice in variant.listing.choices:
            if study.index.is_stated(variant.item, choice.id):
                askers.pop(id(choice), None)
    explainer = Explainer(survey.game, survey.envelope)
    yield from (explainer.impossible_choice(entry, choice.id) for entry, choice in askers.values())


def _outrun_tables(study: Study, survey: Survey) -> Iterator[Diagnostic]:
    """It takes a sheet that breaks no rule, but for which one cannot be worked out."""
    lowering, warned = study.character.lowering, set()
    for derived in study.rulebook.rules.derived:
        if any(read.what != "derived" for read in derived.body.reads) and study.index.tables:
            lowering.run(derived.body)
    for (id, key), place in list(lowering.look_ups.items()):
        table = study.index.tables[id]
        ends = [row.key[1] for row in table.rows if isinstance(row.key, tuple)]
        last = (
            table.key.max
            if table.key.max is not None or None in ends
            else max(filter(None, ends), default=0)
        )
        if last is None or id in warned or any(atom.role == "answer" for atom in t.polarity(key)):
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
