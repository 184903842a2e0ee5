"""Conditions that decide nothing: implied by another, never true, or blind to the ratings."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from functools import cache

from ..diagnostics import Diagnostic, Note, Place
from ..formula.operations import Builtin, Op
from ..formula.ops import flatten
from ..formula.tree import Formula
from ..graphs.catalogue import Key
from ..graphs.need_trees import Fact, Need
from ..graphs.study import Study
from ..graphs.words import Words
from ..runtime.values.rules import Condition

_MAY_READ_A_RATING = ("rated", "rating", "index", "call")
_MOST_FOLLOWED = 60
"""Entries looked at behind each prerequisite, which keeps a large book linear."""


def _written(study: Study, key: Key) -> list[Condition[Formula]]:
    """The entry's own: not its kind's, and not its paths, which repeat by their nature."""
    entry = study.catalogue.entry(key)
    return [condition for condition in entry.requires if not condition.paths] if entry else []


def check_redundant(study: Study) -> Iterator[Diagnostic]:
    catalogue, ceilings, words = study.catalogue, study.ceilings, Words(study.ceilings)

    @cache
    def behind(key: Key) -> list[tuple[Fact, Place]]:
        """What whoever has it must have too. A grant skips that, and a sale may undo it."""
        if ceilings.gifts.reach(key) or catalogue.is_rating(key) and ceilings.base(key) != (0, 0):
            return []
        leaves = study.needs.of_all(catalogue.requires(key), key.thing).leaves(widest=1)
        return [
            (need.fact, place)
            for need, place, necessary in leaves
            if necessary and need.op == "has" and place and ceilings.lasts(need.key)
        ]

    def implies(start: Fact, wanted: Fact) -> list[Note] | None:
        """The steps from the one to the other."""
        came_from: dict[Fact, tuple[Fact, Place] | None] = {start: None}
        pending = deque([start])
        while pending and len(came_from) <= _MOST_FOLLOWED:
            fact = pending.popleft()
            if fact.key == wanted.key and fact.level >= wanted.level:
                steps = []
                while step := came_from[fact]:
                    steps.append(Note(f"{words.fact(step[0])} needs {words.fact(fact)}", step[1]))
                    fact = step[0]
                return steps[::-1]
            for earlier, place in behind(fact.key) if fact.level > 0 else ():
                if earlier not in came_from:
                    came_from[earlier] = fact, place
                    pending.append(earlier)
        return None

    for key in study.first_keys():
        terms = [(c, term) for c in _written(study, key) for term in flatten(c.holds.node, Op.AND)]
        if len(terms) < 2:
            continue
        needs = [study.needs.read(t, {c.holds.parameters[0][0]: key.thing}, True) for c, t in terms]
        asked = [need for need in needs if need.op == "has"]
        for need in reversed(list(asked)):
            for other in (other for other in asked if other is not need):
                steps = implies(other.fact, need.fact)
                if steps is not None and need.place:
                    asked.remove(need)
                    yield _redundant(words, key, need, other, steps)
                    break


def _redundant(words: Words, key: Key, need: Need, other: Need, steps: list[Note]) -> Diagnostic:
    assert need.place
    name, stronger = words.name(key), words.fact(other.fact)
    message = f"{name} need not ask for {words.fact(need.fact)}, since it asks for {stronger}"
    if need.fact == other.fact:
        message = f"{name} asks for {stronger} twice"
    return Diagnostic(
        "redundant_prerequisite",
        message,
        need.place,
        "warning",
        notes=tuple(steps),
        help="remove it, or keep it for readers with `accept: {redundant_prerequisite: ...}`",
        about=key.address,
    )


def check_dead_ends(study: Study) -> Iterator[Diagnostic]:
    """A requirement above a maximum, where an alternative or a grant keeps the entry in reach."""
    words = Words(study.ceilings)
    for key in study.first_keys():
        asked = study.needs.of_all(_written(study, key), key.thing)
        if asked.op != "has" and (asked.possible or study.ceilings.gifts.to_key.get(key)):
            for need, place, _ in asked.leaves(widest=0):
                if need.op == "never" and not need.node and place:
                    yield Diagnostic(
                        "impossible_alternative",
                        f"{words.name(key)} asks for {words.fact(need.fact)}, "
                        f"but {words.ceiling(need.key)}",
                        place,
                        "warning",
                        notes=tuple(words.ceiling_notes(need.key)),
                        help="it can be had in another way, so remove this or ask for less",
                        about=key.address,
                    )


def check_unrated(study: Study) -> Iterator[Diagnostic]:
    """A section of ratings lists every entry, so asking which it has tells nothing."""
    catalogue = study.catalogue
    complete = {
        id
        for id, section in catalogue.sections.items()
        if section.form == "ratings"
        and all(key.id and not catalogue.choices(key) for key in catalogue.keys[id])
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
                    f"this takes in all {catalogue.sections[id].name}, even those rated 0",
                    node.place,
                    "warning",
                    help=f"write `for x in {id} where {id}[x] > 0`, or `entries.{kind}` for all",
                    about=formula.address,
                )
