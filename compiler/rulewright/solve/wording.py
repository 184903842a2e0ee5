"""A clause, or a limit, in the game's words and with the line of its rule."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from ..diagnostics import Note, Place
from ..formula.english import plain, plain_requirement
from ..formula.nodes import COMPARISONS, address_of, flatten
from ..formula.operations import Op
from ..formula.phrases import series, text_of
from ..formula.tree import Node
from ..formula.types import is_number
from ..graphs import terms as t
from ..graphs.graph import place_in
from ..graphs.index import Listing
from ..graphs.naming import names_in
from ..graphs.needs import Fact, Need, NeedReader, label
from ..graphs.variants import vague
from ..messages import show_number
from .effects import Clause
from .fixpoint import Envelope
from .search import Search

MOST_NAMES = 8
_SAYS = {
    "single": "{} holds only one pick",
    "budget": "{} has an allowance{}",
    "limit": "{} has a limit{}",
    "step_limit": "one step has a limit{1} on {0}",
    "max": "{} has a maximum{}",
    "required": "{} must be chosen",
    "loop": "{} has a grant that takes back the very point that makes it",
    "form": "it would put something in {} more often than that may be taken",
}


def listing(things: Sequence[object]) -> str:
    names = list(map(str, things))
    if len(names) > MOST_NAMES + 1:
        names = [*names[:MOST_NAMES], f"{len(names) - MOST_NAMES} more"]
    return text_of(series(names))


def figure(bound: t.Bound, of: Listing | None = None) -> str:
    if isinstance(bound, float):
        return "any number"
    return label(of, bound) if of else show_number(bound)


class Wording:
    def __init__(self, envelope: Envelope) -> None:
        self.game = envelope.game
        self.bounds = envelope.bounds
        self.character = envelope.game.character
        self.index, self.need_of = self.character.index, NeedReader(self.character).of
        self._name_of = names_in(self.index.rulebook)

    def _most(self, entry: Listing) -> t.Bound:
        held = self.character.held(entry)
        return min(self.bounds.of(held)[1], t.high(held))

    def ceiling(self, entry: Listing) -> str:
        most = figure(self._most(entry), entry)
        if entry.is_rating:
            return f"{entry.name} never passes {most}"
        return f"{entry.name} can be had only {'once' if most == '1' else most + ' times'}"

    def ceiling_notes(self, entry: Listing) -> list[Note]:
        """The rules that stop a rating."""

        def top(rule: Any) -> t.Bound:
            return self.bounds.of(self.character.run(rule, vague(entry)))[1]

        if entry.max and top(entry.max) <= self._most(entry):
            return [Note("its maximum is here", entry.max.place)]
        buys = ((stage, stage.buy.get(entry.section.id)) for stage in self.game.stages.values())
        caps = ((stage.name, buy.max) for stage, buy in buys if buy and buy.max)
        return [
            Note(f"{name} sells it up to {figure(top(cap), entry)}", cap.place)
            for name, cap in caps
        ]

    def above_ceilings(self, need: Need) -> Iterator[Fact]:
        """What it asks for that lies above a rating's maximum."""
        if need.op == "has" and (fact := need.fact) and fact.listing.is_rating:
            if 0 < self._most(fact.listing) < (fact.level or 0) and self.ceiling_notes(
                fact.listing
            ):
                yield fact
        elif need.op == "some" and len(need.parts) <= MOST_NAMES:
            for part in need.parts:
                yield from self.above_ceilings(part)

    def part(self, clause: Clause) -> tuple[Node, dict[str, Any]]:
        """The part of the rule's `and` that the clause came from, with the locals it had."""
        assert clause.formula
        node, names = clause.formula.node, [name for name, _ in clause.formula.parameters]
        is_entry = names == ["this"] and type(clause.subject) is Listing
        own = self.character.variants[clause.subject] if is_entry else ()
        for known in [{"this": variant.item} for variant in own] if names else [{}]:
            for part in flatten(node, Op.AND) if node.type.base == "bool" else ():
                if clause.term in t.conjuncts(self.character.lowering.value(part, known)):
                    return part, known
        return node, {}

    def asks(self, clause: Clause) -> str:
        if (need := self.need_of(clause.term)).op == "has" or not clause.formula:
            return str(need.fact)
        return plain_requirement(self.part(clause)[0], self._name_of, self.index.sections)

    def place(self, clause: Clause) -> Place:
        if not clause.formula:
            return self.index.place(getattr(clause.subject, "address", ""))
        fact, node = self.need_of(clause.term).fact, self.part(clause)[0]
        named = fact and node.op not in COMPARISONS and place_in(clause.formula, fact.listing.id)
        return named or node.place

    def ranges(self, clause: Clause) -> Iterator[Note]:
        """Of the two sides of a comparison."""
        node, names = self.part(clause)
        compares = node.op in COMPARISONS and is_number(node.args[0].type) and names
        for side in (side for side in node.args if compares and side.op != Op.VALUE):
            low, high = self.bounds.of(self.character.lowering.value(side, names))
            ends = (("at least", low), ("at most", high))
            if words := [f"{is_} {figure(n)}" for is_, n in ends if not isinstance(n, float)]:
                name = plain(side, self._name_of, self.index.sections)
                yield Note(f"{name} is always {' and '.join(words)}")

    def notes(self, clauses: Iterable[Clause]) -> Iterator[Note]:
        """A rule that several entries share is said once."""
        alike: dict[Hashable, list[Clause]] = {}
        for it in clauses:
            shares = it.role in ("requires", "sale") and type(it.subject) is Listing
            alike.setdefault((self.place(it), self.asks(it)) if shares else it, []).append(it)
        for first, *others in alike.values():
            names = dict.fromkeys(Fact(x.subject, x.rank) for x in (first, *others) if others)
            said = f"each of {listing([*names])} needs {self.asks(first)}" if len(names) > 1 else ""
            yield Note(said, self.place(first)) if said else self.note(first)

    def note(self, clause: Clause) -> Note:
        """What one rule says."""
        _, role, formula, subject, rank = clause
        need = self.need_of(clause.term)
        place = self.place(clause)
        is_entry = type(subject) is Listing
        name = str(Fact(subject, rank)) if is_entry else getattr(subject, "name", "")
        if role == "excludes" and formula:
            other = address_of(next(node for node in formula.node.walk() if node.op == Op.ENTRY))
            pair = sorted((subject.address, other), key=lambda x: self.index.place(x)[1:3])
            return Note(" cannot be taken with ".join(map(self._name_of, pair)), place)
        if role in ("requires", "sale", "choice"):
            if need.op == "lacks" and need.fact and not need.fact.listing.is_rating:
                return Note(f"{name} cannot be taken with {need.fact}", place)
            asked = self.asks(clause) if formula else "an answer to each choice"
            return Note(f"{name} needs {asked}", place)
        if role == "check" and formula and formula.node.type.base == "bool":
            return Note(f"every character needs {self.asks(clause)}", place)
        fixed = formula and formula.node.op == Op.VALUE and formula.node.value
        most = f" of {show_number(fixed)}" if type(fixed) is int else ""
        says = _SAYS.get(role, "{} has this minimum" if is_entry else "{} must be used up")
        return Note(says.format(name, most), place)

    def overspending(self, search: Search, budget: Clause, in_plan: bool) -> str:
        """`search` has only the rules that clash, and that budget's is one of them."""
        id, name = budget.subject.id, budget.subject.name
        most = self.bounds.of(self.character.allowed(id))[1]
        spent = self.character.account("spent", id)
        others = {clause.rule for _, clause in search.asked()} - {budget.rule}
        least = None if isinstance(most, float) else search.within(others).least(spent)
        left = most - self.game.outset.values.get(spent, 0)
        if least is None or least <= left:
            return f"costs more {name} than anyone can pay"
        if in_plan:
            return f"costs at least {figure(least)} {name}, with {figure(left)} left"
        return f"costs at least {figure(least)}, but nobody has more than {figure(most)} {name}"
