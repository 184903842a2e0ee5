"""Facts, limits and conditions in the game's words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..diagnostics import Note
from ..formula.english import plain, plain_requirement
from ..formula.operations import Op
from ..formula.phrases import series, text_of
from ..formula.tree import Formula, Node
from ..messages import show_number
from ..runtime.values.rules import Condition
from .catalogue import HAIR, Key
from .intervals import Bound, Span
from .naming import names_in
from .need_trees import Fact
from .upper_bounds import ABOVE_BASE, Ceilings

_MOST_NAMES = 8


def figure(number: Bound) -> str:
    return "any number" if isinstance(number, float) else show_number(number)


def listing(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES + 1:
        names = [*names[:_MOST_NAMES], f"{len(names) - _MOST_NAMES} more"]
    return text_of(series(names))


class Words:
    def __init__(self, ceilings: Ceilings) -> None:
        self._ceilings, self._catalogue = ceilings, ceilings.catalogue
        self._name_of = names_in(self._catalogue.rulebook)

    def name(self, key: Key) -> str:
        return self._catalogue.name(key)

    def fact(self, fact: Fact) -> str:
        key, level = fact
        name = self._catalogue.name(key)
        if level in (ABOVE_BASE, self._ceilings.first_level(key)):
            return name
        if not self._catalogue.is_rating(key):
            return f"{name} {times(int(level))}"
        if level.denominator >= 1 / HAIR:
            return f"{name} above {figure(Fraction(level).limit_denominator(10**20))}"
        return f"{name} {figure(level)}"

    def ceiling(self, key: Key) -> str:
        name, most = self._catalogue.name(key), self._ceilings.held(key).high
        if self._catalogue.is_rating(key) or isinstance(most, float):
            return f"{name} never passes {figure(most)}"
        return f"{name} can be had only {times(int(most))}"

    def ceiling_notes(self, key: Key) -> Iterator[Note]:
        """The rules that stop a rating."""
        if not self._catalogue.is_rating(key):
            return
        ceilings, most = self._ceilings, self._catalogue.scale(key, "max")
        if most and ceilings.maximum(key) <= ceilings.held(key).high:
            yield Note("its maximum is here", most.place)
            return
        for stage in self._catalogue.sellers[key.section]:
            if cap := stage.buy[key.section].max:
                top = figure(ceilings.for_sale_to(key, stage))
                yield Note(f"{stage.name} sells it up to {top}", cap.place)

    def where_sold(self, fact: Fact) -> str:
        section = self._catalogue.sections[fact.key.section]
        stages = [stage.name for stage in self._catalogue.sellers[section.id]]
        where = f"sold in {listing(stages)}" if stages else "only granted"
        return f"{self.fact(fact)} is in {section.name}, {where}"

    def span(self, span: Span) -> str:
        """Empty if it has no bounds."""
        if span.exact:
            return figure(span.low)
        bounds = zip(("at least", "at most"), span, strict=True)
        return " and ".join(f"{is_} {figure(n)}" for is_, n in bounds if not isinstance(n, float))

    def value(self, node: Node) -> str:
        return plain(node, self._name_of)

    def condition(self, node: Node, wanted: bool = True) -> str:
        asked = node if wanted else Node(Op.NOT, node.type, node.place, (node,))
        return plain_requirement(asked, self._name_of)

    def holds(self, condition: Condition[Formula]) -> str:
        return condition.text or self.condition(condition.holds.node)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
