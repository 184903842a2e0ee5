"""Conditions that decide nothing: implied by another, or blind to the ratings."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from functools import cache

from ..diagnostics import Diagnostic, Note, Place
from ..formula.nodes import flatten
from ..formula.operations import Builtin, Op
from ..graphs.index import Listing, own_requirements
from ..graphs.needs import Fact, term_of
from ..graphs.variants import vague
from .study import Study

_MAY_READ_A_RATING = ("rated", "rating", "index", "call")
_MOST_FOLLOWED = 60
"""Entries looked at behind each prerequisite, which keeps a large book linear."""


def check_redundant(study: Study) -> Iterator[Diagnostic]:
    character, graph = study.character, study.graph

    def lasts(listing: Listing) -> bool:
        lowered = character.grants_lower(listing) or listing.section.id in character.sold
        below = any(variant.atom.low < 0 for variant in character.variants[listing])
        return not (lowered or below or character.may_vanish(listing.section))

    @cache
    def behind(listing: Listing) -> list[Fact]:
        """What whoever has it must have too. A grant skips that, and a sale may undo it."""
        if listing in character.granted_to or listing.base or not listing.section.entry_rules:
            return []
        asked = (fact for fact, necessary in graph.need(listing.ref).leaves(1) if necessary)
        return [
            x
            for x in asked
            if x.listing.entry and x.listing.ref != listing.ref and lasts(x.listing)
        ]

    def note(later: Fact, earlier: Fact) -> Note:
        edges = graph.requires(later.listing.ref)
        places = {edge.source: edge.place for edge in edges}
        return Note(f"{later} needs {earlier}", places[earlier.listing.ref])

    def implies(start: Fact, wanted: Fact) -> list[Note] | None:
        """The steps from the one to the other."""
        came_from: dict[Fact, Fact | None] = {start: None}
        pending = deque([start])
        while pending and len(came_from) <= _MOST_FOLLOWED:
            fact = pending.popleft()
            if fact.listing is wanted.listing and (fact.level or 0) >= (wanted.level or 0):
                steps = []
                while step := came_from[fact]:
                    steps.append(note(step, fact))
                    fact = step
                return steps[::-1]
            for earlier in behind(fact.listing) if (fact.level or 0) > 0 else ():
                if earlier not in came_from:
                    came_from[earlier] = fact
                    pending.append(earlier)
        return None

    for listing in graph.listings.values():
        parts = [part for c in own_requirements(listing) for part in flatten(c.holds.node, Op.AND)]
        if len(parts) < 2:
            continue
        names = {"this": vague(listing)}
        terms = [(character.lowering.value(part, names), part.place) for part in parts]
        needs = ((graph.needs.of(term), term, place) for term, place in terms)
        asked = [(it.fact, term, at) for it, term, at in needs if it.op == "has" and it.fact]
        for each in reversed(list(asked)):
            fact, term, place = each
            # One that asks for a certain answer or specialty asks for more than the entry.
            whole = term == term_of(character, fact) or not character.variants[fact.listing][1:]
            for other, _, _ in (x for x in asked if x is not each and (whole or x[1] == term)):
                if (steps := implies(other, fact)) is not None:
                    asked.remove(each)
                    yield _redundant(listing, fact, other, place, steps)
                    break


def _redundant(
    listing: Listing, fact: Fact, other: Fact, place: Place, steps: list[Note]
) -> Diagnostic:
    message = f"{listing.name} need not ask for {fact}, since it asks for {other}"
    return Diagnostic(
        "redundant_prerequisite",
        f"{listing.name} asks for {other} twice" if fact == other else message,
        place,
        "warning",
        notes=tuple(steps),
        help="remove it, or keep it for readers with `accept: {redundant_prerequisite: ...}`",
        about=listing.address,
    )


def check_unrated(study: Study) -> Iterator[Diagnostic]:
    """A section of ratings lists every entry, so asking which it has tells nothing."""
    sections = study.index.sections
    complete = {
        id
        for id, section in sections.items()
        if section.form == "ratings"
        and all(x.entry and not x.choices for x in study.character.listings[id].values())
    }
    for formula in study.rulebook.formulas:
        if not any(read.id in complete and not read.entry for read in formula.reads):
            continue
        for node in (
            node for node in formula.node.walk() if node.op in (Builtin.COUNT, Op.ANY, Op.ALL)
        ):
            items, *rest = node.args[0].args if node.args[0].op == Op.FOR else node.args
            section = items.args[0] if items.op == Op.KEYS else items
            may_ask = any(part.op in _MAY_READ_A_RATING for it in rest for part in it.walk())
            whole = section.op == Op.SECTION and section.value == "now"
            if whole and section.name in complete and not may_ask:
                id, kind = section.name, section.type.kinds[0]
                yield Diagnostic(
                    "counts_unrated",
                    f"this takes in all {sections[id].name}, even those rated 0",
                    node.place,
                    "warning",
                    help=f"write `for x in {id} where {id}[x] > 0`, or `entries.{kind}` for all",
                    about=formula.address,
                )
